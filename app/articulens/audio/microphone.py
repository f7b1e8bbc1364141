"""Sound from a microphone as mono blocks at the analysis rate, and the rule that ends a take."""

import subprocess
from collections import deque
from collections.abc import Callable

import numpy as np
import soxr

from articulens.audio.checks import FEWEST_SPEECH_FRAMES, frame_levels, speech_frames
from articulens.audio.devices import DeviceStream
from cgmr_core.arrays import FRAME_RATE, HOP, SAMPLE_RATE, Floats

MAX_TAKE_SECONDS = 120
WAIT_SECONDS = 10
"""How long a take waits for its first sound."""


class Microphone(DeviceStream):
    """Starts at once. Call `read` often, and `close` at the end.

    With `arrived`, there is the least delay: it is called from the device's thread as each frame's sound comes in.
    Otherwise a longer buffer keeps a busy moment from losing samples.
    """

    def __init__(self, name: str = "", *, arrived: Callable[[], object] | None = None) -> None:
        self._arrived, self._received = arrived, 0.0
        self._blocks: deque[Floats] = deque()
        self._energy = np.zeros(2)
        self._channel = 0
        super().__init__("input", name, SAMPLE_RATE, 0.02 if arrived else 0.1)

    def close(self) -> None:
        self._arrived = None
        super().close()

    def read(self) -> Floats:
        """The samples since the last call, if any. Raises `DeviceError` once the device has failed."""
        if not self._blocks:
            self.check()
            return np.empty(0, np.float32)
        block = np.concatenate([self._blocks.popleft() for _ in range(len(self._blocks))])
        # One channel, not the mean: the other may be dead, or wired in opposite phase.
        self._energy[: block.shape[1]] += np.vecdot(block.T, block.T)
        if self._energy[1 - self._channel] > 4 * self._energy[self._channel]:
            self._channel = 1 - self._channel
        mono = np.ascontiguousarray(block[:, self._channel])
        return mono if self.rate == SAMPLE_RATE else self._resampler.resample_chunk(mono)

    def _prepare(self) -> None:
        if self.device in ("default", "pulse", "pipewire"):
            self.device = _server_microphone() or self.device
        if self.rate != SAMPLE_RATE:
            self._resampler = soxr.ResampleStream(self.rate, SAMPLE_RATE, 1, quality="MQ")

    def _exchange(self, block: Floats, delay: float) -> None:
        self._blocks.append(block.copy())
        # Asking PortAudio for blocks of one frame would hold each back by half a frame.
        before, self._received = self._received, self._received + len(block) * FRAME_RATE / self.rate
        if (arrived := self._arrived) and int(self._received) > int(before):
            arrived()


def _server_microphone() -> str:
    """The microphone that PulseAudio or PipeWire has put behind ALSA's one name, or "" if it will not say."""
    try:
        return subprocess.run(["pactl", "get-default-source"], capture_output=True, text=True, timeout=1).stdout.strip()
    except (OSError, subprocess.TimeoutExpired):
        return ""


class GrowingTake:
    """Collects blocks, and knows when the speaker has finished."""

    def __init__(self) -> None:
        self._blocks: list[Floats] = [np.empty(0, np.float32)]
        self._spare = self._blocks[0]
        self._levels: Floats = np.empty(0)

    @property
    def audio(self) -> Floats:
        return np.concatenate(self._blocks)

    def add(self, block: Floats) -> None:
        self._blocks.append(block)
        samples = np.concatenate([self._spare, block])
        self._levels = np.concatenate([self._levels, frame_levels(samples)])
        self._spare = samples[len(samples) // HOP * HOP :]

    def is_over(self, pause: float | None) -> bool:
        """Whether `pause` seconds of quiet have followed speech. With None, only the limit on length ends a take."""
        seconds = len(self._levels) / FRAME_RATE
        if seconds >= MAX_TAKE_SECONDS or pause is None:
            return seconds >= MAX_TAKE_SECONDS
        speech = np.flatnonzero(speech_frames(self._levels))
        if len(speech) < FEWEST_SPEECH_FRAMES:
            return seconds >= WAIT_SECONDS
        if len(speech) < 2 * FEWEST_SPEECH_FRAMES:
            # So short a sound may have been the key that started the take.
            pause = max(pause, 2.0)
        return bool(seconds - (speech[-1] + 1) / FRAME_RATE >= pause)
