"""Every screen and dialog of the clinic, and the Homework page, fits 800 × 600."""

from datetime import date

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QApplication

from articulens.audio.files import write_audio
from articulens.clinic.caseload import add_targets
from articulens.clinic.group import Group, plan_group
from articulens.clinic.model import Activity, Goal, Level, Target
from articulens.clinic.planning import Choice
from articulens.clinic.screener import Screener
from articulens.clinic.skill import Skill
from articulens.homework.setting import assign, exercises_for
from articulens.language.base import Position
from tests.app.clinic.cases import add_client, play, start, with_target
from tests.app.clinic.hands import imitated, memo_of
from tests.app.studio.test_small_window import clipped

pytestmark = pytest.mark.clinic
LONG = "Wolfeschlegelstein " * 4


def dialogs(hands, *openers):
    for opener in openers:
        opener()
        hands.finish_work()
        dialog = hands.dialog
        yield dialog.windowTitle()
        dialog.done(0)


def screens(window, hands, records, folder):
    stopping = Skill.pattern("stopping", ["F", "V", "S", "Z", "SH"], Position.START)
    client = with_target(records, stopping, f"A {LONG}", goal=Goal(by=date.today()), born=date(2020, 1, 1), reads=False)
    # With a goal each, all three have a field in the report's form, whichever the shuffled probe reaches.
    deletion = Target.on(client.id, Skill.pattern("final_consonant_deletion"), goal=Goal())
    add_targets(records, client, [deletion, Target(client.id, "TH", goal=Goal())])
    others = [add_client(records, f"{letter} {LONG}", consent=False) for letter in "BCD"]
    for _ in range(2):
        screener = Screener.start(records, client)
        screener.mark(0, "F")
        screener.confirm()
    sitting = start(records, client, self_rating=True, probe_before=True)
    play(sitting, "+-", recorded=True)
    exercises = exercises_for(records, client, [Choice(records.targets(client.id)[0], Level.WORD)])
    assign(records, client, exercises, folder / "set", title=LONG, message=LONG, repeats=3)
    write_audio(folder / "memo.wav", memo_of([exercises[0].text]))
    window.state.go("clinic")
    yield "no PIN yet"
    yield from dialogs(hands, window.page().lock_screen.set_up.click)
    page = hands.open_clinic()
    panel = page.caseload.panel
    for index in range(panel.tabs.count()):
        panel.tabs.setCurrentIndex(index)
        yield panel.tabs.tabText(index)
    yield from dialogs(hands, panel.start.click, page.group.click, panel.progress.pdf.click, panel.homework.new.click)
    yield from dialogs(hands, panel.sessions.trials.click, panel.sessions.rescore.click)
    yield from dialogs(
        hands, lambda: window.open_files([folder / "memo.wav"]), lambda: hands.choose_from(panel.more, "Delete")
    )
    for _ in dialogs(hands, panel.edit.click):
        yield "client"
        yield from dialogs(hands, hands.dialog.add_target.click, hands.dialog.accent.click)
    page.lists.click()
    yield "lists"
    page.enter()
    panel.screener.resume.click()
    screen = page.screen_on_top
    while screen.screener.word != "television":
        screen.screener.step(1)
    for place in range(len(screen.screener.naming.meant)):
        screen.screener.mark(place, "D")
    screen.cells[4].click()
    yield "screener"
    screen = hands.run(sitting)
    yield "probe"
    screen.next_phase.click()
    screen.record.recorded.emit(memo_of([screen.sitting.turn.text] * 3))
    yield "practice"
    yield from dialogs(hands, screen.compare.click)
    screen.pause.click()
    yield "locked"
    yield from dialogs(hands, page.lock_screen.forgot.click)
    screen = hands.run(start(records, others[0], activity=Activity.PAIRS))
    yield "listening"
    plans = plan_group(records, [client, *others], {})
    screen = hands.run(Group.start(records, plans).sitting)
    yield "group"
    screen.mirror.click()
    yield "mirror"
    hands.open_clinic()
    window.state.go("homework", file=folder / "set")
    window.page().record.recorded.emit(imitated(exercises[0].text))
    yield "homework"


def test_every_screen_fits(window, hands, records, tmp_path, monkeypatch):
    # A form grows as far as the screen lets it.
    monkeypatch.setattr(QScreen, "availableSize", lambda screen: QSize(800, 600))
    window.resize(800, 600)
    faults = {}
    for name in screens(window, hands, records, tmp_path):
        hands.finish_work()
        if front := QApplication.activeModalWidget():
            front.resize(front.size().boundedTo(QSize(800, 570)))
            front.centralWidget = lambda front=front: front
        for _ in range(12):  # A change of size climbs the nested layouts one event at a time.
            QApplication.processEvents()
        front = front or window
        faults[name] = clipped(front) + [front.size()] * (front.width() > 800 or front.height() > 600)
    assert not {name: found for name, found in faults.items() if found}
