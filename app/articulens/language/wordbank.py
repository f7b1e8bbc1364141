"""The built-in prompts, looked up by sound: syllables, words, minimal pairs, sentences and pictures.

Sounds are ARPAbet without stress. The built-in pack has a recording of every entry, under the same text.
"""

import functools
from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise, permutations
from pathlib import Path

from articulens.language.dictionary import Pronunciation, pronunciations
from articulens.language.text import parse_text, shown_text
from articulens.places import RESOURCES
from cgmr_core.phones import VOWELS

PROMPTS = RESOURCES / "prompts"
PICTURES = RESOURCES / "pictures"
PICTURE_CREDIT = "Pictures: Twemoji, © Twitter, Inc. and other contributors, CC BY 4.0"
TRAINED_CONSONANTS = ("R", "L", "S", "Z", "SH", "CH", "JH", "TH", "DH", "K", "G", "F", "V", "W")


class Position(StrEnum):
    START = "start"
    MIDDLE = "middle"
    END = "end"

    @classmethod
    def of(cls, index: int, length: int) -> "Position":
        return cls.START if index == 0 else cls.END if index == length - 1 else cls.MIDDLE


@dataclass(frozen=True)
class Entry:
    """A syllable, word or sentence. `text` may give sounds in brackets; `shown` is what a reader sees."""

    text: str
    pronunciations: tuple[Pronunciation, ...]
    """One for each word."""

    @property
    def shown(self) -> str:
        return shown_text(self.text)

    @property
    def phones(self) -> Pronunciation:
        return tuple(phone for word in self.pronunciations for phone in word)

    def count(self, sound: str, position: Position | None = None) -> int:
        """How often `sound` occurs, at `position` in a word or anywhere."""
        return sum(
            phone == sound and position in (None, Position.of(index, len(word)))
            for word in self.pronunciations
            for index, phone in enumerate(word)
        )

    def has_cluster(self, sound: str) -> bool:
        """Whether the consonant `sound` stands next to another consonant in a word."""
        pairs = (pair for word in self.pronunciations for pair in pairwise(word))
        return any(sound in pair and VOWELS.isdisjoint(pair) for pair in pairs)


@dataclass(frozen=True)
class MinimalPair:
    """Two words that differ in one sound, at `position`."""

    first: Entry
    second: Entry
    position: Position


def syllables(sound: str | None = None, position: Position | None = None) -> tuple[Entry, ...]:
    """Nonsense syllables with `sound` at `position`; all of them if no sound is named."""
    return _having("syllables", sound, position)


def words(sound: str | None = None, position: Position | None = None) -> tuple[Entry, ...]:
    """Words with `sound` at `position`, easiest first: outside a cluster, then with a picture, then short."""

    def difficulty(entry: Entry) -> tuple[bool, bool, int]:
        return bool(sound and entry.has_cluster(sound)), not picture(entry.text), len(entry.phones)

    return tuple(sorted(_having("words", sound, position), key=difficulty))


def sentences(sound: str | None = None, position: Position | None = None) -> tuple[Entry, ...]:
    """Sentences with `sound` at `position` in a word, those that have it most often first."""
    found = _having("sentences", sound, position)
    return tuple(sorted(found, key=lambda entry: -entry.count(sound, position))) if sound else found


def minimal_pairs(sound: str, other: str, position: Position | None = None) -> tuple[MinimalPair, ...]:
    """Pairs whose first word has `sound` where the second has `other`."""
    return tuple(pair for pair in _pairs().get((sound, other), ()) if position in (None, pair.position))


def contrasts(sound: str) -> tuple[str, ...]:
    """The sounds that make minimal pairs with `sound`, the one with most pairs first."""
    others = (other for first, other in _pairs() if first == sound)
    return tuple(sorted(others, key=lambda other: -len(_pairs()[sound, other])))


def picture(word: str) -> Path | None:
    """An SVG drawing of `word`, if there is one. Whatever prints it must print `PICTURE_CREDIT` too."""
    return _pictures().get(shown_text(word).strip().lower())


def _having(kind: str, sound: str | None, position: Position | None) -> tuple[Entry, ...]:
    return tuple(entry for entry in _entries(kind) if sound is None or entry.count(sound, position))


@functools.cache
def _entries(kind: str) -> tuple[Entry, ...]:
    lines = (PROMPTS / f"{kind}.txt").read_text(encoding="utf-8").splitlines()
    return tuple(Entry(line, tuple(word.pronunciations[0] for word in parse_text(line))) for line in lines)


@functools.cache
def _pictures() -> dict[str, Path]:
    return {path.stem: path for path in PICTURES.glob("*.svg")}


@functools.cache
def _pairs() -> dict[tuple[str, str], list[MinimalPair]]:
    by_frame: dict[tuple[Pronunciation, Pronunciation], dict[str, Entry]] = defaultdict(dict)
    for entry in words():
        phones = entry.phones
        for index, phone in enumerate(phones):
            by_frame[phones[:index], phones[index + 1 :]].setdefault(phone, entry)
    pairs = defaultdict(list)
    for (before, after), fillers in by_frame.items():
        position = Position.of(len(before), len(before) + 1 + len(after))
        for sound, other in permutations(fillers, 2):
            if (sound in VOWELS) == (other in VOWELS):
                pairs[sound, other].append(MinimalPair(fillers[sound], fillers[other], position))
    return dict(pairs)


def everyday_word(phones: Pronunciation) -> str | None:
    """A word that a child may be shown and that has these sounds, if there is one."""
    return _everyday_words().get(phones)


def listed_words(name: str) -> list[str]:
    return [line for line in (PROMPTS / f"{name}.txt").read_text(encoding="utf-8").splitlines() if line[0] != "#"]


@functools.cache
def _everyday_words() -> dict[Pronunciation, str]:
    listed = (word for name in ("lookalike_words", "familiar_words") for word in reversed(listed_words(name)))
    found = {phones: word for word in listed for phones in pronunciations(word)[:1] if len(phones) > 1}
    return found | {entry.phones: entry.shown for entry in reversed(words())}
