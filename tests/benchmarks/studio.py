"""The studio in the real window, with real speech through the virtual microphone: `python -m tests.benchmarks.studio`.

Painting is off screen unless ARTICULENS_TEST_PLATFORM names another Qt platform, such as xcb.
"""

import os
import subprocess
import tempfile
import threading
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QTimer
from PySide6.QtWidgets import QApplication
from threadpoolctl import threadpool_limits

from articulens.audio.files import read_audio, write_audio
from articulens.takes.passages import with_slow_repeat
from articulens.takes.tracks import Aim, take_track
from articulens.transcripts import transcript_of
from articulens.views.main_window import MainWindow
from articulens.voice.download import install
from cgmr_core.arrays import SAMPLE_RATE
from cgmr_core.phones import VOWELS
from tests.app.virtual_sound import VirtualSound
from tests.benchmarks.timing import DATA, Timing
from tests.benchmarks.voice import new_words


class TimedWindow(MainWindow):
    """Calls each of `after_paint` when a repaint has finished."""

    after_paint = ()

    def event(self, event):
        handled = super().event(event)
        if event.type() == QEvent.Type.UpdateRequest:
            for note in self.after_paint:
                note()
        return handled


class Bench:
    def __init__(self, sound, folder):
        self.sound, self.folder, self.window = sound, folder, TimedWindow()
        self.state = self.window.state
        self.window.resize(1280, 720)
        self.window.show()
        paths = sorted((DATA / "arctic" / "bdl").glob("*.flac"))
        self.speech = [(read_audio(path), transcript_of(path)) for path in paths[:220]]

    def wait(self, condition=lambda: True, milliseconds=5):
        deadline = time.monotonic() + 120
        while True:
            QTimer.singleShot(milliseconds, (loop := QEventLoop()).quit)
            loop.exec()
            if condition() and not self.state.tasks.busy:
                return
            assert time.monotonic() < deadline, self.window.notice.text

    def until_painted(self, act, ready=lambda: True):
        """Seconds from `act` to the end of the first repaint at which `ready` holds."""
        ends = []
        self.window.after_paint = [lambda: ready() and ends.append(time.monotonic())]
        start = time.monotonic()
        act()
        self.wait(lambda: ends)
        self.window.after_paint = ()
        return ends[0] - start

    def visit(self, page, **arguments):
        self.state.go(page, **arguments)
        self.wait()
        return self.window.page()

    def joined(self, seconds):
        count = np.searchsorted(np.cumsum([len(audio) for audio, _ in self.speech]), seconds * SAMPLE_RATE)
        return np.concatenate([audio for audio, _ in self.speech[:count]]), " ".join(t for _, t in self.speech[:count])

    def takes(self):
        near_three = [(audio, text) for audio, text in self.speech if 3 <= len(audio) / SAMPLE_RATE < 3.2][:7]
        for size, chosen in (("3 s", near_three), ("30 s", [self.joined(30)])):
            times = [self.one_take(audio, text) for audio, text in chosen]
            note = f"median of {len(times)}, from the end of recording; slowest {1000 * max(times):.0f} ms"
            yield Timing("A take analysed and painted", "window", size, float(np.median(times)), note)

    def voice(self):
        install(Path(__file__).parents[2] / "build/test-voice/voice")
        bench, gaps, words = self.visit("practice", text="hello").bench, [time.monotonic()], new_words(10)
        clock = QTimer(interval=5, timeout=lambda: gaps.append(time.monotonic()))
        clock.start()
        for size in ("a new word", "a word said before"):
            times = [
                self.until_painted(
                    lambda word=word: bench.practise(Aim(word)),
                    lambda word=word: bench.text == word and bench.pairing.first.audio is not None,
                )
                for word in words
            ]
            note = f"median of {len(times)}, with the model loaded; slowest {1000 * max(times):.0f} ms"
            yield Timing("The model voice, ready to play", "window", size, float(np.median(times)), note)
        bench.tune.click()
        self.wait()
        clock.stop()
        yield Timing("The window's longest stall", "window", "speaking; starting the pitch", np.diff(gaps).max())
        times, view = [], bench.tune_view
        for audio, text in [(audio, text) for audio, text in self.speech if 3 <= len(audio) / SAMPLE_RATE < 3.2][:5]:
            self.visit("practice", text=text)
            times.append(
                self.until_painted(lambda audio=audio: bench.judge(audio), lambda: view.drawn and view.drawn.second)
            )
        bench.tune.click()
        yield Timing("A take's pitch painted", "window", "3 s", float(np.median(times)), f"median of {len(times)}")

    def one_take(self, audio, text):
        bench, recorder = self.visit("practice", text=text).bench, self.state.recorder
        bench.coach.record.start()
        recorder.auto_stop = False
        self.wait(lambda: recorder.hearing)
        speaking = self.sound.say(audio)
        self.wait(lambda: speaking.poll() is not None)
        seconds = self.until_painted(recorder.stop, lambda: bench.pairing.second)
        assert bench.pairing.second.sounds
        return seconds

    def frames(self):
        audio, text = self.joined(8)
        write_audio(path := self.folder / "short.wav", audio)
        bench, asked, times = self.visit("practice", file=path, text=text).bench, [], []
        bench.details.setChecked(True)
        player = self.state.player
        # Slots run in the order of connection, so the clock is started from the player's own polling.
        player._timer.timeout.disconnect()
        player._timer.timeout.connect(lambda: (asked.append(time.monotonic()), player._poll()))

        def painted():
            if asked:
                times.append(time.monotonic() - asked[0])
                asked.clear()

        self.window.after_paint = [painted]
        for _ in range(3):
            bench.transport.play(1)
            self.wait(lambda: not bench.transport.playing, 250)
        self.window.after_paint = ()
        yield _spread("Reading the audio clock to a painted frame", "two heads and all plots", times)
        start = time.monotonic()
        bench.save_menu.save(self.folder / "video.webm")
        self.wait()
        length = sum(passage.seconds for passage in with_slow_repeat(bench.transport.whole_round()))
        yield Timing("Saving a comparison as video", "window", f"{length:.0f} s", time.monotonic() - start)

    def long_files(self):
        for minutes in (1, 10):
            audio, text = self.joined(60 * minutes)
            write_audio(path := self.folder / f"{minutes}.wav", audio)
            path.with_suffix(".txt").write_text(text)
            page = self.visit("practice", text="key")
            bench, size = page.bench, f"{len(audio) / SAMPLE_RATE / 60:.0f} min"
            seconds = self.until_painted(
                lambda page=page, path=path: page.open_files([path]), lambda bench=bench: bench.pairing.second
            )
            yield Timing(
                "A file opened, scored and painted",
                "window",
                size,
                seconds,
                f"{len(bench.pairing.second.sounds)} sounds",
            )
            slider = bench.controls.slider
            places = np.random.default_rng(0).integers(slider.minimum(), slider.maximum(), 200).tolist()
            times = [self.until_painted(lambda place=place, slider=slider: slider.setValue(place)) for place in places]
            yield _spread("Scrubbing: a jump to a painted frame", size, times)

    def mirror(self):
        page, moves, analysis = self.visit("mirror"), [], []
        page.switch.click()
        push = page.mirror.push

        def timed_push(samples):
            start = time.thread_time()
            reflection = push(samples)
            analysis.append(time.thread_time() - start)
            return reflection

        def painted():
            moves.append((time.monotonic(), np.abs(page.head.moment.placed - page.mirror.rest).max()))

        page.mirror.push, self.window.after_paint = timed_push, [painted]
        self.wait(lambda: self.state.recorder.hearing)
        tap, audio = MicrophoneTap(), self.vowels()
        start, cpu = time.monotonic(), time.process_time()
        analysis.clear()
        speaking = self.sound.say(audio)
        self.wait(lambda: speaking.poll() is not None, 250)
        wall, cpu = time.monotonic() - start, time.process_time() - cpu
        page.switch.click()
        self.window.after_paint = ()
        times, reach = np.array(moves).T
        vowels = [(onset, (times > onset) & (times < onset + 0.5)) for onset in tap.onsets()]
        cost = f"analysis takes {sum(analysis) / wall:.0%} of a core, the whole app {cpu / wall:.0%}"
        for goal, far_enough in (
            ("1 mm", lambda moved: moved > 1),
            ("half its move", lambda moved: moved > moved.max() / 2),
        ):
            delays = [times[during][far_enough(reach[during])][0] - onset for onset, during in vowels]
            note = f"median of {len(delays)} vowels, slowest {1000 * max(delays):.0f} ms; {cost}"
            yield Timing("Mirror: from sound in to a painted move", "window", goal, float(np.median(delays)), note)

    def vowels(self):
        """Twenty real vowels that start at once, each after a second of silence."""
        pieces = []
        for audio, text in self.speech[:20]:
            phones = take_track(audio, text, self.state.speaker).phones
            vowel = max((phone for phone in phones if phone.label in VOWELS), key=lambda phone: phone.end - phone.start)
            pieces.append(
                np.pad(audio[round(vowel.start * SAMPLE_RATE) : round(vowel.end * SAMPLE_RATE)], (SAMPLE_RATE, 0))
            )
        return np.pad(np.concatenate(pieces), (0, SAMPLE_RATE))


