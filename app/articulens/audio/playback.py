"""Sound to a speaker, with the position that is being heard now."""

import time

import numpy as np
import soxr

from articulens.audio.devices import DeviceStream
from cgmr_core.arrays import SAMPLE_RATE, Floats

TAIL_SECONDS = 0.05
"""Silence played after the sound: closing a stream drops what the device still holds."""


class Playback(DeviceStream):
    """Plays mono `audio` from `start` seconds, at once. Call `check` often, and `close` at the end."""

    def __init__(
        self, audio: Floats, name: str = "", *, rate: int = SAMPLE_RATE, start: float = 0.0, loop: bool = False
    ) -> None:
        self.duration = len(audio) / rate
        self._audio, self._audio_rate = audio, rate
        self._start, self._loop = start, loop and len(audio) > 0
        self._written = 0
        self._clock: tuple[float, float, float] | None = None
        """When the newest block is heard, and its start and end in seconds of sound played."""
        self._heard = start
        super().__init__("output", name, rate, 0.15)

    @property
    def position(self) -> float:
        """Seconds into the audio of what leaves the speaker now."""
        return self._elapsed() % self.duration if self._loop else min(self._elapsed(), self.duration)

    @property
    def finished(self) -> bool:
        return not self._loop and self._elapsed() >= self.duration + TAIL_SECONDS

    def _elapsed(self) -> float:
        if self._clock is not None:
            heard_at, first, last = self._clock
            self._heard = max(self._heard, min(first + time.monotonic() - heard_at, last))
        return self._heard

    def _prepare(self) -> None:
        self._samples = self._audio
        if self.rate != self._audio_rate:
            self._samples = soxr.resample(self._audio, self._audio_rate, self.rate)
        self._written = round(self._start * self.rate)

    def _exchange(self, block: Floats, delay: float) -> None:
        first, self._written = self._written, self._written + len(block)
        self._clock = (time.monotonic() + delay, first / self.rate, self._written / self.rate)
        if self._loop:
            samples = self._samples[np.arange(first, self._written) % len(self._samples)]
        else:
            samples = self._samples[first : self._written]
        block.fill(0)
        block[: len(samples), :2] = samples[:, None]
