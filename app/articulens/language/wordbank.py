"""The built-in prompts, looked up by sound: syllables, words, minimal pairs, sentences and pictures.

Sounds are ARPAbet without stress. The built-in pack has a recording of every entry, under the same text.
"""

import functools
from collections import defaultdict
from itertools import permutations
from pathlib import Path

from articulens.language.base import Entry, MinimalPair, Position
from articulens.language.dictionary import Pronunciation, listed, pronunciations
from articulens.language.text import parse_text, shown_text
from articulens.places import RESOURCES
from cgmr_core.phones import VOWELS

PICTURES = RESOURCES / "pictures"
PICTURE_CREDIT = "Pictures: Twemoji, © Twitter, Inc. and other contributors, CC BY 4.0"
TRAINED_CONSONANTS = ("R", "L", "S", "Z", "SH", "CH", "JH", "TH", "DH", "K", "G", "F", "V", "W")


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


def entry_of(text: str) -> Entry:
    return Entry(text, tuple(word.pronunciations[0] for word in parse_text(text)))


def _having(kind: str, sound: str | None, position: Position | None) -> tuple[Entry, ...]:
    return tuple(entry for entry in _entries(kind) if sound is None or entry.count(sound, position))


@functools.cache
def _entries(kind: str) -> tuple[Entry, ...]:
    return tuple(map(entry_of, listed(kind)))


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


@functools.cache
def everyday_words() -> dict[Pronunciation, str]:
    """Words that a child may be shown, by their sounds."""
    own = sorted(map(shown_text, listed("words")), key=lambda word: word in _pictures())
    known = (*_longest_first("lookalike_words"), *_longest_first("familiar_words"), *own)
    return {phones: word for word in known for phones in pronunciations(word)[:1] if len(phones) > 1}


def _longest_first(name: str) -> list[str]:
    """So that “no” takes the place of “know”."""
    return sorted(listed(name), key=len, reverse=True)