class MicrophoneTap:
    """A second listener on the virtual microphone, to learn when each sample entered it."""

    def __init__(self):
        options = ["--raw", "--format=float32le", f"--rate={SAMPLE_RATE}", "--channels=1", "--latency-msec=20"]
        self._process = subprocess.Popen(["parec", "-d", "mic.monitor", *options], stdout=subprocess.PIPE)
        self._data, self._origins = bytearray(), []
        self._thread = threading.Thread(target=self._read)
        self._thread.start()

    def _read(self):
        while block := self._process.stdout.read1():
            self._data += block
            self._origins.append(time.monotonic() - len(self._data) / 4 / SAMPLE_RATE)

    def onsets(self):
        """When each sound began. The promptest block dates the stream, so the tap's own lateness flatters nothing."""
        self._process.kill()
        self._thread.join()
        self._process.wait()
        sounding = np.flatnonzero(np.frombuffer(self._data[: len(self._data) // 4 * 4], "<f4"))
        return min(self._origins) + sounding[np.diff(sounding, prepend=-SAMPLE_RATE) > SAMPLE_RATE / 2] / SAMPLE_RATE


def _spread(job, size, times):
    note = f"99th percentile of {len(times)}; median {1000 * np.median(times):.1f} ms"
    return Timing(job, "window", size, float(np.quantile(times, 0.99)), note)


def run(parts=("takes", "frames", "long_files", "mirror", "voice"), kind=Bench):
    os.environ["QT_QPA_PLATFORM"] = os.environ.get("ARTICULENS_TEST_PLATFORM", "offscreen")
    _application, sound = QApplication.instance() or QApplication([]), VirtualSound()
    # As the real command does, limit BLAS in the window.
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1, "blas"):
        os.environ["ARTICULENS_HOME"] = str(Path(folder) / "home")
        sound.start()
        bench = kind(sound, Path(folder))
        try:
            return [timing for part in parts for timing in getattr(bench, part)()]
        finally:
            bench.window.close()
            sound.close()


if __name__ == "__main__":
    print(*run(), sep="\n")
