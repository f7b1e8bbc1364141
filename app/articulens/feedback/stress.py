"""Which syllable of each word was stressed."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from articulens.audio.checks import frame_levels
from articulens.feedback.result import Stress
from articulens.feedback.scoring import calibration
from articulens.feedback.timing import Placed, TimedText
from articulens.hearing import Hearing
from articulens.language.syllables import strongest, syllables, with_stress_shown
from articulens.language.text import Word
from cgmr_core.arrays import Floats
from cgmr_core.phones import SYLLABIC, unstressed

_FLOOR = 0.02
_LONG_ANYWAY = ("AE", "AA", "AO", "AW", "AY", "OY", "EY", "OW", "ER", "AXR")
_ENOUGH, _TO_DIFFER = 0.1, (1.0, 2.0)
"""The lead in log odds that the expected syllable needs, that another needs, and one with a lesser stress."""


def stresses(timed: TimedText, hearing: Hearing) -> tuple[Stress | None, ...]:
    """One for each word; None for a word of one syllable."""
    by_word, levels = defaultdict(list), frame_levels(hearing.audio)
    for sound in timed.sounds:
        by_word[sound.word].append(sound)
    found: list[Stress | None] = []
    for number, word in enumerate(timed.words):
        vowels = [sound for sound in by_word[number] if sound.segment.label in SYLLABIC]
        if len(vowels) < 2:
            found.append(None)
            continue
        signs = signs_of_stress(vowels, hearing.percept.stress, levels, number + 1 == len(timed.words))
        found.append(_of_word(word, by_word[number], vowels, signs @ calibration().stress))
    return tuple(found)


def _of_word(word: Word, sounds: Sequence[Placed], vowels: Sequence[Placed], strengths: Floats) -> Stress | None:
    said = tuple(unstressed(sound.segment.label) + sound.stress for sound in sounds)
    ways = [way for way in (said, *word.stressed) if strongest(way) and len(syllables(way)) == len(vowels)]
    if not ways:
        return None
    expected, shown = strongest(ways[0])[-1], with_stress_shown(word.spelling, ways[0])
    heard = int(strengths.argmax())
    if any(heard in strongest(way) for way in ways):
        rival, needed, place = np.sort(strengths)[-2], _ENOUGH, heard
    else:
        rival, needed, place = strengths[expected], _TO_DIFFER[vowels[heard].stress == "2"], expected
    # A guess may itself be wrong.
    is_sure = strengths[heard] - rival >= needed and (heard == place or word.origin != "guess")
    is_sure &= vowels[heard].fate in ("kept", "replaced")
    return Stress(place + 1, heard + 1, shown) if is_sure else Stress(expected + 1, None, shown)


def signs_of_stress(vowels: Sequence[Placed], stressed: Floats, levels: Floats, ends_text: bool) -> Floats:
    """(syllables, signs): the network's opinion, loudness and length; and the places that have those in any case."""
    rows = []
    for index, vowel in enumerate(vowels):
        frames, is_last = vowel.segment.frames, index + 1 == len(vowels)
        own = levels[frames] if vowel.fate != "dropped" and len(levels[frames]) else np.full(1, levels.max() - 25)
        share = stressed[frames].mean() if len(stressed[frames]) else 0.0
        odds, is_long = np.log((share + _FLOOR) / (1 - share + _FLOOR)), vowel.segment.label in _LONG_ANYWAY
        rows.append(
            (
                odds,
                own.max() / 10,
                own.mean() / 10,
                np.log(len(own) + 2),
                is_long,
                not index,
                is_last,
                is_last and ends_text,
            )
        )
    return np.array(rows, float)
