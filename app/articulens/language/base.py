"""What the app needs to know of the language that a reference speaks."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from articulens.language.dictionary import Pronunciation
from articulens.language.notation import NOTATION
from articulens.language.text import Readings, Word, shown_text
from cgmr_core.arrays import Floats
from cgmr_core.channels import CHANNELS
from cgmr_core.messages import tr
from cgmr_core.phones import SILENCE, VOWELS

Dialect: TypeAlias = tuple[tuple[str, str], ...]
"""Pairs of a phone and what this person may rightly say for it, which may be silence."""


class Position(StrEnum):
    START = "start"
    MIDDLE = "middle"
    END = "end"

    @classmethod
    def of(cls, index: int, length: int) -> "Position":
        return cls.START if index == 0 else cls.END if index == length - 1 else cls.MIDDLE


class Focus(StrEnum):
    """What a try is judged by, where that is not one sound."""

    WHOLE = "whole"
    ENDING = "ending"
    CLUSTER = "cluster"
    STRESS = "stress"
    WEAK = "weak"


@dataclass(frozen=True)
class Cue:
    """Advice in plain words, and the articulator that it is about: "voice" for voicing, or empty for none."""

    text: str
    articulator: str = ""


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
class Example:
    """An entry that shows a sound plainly, and each place in a word at which it does."""

    entry: Entry
    positions: tuple[Position, ...]


@dataclass(frozen=True)
class MinimalPair:
    """Two words that differ in one sound, at `position`."""

    first: Entry
    second: Entry
    position: Position


class Language(ABC):
    """Each method gives what holds where nothing more is known, and a language that knows more overrides it."""

    code = "und"
    fits_network = False
    """Whether its sounds are the ones that the networks hear. If not, a reference's own HMMs listen for them."""
    sounds: tuple[str, ...] = ()
    """Those that can be practised, in the order in which they are listed. None, for a reference without labels."""

    @abstractmethod
    def key(self, text: str) -> tuple[str, ...]:
        """Equal for texts that are read the same, whatever their letter case and punctuation."""

    @abstractmethod
    def words(self, text: str) -> tuple[Word, ...]: ...

    def readings(self, text: str) -> list[Readings]:
        """`text` in pieces, each with the good ways to read it. `words` gives the first of each."""
        return [(self.words(text),)]

    @abstractmethod
    def sound_named(self, name: str) -> str:
        """The sound that a user means."""

    @property
    def limits(self) -> str:
        """What a reference in this language cannot do."""
        return ""

    def reading(self, text: str) -> str:
        """`text` with the sounds of each word: equal for texts that are said the same."""
        return " ".join(f"{word.spelling}[{' '.join(word.pronunciations[0])}]" for word in self.words(text))

    def phone_of(self, label: str) -> str:
        """Which of `sounds` a label is, where labels tell more apart."""
        return label

    def symbol(self, sound: str) -> str:
        return sound

    def symbols(self, way: Pronunciation) -> list[str]:
        """Those of a word's sounds, with any marks of syllables and stress."""
        return list(map(self.symbol, way))

    def key_word(self, sound: str) -> str:
        return ""

    def letters(self, sound: str) -> str:
        """What a person who reads no symbols knows it by; nothing, where the spelling is not known."""
        return ""

    def spans(self, spelling: str, phones: Pronunciation) -> Sequence[tuple[int, int]]:
        """Where the letters of each of a word's sounds start and end."""
        return [(0, len(spelling))] * len(phones)

    def sign(self, sound: str) -> str:
        """Its symbol or its letters, as the person has chosen."""
        return (not NOTATION.symbols and self.letters(sound)) or self.symbol(sound)

    def name(self, sound: str, letters: str = "") -> str:
        """/θ/ or “th”, for use in a sentence; `letters` are those that spell it in the word in question."""
        if NOTATION.symbols or not self.letters(sound):
            return f"/{self.symbol(sound)}/"
        return f"“{letters or self.letters(sound)}”"

    def title(self, sound: str) -> str:
        word = self.key_word(sound)
        return tr("{0} as in “{1}”", self.name(sound), word) if word else self.name(sound)

    def caption(self, sound: str) -> str:
        """For a button or a cell: its sign and its key word."""
        return f"{self.sign(sound)}  {self.key_word(sound)}".strip()

    def came_out_as(self, said: str) -> str:
        """A sentence on what a sound was usually said as: another, silence, or anything else for unclear."""
        if said in self.sounds:
            return tr("It came out as {0}.", self.title(said))
        return tr("It was often left out.") if said == SILENCE else tr("It was often unclear.")

    def groups(self) -> dict[str, Sequence[str]]:
        """The sounds under headings."""
        return {tr("Sounds"): self.sounds}

    def often_trained(self) -> Sequence[str]:
        return self.sounds

    def accents(self) -> dict[Dialect, str]:
        """Forms that an accent may make right, each with its title."""
        return {}

    def is_voiced(self, sound: str) -> bool:
        return False

    def needs(self, sound: str) -> Floats:
        """How much each of `CHANNELS` matters to a sound."""
        return np.ones(len(CHANNELS))

    def how_to_make(self, sound: str, *, retroflex: bool = False) -> str:
        return tr("Watch how the reference's tongue, lips and jaw make this sound.")

    def cue(self, meant: str, said: str, word: Sequence[str], place: int, *, retroflex: bool = False) -> Cue | None:
        """What a teacher says when the sound at `place` in `word` comes out as another, if that is written down.

        `said` is silence for a dropped sound, and `meant` for an added one. The two are the same for an unclear sound.
        """
        return None

    def everyday_word(self, phones: Pronunciation) -> str | None:
        """A word that a child may be shown and that has these sounds."""
        return None

    def examples(self, sound: str, kind: str, *, adult: bool) -> Sequence[Example]:
        """Syllables, words or sentences, by the `kind` of a prompt; the best to learn from first."""
        return ()

    def contrasts(self, sound: str) -> Sequence[str]:
        """The sounds that make minimal pairs with `sound`. Those that it is often said as come first."""
        return ()

    def minimal_pairs(self, sound: str, other: str) -> Sequence[MinimalPair]:
        return ()
