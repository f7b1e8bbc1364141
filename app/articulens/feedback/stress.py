"""Which syllable of each word was stressed."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from articulens.audio.checks import frame_levels
from articulens.feedback.result import Stress
from articulens.feedback.scoring import calibration, log_odds
from articulens.feedback.timing import Placed, TimedText
from articulens.hearing import Hearing
from articulens.language.syllables import strongest, syllables, with_stress_shown
from articulens.language.text import Word
from cgmr_core.arrays import Floats
from cgmr_core.network import Percept
from cgmr_core.phones import SOUNDS, SYLLABIC, unstressed

_FLOOR = 0.02
_LONG_ANYWAY = ("AE", "AA", "AO", "AW", "AY", "OY", "EY", "OW", "ER", "AXR")
_FAMILIES = np.array(
    [np.isin(SOUNDS, family.split()) for family in ("IY UW", "IH UH", "AY AW OY", "ER AXR", "AA AO AE", "EY OW")]
)
"""Vowels that are about as long and loud as each other by nature."""
_RINGING = ("L", "R", "M", "N", "NG")
_ENOUGH, _TO_DIFFER = 0.1, (0.75, 2.0)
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
        signs = signs_of_stress(by_word[number], hearing.percept, levels, len(timed.words))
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


def signs_of_stress(sounds: Sequence[Placed], percept: Percept, levels: Floats, words: int) -> Floats:
    """(syllables, signs) for the `sounds` of one word in a text of so many `words`.

    The signs are the network's opinion, loudness and length; and the vowels and places that have those in any case.
    """
    places, rows = [place for place, sound in enumerate(sounds) if sound.segment.label in SYLLABIC], []
    ends_text, is_alone = sounds[0].word + 1 == words, words == 1
    for place in places:
        vowel, frames = sounds[place], sounds[place].segment.frames
        is_heard = vowel.fate != "dropped" and len(levels[frames])
        own = levels[frames] if is_heard else np.full(1, levels.max() - 25)
        share = percept.stress[frames].mean() if len(percept.stress[frames]) else 0.0
        family = _FAMILIES @ np.exp(percept.log_sounds[frames]).sum(axis=0) / len(own)
        onset = sounds[place - 1].segment if place and place - 1 not in places else None
        is_first, is_last, is_open = place == places[0], place == places[-1], place + 1 == len(sounds)
        rings = is_last and not is_open and sounds[place + 1].segment.label in _RINGING
        force = (log_odds(share, _FLOOR), own.max() / 10, own.mean() / 10)
        length = (np.log(len(own) + 2), 10 * (onset.end - onset.start) if onset else 0, bool(onset))
        kind = (vowel.segment.label in _LONG_ANYWAY, *family, vowel.fate == "replaced", vowel.fate == "dropped")
        edges = (is_first, is_last, is_last and ends_text, is_first and is_alone, is_last and is_alone)
        rows.append((*force, *length, *kind, *edges, is_open, rings))
    return np.array(rows, float)
