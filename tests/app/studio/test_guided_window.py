"""Lessons, the mirror and history in the real window, with sound through the virtual microphone."""

from datetime import date

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QLabel, QMessageBox, QWidget

from articulens.course.lessons import Stage, Step
from articulens.people import person_named
from articulens.practice.history import History
from articulens.takes.tracks import Aim, take_track

pytestmark = pytest.mark.studio
Key = Qt.Key


def test_a_lesson_runs_on_one_key(window, shown, press, speak, demo, wait):
    window.state.change_settings(pause=0.7)
    window.state.set_person(person_named("Ana").saved(problem_sounds=("K",)))
    window.state.go("guided")
    page = shown()
    assert page.chooser.sound == "K" and "key" in page.chooser.suggestions[0].text()
    page.chooser.contrast.setCurrentIndex(1)
    page.chooser.start.click()
    assert shown().lesson.key == "K T" and page.stages.count() == 6
    page.stages.setCurrentIndex(1)
    assert "back of your tongue" in shown().bench.coach.remarks.remark.advice and page.bench.transport.playing

    page.lesson.steps, page.lesson.index = (page.lesson.step, Step(Stage.SYLLABLES, Aim("key", "K"))), 0
    for number, offer in ((4, "Again"), (3, "Next")):
        press(Key.Key_Space)
        speak(demo(number))
        assert shown().go_on.text().startswith(offer) and page.go_on.isVisible()
    press(Key.Key_Space)
    assert page.ending.isVisible() and "1 of the 1" in page.ending.text.text()
    assert len(History(window.state.person).takes(print)) == 2 and not window.state.person.takes()


def test_the_mirror_follows_the_microphone_and_signs_a_held_sound(window, shown, press, sound, held_sh, wait):
    window.state.go("mirror", sound="SH")
    page, remarks = shown(), set()
    assert page.head.moment.ghost is not None and not window.state.recorder.active
    press(Key.Key_Space)
    wait(lambda: page.shown)
    assert np.allclose(page.head.moment.placed, page.mirror.rest)
    window.state.recorder.heard.connect(lambda: remarks.add((page.remarks.remark.verdict, page.head.moment.placed[3])))
    sound.say(np.pad(held_sh, (8000, 0)))
    wait(lambda: any(verdict == "right" and blade > page.mirror.rest[3] + 3 for verdict, blade in remarks))
    wait(lambda: not page.remarks.remark.verdict and np.allclose(page.head.moment.placed, page.mirror.rest, atol=0.3))
    window.state.go("home")
    assert not window.state.recorder.active


def test_history_shows_progress_and_replays_first_against_latest(window, shown, speaker, demo):
    window.state.go("history")
    assert shown().empty.isVisible()
    for number in [4] * 10 + [3] * 10:
        History(None).adopt(take_track(demo(number), "key", speaker))
    window.state.go("history")
    page = shown()
    page.sounds.setCurrentItem(k := page.sounds.findItems("k  key", Qt.MatchFlag.MatchStartsWith)[0])
    assert [k.text(column) for column in (1, 2)] == ["0%", "100%"]
    assert "50%" in page.chart.chart.describe(date.today())
    page.then_and_now.click()
    assert [track.sounds[0].verdict for track in shown().bench.pairing.tracks] == ["wrong", "right"]
    window.state.go("history")
    shown().delete.click()
    next(one for one in page.findChild(QMessageBox).buttons() if one.text() == "Delete").click()
    assert shown().list.topLevelItemCount() == 19 == len(list(History(None).folder.glob("*.flac")))

    window.state.set_person(person_named("Bo").saved())
    assert shown().empty.isVisible()
    window.state.go("practice")
    assert shown().bench.pairing.second is None, "one person's take is never left on show for the next"


@pytest.mark.parametrize("key", ["practice", "guided", "mirror", "history"])
def test_each_page_names_every_control(window, shown, speaker, demo, key):
    History(None).adopt(take_track(demo(3), "key", speaker))
    window.state.go(key)
    page = shown()
    if key == "guided":
        page.begin("plurals")
    if key in ("practice", "guided"):
        shown().bench.details.click()
    window.state.change_settings(theme="dark")
    for widget in page.findChildren(QWidget):
        if widget.isVisible() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
            assert widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text()), widget
    assert all(label.textFormat() == Qt.TextFormat.PlainText for label in page.findChildren(QLabel))
