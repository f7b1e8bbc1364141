"""Where each sound of a word stands in its syllable, as speech clinicians class it."""

import functools
from dataclasses import dataclass
from typing import Literal

from articulens.language.base import Position
from articulens.language.dictionary import Pronunciation, without_stress
from articulens.language.syllables import syllables
from cgmr_core.phones import VOWELS

VOCALIC = {"AA": "ar", "AO": "or", "OW": "or", "UH": "or", "EH": "air", "EY": "air", "IH": "ear", "IY": "ear"}
"""The name of /ɹ/ after each vowel. After /aɪ/ it is "ire", and as a vowel of its own "er"."""


@dataclass(frozen=True)
class Slot:
    """`group` holds the places of the consonants that share its side of the syllable, its own among them.

    `vocalic` names a vocalic /ɹ/, whose `position` is that of its vowel and it together.
    """

    place: int
    phone: str
    part: Literal["onset", "vowel", "coda"]
    position: Position
    group: range
    syllable: range
    is_weak: bool
    vocalic: str = ""

    @property
    def is_single(self) -> bool:
        """Whether it is in no cluster, and no vocalic /ɹ/."""
        return len(self.group) == 1 and not (self.vocalic and self.part == "coda")


@functools.lru_cache(maxsize=20_000)
def slots(word: Pronunciation) -> tuple[Slot, ...]:
    """One for each sound. A syllable is weak only where `word` shows its stress."""
    phones, parts, found = without_stress(word), syllables(word), list[Slot]()
    for part in parts:
        span = range(len(found), len(found) + len(part))
        vowel = next((place for place in span if phones[place] in VOWELS), span.stop)
        is_weak = len(parts) > 1 and any(sound.endswith("0") for sound in part)
        sides: dict[Literal["onset", "vowel", "coda"], range] = {
            "onset": range(span.start, vowel),
            "vowel": range(vowel, min(vowel + 1, span.stop)),
            "coda": range(vowel + 1, span.stop),
        }
        for side, group in sides.items():
            for place in group:
                vocalic = _vocalic(word, place) if side != "onset" else ""
                begins = place == (0 if vocalic in ("", "er") else 1)
                position = Position.START if begins else Position.of(place, len(word))
                found.append(Slot(place, phones[place], side, position, group, span, is_weak, vocalic))
    return tuple(found)


def _vocalic(word: Pronunciation, place: int) -> str:
    before, phone, after = ("", *without_stress(word), "")[place : place + 3]
    if phone not in ("R", "ER"):
        return ""
    if before == "AY":
        return "ire"
    if phone == "R":
        return VOCALIC.get(before, "er")
    # The dictionary writes “giraffe” with /ɚ/, but its /ɹ/ begins the next syllable.
    return "" if word[place] == "ER0" and after in VOWELS else "er"
