"""The network that looks both ways: the first layers of Whisper's encoder, with short-sighted attention."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from cgmr_core.arrays import HOP, Floats
from cgmr_core.features import frame_samples
from cgmr_core.network.hearing import LEAD_IN, background, mel_powers, overall_level, relative_bands
from cgmr_core.network.layers import Dense, gelu, load_layers, standardised, taps
from cgmr_core.network.percept import OUTPUTS, Percept
from cgmr_core.parallel import blocks, parallel_map

LAYERS = 3
WIDTH = 384
HEADS = 6
REACH = 24
"""How many 20 ms steps each layer's attention sees to either side."""

_MARGIN = 60
_LONGEST_STRETCH = 1500
_QUERY_BLOCK = 48


@dataclass(frozen=True)
class ReplayNetwork:
    layers: dict[str, Dense]

    @classmethod
    def load(cls, path: Path) -> "ReplayNetwork":
        return cls(load_layers(path, "replay"))

    def perceive(self, audio: Floats) -> Percept:
        """Hear 16 kHz `audio` of any length, in overlapping stretches that each set their own level."""
        count = len(audio) // HOP + 1
        outputs = np.empty((count, OUTPUTS), np.float32)

        def hear(frames: slice) -> None:
            first, last = max(frames.start - _MARGIN, 0), min(frames.stop + _MARGIN, count)
            # After zeros, a room's hiss would seem to begin with the recording, like a held /f/.
            powers = mel_powers(frame_samples(audio, slice(first, last), LEAD_IN, mirrored=True))
            level = overall_level(powers)
            heard = self.outputs(relative_bands(powers, level), relative_bands(background(powers), level))
            outputs[frames] = heard[frames.start - first : frames.stop - first]

        stretches = -(-count // _LONGEST_STRETCH)
        parallel_map(hear, blocks(count, -(-count // stretches)))
        return Percept.from_outputs(outputs)

    def outputs(self, bands: Floats, quietest: Floats) -> Floats:
        """The last layer for (frames, BANDS) and the (BANDS,) of their background. Inside, a step is two frames."""
        layers = self.layers
        hidden = gelu(layers["first"](_neighbours(bands)))
        hidden = gelu(layers["second"](_neighbours(hidden, stride=2)))
        hidden += positions(len(hidden)) + layers["background"](quietest)
        for layer in (f"layers.{number}" for number in range(LAYERS)):
            attended = _attend(layers[f"{layer}.ask"](standardised(hidden)))
            hidden += layers[f"{layer}.answer"](attended)
            widened = gelu(layers[f"{layer}.widen"](standardised(hidden)))
            hidden += layers[f"{layer}.narrow"](widened)
        hidden = gelu(layers["gather"](_neighbours(standardised(hidden))))
        return layers["last"](hidden).reshape(-1, OUTPUTS)[: len(bands)]


def positions(steps: int) -> Floats:
    """Whisper's sinusoids, (steps, WIDTH)."""
    angles = np.outer(np.arange(steps), np.geomspace(1, 1e-4, WIDTH // 2)).astype(np.float32)
    return np.hstack([np.sin(angles), np.cos(angles)])


def _neighbours(values: Floats, *, stride: int = 1) -> Floats:
    return taps(np.pad(values, ((1, 1), (0, 0))), stride=stride)


def _attend(projected: Floats) -> Floats:
    """Attention within `REACH`, from queries, keys and values side by side: (steps, 3 WIDTH)."""
    steps = len(projected)
    queries, keys, values = projected.reshape(steps, 3, HEADS, -1).transpose(1, 2, 0, 3)
    attended = np.empty((steps, HEADS, WIDTH // HEADS), np.float32)
    times = np.arange(steps)
    for asking in blocks(steps, _QUERY_BLOCK):
        near = slice(max(asking.start - REACH, 0), asking.stop + REACH)
        scores = queries[:, asking] @ keys[:, near].mT * (WIDTH // HEADS) ** -0.5
        scores += np.where(abs(times[asking, None] - times[near]) > REACH, np.float32(-np.inf), np.float32(0))
        shares = np.exp(scores - scores.max(axis=2, keepdims=True))
        attended[asking] = (shares @ values[:, near] / shares.sum(axis=2, keepdims=True)).transpose(1, 0, 2)
    return attended.reshape(steps, WIDTH)
