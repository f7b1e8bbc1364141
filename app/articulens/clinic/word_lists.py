"""Material for a sound: the built-in lists, and lists generated from the dictionary."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path

from articulens.clinic.model import MAX_LIST_ITEMS, Level, WordList, sound_title
from articulens.clinic.records import Records
from articulens.language import wordbank
from articulens.language.base import Entry, Position
from articulens.language.choices import open_words
from articulens.language.dictionary import listed, pronunciations
from articulens.language.sounds import rows_of
from articulens.language.syllables import respelt
from articulens.language.text import shown_text, spellings
from cgmr_core.errors import InputError
from cgmr_core.messages import tr
from cgmr_core.phones import VOWELS


@dataclass(frozen=True)
class _Carrier:
    phrase: str
    purpose: str


@functools.cache
def carriers() -> dict[str, bool]:
    """Each phrase that carries a word, and whether that word must name a thing."""
    return {row.phrase: row.purpose == "thing" for row in rows_of("carriers", _Carrier)}


def built_in_items(sound: str, position: Position | None, level: Level) -> tuple[str, ...]:
    """Easiest first."""
    if level is Level.PHRASE:
        return phrases(built_in_items(sound, position, Level.WORD), sound)
    source = {Level.SYLLABLE: wordbank.syllables, Level.WORD: wordbank.words, Level.SENTENCE: wordbank.sentences}
    return tuple(entry.text for entry in source[level](sound, position))


def built_in_list(sound: str, position: Position | None, level: Level) -> WordList:
    """A fresh copy, which the clinician may edit and save."""
    name = f"{sound_title(sound, position)}, {level.plural}"
    return WordList(name, sound, position, level, built_in_items(sound, position, level))


def save_list(records: Records, word_list: WordList) -> WordList:
    """Save one of the clinician's own lists. A name that another list has is given a number."""
    if len(word_list.items) > MAX_LIST_ITEMS:
        raise InputError("A list can hold at most {0:,} items.", MAX_LIST_ITEMS)
    taken = {other.name for other in records.word_lists() if other.id != word_list.id}
    names = chain([word_list.name], (f"{word_list.name[:190]} ({number})" for number in count(2)))
    word_list = replace(word_list, name=next(name for name in names if name not in taken))
    with records.writing() as rows:
        rows.put(word_list)
    return word_list


def delete_list(records: Records, word_list: WordList) -> None:
    with records.writing() as rows:
        rows.delete(WordList, word_list.id)


def phrases(words: Iterable[str], sound: str) -> tuple[str, ...]:
    """Each word in a carrier phrase, where possible one that lacks `sound`."""
    made, not_things = [], listed("not_things")
    for index, word in enumerate(words):
        fitting = _carriers(bool(wordbank.picture(word)) and shown_text(word) not in not_things, sound)
        made.append(fitting[index % len(fitting)].format(word))
    return tuple(made)


@functools.cache
def _carriers(is_thing: bool, sound: str) -> list[str]:
    fitting = [phrase for phrase, for_things in carriers().items() if for_things == is_thing]
    return [phrase for phrase in fitting if not wordbank.entry_of(phrase).count(sound)] or fitting


def generate_words(
    sound: str, position: Position | None, *, max_syllables: int = 3, clusters: bool = True
) -> tuple[str, ...]:
    """Words from the dictionary that a child of about nine knows, shortest first."""
    found = [
        entry
        for entry in _familiar_words()
        if entry.count(sound, position)
        and sum(phone in VOWELS for phone in entry.phones) <= max_syllables
        and (clusters or not entry.has_cluster(sound))
    ]
    return tuple(entry.text for entry in sorted(found, key=lambda entry: (len(entry.phones), entry.text)))


@functools.cache
def _familiar_words() -> tuple[Entry, ...]:
    prompts, familiar = {entry.shown: entry for entry in wordbank.words()}, listed("familiar_words")
    return tuple(prompts.get(word) or Entry(word, pronunciations(word)[:1]) for word in familiar)


def item_problem(text: str, sound: str, position: Position | None) -> str | None:
    """Why the app cannot follow the target in this item. The clinician may still use it and score it by ear."""
    try:
        entry = wordbank.entry_of(text)
    except InputError as error:
        return error.sentence
    return None if entry.count(sound, position) else tr("Has no {0}", sound_title(sound, position))


def item_remark(text: str, sound: str, position: Position | None) -> str:
    """Its problem, or else which of its sounds were guessed."""
    guessed = (tr("Guessed as {0}", respelt(choice.ways[0])) for choice in open_words(text) if choice.is_guess)
    return item_problem(text, sound, position) or next(guessed, "")


def item_picture(text: str, level: Level, sound: str, position: Position | None) -> Path | None:
    """The picture of a word, or of the word in a longer item that holds the target."""
    if level is Level.SYLLABLE:
        return None
    if whole := wordbank.picture(text):
        return whole
    pictured = (word for word in spellings(text) if wordbank.picture(word))
    return next((wordbank.picture(word) for word in pictured if not item_problem(word, sound, position)), None)
