"""Align the recorded corpora: python -m recipes.network.align_speech DATA CORPUS [READER...]"""

import argparse
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import numpy as np

from articulens.audio.checks import frame_levels
from articulens.audio.files import read_audio
from cgmr_core.arrays import FRAME_RATE, Floats
from cgmr_core.errors import InputError
from cgmr_core.phones import SILENCE, Segment, with_silences
from recipes.network.corpus import Utterance, save_speaker
from recipes.network.sources import READERS, Reading
from recipes.sphinx import SphinxAligner


def aligned(reading: Reading, aligner: SphinxAligner) -> Utterance:
    audio = read_audio(reading.path)
    if reading.vowel:
        return Utterance.correct(audio, _round_the_vowel(audio, reading.words[0].stressed[0], *reading.vowel))
    alignment, given = aligner.align(audio, reading.words), iter(reading.scores)
    starts = [word.start for word in alignment.words]

    def score(phone: Segment) -> float:
        word = alignment.words[np.searchsorted(starts, phone.start, "right") - 1]
        return next(given, reading.score_of(word.label))

    scores = tuple(1.0 if phone.label == SILENCE else score(phone) for phone in alignment.phones)
    return Utterance(audio, alignment.phones, scores)


def _round_the_vowel(audio: Floats, sounds: tuple[str, ...], start: float, end: float) -> tuple[Segment, ...]:
    """A consonant on each side of a timed vowel, reaching as far as there is sound."""
    levels = frame_levels(audio)
    sounding = np.flatnonzero(levels > max(levels.max() - 42, levels.min() + 6)) / FRAME_RATE
    duration = (len(levels) + 1) / FRAME_RATE
    times = [max(min(sounding[0], start - 0.04), 0), start, end, min(max(sounding[-1], end + 0.05), duration)]
    times = np.round(times, 2).tolist()
    return with_silences(
        [phone for phone in map(Segment, sounds, times, times[1:]) if phone.end > phone.start], duration
    )


def align(readings: Iterable[Reading], corpus: Path) -> None:
    by_speaker = defaultdict(list)
    for reading in readings:
        if reading.part != "test":
            by_speaker[corpus / reading.part / reading.source / f"{reading.speaker}.npz"].append(reading)
    for path, own in by_speaker.items():
        aligner, utterances = SphinxAligner(), []
        for reading in own:
            with suppress(InputError):
                utterances.append(aligned(reading, aligner))
        if utterances:
            save_speaker(path, utterances)
        print(path, len(utterances), "of", len(own), flush=True)


if __name__ == "__main__":
    readers = {reader.__name__: reader for reader in READERS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds the corpora")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("readers", nargs="*", default=list(readers), help=", ".join(readers))
    arguments = parser.parse_args()
    for name in arguments.readers:
        align(readers[name](arguments.data), arguments.corpus)
