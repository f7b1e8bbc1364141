"""What the English course is made of, from resources/languages/en. The built-in pack has a recording of each entry."""

import functools
from dataclasses import dataclass

from articulens.language import wordbank
from articulens.language.base import Entry, Focus, MinimalPair, Position
from articulens.language.dictionary import listed
from articulens.language.sounds import rows_of


@dataclass(frozen=True)
class FirstLanguage:
    """A row of first_languages.tsv."""

    code: str
    name: str
    sounds: str
    topics: str


@dataclass(frozen=True)
class Topic:
    """A row of topics.tsv."""

    topic: str
    focus: Focus
    title: str
    summary: str

    @property
    def groups(self) -> list[tuple[str, list[Entry]]]:
        """Each rule, with the items that follow it."""
        rows = (row for row in _topic_rows() if row.topic == self.topic)
        return [(row.rule, list(map(wordbank.entry_of, row.items.split("|")))) for row in rows]


@dataclass(frozen=True)
class _TopicItems:
    topic: str
    rule: str
    items: str


@dataclass(frozen=True)
class _Contrast:
    sound: str
    other: str
    pairs: str


@functools.cache
def first_languages() -> dict[str, FirstLanguage]:
    return {row.code: row for row in rows_of("first_languages", FirstLanguage)}


@functools.cache
def topics() -> dict[str, Topic]:
    return {row.topic: row for row in rows_of("topics", Topic)}


@functools.cache
def taught_pairs() -> dict[tuple[str, str], tuple[MinimalPair, ...]]:
    """By the sound of the first word and that of the second. Each contrast is there once."""
    return {(row.sound, row.other): tuple(map(_pair, row.pairs.split(", "))) for row in rows_of("contrasts", _Contrast)}


@functools.cache
def adult_words() -> tuple[Entry, ...]:
    return tuple(map(wordbank.entry_of, listed("adult_words")))


@functools.cache
def adult_sentences() -> tuple[Entry, ...]:
    return tuple(map(wordbank.entry_of, listed("adult_sentences")))


def suits(topic: Topic, child: bool) -> bool:
    """The phrases are for grown-up life."""
    return not (child and topic.focus is Focus.WHOLE)


def recorded() -> list[Entry]:
    """Everything here."""
    paired = (word for pairs in taught_pairs().values() for pair in pairs for word in (pair.first, pair.second))
    by_topic = (entry for topic in topics().values() for _, entries in topic.groups for entry in entries)
    return list(dict.fromkeys((*adult_sentences(), *adult_words(), *paired, *by_topic)))


def _pair(text: str) -> MinimalPair:
    first, second = map(wordbank.entry_of, text.split("/"))
    place = next(
        index for index, (one, other) in enumerate(zip(first.phones, second.phones, strict=True)) if one != other
    )
    return MinimalPair(first, second, Position.of(place, len(first.phones)))


_topic_rows = functools.cache(lambda: tuple(rows_of("topic_items", _TopicItems)))
