"""How each sound stands, from the takes that were kept and from placement."""

import functools
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from articulens.course.placement import Placement
from articulens.practice.history import KeptTake
from articulens.tally import Series, Tally

FEWEST = 10
"""No share is given of fewer tries."""
RECENT = 30
"""At most this many tries of a sound count as its first ones, and as its latest."""
_WEAK_FROM = 0.15
_PLACEMENT_LASTS = 90
"""Tries. A sound is right in drills long before it is in sentences, so what placement showed fades slowly."""


@dataclass(frozen=True)
class SoundHistory:
    """Every try of one sound, oldest first: its verdict, and the take that it was in. An unsure one is not right."""

    sound: str
    verdicts: Sequence[str]
    takes: Sequence[KeptTake]

    @property
    def at_first(self) -> Tally | None:
        """The earliest tries, which never overlap the latest; None while there are too few."""
        window = min(RECENT, len(self.verdicts) // 2)
        return _tally(self.verdicts[:window]) if window >= FEWEST else None

    @property
    def lately(self) -> Tally:
        first = self.at_first
        return _tally(self.verdicts[-first.total :] if first else self.verdicts)

    @property
    def weakness(self) -> float:
        """The share of the latest tries that were not right, as if a few more had been."""
        return (self.lately.total - self.lately.correct) / (self.lately.total + FEWEST / 2)

    def by_day(self) -> Series:
        """A day with too few tries is counted with the next, and those that are left over with the last."""
        days: Series = {}
        start = 0
        for stop, take in enumerate(self.takes, 1):
            is_last = stop == len(self.takes)
            if is_last or (stop - start >= FEWEST and _day(self.takes[stop].saved) != _day(take.saved)):
                tally, start = _tally(self.verdicts[start:stop]), stop
                if tally.total < FEWEST:
                    tally += days.popitem()[1] if days else Tally()
                days[_day(take.saved)] = tally
        return {day: tally for day, tally in days.items() if tally.total >= FEWEST}


def progress_by_sound(takes: Sequence[KeptTake]) -> list[SoundHistory]:
    """The weakest first."""
    verdicts, where = defaultdict(list), defaultdict(list)
    for take in takes:
        for phone, verdict in take.verdicts:
            verdicts[phone].append(verdict)
            where[phone].append(take)
    found = (SoundHistory(sound, own, where[sound]) for sound, own in verdicts.items())
    return sorted(found, key=lambda one: (-one.weakness, -len(one.verdicts)))


def weak_sounds(progress: Sequence[SoundHistory], placement: Placement | None, named: Sequence[str] = ()) -> list[str]:
    """The sounds to work on, the neediest first: by placement, those `named` as hard, and more and more by practice."""
    tried = {one.sound: one.verdicts for one in progress}
    before = dict.fromkeys(named, 0.5)
    for rank, weak in enumerate(placement.sounds if placement else ()):
        before[weak.sound] = 0.7 - 0.06 * rank
    needs = {}
    for sound in {*tried, *before}:
        verdicts = tried.get(sound, ())
        wrong, recent = verdicts[-RECENT:].count("wrong"), min(len(verdicts), RECENT)
        practice = wrong / (recent + 3) if wrong >= 3 else 0.0
        lasting = max(1 - len(verdicts) / _PLACEMENT_LASTS, 0) * (sound in before)
        needs[sound] = max(lasting * before.get(sound, 0) + (1 - lasting) * practice, practice)
    return sorted((sound for sound in needs if needs[sound] >= _WEAK_FROM), key=lambda sound: (-needs[sound], sound))


def checks_by_day(takes: Sequence[KeptTake]) -> Series:
    """How the words that had never been practised went, by the sound that each was chosen for."""
    days: Series = defaultdict(Tally)
    for take in takes:
        if take.is_check and (judged := take.judged(take.aim)):
            days[_day(take.saved)] += Tally(int(all(judged)), 0, 1)
    return dict(days)


def told(tally: Tally | None) -> str:
    """A share, or the plain count where that is too small for one."""
    if not tally or not tally.total:
        return "–"
    return f"{tally.percent}%" if tally.total >= FEWEST else f"{tally.correct}/{tally.total}"


def _tally(verdicts: Sequence[str]) -> Tally:
    return Tally(verdicts.count("right"), 0, len(verdicts))


_day = functools.lru_cache(maxsize=4)(date.fromtimestamp)
