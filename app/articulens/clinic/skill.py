"""What a target is about, and which words have it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from articulens.assessment.patterns import PATTERNS
from articulens.language.base import Position
from articulens.language.dictionary import Pronunciation, listed
from articulens.language.slots import Slot, slots
from articulens.language.text import parse_text
from articulens.takes.tracks import Aim
from cgmr_core.errors import InputError
from cgmr_core.messages import tr
from cgmr_core.phones import IPA, VOWELS, unstressed

VOCALIC_NAMES = ("ar", "or", "air", "ear", "ire", "er")


class Kind(StrEnum):
    SOUND = "sound"
    """Outside clusters and vocalic /ɹ/."""
    CLUSTER = "cluster"
    VOCALIC = "vocalic"
    PATTERN = "pattern"
    PLACE = "place"
    """The first, the last or any other sound of a word, clusters included. Version 1 had only this kind."""


@dataclass(frozen=True)
class Skill:
    """No `position` means anywhere.

    `detail` is a cluster's sounds, as "S T"; the name of a vocalic /ɹ/; or a pattern's name. Without it, every cluster
    with `sound`, or every vocalic /ɹ/, is meant. A pattern is worked on in `sounds`, or without them in all of its own.
    """

    sound: str
    position: Position | None = None
    kind: Kind = Kind.SOUND
    detail: str = ""
    sounds: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.kind is Kind.CLUSTER:
            is_known = all(phone in IPA for phone in self.detail.split())
        else:
            details = {Kind.VOCALIC: ("", *VOCALIC_NAMES), Kind.PATTERN: tuple(PATTERNS)}
            is_known = self.detail in details.get(self.kind, ("",))
        if not is_known:
            raise InputError("“{0}” is not a target that Articulens knows.", self.detail)

    @classmethod
    def cluster(cls, sounds: str, position: Position | None = Position.START) -> "Skill":
        """`sounds` is one cluster, or the one sound that a family of them shares."""
        phones = sounds.split()
        main = "S" if "S" in phones else phones[-1]
        return cls(main, position, Kind.CLUSTER, sounds if len(phones) > 1 else "")

    @classmethod
    def vocalic(cls, name: str, position: Position | None = None) -> "Skill":
        return cls("ER" if name in ("er", "ire") else "R", position, Kind.VOCALIC, name)

    @classmethod
    def pattern(cls, name: str, sounds: Iterable[str] = (), position: Position | None = None) -> "Skill":
        own = tuple(sound for sound in PATTERNS[name].sounds if sound in tuple(sounds))
        return cls((*own, *PATTERNS[name].sounds, "AH")[0], position, Kind.PATTERN, name, own)

    @property
    def phones(self) -> tuple[str, ...]:
        """The sounds that are worked on. None for a pattern in the shape of words."""
        if self.kind is Kind.PATTERN:
            return self.sounds or PATTERNS[self.detail].sounds
        return ("R", "ER") if self.kind is Kind.VOCALIC else (self.sound,)

    @property
    def in_syllables(self) -> "Skill":
        """A syllable such as “ar” serves a vocalic /ɹ/ in any position."""
        if (self.kind, self.sound, self.position) == (Kind.SOUND, "R", Position.END):
            return Skill.vocalic("")
        return replace(self, position=None) if self.kind is Kind.VOCALIC else self

    @property
    def short(self) -> str:
        """Without its position."""
        if self.kind is Kind.PATTERN:
            return PATTERNS[self.detail].shown
        if self.kind is Kind.VOCALIC:
            return tr("Vocalic /ɹ/ “{0}”", self.detail) if self.detail else tr("Vocalic /ɹ/")
        if self.kind is Kind.CLUSTER:
            symbols = "".join(IPA[phone] for phone in self.detail.split())
            return tr("/{0}/ cluster", symbols) if symbols else tr("/{0}/ clusters", IPA[self.sound])
        return f"/{IPA[self.sound]}/"

    @property
    def title(self) -> str:
        name = self.short
        if self.sounds:
            name = tr("{0} of /{1}/", name, " ".join(IPA[sound] for sound in self.sounds))
        if self.position or self.kind in (Kind.SOUND, Kind.PLACE):
            where = {"start": tr("{0} initial"), "middle": tr("{0} medial"), "end": tr("{0} final")}
            name = where.get(self.position or "", tr("{0} anywhere")).format(name)
        return tr("{0} (clusters too)", name) if self.kind is Kind.PLACE and self.sound not in VOWELS else name

    def covers(self, other: "Skill") -> bool:
        is_same = (self.kind, self.detail) == (other.kind, other.detail)
        return is_same and self.position in (None, other.position) and set(self.phones) >= set(other.phones)

    def places(self, word: Pronunciation) -> list[Slot]:
        """The sounds of a word, with its stress, that are this skill. All of a cluster's are."""
        own = slots(word)
        if self.kind is Kind.PLACE or (self.kind is Kind.SOUND and self.sound in VOWELS):
            mine = (slot for slot in own if slot.phone == self.sound)
            return [slot for slot in mine if self.position in (None, Position.of(slot.place, len(own)))]
        if self.kind is Kind.CLUSTER or self.detail == "cluster_reduction":
            return [slot for cluster in _clusters(own) if self._is_cluster(cluster, len(own)) for slot in cluster]
        if self.kind is Kind.PATTERN:
            found = [slot for slot in PATTERNS[self.detail].chances(own) if slot.phone in (self.sounds or IPA)]
        elif self.kind is Kind.VOCALIC or (self.sound, self.position) == ("R", Position.END):
            found = [slot for slot in own if slot.vocalic and self.detail in ("", slot.vocalic)]
        else:
            found = [slot for slot in own if slot.phone == self.sound and slot.is_single]
        return [slot for slot in found if self.position in (None, slot.position)]

    def aims(self, text: str) -> list[Aim]:
        """Each sound of the skill in `text`, as the app's ear looks for it."""
        found = (
            Aim(text, slot.phone, Position.of(slot.place, len(way)))
            for way in ways_of(text) or ()
            for slot in self.places(way)
        )
        return list(dict.fromkeys(found))

    def aim(self, text: str) -> Aim:
        """The one of those that the picture rests on."""
        aims = sorted(self.aims(text), key=lambda aim: aim.sound != self.sound)
        return aims[0] if aims else Aim(text, self.sound, self.position)

    def is_lacking_in(self, text: str) -> bool:
        """False for a text whose sounds are not known, since only the clinician can tell."""
        if (ways := ways_of(text)) is None:
            return False
        if len(ways) == len(ways[0]) == 1 and self.kind is not Kind.CLUSTER:  # A sound alone has no position.
            return unstressed(ways[0][0]) not in self.phones
        return not any(map(self.places, ways))

    def _is_cluster(self, cluster: Sequence[Slot], length: int) -> bool:
        phones = [slot.phone for slot in cluster]
        position = Position.START if cluster[0].place == 0 else Position.of(cluster[-1].place, length)
        if self.position not in (None, position):
            return False
        return self.kind is Kind.PATTERN or (phones == self.detail.split() if self.detail else self.sound in phones)


def ways_of(text: str) -> list[Pronunciation] | None:
    """The sounds of each word, with their stress; None if they are not known."""
    try:
        return [word.stressed[0] for word in parse_text(text)]
    except InputError:
        return None


def cluster_names() -> list[str]:
    """The three families, then each cluster with which a word can begin."""
    return ["S", "R", "L", *sorted(name for name in listed("onsets") if not name.endswith("Y") and "HH" not in name)]


def _clusters(word: Sequence[Slot]) -> list[list[Slot]]:
    firsts = PATTERNS["cluster_reduction"].chances(word)
    return [[word[place] for place in first.group if place >= first.place] for first in firsts]
