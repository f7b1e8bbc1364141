"""Whether a rendering says its prompt: a wrong model would teach a wrong sound."""

import difflib
import functools
import itertools
import re

import numpy as np

from articulens.language import wordbank
from articulens.language.base import Entry
from articulens.language.dictionary import Pronunciation, all_words, pronunciations
from articulens.language.text import parse_text, spellings
from articulens.voice.kokoro import VOICES
from articulens.voice.script import sounds_of
from cgmr_core.arrays import Floats
from cgmr_core.errors import InputError
from cgmr_core.phones import VOWELS

from .items import Verdict
from .kokoro import FullKokoro
from .listeners import Sphinx, Whisper
from .neighbours import neighbours, swapped

# Both recognisers hear an isolated word badly, so one fixed recording of this phrase is put before it.
_LEAD_IN = "The next word is"
_PLAIN_MARGIN = 1.0
"""In log odds. A listener who is told that they heard wrongly must not have been given a close call."""


class Checker:
    def __init__(self, whisper: str) -> None:
        self._whisper, self._sphinx = Whisper(whisper), Sphinx()
        self._lead_in = FullKokoro().say(sounds_of(f"{_LEAD_IN}:"), VOICES[0])

    def sentence(self, entry: Entry, audio: Floats) -> Verdict:
        """The transcript must have the prompt's sounds; it may spell them differently."""
        return _compared(self._whisper.transcribe(audio), entry)

    def word(self, entry: Entry, audio: Floats) -> Verdict:
        """Forced choice against the real words next to it.

        A word that has none passes if it is transcribed. If not (Whisper misspells long words), it must
        beat the most similar words, and any common word that was transcribed instead.
        """
        audio = np.concatenate([self._lead_in, audio])
        if not (rivals := self._rivals(entry, neighbours(entry.phones))):
            verdict = _compared(self._whisper.transcribe(audio, _LEAD_IN), entry)
            if verdict.passed:
                return verdict
            similar = difflib.get_close_matches(entry.phones, self._spellings, n=6, cutoff=0.4)
            heard = {phones for word in spellings(verdict.heard) for phones in pronunciations(word)}
            rivals = self._rivals(entry, {*map(tuple, similar), *heard})
        names = sorted({entry.shown, *self._spellings.get(entry.phones, ())})
        scores = self._whisper.scores(audio, names + rivals, _LEAD_IN)
        margin = float(scores[: len(names)].max() - scores[len(names) :].max())
        return Verdict(margin > 0, (names + rivals)[scores.argmax()], round(margin, 2))

    def one_of_pair(self, entry: Entry, other: Entry, audio: Floats) -> Verdict:
        """Forced choice between the two words of a minimal pair."""
        names = [entry.shown, other.shown]
        scores = self._whisper.scores(np.concatenate([self._lead_in, audio]), names, _LEAD_IN)
        return Verdict(
            bool(scores[0] - scores[1] > _PLAIN_MARGIN), names[scores.argmax()], float(scores[0] - scores[1])
        )

    def syllable(self, entry: Entry, audio: Floats) -> Verdict:
        """Forced choice against the same syllable with each close consonant; or vowel, if that lies between two.

        Sphinx hears nearly every short vowel of this voice as the next more open one, so Whisper judges those.
        """
        if short := re.fullmatch(r"([^aeiou]+)([ieu])([^aeiour]+)", entry.shown):
            names = [f"{short[1]}{vowel}{short[3]}" for vowel in (short[2], *sorted({*"ieauo", "ee"} - {short[2]}))]
            scores = self._whisper.scores(np.concatenate([self._lead_in, audio]), names, _LEAD_IN)
            return Verdict(bool(scores.argmax() == 0), names[scores.argmax()])
        vowels = [phone in VOWELS for phone in entry.phones]
        place = vowels.index(vowels[:3] == [False, True, False] or all(vowels))
        slots = [word.pronunciations for word in parse_text(_LEAD_IN)]
        choices = (entry.phones, *sorted(swapped(entry.phones, place)))
        heard = self._sphinx.choose(np.concatenate([self._lead_in, audio]), [*slots, choices])
        return Verdict(heard == entry.phones, " ".join(heard))

    def _rivals(self, entry: Entry, near: set[Pronunciation]) -> list[str]:
        right = {entry.phones, *pronunciations(entry.shown)}
        found = {word for phones in near - right for word in self._spellings.get(phones, ())}
        return sorted(word for word in found if entry.phones not in pronunciations(word))

    @functools.cached_property
    def _spellings(self) -> dict[Pronunciation, list[str]]:
        common = self._whisper.common_words()
        known = {word: phones for word, phones in all_words() if word in common}
        by_sound: dict[Pronunciation, list[str]] = {}
        for word, phones in (known | {entry.shown: entry.phones for entry in wordbank.words()}).items():
            by_sound.setdefault(phones, []).append(word)
        return by_sound


def _compared(heard: str, entry: Entry) -> Verdict:
    if "".join(spellings(heard)) == "".join(spellings(entry.text)):
        return Verdict(True, heard)
    try:
        readings = itertools.product(*(word.pronunciations for word in parse_text(heard)))
    except InputError:
        return Verdict(False, heard)
    return Verdict(any(sum(reading, ()) == entry.phones for reading in readings), heard)
