"""The sounds that are worth working on, from words as they came out."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from articulens.assessment.words import DISTORTED, SaidWord
from articulens.language.sounds import descriptions
from articulens.language.variants import is_often_weak
from cgmr_core.phones import SILENCE, VOWELS, unstressed

_SLIPS, _SAME_SLIPS = 0.035, 0.006
"""How often the app calls a native's sound wrong, and how often as one and the same other sound, at most."""
_BY_CHANCE = 0.01
_LEAST_SHARE, _LEAST_CONFIRMED_SHARE = 0.06, 0.2
_WEAKENED = ("AH", "IH", "ER", SILENCE)
_WEIGHTS = {1: 0.75, 2: 0.9, 3: 1.0}


@dataclass(frozen=True)
class Chance:
    word: SaidWord
    place: int

    @property
    def said(self) -> str | None:
        return self.word.said[self.place]

    @property
    def is_wrong(self) -> bool:
        return self.word.is_wrong(self.place)

    @property
    def loss(self) -> float:
        """From 0 to 1. The score follows experts' marks more closely than the verdict does."""
        score = self.word.scores[self.place] if self.word.scores else None
        return float(self.is_wrong) if score is None else (self.is_wrong + 2 * (1 - score)) / 3


@dataclass(frozen=True)
class Finding:
    """`usually` is its commonest error: a phone, `SILENCE`, or `DISTORTED`, as it is too where no error is common.

    The most typical of `failures` is first.
    """

    sound: str
    usually: str
    failures: tuple[Chance, ...]
    chances: int
    need: float

    @property
    def errors(self) -> int:
        return len(self.failures)

    @property
    def heard(self) -> str | None:
        return None if self.usually in (SILENCE, DISTORTED) else self.usually


def worth_working_on(words: Iterable[SaidWord], *, confirmed: bool = False) -> list[Finding]:
    """Those that failed more often than slips would explain, the most important first.

    Where a listener has `confirmed` the errors, none is put down to the app's hearing.
    """
    chances = defaultdict(list)
    for word in words:
        for place, meant in enumerate(word.meant):
            if not _is_weakened(chance := Chance(word, place)):
                chances[unstressed(meant)].append(chance)
    findings = (_finding(sound, own) for sound, own in chances.items() if any(chance.is_wrong for chance in own))
    worth = (finding for finding in findings if _is_a_habit(finding, confirmed))
    return sorted(worth, key=lambda finding: -finding.need)


def _is_weakened(chance: Chance) -> bool:
    """Everyone lets the vowel of “to” or “was” go, so that says nothing of the vowel."""
    is_vowel = unstressed(chance.word.meant[chance.place]) in VOWELS
    return is_vowel and chance.is_wrong and chance.said in _WEAKENED and is_often_weak(chance.word.spelling)


def _finding(sound: str, chances: Sequence[Chance]) -> Finding:
    failures = [chance for chance in chances if chance.is_wrong]
    counts = Counter(chance.said or "" for chance in failures)
    usually = max(counts, key=lambda said: (counts[said], said != DISTORTED))
    if counts[usually] < min(max(len(failures) / 3, 2), len(failures)):
        usually = DISTORTED
    failures.sort(key=lambda chance: (chance.said != usually, is_often_weak(chance.word.spelling), -chance.loss))
    # Two imaginary good tries keep a rare sound from coming first on little evidence.
    need = sum(chance.loss for chance in chances) / (len(chances) + 2) * _WEIGHTS[int(descriptions()[sound].matters)]
    return Finding(sound, usually, tuple(failures), len(chances), need)


def _is_a_habit(finding: Finding, confirmed: bool) -> bool:
    share = finding.errors / finding.chances
    if confirmed:
        return share >= _LEAST_CONFIRMED_SHARE
    same = sum(chance.said == finding.heard for chance in finding.failures)
    slips = _SLIPS * (2 if finding.sound in ("T", "D") else 1)  # Natives often leave these unreleased.
    by_chance = min(
        _at_least(finding.errors, finding.chances, slips), _at_least(same, finding.chances, _SAME_SLIPS) + (same < 3)
    )
    return finding.errors >= 2 and share >= _LEAST_SHARE and by_chance < _BY_CHANCE


def _at_least(count: int, tries: int, chance: float) -> float:
    """The binomial tail."""
    from scipy.special import bdtrc

    return float(bdtrc(count - 1, tries, chance))
