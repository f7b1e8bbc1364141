"""Which of the recorded syllables, words and sentences show an English sound plainly."""

import functools

from articulens.language import material, wordbank
from articulens.language.base import Entry, Example, Position
from articulens.language.dictionary import listed
from articulens.language.text import parse_text
from articulens.language.variants import Setting, accepted, as_natives_say, is_often_weak
from cgmr_core.phones import SILENCE, VOWELS, unstressed

_AS_ONE = ({"AA", "AO"}, {"AH", "AX"}, {"R", "ER", "AXR"})
"""A sound that may be said as another of its group is still plain."""
_COLOURING = ("R", "L", "NG")


@functools.cache
def plain_sounds(text: str) -> tuple[tuple[str, Position], ...]:
    """The sounds that every native says as themselves, with their places in their words.

    That leaves out what may be flapped or dropped, and a vowel that is weak or coloured by the next sound.
    """
    words = parse_text(text)
    labels = [SILENCE, *(label for word in words for label in word.stressed[0]), SILENCE]
    found, at = [], 0
    for word in words:
        way, ways = word.stressed[0], as_natives_say(word, alone=len(words) == 1).pronunciations
        for place, label in enumerate(way):
            at += 1
            phone, position = unstressed(label), Position.of(place, len(way))
            setting = Setting(label, labels[at - 1], labels[at + 1], position.replace("middle", "inside"))
            is_plain = accepted(setting) <= next((group for group in _AS_ONE if phone in group), {phone})
            if phone in VOWELS:
                is_strong = label.endswith("1") and not (len(words) > 1 and is_often_weak(word.spelling))
                is_plain = is_plain and is_strong and not set(way[place + 1 : place + 2]) & {*_COLOURING}
            kept = ({"AA", "AO"} if phone in ("AA", "AO") else {phone}).intersection
            if is_plain and all(map(kept, ways)):
                found.append((phone, position))
    return tuple(found)


@functools.cache
def examples(sound: str, kind: str, adult: bool) -> tuple[Example, ...]:
    """The easiest first: alone rather than in a cluster, and for a child with a picture. Sentences, richest first."""

    def difficulty(example: Example) -> tuple[float, ...]:
        entry = example.entry
        if kind == "sentence":
            return (-len(example.positions) / (len(entry.phones) + 10),)
        is_pictured = not adult and wordbank.picture(entry.text)
        return sound not in VOWELS and entry.has_cluster(sound), not is_pictured, len(entry.phones) // 2

    found = (
        Example(entry, tuple(position for phone, position in plain_sounds(entry.text) if phone == sound))
        for entry in entries(kind, adult)
        if sound in entry.phones and not (kind == "syllable" and sound not in VOWELS and entry.has_cluster(sound))
    )
    return tuple(sorted((example for example in found if example.positions), key=difficulty))


@functools.cache
def entries(kind: str, adult: bool) -> tuple[Entry, ...]:
    if kind == "syllable":
        return wordbank.syllables()
    if kind == "word":
        unfit = set(listed("unfit_words"))
        return material.adult_words() if adult else tuple(word for word in wordbank.words() if word.shown not in unfit)
    return material.adult_sentences() if adult else wordbank.sentences()
