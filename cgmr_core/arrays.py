"""Array types and the rates that every array shares."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Bools: TypeAlias = NDArray[np.bool_]

SAMPLE_RATE = 16_000
FRAME_RATE = 100
HOP = SAMPLE_RATE // FRAME_RATE
"""Samples per frame. Frame t is centred on sample t * HOP, so n samples give n // HOP + 1 frames."""


def windows_of(values: NDArray[Any], size: int, step: int = 1) -> NDArray[Any]:
    """A view (windows, size) of each whole window in `values`. numpy's own takes longer than a live frame's FFT."""
    values = np.ascontiguousarray(values)
    shape = (max((len(values) - size) // step + 1, 0), size)
    return np.ndarray(shape, values.dtype, values, strides=(step * values.itemsize, values.itemsize))
