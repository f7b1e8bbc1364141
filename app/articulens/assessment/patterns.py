"""Phonological patterns: errors that change a whole class of sounds, or the shape of words, in one way."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from articulens.assessment.words import SaidWord
from articulens.language.base import Position
from articulens.language.slots import Slot, slots
from cgmr_core.messages import to_translate, tr
from cgmr_core.phones import SILENCE, VOICED_TWIN, VOICELESS

FEWEST_ERRORS, LEAST_SHARE = 4, 1 / 5
_STOPS, _LIPS = "P B T D K G", ("P", "B", "F", "V")
_VOICELESS, _VOICED = " ".join(VOICED_TWIN), " ".join(VOICED_TWIN.values())


@dataclass(frozen=True)
class Pattern:
    """`changes` gives what each class of sounds comes out as. A pattern without any leaves sounds out.

    It has a chance at each slot that it `can` affect. Many children show it only where it is `usual`.
    """

    name: str
    title: str
    example: str
    changes: dict[str, str]
    can: Callable[[Slot, Sequence[Slot]], bool] = lambda slot, word: True
    usual: Callable[[Slot], bool] = lambda slot: True

    @property
    def shown(self) -> str:
        return tr(self.title)

    @property
    def sounds(self) -> tuple[str, ...]:
        return tuple(" ".join(self.changes).split())

    def becomes(self, phone: str) -> list[str]:
        return next((said.split() for meant, said in self.changes.items() if phone in meant.split()), [])

    def typically(self, phone: str) -> list[str]:
        """The outcomes that change nothing else about a sound: neither its voicing, nor whether the lips make it."""
        said = self.becomes(phone)
        if said and self.name.endswith("voicing"):
            return [said[self.sounds.index(phone)]]
        if self.name == "gliding":
            return said
        alike = (each for each in said if all((each in kind) == (phone in kind) for kind in (VOICELESS, _LIPS)))
        return list(alike)[:1]

    def chances(self, word: Sequence[Slot]) -> list[Slot]:
        """A cluster is one chance, at its first sound."""
        return [slot for slot in word if (not self.changes or self.becomes(slot.phone)) and self.can(slot, word)]


def _begins_cluster(slot: Slot, word: Sequence[Slot]) -> bool:
    """Vocalic /ɹ/ belongs to its vowel, so “heart” has no cluster."""
    consonants = [place for place in slot.group if not word[place].vocalic]
    return len(consonants) > 1 and slot.place == consonants[0]


def _ends_word(slot: Slot, word: Sequence[Slot]) -> bool:
    return slot.part == "coda" and slot.position is Position.END and slot.is_single


PATTERNS = {
    pattern.name: pattern
    for pattern in (
        Pattern(
            "fronting",
            to_translate("Fronting"),
            to_translate("“tea” for “key”"),
            {"K G": "T D", "NG": "N", "SH ZH": "S Z"},
            usual=lambda slot: slot.phone in ("K", "G"),
        ),
        Pattern(
            "backing",
            to_translate("Backing"),
            to_translate("“key” for “tea”"),
            {"T D": "K G"},
            usual=lambda slot: slot.part == "onset",
        ),
        Pattern(
            "stopping",
            to_translate("Stopping"),
            to_translate("“tea” for “sea”"),
            {"F V S Z SH ZH TH DH CH JH": _STOPS},
            usual=lambda slot: slot.part == "onset" and slot.is_single,
        ),
        Pattern(
            "gliding",
            to_translate("Gliding"),
            to_translate("“wing” for “ring”"),
            {"R L": "W Y"},
            can=lambda slot, word: slot.part == "onset",
            usual=lambda slot: slot.is_single,
        ),
        Pattern(
            "deaffrication", to_translate("Deaffrication"), to_translate("“wash” for “watch”"), {"CH JH": "SH ZH S Z"}
        ),
        Pattern(
            "voicing",
            to_translate("Voicing"),
            to_translate("“bear” for “pear”"),
            {_VOICELESS: _VOICED},
            usual=lambda slot: slot.part == "onset" and slot.is_single,
        ),
        Pattern(
            "devoicing",
            to_translate("Devoicing"),
            to_translate("“pick” for “pig”"),
            {_VOICED: _VOICELESS},
            usual=lambda slot: slot.position is Position.END,
        ),
        Pattern(
            "cluster_reduction",
            to_translate("Cluster reduction"),
            to_translate("“nail” for “snail”"),
            {},
            can=_begins_cluster,
            usual=lambda slot: slot.position is Position.START,
        ),
        Pattern(
            "final_consonant_deletion",
            to_translate("Final consonant deletion"),
            to_translate("“bee” for “beach”"),
            {},
            can=_ends_word,
        ),
        Pattern(
            "weak_syllable_deletion",
            to_translate("Weak syllable deletion"),
            to_translate("“nana” for “banana”"),
            {},
            can=lambda slot, word: slot.part == "vowel" and slot.is_weak and slot.vocalic != "ire",
            usual=lambda slot: slot.syllable.start == 0,
        ),
    )
}


@dataclass(frozen=True)
class PatternFinding:
    """`sounds` are those that it affected, the commonest first. With `only_usual`, no other chance counts."""

    name: str
    errors: int
    chances: int
    sounds: tuple[str, ...] = ()
    only_usual: bool = False

    @property
    def is_present(self) -> bool:
        return self.errors >= FEWEST_ERRORS and self.errors >= LEAST_SHARE * self.chances

    def to_record(self) -> dict[str, str | int]:
        return {"name": self.name, "errors": self.errors, "chances": self.chances}


def find_patterns(words: Iterable[SaidWord]) -> list[PatternFinding]:
    """Those that occur at least four times and in a fifth of their chances, the most frequent first."""
    found = [finding for finding in count_patterns(words) if finding.is_present]
    return sorted(found, key=lambda finding: -finding.errors)


def count_patterns(words: Iterable[SaidWord]) -> list[PatternFinding]:
    """Every pattern, over all its chances; or over its usual ones, if it is present only there."""
    words, findings = list(words), []
    for name in PATTERNS:
        everywhere, usual = (count_pattern(name, words, only_usual=flag) for flag in (False, True))
        findings.append(usual if usual.is_present and not everywhere.is_present else everywhere)
    return findings


def count_pattern(name: str, words: Iterable[SaidWord], *, only_usual: bool) -> PatternFinding:
    pattern, affected, chances = PATTERNS[name], [], 0
    for word in words:
        for slot in pattern.chances(own := slots(word.meant)):
            if (not only_usual or pattern.usual(slot)) and (shown := _shows(pattern, slot, word, own)) is not None:
                chances += 1
                affected += [slot.phone] * shown
    sounds = sorted(dict.fromkeys(affected), key=affected.count, reverse=True)
    return PatternFinding(name, len(affected), chances, tuple(sounds), only_usual)


def _shows(pattern: Pattern, slot: Slot, word: SaidWord, own: Sequence[Slot]) -> bool | None:
    """None where that is unsure, or the sound went with its whole syllable."""
    said = word.said[slot.place]
    if pattern.name == "weak_syllable_deletion":
        return None if said is None else said == SILENCE
    if any(own[place].part == "vowel" and word.said[place] == SILENCE for place in slot.syllable):
        return None
    if pattern.name == "cluster_reduction":
        parts = [word.said[place] for place in slot.group if not own[place].vocalic]
        return True if SILENCE in parts else None if None in parts else False
    if said is None or (pattern.changes and said == SILENCE):
        return None
    return said in pattern.becomes(slot.phone) if pattern.changes else said == SILENCE
