"""Typed text as words with their sounds."""

import re
import unicodedata
from dataclasses import dataclass

from articulens.language.dictionary import Pronunciation, UnknownWordsError, stressed_pronunciations, without_stress
from articulens.language.sounds import rows_of
from cgmr_core.errors import InputError
from cgmr_core.phones import parse_sound

MAX_CHARACTERS = 20_000
_WORD = re.compile(r"([^\W\d_]+(?:'[^\W\d_]+)*)(?:\s*\[([^\]]+)\])?")
_NUMBER = re.compile(r"\[[^\]]*\]|(\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(\.\d{1,12}|st\b|nd\b|rd\b|th\b)?")
_SIGNS = str.maketrans({"’": "'", "‘": "'", "ʼ": "'", "`": "'", "´": "'", "&": " and ", "%": " percent "})


@dataclass(frozen=True)
class Word:
    """`stressed` holds the ways to say it, the usual one first. A vowel ends in its stress, where that is known."""

    spelling: str
    stressed: tuple[Pronunciation, ...]
    is_spelt_out: bool = False
    """Whether the text gave its sounds."""

    @property
    def pronunciations(self) -> tuple[Pronunciation, ...]:
        return tuple(map(without_stress, self.stressed))


def spellings(text: str) -> tuple[str, ...]:
    """The words of `text` in lower case, with numbers spelt out: equal for texts that are read the same."""
    return tuple(spelling for spelling, _ in _tokens(text))


def parse_text(text: str) -> tuple[Word, ...]:
    """Look up each word. Sounds in brackets after a word, as in `zorp[Z AO R P]`, replace the dictionary's."""
    words = tuple(
        Word(spelling, (_parse_sounds(sounds),), True)
        if sounds.strip()
        else Word(spelling, stressed_pronunciations(spelling) or _as_held(spelling))
        for spelling, sounds in _tokens(text)
    )
    if not words:
        raise InputError("the text has no words.")
    if unknown := [word.spelling for word in words if not word.stressed]:
        raise UnknownWordsError(list(dict.fromkeys(unknown)))
    return words


def shown_text(text: str) -> str:
    """`text` as a reader should see it, without sounds in brackets."""
    return re.sub(r"\s*\[[^\]]*\]", "", text)


@dataclass(frozen=True)
class _Held:
    letters: str
    sound: str


def _as_held(spelling: str) -> tuple[Pronunciation, ...]:
    """The one sound of a word such as “ssss”."""
    letters = re.sub(r"(.)\1+", r"\1", spelling) if re.search(r"(.)\1\1", spelling) else ""
    return tuple((row.sound,) for row in rows_of("held", _Held) if row.letters == letters) if letters else ()


def _parse_sounds(sounds: str) -> Pronunciation:
    return tuple(parse_sound(name) for name in sounds.split())


def _tokens(text: str) -> list[tuple[str, str]]:
    if len(text) > MAX_CHARACTERS:
        raise InputError("the text is longer than the limit of {0:,} characters.", MAX_CHARACTERS)
    plain = _NUMBER.sub(_spell_number, unicodedata.normalize("NFC", text).translate(_SIGNS))
    return [(without_accents(word.lower()), sounds) for word, sounds in _WORD.findall(plain)]


def without_accents(word: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFKD", word) if not unicodedata.combining(letter))


def _spell_number(match: re.Match[str]) -> str:
    digits, tail = match[1], match[2] or ""
    if digits is None:
        return match[0]
    import inflect  # takes a second to import, and most texts have no digits

    speller = inflect.engine()
    if tail.isalpha():
        return f" {speller.ordinal(str(speller.number_to_words(digits, andword='')))} "
    is_year = not tail and re.fullmatch(r"1[1-9][1-9]\d|20[1-9]\d", digits)
    return f" {speller.number_to_words(digits + tail, andword='', group=2 if is_year else 0)} "
