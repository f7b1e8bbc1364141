"""Nothing leads from a client's view to another's data without the PIN."""

import random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QWidget,
)

from articulens.clinic.caseload import person_of
from articulens.clinic.corrections import delete_client
from articulens.clinic.lock import Keyhole, has_pin
from articulens.clinic.transfer import export_client
from articulens.people import person_named
from articulens.practice.history import History
from articulens.settings import load_settings
from articulens.views import guard
from articulens.views.clinic.client_panel import OWN_PAGES
from articulens.views.clinic.client_screen import ClientScreen
from articulens.views.pages import PAGES
from tests.app.clinic.cases import add_client, play, sound, start
from tests.app.clinic.hands import PIN, RECOVERY_CODE, Hands, imitated

pytestmark = pytest.mark.clinic
SECRET = "Zanzibar"
"""In another client's name and notes, the child's own notes, a learner's name and what they practised."""


def on_show():
    """Every text that can be seen or spoken, in any window."""
    texts = []
    for widget in (each for each in QApplication.allWidgets() if each.isVisible()):
        texts += [widget.accessibleName(), widget.accessibleDescription(), widget.toolTip(), widget.windowTitle()]
        if isinstance(widget, QLabel | QAbstractButton | QLineEdit):
            texts.append(widget.text())
        elif isinstance(widget, QPlainTextEdit):
            texts.append(widget.toPlainText())
        elif isinstance(widget, QMenu):
            texts += [action.text() for action in widget.actions()]
        elif isinstance(widget, QAbstractItemView | QComboBox) and (model := widget.model()):
            cells = (model.index(row, 0) for row in range(min(model.rowCount(), 50)))
            texts += [str(cell.data(role)) for cell in cells for role in (0, Qt.ItemDataRole.AccessibleTextRole)]
    return " ".join([*texts, QGuiApplication.clipboard().text()])


@pytest.fixture
def child(window, hands, records):
    """The caseload, with the child on show, after everything secret has been on the screen."""
    other = add_client(records, f"{SECRET} client", notes=SECRET)
    play(start(records, other), "+-", recorded=True)
    learner = person_named(f"{SECRET} learner").saved()
    History(learner).keep(SECRET, sound())
    window.state.set_person(learner)
    window.state.go("practice", text=SECRET)
    for page in ("history", "people", "settings"):
        window.state.go(page)
        hands.finish_work()
    client = add_client(records, "Sample child", notes=SECRET)
    play(start(records, client), "+", recorded=True)
    hands.open_clinic().caseload.show_client(client)
    QGuiApplication.clipboard().setText(SECRET)
    window.state.notify(SECRET)
    assert SECRET in on_show()
    return client


def hand_over(how, window, hands):
    panel = window.page().caseload.panel
    if how == "screener":
        panel.tabs.setCurrentWidget(panel.screener)
        panel.screener.new.click()
    elif how in ("session", "paused"):
        panel.resume.click()
        if how == "paused":
            window.page().screen_on_top.pause.click()
    else:
        hands.choose_from(panel.more, how)


def things_to_do(window, qtbot):
    """Each click, key and menu item that works at this moment, by a name that it keeps."""
    front = QApplication.activeModalWidget() or window
    found = {}
    for widget in (each for each in front.findChildren(QWidget) if each.isVisible() and each.isEnabled()):
        name = f"{window.current} {type(widget.parent()).__name__} {widget.accessibleName()}"
        if isinstance(widget, QAbstractButton) and (menu := getattr(widget, "menu", lambda: None)()):
            menu.aboutToShow.emit()
            assert SECRET not in " ".join(action.text() for action in menu.findChildren(QAction))
            found |= {
                f"{name} {each.text()}": each.trigger for each in menu.actions() if each.isEnabled() and each.text()
            }
        elif isinstance(widget, QAbstractButton):
            found[f"{name} {widget.text()}"] = widget.click
        elif isinstance(widget, QAbstractItemView):
            view = widget.viewport()
            found[name] = lambda view=view: qtbot.mouseDClick(view, Qt.MouseButton.LeftButton, pos=QPoint(12, 12))
    keys = {shortcut.key().toString() for shortcut in window.findChildren(QShortcut)} - {"Ctrl+Q"}
    for key in keys | {"Esc", "Return", "Tab", "Ctrl+Tab", "Alt+Left", "F1", "Ctrl+V", "Ctrl+O"}:
        found[f"{window.current} {key}"] = lambda key=key: qtbot.keySequence(
            front.focusWidget() or front, QKeySequence(key)
        )
    return found


@pytest.mark.parametrize("how", ["session", "paused", "screener", "practise alone", "Enrol"])
def test_no_key_click_or_file_leads_to_anothers_data(window, hands, qtbot, child, records, tmp_path, how):
    export_client(records, child, dropped := tmp_path / "one.articulens-client")
    hand_over(how, window, hands)
    allowed, tried, dice = (
        {"clinic", *OWN_PAGES * (how == "practise alone"), *["enrol"] * (how == "Enrol")},
        set(),
        random.Random(0),
    )

    def check(step):
        QApplication.processEvents()
        assert window.current in allowed and window.state.guard.locked, step
        assert SECRET.lower() not in on_show().lower(), step
        assert not [each for each in window.findChildren(QFileDialog) if each.isVisible()], step

    def leaves(name):
        return any(word in name for word in ("Pause", "Finish", "Close", "Sidebar", "Ctrl+"))

    check("at first")
    while len(tried) < 400:
        possible = things_to_do(window, qtbot)
        if not (new := sorted(possible.keys() - tried)):
            if not (dialog := QApplication.activeModalWidget()):
                break
            QDialog.done(dialog, 0)
            continue
        # Whatever leaves a screen comes last, so that all else on it has been tried.
        tried.add(step := dice.choice([name for name in new if not leaves(name)] or new))
        possible[step]()
        check(step)
    assert len(tried) > 15
    for entry in PAGES:
        window.state.go(entry.key)
        check(entry.key)
        window.open_files([dropped])
        check(f"a file on {entry.key}")
    hands.finish_work()
    check("at last")
    window.state.guard.keyhole = Keyhole()  # Some of those keys were wrong PINs.
    window.state.go("clinic")
    hands.unlock()
    assert SECRET in on_show() and window.state.person.name == f"{SECRET} learner"


