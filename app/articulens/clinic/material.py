"""The built-in material for a target: the sound alone, syllables, words, phrases, sentences, pairs and chains."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from articulens.assessment.patterns import PATTERNS
from articulens.clinic.model import Level
from articulens.clinic.pictures import Pictures, hard_to_name
from articulens.clinic.skill import Kind, Skill, ways_of
from articulens.language import wordbank
from articulens.language.base import Position
from articulens.language.dictionary import Pronunciation, listed, stressed_pronunciations, without_stress
from articulens.language.slots import Slot
from articulens.language.sounds import descriptions, rows_of
from articulens.language.text import parse_text, shown_text
from cgmr_core.phones import IPA, VOWELS

# fmt: off
_ALONE = {
    "P": "p", "B": "b", "T": "t", "D": "d", "K": "k", "G": "g", "F": "fff", "V": "vvv", "TH": "thhh", "DH": "dhhh",
    "S": "sss", "Z": "zzz", "SH": "shhh", "ZH": "zhhh", "CH": "ch", "JH": "j", "HH": "hhh", "M": "mmm", "N": "nnn",
    "NG": "ng", "L": "lll", "R": "rrr", "W": "w", "Y": "y", "IY": "eee", "IH": "ih", "EY": "ay", "EH": "eh", "AE": "a",
    "AH": "uh", "AA": "aaah", "AO": "aw", "OW": "oh", "UH": "uu", "UW": "ooo", "ER": "errr", "AY": "eye", "AW": "ow",
    "OY": "oy",
}
_NEAREST_VOWEL = {
    "AE": "AA", "AH": "AA", "AO": "AA", "AY": "AA", "AW": "AA", "IH": "IY", "EH": "EY", "UH": "UW", "OY": "OW",
}
# fmt: on
_ANY_OTHER = "any other"
_RARE = ("ZH", "NG", "DH")


@dataclass(frozen=True)
class _Carrier:
    phrase: str
    purpose: str


@functools.cache
def carriers() -> dict[str, bool]:
    """Each phrase that carries a word, and whether that word must name a thing."""
    return {row.phrase: row.purpose == "thing" for row in rows_of("carriers", _Carrier)}


def warm_up() -> None:
    """Read the dictionary and the lists, in any thread, so that the first session opens as quickly as the rest."""
    for level in (Level.SYLLABLE, Level.WORD, Level.SENTENCE):
        _entries(level)


def items_for(skill: Skill, level: Level) -> tuple[str, ...]:
    """Easiest first. A cluster or a pattern in the shape of words has no sound to say alone."""
    if level is Level.SOUND:
        alone = {Kind.CLUSTER: (), Kind.VOCALIC: ("ER",)}.get(skill.kind, skill.phones)
        common = [sound for sound in alone if sound not in _RARE] or alone
        return tuple(f"{_ALONE[sound]}[{sound}]" for sound in common)
    return phrases_for(items_for(skill, Level.WORD), skill) if level is Level.PHRASE else _built_in(skill, level)


def phrases_for(words: Iterable[str], skill: Skill) -> tuple[str, ...]:
    """Each word in a carrier phrase, where possible one that lacks the skill."""
    made = []
    for index, word in enumerate(words):
        fitting = _carriers(bool(wordbank.picture(word)) and shown_text(word) not in _listed("not_things"), skill)
        made.append(fitting[index % len(fitting)].format(word))
    return tuple(made)


def familiar_words(skill: Skill, max_syllables: int) -> tuple[str, ...]:
    """Words from the dictionary that a child of about nine knows, shortest first."""
    found = [
        (len(way), text)
        for text, way in _familiar_words()
        if _may_have(skill, way) and sum(map(_is_vowel, way)) <= max_syllables and skill.places(way)
    ]
    return tuple(text for _, text in sorted(found))


def minimal_pairs(skill: Skill, error: str, pictures: Pictures, *, to_name: bool) -> tuple[tuple[str, str], ...]:
    """Pictured words with the skill, each beside the word that the `error` makes of it.

    Without a usual error, or a pair for it, the other word has a sound that the skill's is often said as; and
    failing that, any other sound.
    """
    shown = (
        (text, ways[0], pictures.of_word(text, to_name=to_name, once_told=True)) for text, ways in _entries(Level.WORD)
    )
    pictured = {without_stress(way): (text, way, picture) for text, way, picture in shown if picture}

    def pairs(error: str) -> Iterator[tuple[tuple[int, ...], str, str]]:
        for phones, (text, way, picture) in pictured.items():
            for slot in skill.places(way):
                for rank, said in enumerate(_outcomes(skill, error, slot)):
                    other = pictured.get((*phones[: slot.place], *said, *phones[slot.place + 1 :]))
                    if other and other[2].read_bytes() != picture.read_bytes():
                        yield (_is_unusual(skill, slot), not slot.is_single, rank), text, other[0]

    found = sorted(pairs(error)) or sorted(pairs(""))
    if not found and skill.kind in (Kind.SOUND, Kind.PLACE):
        found = list({text: (rank, text, other) for rank, text, other in pairs(_ANY_OTHER)}.values())
    return tuple(dict.fromkeys((text, other) for _, text, other in found))


def chain_for(word: str, phrase: str, skill: Skill) -> tuple[tuple[Level, str], ...]:
    """The word, after the syllable that is most like its own, and before its `phrase`."""
    links = [(Level.WORD, word), (Level.PHRASE, phrase)]
    way = next((way for way in ways_of(word) or () if skill.places(way)), None)
    if way:
        wanted = _shape(way, skill.places(way))
        for text in items_for(skill, Level.SYLLABLE):
            own = parse_text(text)[0].stressed[0]
            shape = _shape(own, skill.in_syllables.places(own))
            if shape[:2] == wanted[:2] and (len(links) == 2 or shape == wanted):
                links = [(Level.SYLLABLE, text), *links[-2:]]
    return tuple(links)


def _shape(way: Pronunciation, places: Sequence[Slot]) -> tuple[object, ...]:
    """The first of `places` with its cluster, its position, and the vowel of its syllable."""
    phones, slot = without_stress(way), places[0]
    vowel = next((phones[place] for place in slot.syllable if phones[place] in VOWELS), "")
    sounds = slot.vocalic or phones[slot.group.start : slot.group.stop]
    return sounds, None if slot.vocalic else slot.position, _NEAREST_VOWEL.get(vowel, vowel)


def _outcomes(skill: Skill, error: str, slot: Slot) -> list[tuple[str, ...]]:
    """What may be said in place of a sound, the likeliest first."""
    if error in IPA:
        return [(error,)]
    if error == _ANY_OTHER:
        return [(sound,) for sound in IPA if sound != slot.phone and (sound in VOWELS) == (slot.phone in VOWELS)]
    if skill.kind is Kind.PATTERN and (said := PATTERNS[skill.detail].typically(slot.phone)):
        return [(sound,) for sound in said]
    if error == "left out" or skill.kind in (Kind.CLUSTER, Kind.PATTERN) or slot.vocalic:
        return [()]
    return [(sound,) for sound in descriptions()[slot.phone].confused.split()]


@functools.lru_cache(maxsize=256)
def _built_in(skill: Skill, level: Level) -> tuple[str, ...]:
    if level is Level.SYLLABLE:
        if skill.detail == "weak_syllable_deletion":
            return ()
        skill = skill.in_syllables
    found = [
        (_difficulty(skill, level, text, ways, places), text)
        for text, ways in _entries(level)
        if (places := [slot for way in ways if _may_have(skill, way) for slot in skill.places(way)])
        if level is not Level.SYLLABLE or _is_bare(skill, ways[0], places)
    ]
    return tuple(text for _, text in sorted(found, key=lambda each: each[0]))


def _is_bare(skill: Skill, way: Pronunciation, places: Sequence[Slot]) -> bool:
    """Whether a syllable has no consonant but the skill's. One for a vowel needs others."""
    own = {slot.place for slot in places}
    is_for_vowel = skill.kind in (Kind.SOUND, Kind.PLACE) and skill.sound in VOWELS
    return is_for_vowel or all(place in own or _is_vowel(label) for place, label in enumerate(way))


