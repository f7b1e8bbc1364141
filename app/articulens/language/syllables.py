"""A word's syllables and stress, written in IPA, in plain letters, or on its own spelling."""

import functools
import re
from dataclasses import dataclass
from itertools import pairwise

from articulens.language.dictionary import Pronunciation, listed, stressed_pronunciations
from articulens.language.sounds import rows_of
from cgmr_core.errors import InputError
from cgmr_core.phones import SYMBOLS, VOWELS, sound_of, unstressed

_MARKS = {"1": "ˈ", "2": "ˌ"}
_VOWEL = r"(?<=[^aeioul])le[sd]?$|(?:[aeio]|(?<!q)u|(?<=[^aeiou])y)[aeiouy]*"
_CONSONANT = "ch|sh|th|ph|gh|ck|qu|[a-z]"


@dataclass(frozen=True)
class _Respelling:
    sound: str
    letters: str


def syllables(way: Pronunciation) -> list[Pronunciation]:
    """Each takes as many of the consonants before it as could begin a word."""
    vowels = [index for index, sound in enumerate(way) if unstressed(sound) in VOWELS]
    cuts = [
        next(at for at in range(one + 1, other + 1) if _can_begin(way[at:other])) for one, other in pairwise(vowels)
    ]
    return [way[start:stop] for start, stop in pairwise([0, *cuts, len(way)])]


def strongest(way: Pronunciation) -> list[int]:
    """The syllables, from 0, that have the main stress. A compound such as “thirteen” may have two."""
    return [index for index, part in enumerate(syllables(way)) if _stress(part) == "1"]


def symbols(way: Pronunciation) -> list[str]:
    """The IPA of each sound, after the mark of any syllable that it begins. Joined, they give fəˈtɑ.ɡɹə.fi."""
    parts = syllables(way)
    return [
        _MARKS.get(_stress(part), "." * bool(index)) * (len(parts) > 1 and not place) + SYMBOLS[sound_of(sound)]
        for index, part in enumerate(parts)
        for place, sound in enumerate(part)
    ]


def respelt(way: Pronunciation) -> str:
    """fuh-TAH-gruh-fee"""
    letters = {row.sound: row.letters.split()[0] for row in _respellings()}
    groups = (re.findall(r"(?:EH|IH|AA|AO) R\b|\w+", " ".join(map(unstressed, part))) for part in syllables(way))
    return _joined([re.sub("(?<=[^y])eye", "y", "".join(letters[sounds] for sounds in part)) for part in groups], way)


def with_stress_shown(spelling: str, way: Pronunciation) -> str:
    """ho-TEL; or in plain letters, where the spelling does not show each syllable."""
    parts, vowels = syllables(way), list(re.finditer(_VOWEL, spelling))
    if len(vowels) == len(parts) + 1 and re.fullmatch("e[sd]?", spelling[vowels[-1].start() :]):
        vowels.pop()
    if len(vowels) != len(parts):
        return respelt(way)
    cuts = []
    for (before, after), part in zip(pairwise(vowels), parts[1:], strict=True):
        between = re.findall(_CONSONANT, spelling[before.end() : after.start()])
        onset = next(index for index, sound in enumerate(part) if unstressed(sound) in VOWELS | {"Y"})
        cuts.append(after.start() - len("".join(between[::-1][: max(onset, 1)])))
    return _joined([spelling[start:stop] for start, stop in pairwise([0, *cuts, len(spelling)])], way)


def from_respelling(text: str) -> Pronunciation:
    """The sounds of syllables such as “shiv-AWN”, each a word or plain letters. The one in capitals is stressed."""
    parts = re.findall(r"[^\W\d_]+", text)
    if not parts:
        raise InputError("Type how it sounds, one syllable at a time, as in shiv-AWN.")
    stressed = next((index for index, part in enumerate(parts) if part.isupper()), 0)
    return tuple(
        sound + "01"[index == stressed] * (sound in VOWELS)
        for index, part in enumerate(parts)
        for sound in _sounds_of(part.lower())
    )


def _sounds_of(part: str) -> list[str]:
    """A dictionary word is taken as one only where reading its letters would give two vowels, or none."""
    sounds = {letters: row.sound for row in _respellings() for letters in row.letters.split()}
    plain = re.sub(r"(?<=[^aeiou])y(?![aeiou])", "eye", re.sub(r"([^aeou])\1", r"\1", part))
    found = re.findall("|".join([*sorted(sounds, key=len, reverse=True), "."]), plain)
    read = [sound for letters in found for sound in sounds.get(letters, "").split(" ")]
    if all(read) and sum(sound in VOWELS for sound in read) == 1:
        return read
    if (word := stressed_pronunciations(part)) and len(syllables(word[0])) == 1:
        return list(map(unstressed, word[0]))
    raise InputError("“{0}” is not one syllable that can be read. Put a hyphen between syllables.", part)


def _joined(parts: list[str], way: Pronunciation) -> str:
    strong = strongest(way)[-1:] if len(parts) > 1 else ()
    return "-".join(part.upper() if index in strong else part for index, part in enumerate(parts))


def _stress(syllable: Pronunciation) -> str:
    return next((sound[-1] for sound in syllable if sound[-1].isdigit()), "")


def _can_begin(consonants: Pronunciation) -> bool:
    return " ".join(consonants) in _onsets() if len(consonants) > 1 else consonants != ("NG",)


_onsets = functools.cache(lambda: frozenset(listed("onsets")))
_respellings = functools.cache(lambda: tuple(rows_of("respelling", _Respelling)))
