"""Enrolment, inversion and comparison from the command line, start-up included, and from the library."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import soundfile

from articulens.audio.files import read_audio
from articulens.enrolment.fitting import fit_profile, prepare_take
from articulens.feedback.compare import compare
from articulens.people import person_named
from articulens.profiles import standing_of
from articulens.transcripts import transcript_of
from tests.benchmarks import arctic
from tests.benchmarks.timing import Timing, median_seconds

# Reports the command's own peak memory: what the system tells a parent includes the parent's.
_COMMAND = """
import re, sys
from articulens.cli import main
status = main(sys.argv[1:])
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
sys.exit(status)
"""


def command(job, size, *arguments, audio_seconds=0):
    start = time.perf_counter()
    printed = subprocess.run([sys.executable, "-c", _COMMAND, *map(str, arguments)], check=True, capture_output=True)
    seconds = time.perf_counter() - start
    speed = f"{audio_seconds / seconds:.0f} × real time; " if audio_seconds > 10 else ""
    return Timing(job, "command line", size, seconds, f"{speed}{int(printed.stdout.split()[-1]) * 1024 / 1e6:.0f} MB")


def joined(paths, target, seconds=None):
    """The sentences as one recording with its text, repeated to last `seconds` if that is given."""
    audio = np.concatenate([read_audio(path) for path in paths])
    soundfile.write(target, np.resize(audio, seconds * 16_000) if seconds else audio, 16_000)
    target.with_suffix(".txt").write_text(" ".join(map(transcript_of, paths)))
    return target


def run():
    with tempfile.TemporaryDirectory() as folder:
        work, his = Path(folder), arctic.sentences("bdl")
        os.environ["ARTICULENS_HOME"] = str(work / "home")
        short, rows = arctic.copied(arctic.lasting(his, 120), work / "short"), []
        rows.append(command("`enrol`", "2 min", "enrol", "A", short))
        rows.append(command("`enrol`", "15 min", "enrol", "B", arctic.copied(his, work / "long")))
        rows.append(command("`enrol --method paper`", "2 min", "enrol", "C", short, "--method", "paper"))
        rows.append(command("`reference build`", "2 min", "reference", "build", "R", short))
        rows.append(command("`reference build`", "15 min", "reference", "build", "R", work / "long"))
        options = ("--out", work / "out", "--profile", "A")
        for size, seconds in (("3 s", 3), ("6 min", 360), ("1 hour", 3600)):
            take = joined(his[-60:], work / "take.wav", seconds)
            rows.append(command("`invert`", size, "invert", take, *options, audio_seconds=seconds))
            if seconds < 3600:
                rows.append(command("`invert --live`", size, "invert", take, *options, "--live", audio_seconds=seconds))
        person = person_named("A")
        speaker = standing_of(person).speaker
        for count in (1, 10, 100):
            take = joined(his[-count:], work / "take.wav")
            audio, text = read_audio(take), transcript_of(take)
            size = f"{len(audio) / 16_000:.0f} s"
            rows.append(command("`compare`", size, "compare", take, *options))
            for job, work_on in (
                ("`compare`", lambda a, t: compare(a, t, speaker)),
                ("`invert`", lambda a, _: speaker.invert(a)),
            ):
                rows.append(Timing(job, "library", size, median_seconds(lambda f=work_on, a=audio, t=text: f(a, t))))
        for take in person.takes()[:-1]:
            prepare_take(person, take)
        seconds = median_seconds(lambda: fit_profile(person), repeats=1)
        return [*rows, Timing("Last prompt to usable profile", "library", "2 min", seconds)]


if __name__ == "__main__":
    print(*run(), sep="\n")
