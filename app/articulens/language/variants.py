"""Ways of saying a sound or a word that General American speakers count as right."""

import functools
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import NamedTuple

from articulens.language.base import Dialect
from articulens.language.sounds import is_among, kind_of, rows_of
from articulens.language.text import Word
from cgmr_core.phones import SILENCE, WEAK_VOWELS, sound_of, unstressed


class Setting(NamedTuple):
    """A sound, the sounds that it comes after and before, and its place in its word: start, inside or end."""

    label: str
    after: str = SILENCE
    before: str = SILENCE
    place: str = "inside"


@dataclass(frozen=True)
class _Variant:
    sound: str
    may_be: str
    after: str
    before: str
    place: str


@dataclass(frozen=True)
class _Transition:
    sound: str
    after: str
    before: str
    longest: str


@dataclass(frozen=True)
class _Form:
    word: str
    sounds: str
    only: str


@dataclass(frozen=True)
class _Small:
    word: str


@functools.lru_cache(maxsize=20_000)
def accepted(setting: Setting, dialect: Dialect = ()) -> frozenset[str]:
    """The sounds that one may be heard as. Silence among them means that it may be left out."""
    label, after, before, place = setting
    found = {sound_of(label)} | {said for meant, said in dialect if meant == unstressed(label)}
    if kind_of(before) == "vowel":
        found.discard(SILENCE)  # a dialect drops a sound only where no vowel follows
    for rule in _variants():
        if (
            is_among(label, rule.sound)
            and is_among(after, rule.after)
            and (before == label if rule.before == "same" else is_among(before, rule.before))
            and (not rule.place or place in rule.place)
        ):
            found.update(rule.may_be.split())
    return frozenset(found | {weak for weak, full in WEAK_VOWELS.items() if full in found})


def is_transition(setting: Setting, seconds: float) -> bool:
    """Whether a sound that the text lacks is only the way from one of its sounds to the next."""
    return any(
        is_among(setting.label, rule.sound)
        and is_among(setting.after, rule.after)
        and is_among(setting.before, rule.before)
        and (not rule.longest or seconds <= float(rule.longest))
        for rule in _transitions()
    )


def as_natives_say(word: Word, *, alone: bool) -> Word:
    """`word` with its everyday forms too. One said `alone` has no weak form, and one spelt out has no other."""
    if word.is_spelt_out:
        return word
    forms = [tuple(form.sounds.split()) for form in _forms().get(word.spelling, ()) if not (alone and form.only)]
    strong = [way for way in word.stressed if not alone or any(sound.endswith("1") for sound in way)]
    return replace(word, stressed=tuple(dict.fromkeys([*(strong or word.stressed), *forms])))


def is_often_weak(spelling: str) -> bool:
    """Whether it is a small word that loses its stress in a phrase."""
    return spelling in _small_words()


@functools.cache
def _small_words() -> frozenset[str]:
    weak_in_a_phrase = (word for word, forms in _forms().items() if any(form.only for form in forms))
    return frozenset((*weak_in_a_phrase, *(row.word for row in rows_of("small_words", _Small))))


_variants = functools.cache(lambda: tuple(rows_of("variants", _Variant)))
_transitions = functools.cache(lambda: tuple(rows_of("transitions", _Transition)))


@functools.cache
def _forms() -> dict[str, list[_Form]]:
    forms = defaultdict(list)
    for form in rows_of("native_forms", _Form):
        forms[form.word].append(form)
    return forms