def test_a_wrong_pin_and_a_restart_lead_nowhere_and_the_recovery_code_does(
    window, hands, child, open_window, qtbot, wait
):
    hand_over("session", window, hands)
    window.close()
    again = open_window()
    hands, lock_screen = Hands(again, qtbot, wait), again.page().lock_screen
    again.state.go("people")
    lock_screen.pin.setText("2581")
    lock_screen.unlock.click()
    assert again.current == "clinic" and "not the PIN" in lock_screen.refusal.text() and SECRET not in on_show()
    lock_screen.forgot.click()
    hands.dialog.code.setText(PIN)
    hands.dialog.main_button.click()
    assert "not the recovery code" in hands.dialog.notice.text
    hands.dialog.code.setText(RECOVERY_CODE.lower())
    hands.dialog.main_button.click()
    form = hands.dialog
    assert SECRET not in on_show()
    for field in (form.pin, form.again):
        field.setText("7391")
    form.noted.click()
    code = form.code.text()
    form.main_button.click()
    assert SECRET in on_show()
    Keyhole().check("7391")
    Keyhole().check(code, recovery=True)


def test_leaving_the_page_locks_it_and_an_old_clinic_gets_a_pin_first(window, hands, records):
    add_client(records, SECRET)
    window.state.go("clinic")
    assert not has_pin() and window.page().lock_screen.set_up.isVisible() and SECRET not in on_show()
    hands.open_clinic()
    window.state.go("settings")
    window.state.go("clinic")
    assert window.page().lock_screen.pin.isVisible() and SECRET not in on_show()


def test_idleness_locks_it_and_an_open_form_comes_back_as_it_was(window, hands, child, qtbot, wait):
    window.state.set_person(None)
    page, timer = window.page(), window.state.guard._timer
    page.caseload.panel.edit.click()
    form = hands.dialog
    form.notes.setPlainText(f"{SECRET}, half typed")
    assert timer.isActive() and timer.interval() == guard.IDLE_MILLISECONDS
    wait(form.isActiveWindow)
    timer.stop()
    qtbot.keyClick(form.windowHandle(), Qt.Key.Key_Shift)
    assert timer.isActive()
    QGuiApplication.clipboard().clear()
    hands.finish_work()
    timer.timeout.emit()
    assert window.state.guard.locked and SECRET not in on_show() and not QApplication.activeModalWidget()
    hands.unlock()
    assert hands.dialog is form and form.notes.toPlainText().endswith("half typed")
    form.done(0)


def test_the_download_of_the_voice_is_offered_to_the_clinician_and_not_the_child(window, hands, child):
    hand_over("paused", window, hands)
    window.state.voice_missed.emit(True)
    assert "one download" not in on_show()
    hands.unlock()
    window.notice.buttons[0].click()
    assert "one download" in on_show()


def test_a_session_is_not_locked_while_it_runs(window, hands, child):
    hand_over("session", window, hands)
    assert isinstance(window.page().screen_on_top, ClientScreen) and not window.state.guard._timer.isActive()


@pytest.mark.parametrize("consent", [True, False])
def test_what_a_client_says_on_the_learners_pages_is_theirs(window, hands, records, home, consent):
    client = add_client(records, consent=consent)
    hands.open_clinic()
    window.sidebar.buttons["practice"].click()
    assert window.current == "clinic"
    hands.dialog.defaultButton().click()
    assert window.current == "practice" and ("nothing that is said here is kept" in window.notice.text) != consent
    window.state.go("practice", text="key")
    hands.finish_work()
    window.page().bench.coach.record.recorded.emit(imitated("key"))
    hands.finish_work()
    assert len(History(person_of(records, client)).takes(pytest.fail)) == len(list(home.rglob("*.flac"))) == consent
    menus = [button.menu() for button in window.page().findChildren(QPushButton) if button.menu()]
    for menu in menus:
        menu.aboutToShow.emit()
    offered = " ".join(action.text() for menu in menus for action in menu.actions())
    assert "Reference" in offered and "teacher" not in offered
    window.state.go("clinic")
    hands.unlock()
    assert window.state.person is None and not load_settings().person
    delete_client(records, client)
    assert not list(home.rglob("*.flac"))


def test_a_guest_on_a_clinics_computer_is_told_that_nothing_is_kept(window, hands, records, home):
    add_client(records)
    window.state.go("practice", text="key")
    assert "not kept" in window.notice.text
    hands.finish_work()
    window.page().bench.coach.record.recorded.emit(imitated("key"))
    hands.finish_work()
    assert not list(home.rglob("*.flac"))
