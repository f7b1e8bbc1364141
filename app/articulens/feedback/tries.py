"""Finding each try at a text in a take: a clinician's model and then the child's, or a false start and the rest."""

from collections.abc import Iterator, Sequence

import numpy as np

from articulens.feedback.timing import TimedText, aligned_by_hmms
from articulens.feedback.transcription import Transcriber
from articulens.hearing import Hearing
from articulens.language.text import Word
from articulens.language.variants import Dialect
from articulens.packs.pack import Pack
from cgmr_core.arrays import FRAME_RATE
from cgmr_core.decoding import SILENT, free_reading, runs
from cgmr_core.features import Normaliser

_PAUSE_FRAMES = 18
_FEWEST_FRAMES = 10
_ANOTHER_TRY = 0.45
"""The least fit of a try beside the best one. Speech that fits less is taken for other words."""
_FRAMES_A_SOUND = 100
"""Ample for any try. A stretch that could hold many is halved first, which keeps the work in step with the length."""


def find_tries(
    hearing: Hearing, words: Sequence[Word], pack: Pack, dialect: Dialect = (), normaliser: Normaliser | None = None
) -> list[TimedText]:
    """In the order of time. Where nothing is a try at `words`, the nearest thing to one."""
    if not pack.language.fits_network:
        return [aligned_by_hmms(hearing, tuple(words), pack, normaliser)]
    transcriber, speech = (
        Transcriber(hearing.percept, words, dialect),
        free_reading(hearing.percept.log_sounds) != SILENT,
    )
    cuts = np.array([(a + b) // 2 for a, b in runs(speech)[1:-1] if not speech[a] and b - a >= _PAUSE_FRAMES], int)
    sounds = sum(len(word.stressed[0]) for word in words)

    def beside(best: TimedText, start: int, stop: int) -> Iterator[TimedText]:
        first, last = (round(seconds * FRAME_RATE) for seconds in best.span)
        yield from among(start, int(cuts[cuts <= first].max(initial=start)))
        yield best
        yield from among(int(cuts[cuts >= last].min(initial=stop)), stop)

    def among(start: int, stop: int) -> Iterator[TimedText]:
        inner = cuts[(start < cuts) & (cuts < stop)]
        if len(inner) and stop - start > 20 * FRAME_RATE + 4 * _FRAMES_A_SOUND * sounds:
            yield from among(start, int(inner[len(inner) // 2]))
            yield from among(int(inner[len(inner) // 2]), stop)
        elif speech[start:stop].sum() >= _FEWEST_FRAMES:
            found = transcriber.within(slice(start, stop))
            if found.fit >= max(found.enough, _ANOTHER_TRY - 0.2 / sounds):
                yield from beside(found, start, stop)

    best = transcriber.within(slice(0, len(speech)))
    return list(beside(best, 0, len(speech))) if best.is_a_try else [best]


def to_judge(tries: Sequence[TimedText]) -> int:
    """The index of the last try that is more than a start, or else of the last."""
    whole = [index for index, found in enumerate(tries) if found.is_most_of_it]
    return whole[-1] if whole else len(tries) - 1
