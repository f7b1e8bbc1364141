"""The shell: pages, people, settings, starting, and unexpected errors."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QAccessible, QColor, QDropEvent
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QComboBox, QLineEdit, QMessageBox, QSlider, QWidget

from articulens.demo import examples
from articulens.error_log import log_path
from articulens.people import list_people, person_named
from articulens.settings import load_settings
from articulens.views.application import claim_data_folder
from articulens.views.errors import ErrorReporter
from articulens.views.pages import PAGES
from articulens.views.theme import DARK, LIGHT, colours
from cgmr_core.errors import InputError
from tests.app import jobs


def spoken_name(widget):
    return widget.accessibleName() or QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)


def test_every_page_opens_by_keyboard_fits_1280_by_720_and_names_its_controls(window, qtbot, wait):
    person_named("W" * 60).saved()
    window.state.set_person(person_named("W" * 60))
    faults = []
    for number, entry in enumerate((entry for entry in PAGES if entry.icon), 1):
        qtbot.keyClick(window, str(number % 10), Qt.KeyboardModifier.ControlModifier)
        assert window.current == entry.key
        wait(lambda: not window.state.tasks.busy)
        assert window.isActiveWindow(), f"{entry.key} showed a stray window"
        if (size := window.minimumSizeHint()).width() > 1280 or size.height() > 690:
            faults.append(f"{entry.key} needs {size}")
        for widget in window.findChildren(QWidget):
            is_control = isinstance(widget, QAbstractButton | QComboBox | QLineEdit | QAbstractItemView | QSlider)
            takes_focus = widget.focusPolicy() != Qt.FocusPolicy.NoFocus and not widget.focusProxy()
            if is_control and takes_focus and widget.isVisible() and not spoken_name(widget):
                faults.append(f"{entry.key} has a {type(widget).__name__} without a name")
    assert not faults


@pytest.mark.parametrize(
    ("audience", "listed"),
    [
        ("myself", "home practice guided mirror history settings"),
        ("child", "home practice guided mirror history homework settings"),
        ("clients", "home practice guided mirror history homework clinic references people settings"),
    ],
)
def test_the_navigation_lists_the_pages_that_its_users_need(window, audience, listed):
    window.state.change_settings(audience=audience)
    assert [key for key, link in window.sidebar.buttons.items() if link.isVisible()] == listed.split()
    window.sidebar.person.click()
    assert window.current == "people" and window.sidebar.buttons["people"].isVisible()


def luminance(colour):
    channels = np.array(QColor(colour).getRgbF()[:3])
    return np.where(channels > 0.04045, ((channels + 0.055) / 1.055) ** 2.4, channels / 12.92) @ [
        0.2126,
        0.7152,
        0.0722,
    ]


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_text_has_a_contrast_of_4_5_to_1(theme):
    inks, softs = ("text", "muted", "accent", "right", "wrong", "unsure"), ("accent", "right", "wrong", "unsure")
    pairs = [(ink, paper) for ink in inks for paper in ("window", "surface")]
    for pair in (
        *pairs,
        *(("text", f"{soft}_soft") for soft in softs),
        ("on_accent", "accent"),
        ("on_accent", "wrong"),
    ):
        darker, lighter = sorted(luminance(getattr(theme, name)) + 0.05 for name in pair)
        assert lighter / darker >= 4.5, pair


def test_settings_and_the_person_are_remembered(open_window):
    window = open_window()
    window.state.set_person(person_named("Zoë").saved())
    window.state.go("settings")
    window.page().theme.setCurrentText("Dark")
    window.page().theme.activated.emit(2)
    window.page().face_left.click()
    assert colours() is DARK
    window.close()
    state = open_window().state
    assert (state.person.name, state.head_style().facing_left, state.head_style().dark) == ("Zoë", True, True)


def test_a_newer_version_s_data_is_left_alone(open_window, home):
    record = person_named("Ann").saved().folder / "person.json"
    for path in (record, home / "settings.json"):
        path.write_text('{"format_version": 99}')
    window = open_window()
    assert "settings.json: saved by a newer Articulens" in window.notice.text
    window.state.change_settings(pause=2.0)
    window.state.go("people")
    assert "person.json: saved by a newer Articulens" in window.notice.text
    assert {path.read_text() for path in (record, home / "settings.json")} == {'{"format_version": 99}'}


def test_damaged_settings_can_be_reset_and_missing_ones_take_defaults(open_window, home):
    home.mkdir()
    (home / "settings.json").write_text("{")
    open_window().notice.buttons[0].click()
    assert load_settings().pause == 0.9
    (home / "settings.json").write_text(json.dumps({"format_version": 1, "theme": "dark"}))
    assert (load_settings().pause, load_settings().theme) == (0.9, "dark")


def test_people_are_chosen_edited_and_deleted_after_asking(window):
    ann, _ = person_named("Ann").saved(dialect=(("Z", "S"),)), person_named("Bo").saved()
    window.state.go("people")
    page = window.page()
    page.list.setCurrentRow(1)
    assert window.state.person == ann
    page.details.sounds.toggles["R"].click()
    page.details.accent.boxes[(("NG", "N"),)].click()
    page.details.save.click()
    assert person_named("Ann").problem_sounds == ("R",)
    assert window.state.speaker.dialect == (("NG", "N"), ("Z", "S"))
    page.details.delete.click()
    assert ann.folder.exists()
    next(button for button in window.findChild(QMessageBox).buttons() if button.text() == "Delete").click()
    assert ([person.name for person in list_people(print)], window.state.person) == (["Bo"], None)


@pytest.mark.parametrize(("name", "words"), [(" ", "Type a name"), ("ANN", "already someone called Ann")])
def test_a_new_person_needs_a_name_of_their_own(window, name, words):
    person_named("Ann").saved()
    window.state.go("enrol")
    step = window.page().step
    step.name.setText(name)
    step.next.click()
    assert words in step.notice.text


def test_a_dropped_file_goes_to_its_page_or_is_named(window, tmp_path, wait):
    def drop(path):
        files = QMimeData()
        files.setUrls([QUrl.fromLocalFile(path)])
        buttons, keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
        window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, files, buttons, keys))

    drop(tmp_path / "letter.docx")
    assert window.notice.text.startswith("letter.docx: Articulens cannot open")
    drop(examples()[0].path)
    assert window.current == "practice"


def test_a_second_copy_is_refused_but_a_crashed_one_is_not_in_the_way(qapp):
    script = "from articulens.views.application import *; lock = claim_data_folder(); print(); input()"
    with subprocess.Popen([sys.executable, "-uc", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        first.stdout.readline()
        with pytest.raises(InputError, match="already open"):
            claim_data_folder()
        first.kill()
    assert claim_data_folder().isLocked()


def test_the_command_opens_the_window_and_ends_cleanly_even_with_a_frozen_sound_server(sound, home):
    script = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from articulens.cli import main
application = QApplication([])
def listen():
    window = next(widget for widget in application.topLevelWidgets() if widget.isVisible())
    print(*{"pyqtgraph", "scipy.signal", "sounddevice", "numba"} & sys.modules.keys(), end="")
    window.state.recorder.started.connect(lambda: (print("listening"), input(), window.close()))
    window.state.recorder.listen()
QTimer.singleShot(0, listen)
sys.exit(main([]))
"""
    with subprocess.Popen([sys.executable, "-uc", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as app:
        try:
            assert app.stdout.readline() == b"listening\n"
            sound.freeze()
            app.communicate(b"\n", timeout=60)
        finally:
            app.kill()
    assert app.returncode == 0
    assert not (home / "window.lock").exists()


def test_without_a_screen_there_is_one_line_and_no_abort(monkeypatch):
    from articulens.views.application import run

    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(InputError, match="no screen"):
        run()


@pytest.mark.parametrize("where", ["in_thread", "in_worker"])
def test_an_unexpected_error_gets_a_dialog_and_a_log_without_names(window, wait, monkeypatch, where):
    reporter = ErrorReporter(window)
    monkeypatch.setattr(sys, "excepthook", reporter.handle)
    getattr(window.state.tasks, where)(window, jobs.throw, KeyError("Ann said rabbit"))
    wait(reporter.dialog.isVisible)
    log = log_path().read_text()
    assert "KeyError" in log
    assert "jobs.py" in log
    assert not [secret for secret in ("Ann", "rabbit", str(Path.cwd())) if secret in log]
    reporter.dialog.close()
