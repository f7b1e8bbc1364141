"""Sound from a microphone as mono blocks at the analysis rate, and the rule that ends a take."""

from collections import deque
from collections.abc import Callable

import numpy as np

from articulens.audio.checks import FEWEST_SPEECH_FRAMES, frame_levels, speech_frames
from articulens.audio.devices import DeviceError, DeviceStream
from articulens.audio.sound_server import SourceWatch, default_microphone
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
        self._watch: SourceWatch | None = None
        super().__init__("input", name, SAMPLE_RATE, 0.02 if arrived else 0.1)

    def close(self) -> None:
        self._arrived = None
        super().close()

    def read(self) -> Floats:
        """The samples since the last call, if any. Raises `DeviceError` once the device has failed."""
        if self._watch and self._watch.moved:
            raise DeviceError("The microphone was unplugged or changed while you spoke. Check it and try again.")
        if self._ended or not self._blocks:
            self.check()
            return np.empty(0, np.float32)
        block = np.concatenate([self._blocks.popleft() for _ in range(len(self._blocks))])
        # One channel, not the mean: the other may be dead, or wired in opposite phase.
        self._energy[: block.shape[1]] += np.vecdot(block.T, block.T)
        if self._energy[1 - self._channel] > 4 * self._energy[self._channel]:
            self._channel = 1 - self._channel
        mono = np.ascontiguousarray(block[:, self._channel])
        return mono if self.rate == SAMPLE_RATE else self._resample(mono)

    def _prepare(self) -> None:
        if self.device in ("default", "pulse", "pipewire"):
            self.device = default_microphone() or self.device
        if self.rate != SAMPLE_RATE:
            self._resample = _resampler(self.rate)

    def _started(self, through_alsa: bool) -> None:
        # A take must come from one microphone. Mere listening may follow the server to another.
        if through_alsa and not self._arrived:
            self._watch = SourceWatch()

    def _close(self) -> None:
        if self._watch:
            self._watch.close()
        super()._close()

    def _exchange(self, block: Floats, delay: float) -> None:
        self._blocks.append(block[:, :2].copy())
        # Asking PortAudio for blocks of one frame would hold each back by half a frame.
        before, self._received = self._received, self._received + len(block) * FRAME_RATE / self.rate
        if (arrived := self._arrived) and int(self._received) > int(before):
            arrived()


def _resampler(rate: int) -> Callable[[Floats], Floats]:
    """From `rate` to the analysis rate, block by block. FFmpeg's holds back 1 ms, where soxr's holds over 30."""
    import av

    resampler = av.AudioResampler("flt", "mono", SAMPLE_RATE)

    def resample(block: Floats) -> Floats:
        frame = av.AudioFrame.from_ndarray(block[None].astype(np.float32), "flt", "mono")
        frame.rate = rate
        parts = [part.to_ndarray()[0] for part in resampler.resample(frame)]
        return np.concatenate([np.empty(0, np.float32), *parts])

    return resample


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
