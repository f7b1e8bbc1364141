"""The live mirror: a pose that follows speech, rests without it, and knows when a chosen sound is held."""

from collections import deque
from dataclasses import dataclass
from itertools import islice

import numpy as np

from articulens.audio.checks import frame_levels
from articulens.feedback.targets import held_pose
from articulens.inversion.speaker import Speaker
from articulens.language.variants import Setting, accepted
from cgmr_core.arrays import FRAME_RATE, HOP, Floats
from cgmr_core.articulation import REST
from cgmr_core.channels import CHANNELS
from cgmr_core.phones import SILENCE, SOUNDS

_QUIETEST_DB = -65.0
_ABOVE_BACKGROUND_DB = 7.0
_BACKGROUND_FRAMES = 8 * FRAME_RATE
"""The background is the quietest moment in this many frames: longer than anyone holds a sound."""
_STARTING_FRAMES = 35
"""A device may give zeros while it starts, and those are not the background."""
_CLICK_FRAMES = 3
_LINGER_FRAMES = 14
"""Silence this short may be the closure of a stop, so the head does not yet go to rest."""
_WAKE, _SETTLE = 0.5, 0.12
"""The share of the way that the head goes in one frame, toward the estimate and toward rest."""
_HEARD = 0.4
_HOLD_FRAMES, _BRIEF_FRAMES, _SIGN_FRAMES = 30, 3, 60
_BRIEF = frozenset({"P", "B", "T", "D", "K", "G", "CH", "JH", "W", "Y", "HH"})
"""These cannot be held for long: one clear moment earns the sign."""


@dataclass(frozen=True)
class Reflection:
    """`nearness` fills from 0 to 1 while the target is heard; `held` is the sign that it is full."""

    positions: Floats
    voicing: float
    speaking: bool
    nearness: float
    held: bool


class Mirror:
    """One spell of listening. Its memory does not grow."""

    def __init__(self, speaker: Speaker) -> None:
        self.sound: str | None = None
        self.ghost: Floats | None = None
        """The pose to reach for."""
        self.speaker, self._stream = speaker, speaker.live()
        columns = [CHANNELS.index(channel) for channel in speaker.pack.channels]
        self.rest = (REST - speaker.pack.outline.shift)[columns]
        self._spare = np.empty(0, np.float32)
        self._levels: deque[float] = deque(maxlen=_BACKGROUND_FRAMES)
        self._awake = self._nearness = 0.0
        self._linger = self._sign = 0
        self._starting = _STARTING_FRAMES

    def aim_at(self, sound: str | None) -> None:
        self.sound, self.ghost = sound, held_pose(sound, self.speaker) if sound else None
        self._nearness, self._sign = 0.0, 0

    def push(self, samples: Floats) -> Reflection | None:
        """The newest frame that these 16 kHz `samples` complete, if any."""
        self._spare = np.concatenate([self._spare, samples])
        levels = frame_levels(self._spare).tolist()
        self._levels.extend(levels[self._starting :])
        self._starting = max(self._starting - len(levels), 0)
        self._spare = self._spare[len(self._spare) // HOP * HOP :]
        frames = self._stream.push(samples)
        movement, chances = frames.movement, np.exp(frames.percept.log_sounds)
        if not len(chances):
            return None
        estimates = movement.positions
        speaking = self._is_loud(len(chances)) & (chances[:, SOUNDS.index(SILENCE)] < 0.5)
        for speech, on_target in zip(speaking.tolist(), self._on_target(chances, estimates), strict=True):
            self._advance(speech, speech and on_target)
        positions = self.rest + self._awake * (estimates[-1] - self.rest)
        voicing = float(movement.voicing[-1]) * bool(speaking[-1])
        return Reflection(positions, voicing, self._linger > 0, 1.0 if self._sign else self._nearness, self._sign > 0)

    def _is_loud(self, frames: int) -> bool:
        """Whether there is sound above the background round the newest `frames`, which lie 40 ms behind the levels."""
        if len(self._levels) < _CLICK_FRAMES:
            return False
        newest_first = list(islice(reversed(self._levels), frames + 7))
        # To wake the head, sound must outlast a click; once it is awake, any will do.
        level = max(newest_first) if self._linger else min(newest_first[:_CLICK_FRAMES])
        return level > max(min(self._levels) + _ABOVE_BACKGROUND_DB, _QUIETEST_DB)

    def _on_target(self, chances: Floats, positions: Floats) -> list[bool]:
        if self.sound is None or self.ghost is None:
            return [False] * len(chances)
        if self.speaker.pack.language.fits_network:
            # The same sounds count as when a take of this sound alone is judged.
            columns = [SOUNDS.index(sound) for sound in accepted(Setting(self.sound), self.speaker.dialect) - {SILENCE}]
            return (chances[:, columns].sum(axis=1) > _HEARD).tolist()
        return (np.square((positions - self.ghost) / self.speaker.pack.spread).mean(axis=1) < 0.3).tolist()

    def _advance(self, speech: bool, on_target: bool) -> None:
        self._linger = _LINGER_FRAMES if speech else max(self._linger - 1, 0)
        self._awake += _WAKE * (1 - self._awake) if self._linger else -_SETTLE * self._awake
        step = 1 / (_BRIEF_FRAMES if self.sound in _BRIEF else _HOLD_FRAMES)
        self._nearness = min(max(self._nearness + (step if on_target else -step), 0.0), 1.0)
        self._sign = _SIGN_FRAMES if self._nearness > 0.999 else max(self._sign - 1, 0)
