"""The recordings of the practice benchmark: by the `test` speakers and corpora, or those that were for `tune`."""

import csv
import functools
import zlib
from dataclasses import dataclass
from pathlib import Path

from articulens.audio.files import read_audio
from articulens.language.dictionary import stressed_pronunciations
from articulens.transcripts import transcript_of
from tests.benchmarks import arctic
from tests.benchmarks.timing import DATA

RECIPE = Path(__file__).parents[2] / "packaging/recipes/network"


@dataclass(frozen=True)
class Take:
    """A recording of `lead_in` and then `word`."""

    path: Path
    word: str
    lead_in: str = ""
    group: str = ""

    @functools.cached_property
    def audio(self):
        return read_audio(self.path)

    @property
    def sounds(self):
        return list(stressed_pronunciations(self.word)[0])

    def text(self, sounds=None):
        """Its own text, or one whose last word has other `sounds`."""
        return f"{self.lead_in} {self.word}{'' if sounds is None else '[' + ' '.join(sounds) + ']'}".strip()


def rows(path):
    with path.open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


@functools.cache
def vowels(part):
    """Hillenbrand's tokens that the listeners heard as meant, each with its vowel."""
    speakers = {row["speaker"] for row in rows(RECIPE / "hillenbrand_split.tsv") if row["part"] == part}
    return [
        (
            Take(
                DATA / f"hillenbrand/{name[:3]}/{name}.opus",
                row["word"],
                group="children" if name[0] in "bg" else "adults",
            ),
            row["vowel"],
        )
        for row in rows(DATA / "hillenbrand/tokens.tsv")
        if (name := row["name"])[:3] in speakers and row["heard_as"] == row["vowel"]
    ]


@functools.cache
def words(part):
    folder = DATA / ("single-words" if part == "test" else "rhyme-test")
    return [
        Take(folder / row["file"], word, lead_in, row["file"].split("/")[0])
        for row in rows(folder / "utterances.tsv")
        for lead_in, _, word in [row["text"].rpartition(" ")]
        if stressed_pronunciations(word) and word not in ("tear", "bass") and not row["file"].startswith("F1")
    ]


@functools.cache
def commands(part):
    if part == "test":
        return [Take(path, path.stem.split("_")[0]) for path in sorted(DATA.glob("speech-commands/*/*.flac"))]
    paths = sorted(DATA.glob("speech-commands-train/*/*.opus"))
    return [Take(path, path.parent.name) for path in paths if zlib.crc32(path.stem.split("_")[0].encode()) % 7 == 0]


@functools.cache
def sentences(part):
    """(audio, text) of native readers."""
    if part == "test":
        paths = [path for name in ("slt", "bdl") for path in arctic.with_phones(arctic.sentences(name))[-40:]]
        return [(read_audio(path), transcript_of(path)) for path in paths]
    read = [row for row in rows(DATA / "librispeech/utterances.tsv") if row["file"].startswith("163/")]
    known = [row for row in read if all(map(stressed_pronunciations, row["text"].split()))]
    return [(read_audio(DATA / "librispeech" / row["file"]), row["text"]) for row in known[:14]]


@functools.cache
def lone_sounds(part):
    """(audio, phone). The tuning speakers have only vowels, cut from their words."""
    if part == "test":
        return [(read_audio(path), path.stem.split("_")[1]) for path in sorted(DATA.glob("held-sounds/*.flac"))]
    times = {row["name"]: row for row in rows(DATA / "hillenbrand/tokens.tsv")}
    return [
        (take.audio[round(16 * float(row["start_ms"])) : round(16 * float(row["end_ms"])) - 480], vowel)
        for take, vowel in vowels(part)[::2]
        for row in [times[take.path.stem]]
    ]
