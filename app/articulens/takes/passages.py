"""What pressing Play plays: stretches of either track, at some speed, each mapped back to the playhead."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from articulens.takes.pairing import Pairing
from articulens.takes.stretch import slowed
from articulens.takes.tracks import Track
from cgmr_core.arrays import SAMPLE_RATE, Floats

SPEEDS = (1.0, 0.75, 0.5, 0.25)
_LONGEST_SLOWED = 12.0
"""Slowing is done just before playing, so a long file is slowed this many seconds at a time."""
_LONGEST_REPEATED = 3.5
_FADE = 80
"""Samples faded at each end, so that a cut in mid-sound does not click."""


@dataclass(frozen=True)
class Passage:
    """Track `side` from `start` to `end` seconds of its own time."""

    pairing: Pairing
    side: int
    start: float
    end: float
    speed: float

    @property
    def track(self) -> Track:
        return self.pairing.tracks[self.side]

    @property
    def seconds(self) -> float:
        """How long it takes to play."""
        return (self.end - self.start) / self.speed

    def audio(self) -> Floats | None:
        """None for a track without sound."""
        if (audio := self.track.audio) is None:
            return None
        played = slowed(audio[round(self.start * SAMPLE_RATE) : round(self.end * SAMPLE_RATE)], self.speed).copy()
        fade = np.linspace(0, 1, min(_FADE, len(played) // 2))
        played[: len(fade)] *= fade
        played[len(played) - len(fade) :] *= fade[::-1]
        return played

    def playhead(self, elapsed: float) -> float:
        """Where the playhead is after `elapsed` seconds of playing."""
        return self.pairing.playhead(self.side, min(self.start + elapsed * self.speed, self.end))


def passages(pairing: Pairing, sides: Sequence[int], start: float, end: float, speed: float) -> list[Passage]:
    """Each of `sides` in turn, from playhead `start` to `end`."""
    found = []
    for side in sides:
        first, last = np.clip(pairing.own_time(side, np.array([start, end])), 0, pairing.tracks[side].duration)
        pieces = 1 if speed == 1 else math.ceil((last - first) / _LONGEST_SLOWED)
        cuts = np.linspace(first, last, pieces + 1).tolist()
        found += [Passage(pairing, side, one, other, speed) for one, other in pairwise(cuts) if other - one >= 0.01]
    return found


def with_slow_repeat(played: Sequence[Passage]) -> list[Passage]:
    """A short take is over before the eye has found the tongue, so it comes again at half speed."""
    is_short = all(passage.speed == 1 and passage.seconds <= _LONGEST_REPEATED for passage in played)
    return [*played, *(replace(passage, speed=0.5) for passage in played if is_short)]
