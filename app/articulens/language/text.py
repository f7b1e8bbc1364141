"""Typed text as words with their sounds."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import starmap
from typing import Literal, TypeAlias

from articulens.language.dictionary import (
    Pronunciation,
    UnknownWordsError,
    possessive,
    stressed_pronunciations,
    without_stress,
)
from articulens.language.guessing import guesses
from articulens.language.heteronyms import senses
from articulens.language.own_words import own_words
from articulens.language.reading import pieces
from articulens.language.sounds import rows_of
from articulens.language.typed_sounds import parse_sounds
from cgmr_core.errors import InputError
from cgmr_core.phones import VOWELS

MAX_CHARACTERS, MAX_GUESSES = 20_000, 200
_GUESSES_ACCEPTED = 3
_WORD = re.compile(r"([^\W\d_]+(?:'[^\W\d_]+)*)(?:\[([^\[\]]+)\])?|\[[^\[\]]*\]")
_LIKE_MARKS = str.maketrans("\n…—–()", "..,,,,")
_LOOSE_BRACKETS = re.compile(r"(?<![^\W\d_])([^\W\d_]++)\s+\[([^\[\]]+)\]")
_HESITATION = re.compile(r"(?:\s*(?:uh|er|ah|eh|ow|aw|m|ə))+\s*", re.IGNORECASE)
_TAG = re.compile(r"<[^\W\d][^<>\s]*>|\{[^{}]*\}")
"""How corpora mark a noise or a hesitation."""


@dataclass(frozen=True)
class Word:
    """`stressed` holds the ways to say it, the usual one first. A vowel ends in its stress, where that is known."""

    spelling: str
    stressed: tuple[Pronunciation, ...]
    is_spelt_out: bool = False
    """Whether the text gave its sounds."""
    origin: Literal["", "guess", "own"] = ""
    """For a word that the dictionary lacks: whether its sounds were guessed, or a user gave them."""

    @property
    def pronunciations(self) -> tuple[Pronunciation, ...]:
        return tuple(map(without_stress, self.stressed))


Readings: TypeAlias = tuple[tuple[Word, ...], ...]
"""The good ways to read one piece of a text, the usual one first."""


def spellings(text: str) -> tuple[str, ...]:
    """The words of `text` in lower case, as it is usually read: equal for texts that are read the same."""
    return tuple(spelling for usual, *_ in _pieces(text) for spelling, _ in _tokens(usual))


def parse_text(text: str) -> tuple[Word, ...]:
    """The usual reading. Sounds in brackets after a word, as in `zorp[Z AO R P]`, replace the dictionary's."""
    return tuple(word for usual, *_ in readings(text) for word in usual)


def readings(text: str) -> list[Readings]:
    """`text` in pieces, each of which may be read in its own ways."""
    tokens = [list(map(_tokens, piece)) for piece in _pieces(text)]
    unlisted = {word for usual, *_ in tokens for word, sounds in usual if not (sounds or stressed_pronunciations(word))}
    if len(unlisted) > MAX_GUESSES:
        raise InputError("more than {0} of these words are not in the dictionary. Is the text English?", MAX_GUESSES)
    found = [[_words(reading) for reading in piece] for piece in tokens]
    words = [word for usual, *_ in found for word in usual]
    if not words:
        raise InputError("the text has no words.")
    if unknown := [word.spelling for word in words if not word.stressed]:
        raise UnknownWordsError(list(dict.fromkeys(unknown)))
    return [tuple(way for way in piece if all(word.stressed for word in way)) for piece in found if piece[0]]


def with_marks(text: str) -> Iterator[tuple[Word, str]]:
    """Each word of the usual reading, and the mark of any pause or ending after it."""
    usual = " ".join(piece[0] for piece in _pieces(text))
    found = [word for word in _WORD.finditer(usual) if word[1]]
    ends = [*(word.start() for word in found[1:]), len(usual)]
    for word, written, end in zip(parse_text(text), found, ends, strict=True):
        mark = re.search(r"[.!?;:,]", usual[written.end() : end].translate(_LIKE_MARKS))
        yield word, mark[0] if mark else ""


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


def _words(tokens: Sequence[tuple[str, str]]) -> tuple[Word, ...]:
    """The likelier sense of a word such as “record” comes first."""
    words = []
    for (before, _), word in zip([("", ""), *tokens], starmap(_word, tokens), strict=False):
        likely = () if word.is_spelt_out else senses(word.spelling, before)
        words.append(replace(word, stressed=tuple(dict.fromkeys(likely + word.stressed))) if likely else word)
    return tuple(words)


def _word(spelling: str, sounds: str) -> Word:
    if sounds.strip("/ "):
        return Word(spelling, (parse_sounds(sounds),), True)
    if known := stressed_pronunciations(spelling) or _as_held(spelling):
        return Word(spelling, known)
    if own := own_words().get(spelling):
        return Word(spelling, (own,), origin="own")
    if spelling.endswith("'s") and (stem := _word(spelling[:-2], "")).stressed:
        return replace(stem, spelling=spelling, stressed=tuple(map(possessive, stem.stressed)))
    return Word(spelling, guesses(spelling.replace("'", ""))[:_GUESSES_ACCEPTED], origin="guess")


def _pieces(text: str) -> Iterator[tuple[str, ...]]:
    if len(text) > MAX_CHARACTERS:
        raise InputError("the text is longer than the limit of {0:,} characters.", MAX_CHARACTERS)
    return pieces(_LOOSE_BRACKETS.sub(_sounds_or_note, _TAG.sub(" ", text)))


def _sounds_or_note(found: re.Match[str]) -> str:
    """Brackets after a space hold a note, such as [UH], [laughs] or [ɹ], unless they could be the word's sounds."""
    word, typed = found.groups()
    try:
        phones = without_stress(parse_sounds(typed))
    except InputError:
        return f"{word} "
    is_word = not VOWELS.isdisjoint(phones) and not _HESITATION.fullmatch(typed) and 4 * len(phones) > len(word)
    return f"{word}[{typed}]" if is_word else f"{word} "


def _tokens(plain: str) -> list[tuple[str, str]]:
    return [(without_accents(word.lower()), sounds) for word, sounds in _WORD.findall(plain) if word]


def without_accents(word: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFKD", word) if not unicodedata.combining(letter))
