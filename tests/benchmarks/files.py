"""Backups with their recordings, word lists, and commands on many files: at the usual size and ten times that."""

import os
import tempfile
from functools import partial
from pathlib import Path

from articulens.backup import back_up, restore
from articulens.clinic.list_import import parse_list
from articulens.clinic.model import Level
from articulens.language.dictionary import listed
from articulens.places import data_folder
from tests.benchmarks import arctic
from tests.benchmarks.commands import command
from tests.benchmarks.timing import Timing, median_seconds


def run():
    rows, sentences = [], arctic.sentences("bdl")
    for scale in (1, 10):
        with tempfile.TemporaryDirectory() as folder:
            work, count = Path(folder), 600 * scale
            os.environ["ARTICULENS_HOME"] = str(work / "home")
            for number in range(count):
                (data_folder("guest") / f"{number}.flac").write_bytes(sentences[number % len(sentences)].read_bytes())
            for kind, passphrase in (("plain", ""), ("encrypted", "five green cats")):
                for job, function in ((f"Back up, {kind}", back_up), (f"Restore, {kind}", restore)):
                    seconds = median_seconds(partial(function, work / "all", passphrase=passphrase), 1)
                    size = f"{count:,} recordings, {(work / 'all').stat().st_size / 1e6:.0f} MB"
                    rows.append(Timing(job, "library", size, seconds))
            words = [*listed("familiar_words")][: 250 * scale]
            seconds = median_seconds(partial(parse_list, "\n".join(words), Level.WORD))
            rows.append(Timing("Read a word list", "library", f"{len(words):,} words", seconds))
            takes = arctic.copied(sentences[: 30 * scale], work / "takes")
            paths, size = sorted(takes.glob("*.flac")), f"{30 * scale} sentences"
            rows.append(command("`compare`", size, "compare", *paths, "--out", work / "out"))
            rows.append(command("`assess`", size, "assess", takes, "--out", work / "out.json"))
    return rows


if __name__ == "__main__":
    print(*run(), sep="\n")
