"""Earlier misses, brought back at widening intervals. Nothing is stored: the history decides."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from articulens.language.base import Focus
from articulens.practice.history import KeptTake
from articulens.takes.tracks import Aim

INTERVALS = (1, 3, 7, 14, 30)
"""Days until a miss comes back. Each time that its first try of the day is right, it waits longer; then it is done."""
_LONGEST_TEXT = 120


@dataclass(frozen=True)
class Miss:
    """`streak` counts the days on which it has been right since. It was last tried on `day`."""

    aim: Aim
    day: date
    streak: int = 0

    @property
    def due(self) -> date:
        return self.day + timedelta(INTERVALS[self.streak])


def misses(takes: Sequence[KeptTake]) -> list[Miss]:
    """Those that are not yet done with, from takes in their order."""
    found: dict[str, Miss] = {}
    for take in takes:
        if not take.verdicts or len(take.text) > _LONGEST_TEXT:
            continue
        miss, wrong = found.get(take.text), [phone for phone, verdict in take.verdicts if verdict == "wrong"]
        if miss is None and not (wrong or take.misstressed):
            continue
        day = date.fromtimestamp(take.saved)
        if miss is None:
            sound = take.aim if take.aim in wrong else max(wrong, key=wrong.count, default="")
            found[take.text] = Miss(Aim(take.text, sound, focus=Focus.WHOLE if sound else Focus.STRESS), day)
        elif miss.aim.sound in wrong or (take.misstressed and not miss.aim.sound):
            found[take.text] = replace(miss, day=day, streak=0)
        elif day >= miss.due and miss.streak + 1 == len(INTERVALS):
            del found[take.text]
        elif day >= miss.due:
            found[take.text] = replace(miss, day=day, streak=miss.streak + 1)
    return list(found.values())


def due_on(day: date, takes: Sequence[KeptTake], weak: Sequence[str]) -> list[Miss]:
    """Those with `weak` sounds first, and then the most recent, so that an old heap never buries yesterday's."""
    due = (miss for miss in misses(takes) if miss.due <= day)
    return sorted(due, key=lambda miss: (miss.aim.sound not in weak, day - miss.due))
