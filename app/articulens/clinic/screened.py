"""What a screening shows. Only what the clinician has confirmed is in it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from articulens.assessment.findings import Finding, worth_working_on
from articulens.assessment.patterns import PATTERNS, PatternFinding, count_pattern, find_patterns
from articulens.assessment.words import DISTORTED, SaidWord
from articulens.clinic.model import Screening
from articulens.clinic.records import Records
from articulens.clinic.skill import Skill
from articulens.language.base import Position
from articulens.language.slots import Slot, slots
from articulens.language.sounds import descriptions
from articulens.language.text import shown_text
from articulens.tally import Tally
from cgmr_core.messages import tr
from cgmr_core.phones import IPA, SILENCE, VOWELS

MOST_PROPOSED = 6


@dataclass(frozen=True)
class Proposal:
    """A target that the clinician may take up. `error` is as for `Target`."""

    skill: Skill
    error: str
    errors: int
    chances: int


@dataclass(frozen=True)
class Screened:
    screening: Screening
    words: tuple[SaidWord, ...]
    imitated: int = 0

    @classmethod
    def of(cls, records: Records, screening: Screening) -> "Screened":
        said = [naming for naming in records.namings(screening.id) if naming.confirmed and not naming.skipped]
        words = (SaidWord(shown_text(screening.words[each.number]), each.meant, each.said) for each in said)
        return cls(screening, tuple(words), sum(naming.imitated for naming in said))

    @property
    def consonants_correct(self) -> Tally:
        """A consonant that is replaced, left out or distorted is wrong. /ɝ/ and /ɚ/ are vowels."""
        right = [said == slot.phone for slot, said in self._sounds if slot.phone not in VOWELS]
        return Tally(sum(right), 0, len(right))

    @property
    def inventory(self) -> list[str]:
        """The consonants that were said at all, rightly or in another's place."""
        heard = {said for _, said in self._sounds}
        return [sound for sound in consonants() if sound in heard]

    @property
    def missing(self) -> list[str]:
        """Those that had a chance, and were never said."""
        meant = {slot.phone for slot, _ in self._sounds}
        return [sound for sound in consonants() if sound in meant and sound not in self.inventory]

    @cached_property
    def by_position(self) -> dict[tuple[str, Position], list[str]]:
        """What was said for each consonant outside clusters."""
        found = defaultdict(list)
        for slot, said in self._sounds:
            if slot.phone not in VOWELS and slot.is_single:
                found[slot.phone, slot.position].append(said)
        return dict(found)

    @property
    def clusters(self) -> list[tuple[tuple[str, ...], tuple[str, ...]]]:
        """Each cluster as it was meant and as it was said."""
        found = []
        for word in self.words:
            own = slots(word.meant)
            for first in PATTERNS["cluster_reduction"].chances(own):
                places = range(first.place, first.group.stop)
                found.append((tuple(own[at].phone for at in places), tuple(word.said[at] or "" for at in places)))
        return found

    @property
    def vocalic(self) -> dict[str, Tally]:
        found: dict[str, Tally] = defaultdict(Tally)
        for slot, said in self._sounds:
            if slot.vocalic:
                found[slot.vocalic] += Tally(said == slot.phone, 0, 1)
        return dict(found)

    @cached_property
    def patterns(self) -> list[PatternFinding]:
        return find_patterns(self.words)

    def proposals(self) -> list[Proposal]:
        """The patterns, then the sounds with errors that no pattern explains."""
        found = [Proposal(_pattern_skill(each), "", each.errors, each.chances) for each in self.patterns]
        vocalic = sum(self.vocalic.values(), Tally())
        for finding in worth_working_on(self.words, confirmed=True):
            found += filter(None, [self._proposal(finding, vocalic)])
        return list({each.skill: each for each in reversed(found)}.values())[::-1][:MOST_PROPOSED]

    def in_common_with(self, other: "Screened") -> "Screened":
        """Only the words that both have, so that their figures can be compared."""
        theirs = {word.spelling for word in other.words}
        return Screened(self.screening, tuple(word for word in self.words if word.spelling in theirs))

    @cached_property
    def _sounds(self) -> list[tuple[Slot, str]]:
        return [(slot, word.said[slot.place] or "") for word in self.words for slot in slots(word.meant)]

    def _proposal(self, finding: Finding, vocalic: Tally) -> Proposal | None:
        failed = [(slots(each.word.meant)[each.place], each.said or "") for each in finding.failures]
        if not (failed := [(slot, said) for slot, said in failed if not self._is_explained(slot, said)]):
            return None
        if singles := [(slot, said) for slot, said in failed if slot.is_single and not slot.vocalic]:
            slot, said = min(singles, key=lambda each: list(Position).index(each[0].position))
            skill = Skill(finding.sound, None if finding.sound in VOWELS else slot.position)
        elif any(slot.vocalic for slot, _ in failed):
            names = [name for name, tally in self.vocalic.items() if tally.correct < tally.total]
            skill = Skill.vocalic(names[0] if len(names) == 1 else "")
            return Proposal(skill, "", vocalic.total - vocalic.correct, vocalic.total)
        elif finding.sound in ("S", "R", "L"):
            is_initial = any(slot.group.start == 0 for slot, _ in failed)
            skill, said = Skill.cluster(finding.sound, Position.START if is_initial else None), failed[0][1]
        else:
            return None
        error = {SILENCE: "left out", DISTORTED: "distorted"}.get(said, said)
        own = [(word, slot) for word in self.words for slot in skill.places(word.meant) if slot.phone == finding.sound]
        return Proposal(skill, error, sum(word.is_wrong(slot.place) for word, slot in own), len(own))

    def _is_explained(self, slot: Slot, said: str) -> bool:
        names = {finding.name for finding in self.patterns}
        if said != SILENCE:
            return not slot.vocalic and any(said in PATTERNS[name].becomes(slot.phone) for name in names)
        if slot.is_weak and "weak_syllable_deletion" in names:
            return True
        name = "cluster_reduction" if len(slot.group) > 1 else "final_consonant_deletion" * (slot.part == "coda")
        return name in names and not slot.vocalic


