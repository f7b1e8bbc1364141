"""The jobs of `against.py`. This file runs in either checkout, so it uses only what every version has."""

import json
import os
import sys
import tempfile
import time

import av
import numpy as np

from articulens.audio.files import write_audio
from articulens.practice.history import History
from cgmr_core.arrays import SAMPLE_RATE
from cgmr_core.phones import PHONES
from tests.benchmarks import commands, studio, window
from tests.benchmarks.timing import DATA, Timing


class Bench(studio.Bench):
    def mirror_load(self):
        """The share of a core in a quiet room, and with speech that never pauses."""
        page = self.visit("mirror")
        page.switch.click()
        self.wait(lambda: self.state.recorder.hearing)
        for size, audio in (("a quiet room", np.zeros(5 * SAMPLE_RATE)), ("unbroken speech", self.joined(15)[0])):
            start, cpu = time.monotonic(), time.process_time()
            speaking = self.sound.say(audio + np.random.default_rng(0).normal(0, 3e-4, len(audio)))
            self.wait(lambda speaking=speaking: speaking.poll() is not None, 250)
            share = (time.process_time() - cpu) / (time.monotonic() - start)
            yield Timing("Mirror: the whole app's processor time each second", "window", size, share)
        page.switch.click()

    def video(self):
        audio, text = self.joined(8)
        write_audio(path := self.folder / "short.wav", audio)
        bench = self.visit("practice", file=path, text=text).bench
        start, cpu = time.monotonic(), time.process_time()
        bench.save_menu.save(video := self.folder / "video.webm")
        self.wait()
        wall, cpu = time.monotonic() - start, time.process_time() - cpu
        with av.open(video) as container:
            scale = 15 * av.time_base / container.duration
        yield Timing("Saving video", "window", "for each 15 s", scale * wall, f"processor time {scale * cpu:.1f} s")

    def history(self):
        """10,000 takes, of all the reference's texts, each with a sentence's verdicts."""
        history, texts = History(None), [prompt.text for prompt in self.state.pack.prompts]
        verdicts = [(phone, "right" if number % 9 else "wrong") for number, phone in enumerate(PHONES[1:34])]
        record, page = {"format_version": 1, "saved": time.time(), "verdicts": verdicts}, self.visit("history")
        history.folder.mkdir(parents=True, exist_ok=True)
        for number in range(10_000):
            changes = {"text": texts[number % len(texts)], "saved": record["saved"] - 2000 * number}
            (history.folder / f"{number}.json").write_text(json.dumps(record | changes, indent=1))
        for size in ("10,000 takes, unread", "10,000 takes, read before"):
            self.visit("settings")
            before = page.takes
            seconds = self.until_painted(lambda: self.state.go("history"), lambda old=before: page.takes is not old)
            yield Timing("Opening the history", "window", size, seconds)
        menu = self.visit("practice", text="key").menus[1]
        for size in ("10,000 takes, first", "10,000 takes, again"):
            start = time.monotonic()
            menu.aboutToShow.emit()
            yield Timing("The Change menu", "window", size, time.monotonic() - start)


def run(job):
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ARTICULENS_HOME=home, QT_QPA_PLATFORM="offscreen")
        if job == "starting":
            window.start_once()
            return [window.starting("first run")]
        if job == "building":
            del os.environ["OPENBLAS_NUM_THREADS"]
            return [commands.command("`reference build`", "15 min", "reference", "build", "R", DATA / "arctic/bdl")]
        return studio.run([job], Bench)


if __name__ == "__main__":
    print(json.dumps([(row.job, row.size, row.seconds, row.note) for row in run(sys.argv[1])]))
