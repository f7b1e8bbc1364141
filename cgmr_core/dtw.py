"""Dynamic time warping."""

from dataclasses import dataclass

import numpy as np

from cgmr_core.arrays import Floats, Ints
from cgmr_core.errors import InputError

MAX_CELLS = 40_000_000


@dataclass(frozen=True)
class Warp:
    """The cheapest path: step i pairs `source[i]` with `reference[i]`. `cost` is the summed distance."""

    source: Ints
    reference: Ints
    cost: float

    @property
    def reference_of_source(self) -> Ints:
        """For each source frame, the middle one of the reference frames paired with it."""
        return _middles(self.source, self.reference)

    @property
    def source_of_reference(self) -> Ints:
        """For each reference frame, the middle one of the source frames paired with it."""
        return _middles(self.reference, self.source)


def _middles(frames: Ints, partners: Ints) -> Ints:
    return np.rint(np.bincount(frames, partners) / np.bincount(frames)).astype(np.intp)


def distances(source: Floats, reference: Floats) -> Floats:
    """Euclidean distances (source frames, reference frames)."""
    squared = (source**2).sum(axis=1)[:, None] + (reference**2).sum(axis=1) - 2 * source @ reference.T
    return np.sqrt(np.maximum(squared, 0))


def dtw(source: Floats, reference: Floats) -> Warp:
    """Align two sequences from end to end, by steps (1, 0), (0, 1) and (1, 1) of equal weight."""
    if not 0 < len(source) * len(reference) <= MAX_CELLS:
        raise InputError("can only align recordings that hold speech and last a minute or less.")
    local = distances(source, reference)
    along_row = np.cumsum(local, axis=1, dtype=np.float64)
    before = along_row - local
    total = np.full((len(source) + 1, len(reference) + 1), np.inf)
    total[0, 0] = 0
    for row in range(len(source)):
        # Entering the row at k and stepping along to j costs entry[k] - before[k] + along_row[j].
        entry = np.minimum(total[row, :-1], total[row, 1:])
        total[row + 1, 1:] = np.minimum.accumulate(entry - before[row]) + along_row[row]
    path = np.array(_trace_back(total))[::-1]
    return Warp(path[:, 0], path[:, 1], float(total[-1, -1]))


def _trace_back(total: Floats) -> list[tuple[int, int]]:
    row, column = total.shape[0] - 1, total.shape[1] - 1
    path = []
    while row and column:
        path.append((row - 1, column - 1))
        both, up, left = (
            total.item(row - 1, column - 1),
            total.item(row - 1, column),
            total.item(row, column - 1),
        )
        if both <= up and both <= left:
            row, column = row - 1, column - 1
        elif up <= left:
            row -= 1
        else:
            column -= 1
    return path
