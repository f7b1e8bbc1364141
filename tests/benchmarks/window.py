"""Starting the window, and the wait between the last prompt of an enrolment and a usable profile."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from unittest import mock

import psutil
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication
from threadpoolctl import threadpool_limits

from articulens.audio.files import audio_files, read_audio
from articulens.people import person_named
from articulens.transcripts import transcript_of
from articulens.views.main_window import MainWindow
from tests.app.voices import reading
from tests.benchmarks.timing import DATA, Timing

# The real command, which prints and quits at its first idle moment after the window has been painted.
_START = """
import sys
from articulens.cli import main
from PySide6.QtCore import QTimer
from articulens.views.main_window import MainWindow
def painted(window, event):
    QTimer.singleShot(0, lambda: (print(flush=True), sys.stdin.read(), window.close()))
MainWindow.paintEvent = painted
sys.exit(main([]))
"""


def start_once():
    begun = time.perf_counter()
    plain = {name: value for name, value in os.environ.items() if name != "OPENBLAS_NUM_THREADS"}
    with subprocess.Popen(
        [sys.executable, "-c", _START], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=plain
    ) as app:
        assert app.stdout.readline() == b"\n"
        return time.perf_counter() - begun, psutil.Process(app.pid).memory_info().rss


def starting(size):
    seconds, memory = zip(*(start_once() for _ in range(5)), strict=True)
    note = f"median of 5, slowest {max(seconds):.2f} s; {max(memory) / 1e6:.0f} MB"
    return Timing("Start to usable window", "window", size, statistics.median(seconds), note)


def run_until(condition):
    loop, timer = QEventLoop(), QTimer()
    timer.timeout.connect(lambda: condition() and loop.quit())
    timer.start(2)
    loop.exec()


def finishing(minutes):
    """A real speaker's takes are saved and prepared as if just read. The clock runs from the end of the last one."""
    person, seconds = person_named(f"{minutes} minutes").saved(), 0
    for path in audio_files(DATA / "arctic/bdl") + audio_files(DATA / "arctic/slt"):
        if seconds < 60 * minutes:
            seconds += person.save_take(str(path), transcript_of(path), read_audio(path)).seconds
    window = MainWindow()
    window.show()
    window.state.go("enrol", person=person)
    window.page().step.next.click()
    window.page().step.next.click()
    step = window.page().step
    last = reading(step.session.prompt.text)
    run_until(lambda: not window.state.tasks.busy)
    count, begun = step.session.count, time.perf_counter()
    step.record.recorded.emit(last)
    run_until(lambda: not step.checking)
    assert step.session.count == count + 1, step.notice.text
    step.finish.click()
    run_until(lambda: not window.state.tasks.busy)
    wait = time.perf_counter() - begun
    assert window.state.person == person and window.state.speaker.adapted
    window.close()
    return Timing("Last prompt to usable profile", "window", f"{minutes} min of speech", wait)


def run() -> list[Timing]:
    os.environ.setdefault("QT_QPA_PLATFORM", "xcb" if os.environ.get("DISPLAY") else "offscreen")
    _application = QApplication.instance() or QApplication([])
    # As the real command does, limit BLAS in the window; a worker started from here has loaded it already.
    with (
        tempfile.TemporaryDirectory() as home,
        mock.patch.dict(os.environ, ARTICULENS_HOME=home, OPENBLAS_NUM_THREADS="1"),
        threadpool_limits(1, "blas"),
    ):
        timings = [starting("first run")]
        for minutes in (2, 20):
            timings += [finishing(minutes), starting(f"enrolled on {minutes} min")]
    return timings


if __name__ == "__main__":
    print(*run(), sep="\n")
