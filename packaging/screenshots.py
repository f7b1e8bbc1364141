"""Regenerate the screenshots of the README and the learner's guide: `python packaging/screenshots.py [FOLDER]`.

The real window is driven off screen, in an empty data folder. The learner is the demo's synthetic voice, which enrols
and then speaks through the tests' virtual microphone, so this needs what the tests need.
"""

import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from articulens.audio.files import read_audio
from articulens.enrolment.from_folder import enrol_from_folder
from articulens.people import person_named
from articulens.places import RESOURCES
from articulens.practice.lessons import Stage
from articulens.takes.stretch import slowed
from articulens.transcripts import transcript_of
from articulens.views.main_window import MainWindow
from tests.app.virtual_sound import VirtualSound

DEMO = RESOURCES / "demo"


class Tour:
    def __init__(self, sound: VirtualSound, folder: Path) -> None:
        self.sound, self.folder = sound, folder
        self.window = MainWindow()
        self.state = self.window.state
        self.window.resize(1280, 720)
        self.window.show()

    def wait(self, condition: Callable[[], object] = lambda: True) -> None:
        for _ in range(3000):
            QTimer.singleShot(10, (loop := QEventLoop()).quit)
            loop.exec()
            if not self.state.tasks.busy and condition():
                return
        self.window.grab().save(stuck := str(Path(tempfile.gettempdir()) / "articulens-stuck.png"))
        raise SystemExit(f"The window did not get there: see {stuck}")

    def shoot(self, name: str) -> None:
        self.window.page().setFocus()
        self.wait()
        self.window.grab().save(str(self.folder / f"{name}.png"))

    def say(self, number: int) -> None:
        """Record the demo's take with this number on the practice page."""
        path = next((DEMO / "practice").glob(f"{number}-*.opus"))
        self.state.go("practice", text=transcript_of(path))
        self.wait()
        bench = self.window.page().bench
        bench.coach.record.start()
        self.wait(lambda: self.state.recorder.hearing)
        self.sound.say(read_audio(path))
        self.wait(lambda: bench.pairing.second and not bench.transport.playing)

    def practice(self) -> None:
        self.say(4)
        self.shoot("practice")
        bench = self.window.page().bench
        self.say(2)
        self.state.change_settings(show_labels=True)
        bench.overlay.click()
        self.shoot("practice-overlay")
        bench.overlay.click()
        for number in (6, 3, 1, 5, 8, 7):
            self.say(number)
        self.state.change_settings(theme="dark", show_labels=False)
        bench.details.click()
        bench.transport.freeze_on([phone.label for phone in bench.pairing.lead.phones].index("L"))
        self.shoot("practice-details")
        self.state.change_settings(theme="light")
        bench.tune.click()
        self.wait(lambda: bench.tune_view.drawn)
        self.shoot("practice-tune")
        bench.tune.click()

    def lessons(self) -> None:
        self.state.go("guided", sound="R")
        self.shoot("lessons")
        page = self.window.page()
        page.begin("R", "W")
        self.wait(lambda: page.lesson and not page.bench.transport.playing)
        page.stages.setCurrentIndex(page.lesson.stages.index(Stage.WORDS))
        self.wait(lambda: not page.bench.transport.playing)
        self.shoot("lesson")

    def mirror(self) -> None:
        """The first sound of “ship”, slowed down, stands in for a held one."""
        self.say(5)
        take = self.window.page().bench.pairing.second
        hush = take.audio[round(16_000 * take.phones[0].start) : round(16_000 * take.phones[0].end)]
        self.state.go("mirror", sound="SH")
        self.wait()
        page = self.window.page()
        page.switch.click()
        self.wait(lambda: self.state.recorder.hearing)
        self.sound.say(np.pad(slowed(hush, 0.15), (16_000, 0)))
        self.wait(lambda: page.remarks.remark.verdict == "right")
        self.shoot("mirror")

    def history(self) -> None:
        self.state.go("history")
        self.wait()
        sounds = self.window.page().sounds
        sounds.setCurrentItem(sounds.topLevelItem(1))
        self.shoot("history")


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "docs" / "images"
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ARTICULENS_HOME=home, QT_QPA_PLATFORM="offscreen", QT_SCALE_FACTOR="1.5")
        enrol_from_folder(person_named("Demo voice"), DEMO / "enrol", skipped=print)
        _application, sound = QApplication([]), VirtualSound()
        sound.start()
        tour = Tour(sound, folder)
        try:
            tour.state.change_settings(theme="light")
            tour.state.set_person(person_named("Demo voice"))
            for visit in (tour.practice, tour.lessons, tour.mirror, tour.history):
                visit()
        finally:
            tour.window.close()
            sound.close()


if __name__ == "__main__":
    main()
