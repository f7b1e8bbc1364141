"""The causal network: dilated convolutions over the past, and 40 ms of look-ahead."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from cgmr_core.arrays import HOP, Floats
from cgmr_core.features import WINDOW
from cgmr_core.network.hearing import LEAD_IN, TRACKED, Tracker, mel_powers
from cgmr_core.network.layers import TAPS, Dense, load_layers, standardised, taps
from cgmr_core.network.percept import OUTPUTS, Percept

WIDTH = 256
DILATIONS = (1, 1, 2, 3, 5, 8, 2, 1)
DELAY_FRAMES = 3
LOOK_AHEAD = DELAY_FRAMES * HOP + WINDOW - LEAD_IN
"""Samples after a frame's time that it waits for: 640, or 40 ms, the analysis window included."""

_BLOCK = 1000 * HOP


@dataclass(frozen=True)
class LiveNetwork:
    layers: dict[str, Dense]

    @classmethod
    def load(cls, path: Path) -> "LiveNetwork":
        return cls(load_layers(path, "live"))

    def stream(self) -> "LiveStream":
        return LiveStream(self.layers)

    def perceive(self, audio: Floats) -> Percept:
        """What a stream makes of the whole of 16 kHz `audio`."""
        return self.stream().flush(audio)


class LiveStream:
    """One recording as it arrives. The sizes of the blocks do not change the result."""

    def __init__(self, layers: dict[str, Dense]) -> None:
        self._layers = layers
        self._waiting = np.zeros(LEAD_IN, np.float32)
        self._tracker = Tracker()
        self._frames_to_skip = DELAY_FRAMES
        self._pasts = [np.zeros((TAPS - 1, TRACKED), np.float32)]
        self._pasts += [np.zeros(((TAPS - 1) * dilation, WIDTH), np.float32) for dilation in DILATIONS]

    def push(self, samples: Floats) -> Percept:
        """The frames that `samples` complete; perhaps none."""
        return self._hear(samples)

    def flush(self, samples: Floats | None = None) -> Percept:
        """End the recording, after any last `samples`, and give the frames still owed."""
        silence = np.zeros(LOOK_AHEAD, np.float32)
        return self._hear(silence) if samples is None else self._hear(samples, silence)

    def _hear(self, *parts: Floats) -> Percept:
        outputs = [np.empty((0, OUTPUTS), np.float32)]
        for block in (part[start : start + _BLOCK] for part in parts for start in range(0, len(part), _BLOCK)):
            self._waiting = np.concatenate([self._waiting, block], dtype=np.float32)
            if len(self._waiting) >= WINDOW:
                bands, self._tracker = self._tracker.after(mel_powers(self._waiting))
                self._waiting = self._waiting[len(bands) * HOP :]
                outputs.append(self.outputs(bands)[self._frames_to_skip :])
                self._frames_to_skip = max(self._frames_to_skip - len(bands), 0)
        return Percept.from_outputs(np.concatenate(outputs))

    def outputs(self, bands: Floats) -> Floats:
        """The last layer for the next (frames, TRACKED). It runs `DELAY_FRAMES` behind them."""
        hidden = self._layers["first"](self._with_past(bands, 0, 1))
        for number, dilation in enumerate(DILATIONS):
            recent = self._with_past(standardised(hidden), number + 1, dilation)
            hidden += np.maximum(self._layers[f"layers.{number}"](recent), 0)
        hidden = np.maximum(self._layers["gather"](standardised(hidden)), 0)
        return self._layers["last"](hidden)

    def _with_past(self, values: Floats, layer: int, dilation: int) -> Floats:
        joined = np.concatenate([self._pasts[layer], values])
        self._pasts[layer] = joined[len(values) :]
        return taps(joined, dilation=dilation)
