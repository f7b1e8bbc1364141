"""Estimated movement, and its CSV."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from articulens.storage import replacing
from cgmr_core.arrays import FRAME_RATE, Floats
from cgmr_core.parallel import blocks


@dataclass(frozen=True)
class Movement:
    """100 frames a second: `positions` in mm, and their standard `deviation` under the model.

    `voicing` and `frication`, the hiss of a fricative, run from 0 to 1.
    """

    channels: tuple[str, ...]
    positions: Floats
    deviation: Floats
    voicing: Floats
    frication: Floats

    @property
    def arrays(self) -> tuple[Floats, ...]:
        return self.positions, self.deviation, self.voicing, self.frication

    def __getitem__(self, frames: slice) -> "Movement":
        return Movement(self.channels, *(array[frames] for array in self.arrays))

    @classmethod
    def joined(cls, parts: Sequence["Movement"]) -> "Movement":
        return cls(parts[0].channels, *map(np.concatenate, zip(*(part.arrays for part in parts), strict=True)))


def csv_header(channels: Sequence[str]) -> bytes:
    return f"time,{','.join(channels)}\n".encode()


def write_positions(path: Path, channels: Sequence[str], positions: Floats) -> None:
    """A CSV of `time` in seconds from the start of the recording, then the channels."""
    row = b"%.2f" + b",%.3f" * len(channels) + b"\n"
    with replacing(path) as file:
        file.write(csv_header(channels))
        for part in blocks(len(positions), 5000):
            table = np.column_stack([np.arange(part.start, part.stop) / FRAME_RATE, positions[part]])
            file.write(row * len(table) % tuple(table.ravel().tolist()))