def consonants() -> list[str]:
    return [sound for sound in descriptions() if sound in IPA and sound not in VOWELS]


def heard_symbol(said: str) -> str:
    return {SILENCE: "∅", DISTORTED: "~"}.get(said) or IPA.get(said, "")


def symbols(sounds: list[str]) -> str:
    return " ".join(IPA[sound] for sound in sounds) or "–"


def inventory_rows(screened: Screened) -> Iterator[tuple[str, ...]]:
    """Each consonant, with what was said for it in each position. A cell is empty where no word has it."""
    for sound in consonants():
        forms = (dict.fromkeys(screened.by_position.get((sound, position), ())) for position in Position)
        cells = [" ".join("✓" if said == sound else heard_symbol(said) for said in own) for own in forms]
        if any(cells):
            yield IPA[sound], *cells


def summary_lines(now: Screened, before: Screened | None = None) -> Iterator[str]:
    """Plain text, to show and to paste into another record. It does not name the client."""
    day, count = f"{now.screening.started:%Y-%m-%d}", len(now.screening.words)
    yield tr("Screener, {0}: {1} of {2} words, {3} of them imitated.", day, len(now.words), count, now.imitated)
    yield tr("Consonants correct: {0}.", now.consonants_correct)
    yield tr("Consonants said: {0}.", symbols(now.inventory))
    if now.missing:
        yield tr("Never said: {0}.", symbols(now.missing))
    for found in now.patterns:
        pattern = PATTERNS[found.name]
        yield tr("{0} ({1}): {2} of {3} chances.", pattern.shown, tr(pattern.example), found.errors, found.chances)
    if not now.patterns:
        yield tr("No pattern occurred four times and in a fifth of its chances.")
    if wrong := [(meant, said) for meant, said in now.clusters if meant != said]:
        forms = (" → ".join("".join(map(heard_symbol, side)) for side in cluster) for cluster in wrong)
        yield tr("Clusters in error: {0}.", ", ".join(dict.fromkeys(forms)))
    if now.vocalic:
        yield tr("Vocalic /ɹ/ correct: {0}.", ", ".join(f"{k} {v.correct}/{v.total}" for k, v in now.vocalic.items()))
    if before:
        yield from _changes(now.in_common_with(before), before.in_common_with(now))
    yield tr("This is no standardised test: it has no norms, and gives no diagnosis.")


def _changes(now: Screened, before: Screened) -> Iterator[str]:
    yield ""
    yield tr("Since {0}, on the words that both have ({1}):", f"{before.screening.started:%Y-%m-%d}", len(now.words))
    yield tr("Consonants correct: from {0} to {1}.", before.consonants_correct, now.consonants_correct)
    if gained := [sound for sound in now.inventory if sound not in before.inventory]:
        yield tr("Newly said: {0}.", symbols(gained))
    if lost := [sound for sound in before.inventory if sound not in now.inventory]:
        yield tr("No longer said: {0}.", symbols(lost))
    # Both are counted over the same chances.
    for name, only_usual in {each.name: each.only_usual for each in (*before.patterns, *now.patterns)}.items():
        found = (count_pattern(name, side.words, only_usual=only_usual) for side in (before, now))
        counts = [f"{each.errors}/{each.chances}" for each in found]
        yield tr("{0}: from {1} to {2}.", PATTERNS[name].shown, *counts)
    yield ""


def _pattern_skill(finding: PatternFinding) -> Skill:
    return Skill.pattern(finding.name, finding.sounds)
