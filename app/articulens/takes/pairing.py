"""Two tracks under one playhead, aligned sound for sound."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import chain, pairwise

import numpy as np

from articulens.hearing import Hearing
from articulens.takes.tracks import Track
from cgmr_core.arrays import FRAME_RATE, Floats
from cgmr_core.channels import CHANNELS
from cgmr_core.dtw import MAX_CELLS, dtw
from cgmr_core.features import Normaliser
from cgmr_core.phones import Segment

_MARGIN = 0.25
"""Seconds shown before the first sound and after the last."""
_FAR = 1e5


@dataclass(frozen=True)
class Pose:
    """What one head shows. `part` is the articulator to point out: "" for none, and None for the furthest off."""

    positions: Floats | None
    voicing: float = 0.0
    ghost: Floats | None = None
    part: str | None = None
    frication: float = 0.0


def _pose(track: Track, seconds: float, ghost: Floats | None = None, part: str | None = None) -> Pose:
    positions, voicing, frication = track.pose_at(seconds)
    return Pose(positions, voicing, ghost, part, frication)


@dataclass(frozen=True, eq=False)
class Pairing:
    """The playhead runs on the clock of `lead`: the second track, or the first while it is alone.

    `knots` (n, 2) are matching instants of the first track and of the playhead, both strictly rising.
    """

    first: Track
    second: Track | None
    knots: Floats

    @property
    def lead(self) -> Track:
        return self.second or self.first

    @property
    def tracks(self) -> tuple[Track, ...]:
        return (self.first, self.second) if self.second else (self.first,)

    @cached_property
    def span(self) -> tuple[float, float]:
        """The part of the playhead's clock that is worth showing: the speech, without long silences at its ends."""
        lead = self.lead
        if not lead.phones:
            return 0.0, max(lead.duration, 1 / FRAME_RATE)
        return max(lead.phones[0].start - _MARGIN, 0.0), min(lead.phones[-1].end + _MARGIN, lead.duration)

    def own_time(self, side: int, playhead: float | Floats) -> Floats:
        """The time in track `side` (0 or 1) that lies under the playhead."""
        return np.asarray(playhead if side else np.interp(playhead, self.knots[:, 1], self.knots[:, 0]))

    def playhead(self, side: int, own_time: float) -> float:
        return own_time if side else float(np.interp(own_time, self.knots[:, 0], self.knots[:, 1]))

    def poses_at(self, playhead: float, *, overlaid: bool = False, frozen: bool = False) -> tuple[Pose, Pose]:
        """Both heads. The second has the first as a ghost when `overlaid`, or when `frozen` on a wrong sound."""
        first = _pose(self.first, float(self.own_time(0, playhead)))
        if not self.second:
            return first, Pose(None)
        index = self.sound_at(playhead)
        sound = self.second.sounds[index] if self.second.sounds and index is not None else None
        if sound and sound.verdict == "wrong" and (overlaid or frozen):
            # A ring on any other part than the cue's would contradict it.
            return first, _pose(self.second, playhead, first.positions, self.part_at(playhead) or "")
        return first, _pose(self.second, playhead, first.positions if overlaid else None)

    def sound_at(self, playhead: float) -> int | None:
        """The index of the lead's phone under the playhead."""
        index = bisect_right(self.lead.phones, playhead, key=lambda phone: phone.start) - 1
        return index if index >= 0 and playhead < self.lead.phones[index].end else None

    def middle_of(self, index: int) -> float:
        """Where to freeze on a phone of the lead."""
        return self.lead.phones[index].middle

    def sound_beside(self, playhead: float, direction: int) -> int | None:
        """The next phone to freeze on after the playhead, or with -1 before it."""
        indexes = range(len(self.lead.phones))[::direction]
        return next((index for index in indexes if direction * (self.middle_of(index) - playhead) > 1e-3), None)

    def part_at(self, playhead: float) -> str | None:
        """The articulator that the cue for the sound under the playhead is about."""
        index = self.sound_at(playhead)
        cue = self.lead.sounds[index].cue if self.lead.sounds and index is not None else None
        return cue.articulator if cue and f"{cue.articulator}_y" in self.lead.pack.channels else None

    def telling_channel(self, index: int) -> str:
        """The trajectory that says most about a phone of the lead; without phones, the first height."""
        channels = self.lead.pack.channels
        heights = [channel for channel in channels if channel.endswith("_y")] or list(channels)
        if not self.lead.phones:
            return heights[0]
        if part := self.part_at(self.middle_of(index)):
            return f"{part}_y"
        needs = dict(zip(CHANNELS, self.lead.pack.language.needs(self.lead.phones[index].label), strict=True))
        return max(heights, key=lambda channel: needs[channel] + 0.01 * (channel == "lower_lip_y"))

    def trajectory(self, side: int, channel: str, playheads: Floats) -> tuple[Floats, Floats]:
        """One channel of a track under each of `playheads`, and its standard deviation."""
        movement = self.tracks[side].movement
        frames = np.clip(self.own_time(side, playheads) * FRAME_RATE, 0, len(movement.positions) - 1)
        near = slice(int(frames[0]), int(frames[-1]) + 2)
        column = movement.channels.index(channel)
        positions, deviation = movement.positions[near, column], movement.deviation[near, column]
        known = near.start + np.arange(len(positions))
        return np.interp(frames, known, positions), np.interp(frames, known, deviation)


