"""Pronunciations, from the CMU dictionary."""

import functools
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from articulens.places import RESOURCES
from cgmr_core.errors import InputError
from cgmr_core.messages import to_translate
from cgmr_core.phones import VOICELESS, unstressed

Pronunciation: TypeAlias = tuple[str, ...]
FOLDER = RESOURCES / "languages/en"


class UnknownWordsError(InputError):
    """`words` cannot even be guessed at, as in another script. The user can give their sounds."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = tuple(words)
        super().__init__(
            to_translate(
                "{0} cannot be read as English. Spell it in English letters, or give its sounds: zorp[Z AO R P]"
            ),
            ", ".join(f"“{word}”" for word in words),
        )

    def __reduce__(self) -> tuple[type, tuple[tuple[str, ...]]]:
        return type(self), (self.words,)


def listed(name: str) -> list[str]:
    """The lines of one of the language's lists, without its comments."""
    return [line for line in (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines() if line[0] != "#"]


@functools.cache
def _entries() -> dict[str, str]:
    lines = (FOLDER / "dictionary.txt").read_text(encoding="utf-8").splitlines()
    return dict(line.split(" ", 1) for line in lines)


@functools.lru_cache(maxsize=10_000)
def stressed_pronunciations(word: str) -> tuple[Pronunciation, ...]:
    """Every pronunciation of a lower-case word, the usual one first; none if the dictionary lacks it.

    Each vowel ends in its stress: 1 for the strongest, 2 for a lesser one, and 0 for none.
    """
    entries = _entries()
    found = tuple(tuple(entries[key].split()) for key in (word, *(f"{word}({n})" for n in (2, 3, 4))) if key in entries)
    if not found and word.endswith("'s"):
        return tuple(map(possessive, stressed_pronunciations(word[:-2])))
    return found


def pronunciations(word: str) -> tuple[Pronunciation, ...]:
    """The same without stress, each once."""
    return tuple(dict.fromkeys(map(without_stress, stressed_pronunciations(word))))


def without_stress(sounds: Sequence[str]) -> Pronunciation:
    return tuple(map(unstressed, sounds))


def possessive(stem: Pronunciation) -> Pronunciation:
    if stem[-1] in {"S", "Z", "SH", "ZH", "CH", "JH"}:
        return (*stem, "IH0", "Z")
    return (*stem, "S" if stem[-1] in VOICELESS else "Z")


def all_words() -> Iterator[tuple[str, Pronunciation]]:
    """Each plainly spelt word, with its usual pronunciation."""
    return ((word, without_stress(phones.split())) for word, phones in _entries().items() if word.isalpha())
