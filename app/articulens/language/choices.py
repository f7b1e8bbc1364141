"""Words whose sounds a person may want to choose: guessed ones, and those like “record” that are read in two ways."""

import re
from collections import defaultdict
from dataclasses import dataclass

from articulens.language.dictionary import Pronunciation, stressed_pronunciations
from articulens.language.guessing import guesses
from articulens.language.heteronyms import senses
from articulens.language.own_words import save_own_word
from articulens.language.syllables import respelt
from articulens.language.text import parse_text, without_accents
from cgmr_core.errors import InputError

_MOST_GUESSES = 6


@dataclass(frozen=True)
class OpenWord:
    """`ways` are what could be meant, with the model's first."""

    spelling: str
    ways: tuple[Pronunciation, ...]
    is_guess: bool


def open_words(text: str) -> list[OpenWord]:
    try:
        words = {word.spelling: word for word in reversed(parse_text(text))}
    except InputError:
        return []
    found, written = [], _written(text)
    for word in (word for word in reversed(words.values()) if word.spelling in written):
        others = guesses(word.spelling)[:_MOST_GUESSES] if word.origin else senses(word.spelling)
        ways: dict[str, Pronunciation] = {}
        for way in (word.stressed[0], *others):
            ways.setdefault(respelt(way), way)
        if others or word.origin:
            found.append(OpenWord(word.spelling, tuple(ways.values()), word.origin == "guess"))
    return found


def choose(text: str, spelling: str, way: Pronunciation) -> str:
    """`text`, now said with `way`. That is kept for good for a word that the dictionary lacks."""
    if not stressed_pronunciations(spelling):
        save_own_word(spelling, way)
        return text
    for found in reversed(_written(text)[spelling]):
        text = f"{text[: found.start()]}{found[1]}[{' '.join(way)}]{text[found.end() :]}"
    return text


def _written(text: str) -> dict[str, list[re.Match[str]]]:
    """Each word that is spelt out in `text`, as a number is not, and its places there with any brackets."""
    places = defaultdict(list)
    for word in re.finditer(r"\[[^\]]*\]|([^\W\d_]+(?:['’][^\W\d_]+)*)(?:\[[^\]]*\])?", text):
        places[without_accents((word[1] or "").lower().replace("’", "'"))].append(word)
    return places
