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
from datetime import timedelta
from pathlib import Path

from PySide6.QtWidgets import QApplication, QDialog, QWidget

from articulens.audio.files import read_audio
from articulens.clinic.caseload import save_client
from articulens.clinic.corrections import delete_session
from articulens.clinic.model import Client, Consent, Level, Options, Phase, Score, Target, WordList, now
from articulens.clinic.planning import Choice, plan_session
from articulens.clinic.records import Records
from articulens.clinic.report import Scope
from articulens.clinic.reserved import reserved_words
from articulens.clinic.sitting import Sitting
from articulens.homework.setting import assign, exercises_for
from articulens.language.base import Position
from articulens.places import RESOURCES
from articulens.views.clinic.pdf import write_report
from articulens.views.main_window import MainWindow

DOCS = Path(__file__).parents[1] / "docs"
WEEKS = 8


def sample_caseload(records: Records) -> Client:
    for letter, sound, position, error in (("B", "S", Position.START, "TH"), ("C", "L", Position.END, "W")):
        other = Client(f"Sample client {letter}")
        save_client(records, other, [Target(other.id, sound, position, error)])
    first_day = now() - timedelta(weeks=WEEKS)
    consent = Consent(True, "Sample guardian", first_day.date())
    client = Client("Sample client A", "A placeholder. The scores are made up.", consent=consent)
    targets = [Target(client.id, "R", Position.START, "W", Level.SYLLABLE), Target(client.id, "K", Position.START, "T")]
    save_client(records, client, targets)
    dice = random.Random(3)
    for week in range(WEEKS):
        sitting = begin(records, client, Options(trials=80, probe_before=week % 2 == 0, probe_after=week % 2 == 0))
        while turn := sitting.turn:
            ease = 0.62 - 0.11 * list(Level).index(turn.level) if turn.phase is Phase.PRACTICE else 0.08
            chance = (
                ease + 0.06 * week + 0.15 * (turn.phase.is_probe and turn.treated) + 0.08 * (turn.phase is Phase.AFTER)
            )
            sitting.score(Score.CORRECT if dice.random() < chance else dice.choice([Score.CLOSE, Score.INCORRECT]))
        sitting.finish()
        day = first_day + timedelta(weeks=week)
        with records.writing() as rows:
            rows.put(replace(sitting.session, started=day), *(replace(trial, at=day) for trial in sitting.trials))
    return client


def begin(records: Records, client: Client, options: Options, words: WordList | None = None) -> Sitting:
    targets = records.targets(client.id)
    choices = [Choice(targets[-1], Level.WORD, words)] if words else [Choice(each, each.level) for each in targets]
    return Sitting.start(records, client, plan_session(choices, options, reserved_words(targets)))


def settle(window: MainWindow, seconds: float = 0.2) -> None:
    end = time.monotonic() + seconds
    while time.monotonic() < end or window.state.tasks.busy:
        QApplication.processEvents()
        time.sleep(0.01)


def shoot(window: MainWindow, name: str, widget: QWidget | None = None) -> None:
    settle(window)
    (widget or window).grab().save(str(DOCS / "images" / f"clinic-{name}.png"))


def shoot_session(window: MainWindow, records: Records, client: Client) -> None:
    words = WordList("Sample", "R", Position.START, Level.WORD, ("rock", "rabbit"))
    sitting = begin(records, client, Options(probe_before=False), words)
    window.page().caseload.panel.session_started.emit(sitting)
    screen = window.page().screen_on_top
    for score in (Score.CORRECT, Score.CORRECT, Score.CLOSE, Score.CORRECT, Score.CORRECT):
        screen.conductor.score(score)
    for take, score in (("1-rabbit", Score.CORRECT), ("2-rabbit-said-as-wabbit", Score.INCORRECT)):
        screen.conductor.keep(read_audio(RESOURCES / "demo/practice" / f"{take}.opus"))
        screen.conductor.score(score)
        settle(window)
    settle(window, 2.5)
    shoot(window, "session")
    screen.pause.click()
    delete_session(records, sitting.session)


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ARTICULENS_HOME"] = f"{folder}/data"
        (DOCS / "images").mkdir(exist_ok=True)
        application, records = QApplication([]), Records()
        client, window = sample_caseload(records), MainWindow()
        window.state.change_settings(theme="light")
        window.resize(1280, 720)
        window.show()
        window.state.go("clinic")
        panel = window.page().caseload.panel
        panel.tabs.setCurrentWidget(panel.progress)
        shoot(window, "progress")
        for name, opener in (("client", panel.edit), ("plan", panel.start)):
            opener.click()
            dialog = application.activeModalWidget()
            assert isinstance(dialog, QDialog)
            shoot(window, name, dialog)
            dialog.reject()

        report = DOCS / "sample-report.pdf"
        write_report(records, client, report, Scope(message="A sample: the scores and their trend are made up."))
        subprocess.run(
            ["pdftoppm", "-png", "-r", "80", "-singlefile", report, DOCS / "images/clinic-report"], check=True
        )
        shoot_session(window, records, client)

        file = Path(folder) / "sample"
        exercises = exercises_for(records, client, [Choice(records.targets(client.id)[-1], Level.WORD)])[:8]
        assign(records, client, exercises, file, title="Sample homework", message="Keep your lips relaxed.", repeats=3)
        window.state.go("homework", file=file)
        shoot(window, "homework")
        window.close()


if __name__ == "__main__":
    main()