def pair(first: Track, second: Track | None = None) -> Pairing:
    """Align by the phones that the two share; without any, by DTW on their sound; failing that, start to start."""
    knots = [(0.0, 0.0)]
    if second:
        knots = _shared_phones(first, second) or _warped(first, second) or knots
    rising = [knots[0]]
    for knot in knots[1:]:
        # Where only one speaker pauses between two sounds, the other waits: in a thousandth of a second.
        if knot != rising[-1]:
            rising.append((max(knot[0], rising[-1][0] + 1e-3), max(knot[1], rising[-1][1] + 1e-3)))
    inner = np.array(rising)
    # Before the first knot and after the last, both clocks run at the same speed.
    return Pairing(first, second, np.asfortranarray(np.vstack([inner[0] - _FAR, inner, inner[-1] + _FAR])))


def _shared_phones(first: Track, second: Track) -> list[tuple[float, float]]:
    knots = []
    for ours, theirs in _same_words(first, second):
        # Where one pronunciation swaps a sound for another, those two match as well.
        for _, own, other in _edits(ours, theirs):
            if own.stop - own.start == other.stop - other.start:
                for one, two in zip(ours[own], theirs[other], strict=True):
                    knots += [(one.start, two.start), (one.end, two.end)]
    return knots


def _same_words(first: Track, second: Track) -> Iterator[tuple[Sequence[Segment], Sequence[Segment]]]:
    """Both tracks' phones for each word that they share, and for each stretch in which their words differ."""
    if not (first.words and second.words):
        yield first.phones, second.phones
        return
    ours, theirs = _by_word(first), _by_word(second)
    for kind, own, other in _edits(first.words, second.words):
        if kind == "equal":
            yield from zip(ours[own], theirs[other], strict=True)
        else:
            yield list(chain(*ours[own])), list(chain(*theirs[other]))


def _by_word(track: Track) -> list[Sequence[Segment]]:
    middles = [phone.middle for phone in track.phones]
    edges = [0, *(bisect_left(middles, word.start) for word in track.words[1:]), len(middles)]
    return [track.phones[start:stop] for start, stop in pairwise(edges)]


def _edits(ours: Sequence[Segment], theirs: Sequence[Segment]) -> list[tuple[str, slice, slice]]:
    labels = [[segment.label for segment in segments] for segments in (ours, theirs)]
    edits = SequenceMatcher(None, labels[0], labels[1], False).get_opcodes()
    return [(kind, slice(start, stop), slice(other, other_stop)) for kind, start, stop, other, other_stop in edits]


def _warped(first: Track, second: Track) -> list[tuple[float, float]]:
    frames = len(first.movement.positions) * len(second.movement.positions)
    if first.audio is None or second.audio is None or frames > MAX_CELLS:
        return []
    one, other = Hearing(first.audio), Hearing(second.audio)
    features = [hearing.mfcc[hearing.speech] for hearing in (one, other)]
    if not all(map(len, features)):
        return []
    warp = dtw(*(Normaliser.of(part)(part) for part in features))
    path = np.column_stack([warp.source + one.speech.start, warp.reference + other.speech.start]) / FRAME_RATE
    return [(own, lead) for own, lead in (*path[:-1:4].tolist(), path[-1].tolist())]
