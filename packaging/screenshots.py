"""Regenerate the screenshots of the README and the learner's guide: `python packaging/screenshots.py [FOLDER]`.

The real window is driven off screen, in an empty data folder. The learner is the demo's synthetic voice, which enrols
and then speaks through the tests' virtual microphone, so this needs what the tests need.
"""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from unittest import mock

import numpy as np
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from articulens.audio.files import read_audio, write_audio
from articulens.enrolment.from_folder import enrol_from_folder
from articulens.language.english import ENGLISH
from articulens.people import person_named
from articulens.places import RESOURCES
from articulens.practice.history import History
from articulens.takes.stretch import slowed
from articulens.takes.tracks import take_track
from articulens.transcripts import transcript_of
from articulens.views.main_window import MainWindow
from tests.app.virtual_sound import VirtualSound
from tests.app.voices import reading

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
        bench.details.click()

    def sentence(self) -> None:
        self.state.go("practice", text="The red rabbit ran around the locks.")
        self.wait()
        bench = self.window.page().bench
        bench.coach.record.recorded.emit(read_audio(next((DEMO / "practice").glob("8-*.opus"))))
        self.wait(lambda: bench.pairing.second and not bench.transport.playing)
        self.shoot("practice-sentence")

    def lessons(self) -> None:
        self.state.go("guided", sound="IH")
        self.shoot("lessons")
        page = self.window.page()
        page.begin("IH IY")
        self.wait(lambda: page.lesson)
        page.ear.answer(1 - page.lesson.step.question.answer)
        self.wait(lambda: page.ear.transport.pairing and not page.ear.transport.playing)
        self.shoot("ear")

    def mirror(self) -> None:
        """The vowel of “ship”, slowed down, stands in for a held one."""
        self.say(5)
        take = self.window.page().bench.pairing.second
        vowel = take.audio[round(16_000 * take.phones[1].start) + 300 : round(16_000 * take.phones[1].end) - 300]
        self.state.go("mirror", sound="IY")
        self.wait()
        page = self.window.page()
        page.switch.click()
        self.wait(lambda: self.state.recorder.hearing)
        self.sound.say(np.pad(slowed(vowel, 0.04), (16_000, 0)))
        self.wait(lambda: page.remarks.remark.verdict and page.chart.dot is not None)
        self.shoot("mirror")

    def days(self) -> None:
        """Four days of “key”, said as “tea” less and less."""
        history, speaker = History(self.state.person), self.state.speaker
        wrong, right = (take_track(read_audio(next(DEMO.glob(f"practice/{n}-*.opus"))), "key", speaker) for n in (4, 3))
        for day in range(4):
            with mock.patch("time.time", return_value=time.time() - 86_400 * (4 - day)):
                for index in range(10):
                    history.adopt(right if index < 2 + 2 * day else wrong)
        for page, name in (("placement", "placement"), ("home", "home"), ("history", "history")):
            self.state.go(page)
            self.shoot(name)


def enrol(folder: Path) -> None:
    """The demo voice, and some sentences with /s/ spliced in for /θ/."""
    shutil.copytree(DEMO / "enrol", folder)
    for number, example in enumerate(ENGLISH.examples("TH", "sentence", adult=True)[:4]):
        write_audio(folder / f"th-{number}.wav", reading(example.entry.text, s_for_th=True))
        (folder / f"th-{number}.txt").write_text(example.entry.text, "utf-8")
    enrol_from_folder(person_named("Demo voice"), folder, skipped=print)


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "docs" / "images"
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ARTICULENS_HOME=home, QT_QPA_PLATFORM="offscreen", QT_SCALE_FACTOR="1.5")
        enrol(Path(home) / "recordings")
        _application, sound = QApplication([]), VirtualSound()
        sound.start()
        tour = Tour(sound, folder)
        try:
            tour.state.change_settings(theme="light", audience="myself", show_symbols=False, voice_offered=True)
            tour.state.set_person(person_named("Demo voice"))
            for visit in (tour.days, tour.practice, tour.sentence, tour.lessons, tour.mirror):
                visit()
        finally:
            tour.window.close()
            sound.close()


if __name__ == "__main__":
    main()