def _difficulty(
    skill: Skill, level: Level, text: str, ways: Sequence[Pronunciation], places: Sequence[Slot]
) -> tuple[int, ...]:
    if level is Level.SENTENCE:
        return (-len(places),)
    way, slot = ways[0], places[0]
    beside = (*way[max(slot.place - 1, 0) : slot.place], *way[slot.place + 1 : slot.place + 2])
    is_crowded = not (slot.vocalic or _is_vowel(slot.phone) or len(places) > 1 or all(map(_is_vowel, beside)))
    picture = wordbank.picture(text) if level is Level.WORD else None
    is_hard = bool(picture and picture.stem in hard_to_name())
    return _is_unusual(skill, slot), not picture, is_crowded, is_hard, len(way) + (slot.position is Position.MIDDLE)


def _is_unusual(skill: Skill, slot: Slot) -> bool:
    return skill.kind is Kind.PATTERN and not PATTERNS[skill.detail].usual(slot)


def _may_have(skill: Skill, way: Pronunciation) -> bool:
    """A quick test, which spares most words the cutting into syllables."""
    return not skill.phones or any(label.rstrip("012") in skill.phones for label in way)


def _is_vowel(label: str) -> bool:
    return label.rstrip("012") in VOWELS


@functools.cache
def _entries(level: Level) -> list[tuple[str, list[Pronunciation]]]:
    texts = (text for text in listed(f"{level}s") if shown_text(text) not in _listed("unfit_words"))
    return [(text, ways) for text in texts if (ways := ways_of(text))]


@functools.cache
def _familiar_words() -> list[tuple[str, Pronunciation]]:
    prompts = {shown_text(text): (text, ways[0]) for text, ways in _entries(Level.WORD)}
    words = (word for word in listed("familiar_words") if word not in _listed("unfit_words"))
    return [prompts.get(word) or (word, stressed_pronunciations(word)[0]) for word in words]


@functools.cache
def _carriers(is_thing: bool, skill: Skill) -> list[str]:
    fitting = [phrase for phrase, for_things in carriers().items() if for_things == is_thing]
    anywhere = Skill(skill.sound, None, Kind.PLACE)
    without = ([p for p in fitting if each.is_lacking_in(p.format(""))] for each in (anywhere, skill))
    return next(filter(None, without), fitting)


_listed = functools.cache(lambda name: frozenset(listed(name)))
