"""Rebuild the pictures and the sample report of docs/clinician-guide.md.

Run from the checkout: python packaging/clinic_screenshots.py
The clients are placeholders, their scores are made up, and their voice is the demo's synthetic one.
"""

import os
import random
import subprocess
import tempfile
import time
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from articulens.audio.files import read_audio
from articulens.clinic.caseload import save_client
from articulens.clinic.clinician import set_clinician_name
from articulens.clinic.corrections import delete_screening, delete_session
from articulens.clinic.group import Group, plan_group
from articulens.clinic.lock import new_recovery_code, set_pin
from articulens.clinic.model import Activity, Client, Consent, Goal, Level, Options, Phase, Score, Target, WordList, now
from articulens.clinic.planning import Choice, plan_session
from articulens.clinic.records import Records
from articulens.clinic.report import Scope
from articulens.clinic.reserved import reserved_words
from articulens.clinic.screener import Screener
from articulens.clinic.sitting import Sitting
from articulens.clinic.skill import Skill
from articulens.homework.setting import assign, exercises_for
from articulens.language.base import Position
from articulens.language.slots import slots
from articulens.places import RESOURCES
from articulens.views.clinic.cards import write_cards
from articulens.views.clinic.pdf import write_report
from articulens.views.main_window import MainWindow

DOCS = Path(__file__).parents[1] / "docs"
WEEKS = 8


def sample_caseload(records: Records) -> tuple[Client, Client]:
    """A child who fronts, screened twice, with eight weeks of sessions; and one who works on /ɹ/."""
    first_day = now() - timedelta(weeks=WEEKS)
    consent, goal = Consent(True, "Sample guardian", first_day.date()), Goal(by=date.today() + timedelta(weeks=4))
    older = Client("Sample client B", consent=consent, born=date.today() - timedelta(8 * 365))
    save_client(records, older, [Target(older.id, "R", Position.START, "W", goal=goal)])
    other = Client("Sample client C")
    save_client(records, other, [Target.on(other.id, Skill.cluster("S"))])
    born = date.today() - timedelta(1750)
    client = Client("Sample client A", "A placeholder. The scores are made up.", False, consent, born=born)
    fronting = Target.on(client.id, Skill.pattern("fronting", ["K", "G"]), level=Level.SYLLABLE, goal=goal)
    save_client(records, client, [fronting])
    dice = random.Random(3)
    for day, share in ((first_day, 1.0), (now(), 0.45)):
        screener = Screener.start(records, client)
        while screener.word:
            for slot in slots(screener.naming.meant):
                if slot.phone in ("K", "G") and dice.random() < share:
                    screener.mark(slot.place, {"K": "T", "G": "D"}[slot.phone])
                elif slot.phone == "TH" or (slot.phone == "R" and slot.part == "onset"):
                    screener.mark(slot.place, {"TH": "F", "R": "W"}[slot.phone])
            screener.confirm()
        with records.writing() as rows:
            rows.put(replace(screener.screening, started=day, finished=True))
    for week in range(WEEKS):
        sitting = begin(records, client, Options(trials=40, probe_before=week % 2 == 0, probe_after=False))
        while turn := sitting.turn:
            ease = 0.72 - 0.14 * turn.level.rank if turn.phase is Phase.PRACTICE else 0.08
            chance = ease + 0.05 * week + 0.15 * (turn.phase.is_probe and turn.treated)
            sitting.score(Score.CORRECT if dice.random() < chance else dice.choice([Score.CLOSE, Score.INCORRECT]))
        sitting.finish()
        day = first_day + timedelta(weeks=week)
        with records.writing() as rows:
            rows.put(replace(sitting.session, started=day), *(replace(trial, at=day) for trial in sitting.trials))
    return client, older


def begin(records: Records, client: Client, options: Options, words: WordList | None = None) -> Sitting:
    targets = records.targets(client.id)
    choices = [Choice(each, each.level, words) for each in targets]
    return Sitting.start(records, client, plan_session(choices, options, reserved_words(targets), reads=client.reads))


def settle(window: MainWindow, seconds: float = 0.2) -> None:
    end = time.monotonic() + seconds
    while time.monotonic() < end or window.state.tasks.busy:
        QApplication.processEvents()
        time.sleep(0.01)


def shoot(window: MainWindow, name: str, widget: QWidget | None = None) -> None:
    settle(window)
    settle(window)  # What a job has just changed is laid out by now.
    (widget or window).grab().save(str(DOCS / "images" / f"clinic-{name}.png"))


