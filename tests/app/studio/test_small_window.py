"""Every one of the learner's screens fits 800 × 600, in each language."""

import pytest
from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QAbstractButton, QLabel, QScrollArea, QSizePolicy, QWidget

from articulens.course.lessons import Stage
from articulens.demo import enrol_demo
from articulens.people import person_named
from articulens.practice.history import History
from articulens.settings import Settings, save_settings
from articulens.takes.tracks import take_track
from articulens.translation import LANGUAGES
from articulens.views.language import use_saved_language
from cgmr_core.mixture import no_progress

pytestmark = pytest.mark.studio
TEXT = "The sat is licking the shake."


def clipped(window):
    """What does not fit: the page, a scrolled area's width, or a button's or a line's text."""
    for _ in range(3):  # A screen that has just been put in is laid out from the outside in, an event at a time.
        QCoreApplication.sendPostedEvents()
    window.grab()
    least = window.centralWidget().minimumSizeHint()
    faults = [least] if least.width() > window.width() or least.height() > window.height() else []
    for widget in filter(QWidget.isVisible, window.findChildren(QWidget)):
        if isinstance(widget, QScrollArea) and widget.widget().width() > widget.viewport().width():
            faults.append(widget.widget().minimumSizeHint())
        is_line = isinstance(widget, QAbstractButton) or (isinstance(widget, QLabel) and not widget.wordWrap())
        elides = widget.sizePolicy().horizontalPolicy() == QSizePolicy.Policy.Ignored
        if is_line and not elides and widget.text() and widget.width() < widget.sizeHint().width() - 2:
            faults.append(widget.text())
    return faults


def screens(window, shown, wait, speaker, demo):
    state = window.state
    yield "welcome"
    shown().shown.choices["myself"].click()
    shown().step.known_sounds.click()
    yield "who"
    shown().step.name.setText("W" * 40)
    shown().step.next.click()
    yield "microphone"
    shown().step.next.click()
    yield "prompts"
    state.go("home")
    yield "home before placement"
    state.set_person(enrol_demo(person_named("Demo").folder, "Demo", no_progress))
    for text, number in [(TEXT, 7)] * 2 + [("key", 4)] * 10:
        History(state.person).adopt(take_track(demo(number), text, speaker))
    for key in ("home", "placement", "history", "homework", "people", "settings", "guided"):
        state.go(key)
        yield key
    shown().chooser.tabs.setCurrentIndex(1)
    yield "topics"
    shown().begin("IH IY")
    yield "question"
    shown().ear.answer(1 - shown().lesson.step.question.answer)
    yield "miss"
    shown().stages.setCurrentIndex(shown().lesson.stages.index(Stage.WORDS))
    yield "lesson"
    shown().lesson.move(99)
    shown().skip.click()
    yield "ending"
    state.go("mirror", sound="AE")
    yield "mirror"
    state.go("practice", text=TEXT)
    shown().bench.coach.record.recorded.emit(demo(7))
    yield "take"
    strip = shown().bench.timeline.grab().toImage()
    assert len({strip.pixel(x, 36) for x in range(strip.width())}) > 4, "the sounds are drawn without the plot too"
    shown().bench.details.click()
    yield "details"
    shown().bench.details.click()
    state.go("practice", takes=History(state.person).takes(print)[:2])
    yield "two takes"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_screen_fits(request, qapp, speaker, demo, language):
    save_settings(Settings(language=language))
    use_saved_language()
    window, shown, wait = map(request.getfixturevalue, ("window", "shown", "wait"))
    window.resize(800, 600)
    faults = {name: shown() and clipped(window) for name in screens(window, shown, wait, speaker, demo)}
    assert (window.width(), window.height()) == (800, 600)
    assert not {name: found for name, found in faults.items() if found}
