"""Word lists, each for one sound in one position: the built-in ones, the clinician's own, and generated ones."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

from articulens.clinic.material import familiar_words, items_for, phrases_for
from articulens.clinic.model import MAX_LIST_ITEMS, Level, WordList, sound_title
from articulens.clinic.pictures import Pictures
from articulens.clinic.records import Records
from articulens.clinic.skill import Kind, Skill
from articulens.language.base import Position
from articulens.language.choices import open_words
from articulens.language.syllables import respelt
from articulens.language.text import parse_text
from cgmr_core.errors import InputError
from cgmr_core.messages import tr


def built_in_items(sound: str, position: Position | None, level: Level) -> tuple[str, ...]:
    """Easiest first. Without a `position`, clusters and vocalic /ɹ/ are among them."""
    return items_for(_skill(sound, position), level)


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
    return phrases_for(words, Skill(sound))


def generate_words(
    sound: str, position: Position | None, *, max_syllables: int = 3, clusters: bool = True
) -> tuple[str, ...]:
    """Words from the dictionary that a child of about nine knows, shortest first."""
    return familiar_words(Skill(sound, position, Kind.PLACE if clusters else Kind.SOUND), max_syllables)


def item_problem(text: str, sound: str, position: Position | None) -> str | None:
    """Why an item may not serve a target with this sound and position."""
    try:
        parse_text(text)
    except InputError as error:
        return error.sentence
    if not _skill(sound, position).is_lacking_in(text):
        return None
    if Skill(sound, position, Kind.PLACE).is_lacking_in(text):
        return tr("Has no {0}", sound_title(sound, position))
    return tr("Serves only a target that is a cluster or a vocalic /ɹ/")


def item_remark(text: str, sound: str, position: Position | None) -> str:
    """Its problem, or else which of its sounds were guessed."""
    guessed = (tr("Guessed as {0}", respelt(choice.ways[0])) for choice in open_words(text) if choice.is_guess)
    return item_problem(text, sound, position) or next(guessed, "")


def item_picture(text: str, level: Level, sound: str, position: Position | None) -> Path | None:
    """The picture of a word, or of the word in a longer item that holds the sound."""
    return Pictures().of_item(text, level, Skill(sound, position, Kind.PLACE))


def _skill(sound: str, position: Position | None) -> Skill:
    return Skill(sound, position, Kind.SOUND if position else Kind.PLACE)