def shoot_session(window: MainWindow, records: Records, client: Client) -> None:
    words = WordList("Sample", "R", Position.START, Level.WORD, ("rock", "ring", "rose", "rabbit", "rain"))
    with records.writing() as rows:
        rows.put(*(replace(target, probe_words=("rug",)) for target in records.targets(client.id)))
    sitting = begin(records, client, Options(40, probe_before=False, probe_after=False), words)
    window.page().caseload.panel.session_started.emit(Group([sitting]))
    screen = window.page().screen_on_top
    for score in (Score.CORRECT, Score.CORRECT, Score.CLOSE, Score.CORRECT, Score.CORRECT, Score.CORRECT):
        screen.conductor.score(score)
    screen.conductor.keep(read_audio(RESOURCES / "demo/practice/2-rabbit-said-as-wabbit.opus"))
    screen.conductor.score(Score.INCORRECT)
    settle(window, 3)
    shoot(window, "session")
    hand_back(window)
    delete_session(records, sitting.session)


def shoot_group(window: MainWindow, records: Records, clients: list[Client]) -> None:
    [target] = records.targets(clients[0].id)
    pairs = [Choice(target, Level.WORD, None, Activity.PAIRS)], Options(40, probe_before=False, probe_after=False)
    group = Group.start(records, plan_group(records, clients, {clients[0].id: pairs}))
    for _ in range(7):
        group.sitting.score(Score.CORRECT)
    window.page().caseload.panel.session_started.emit(group)
    shoot(window, "group")
    hand_back(window)
    for member in group.members:
        delete_session(records, member.session)


def shoot_screener(window: MainWindow, records: Records, client: Client) -> None:
    screener = Screener.start(records, client)
    while screener.word != "rabbit":
        screener.confirm()
    window.page().caseload.panel.screener.started.emit(screener)
    window.page().screen_on_top.record.recorded.emit(
        read_audio(RESOURCES / "demo/practice/2-rabbit-said-as-wabbit.opus")
    )
    shoot(window, "screener")
    delete_screening(records, screener.screening)
    hand_back(window)


def hand_back(window: MainWindow) -> None:
    window.page().screen_on_top.pause.click()
    window.state.guard.unlock()


def first_pages(pdf: Path, name: str, count: int) -> None:
    """Side by side, as one picture."""
    pages = []
    for number in map(str, range(1, count + 1)):
        command = ["pdftoppm", "-png", "-r", "70", "-f", number, "-l", number, str(pdf)]
        pages.append(QImage.fromData(subprocess.run(command, check=True, capture_output=True).stdout))
    sheet = QImage(count * pages[0].width(), round(0.85 * pages[0].height()), QImage.Format.Format_RGB32)
    with QPainter(sheet) as painter:
        for index, page in enumerate(pages):
            painter.drawImage(index * page.width(), 0, page)
    sheet.save(str(DOCS / "images" / f"clinic-{name}.png"))


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ARTICULENS_HOME"] = f"{folder}/data"
        application, records = QApplication([]), Records()
        set_pin("2580", new_recovery_code())
        set_clinician_name("Sample clinician")
        (client, older), window = sample_caseload(records), MainWindow()
        window.state.change_settings(theme="light", audience="clients")
        window.state.player.failed.disconnect(window.state.fail)  # The pictures need no loudspeaker.
        window.resize(1280, 720)
        window.show()
        window.state.go("clinic")
        window.state.guard.unlock()
        panel = window.page().caseload.panel
        for name, tab in (("progress", panel.progress), ("screened", panel.screener)):
            panel.tabs.setCurrentWidget(tab)
            shoot(window, name)
        panel.start.click()
        dialog = application.activeModalWidget()
        assert isinstance(dialog, QDialog)
        shoot(window, "plan", dialog)
        dialog.reject()

        report = DOCS / "sample-report.pdf"
        scope = Scope(message="A sample: the scores and their trend are made up.", clinician="Sample clinician")
        write_report(records, client, report, scope)
        first_pages(report, "report", 1)
        exercises = exercises_for(records, client, [Choice(records.targets(client.id)[0], Level.WORD)])[:9]
        given = assign(records, client, exercises, title="Sample homework", message="", repeats=3)
        write_cards(records, given, cards := Path(folder, "cards.pdf"))
        first_pages(cards, "cards", 2)
        shoot_screener(window, records, client)
        shoot_group(window, records, [client, older])
        shoot_session(window, records, older)
        window.close()


if __name__ == "__main__":
    main()
