"""A text as the sounds that the voice is given, sentence by sentence."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from articulens.language.sounds import rows_of
from articulens.language.text import with_marks
from cgmr_core.phones import VOWELS, unstressed

Sounds: TypeAlias = Sequence[str]
"""One word: ARPAbet with stress on its vowels, then any punctuation, as in `["K", "AE1", "T", "."]`."""
_PAUSE_AFTER, _MOST_SOUNDS = 80, 200
"""A long sentence is split at its next comma, and in any case before it outgrows the model."""


@dataclass(frozen=True)
class _SmallWord:
    word: str
    sounds: str
    before_vowel: str


def sounds_of(text: str) -> list[Sounds]:
    words: list[Sounds] = []
    for word, mark in reversed(list(with_marks(text))):
        way = word.stressed[0]
        if words and not mark and not word.is_spelt_out and (small := _small_words().get(word.spelling)):
            way = tuple(((unstressed(words[-1][0]) in VOWELS and small.before_vowel) or small.sounds).split())
        words.append((*way, *mark))
    return words[::-1]


def sentences_of(text: str) -> Iterator[tuple[Sounds, ...]]:
    """Each ends in a mark."""
    sentence: list[Sounds] = []
    for word in sounds_of(text):
        sentence.append(word[:_MOST_SOUNDS])
        length = sum(len(each) + 1 for each in sentence)
        if word[-1] in ".!?" or (word[-1] in ",;:" and length > _PAUSE_AFTER) or length > _MOST_SOUNDS - 60:
            yield _ended(sentence, ",")
            sentence = []
    if sentence:
        yield _ended(sentence, ".")


def _ended(words: Sequence[Sounds], mark: str) -> tuple[Sounds, ...]:
    return (*words[:-1], words[-1] if words[-1][-1] in ".!?,;:" else (*words[-1], mark))


@functools.cache
def _small_words() -> dict[str, _SmallWord]:
    return {row.word: row for row in rows_of("small_words", _SmallWord)}
