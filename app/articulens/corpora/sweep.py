"""One file's sensor positions as the articulograph saved them, and the validation that every reader ends in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from articulens.corpora.labels import Labels
from articulens.storage import naming
from cgmr_core.arrays import Floats
from cgmr_core.channels import ARTICULATORS
from cgmr_core.errors import InputError

MAX_BYTES = 200_000_000
MAX_SECONDS = 1800
MAX_SENSORS = 64
SLOWEST_RATE, FASTEST_RATE = 20, 5000
AXES = "xyz"


@dataclass(frozen=True)
class Sweep:
    """`positions` (samples, sensors, 3) at `times` in seconds, on the file's own axes and in its own unit.

    A dropout is NaN, and a file with two axes has zeros for the third. `unit` is in millimetres, where the format
    fixes it. Only MVIEW files hold `audio` (16 kHz) and `labels`.
    """

    path: Path
    sensors: tuple[str, ...]
    times: Floats
    positions: Floats
    unit: float | None
    audio: Floats | None
    labels: Labels

    @property
    def rate(self) -> float:
        return float(1 / np.median(np.diff(self.times)))


def checked_sweep(
    path: Path,
    sensors: Sequence[str],
    times: Floats,
    positions: Floats,
    *,
    unit: float | None = None,
    audio: Floats | None = None,
    labels: Labels | None = None,
) -> Sweep:
    """Validate what a reader found. `positions` may have two axes; rows without a time are left out."""
    if not 0 < len(sensors) <= MAX_SENSORS:
        raise InputError("holds {0} sensors; from 1 to {1} can be read.", len(sensors), MAX_SENSORS, file=path)
    if len({name.casefold() for name in sensors}) < len(sensors):
        raise InputError("two sensors have the same name.", file=path)
    with np.errstate(invalid="ignore"):
        timed = np.abs(times) < 1e12
        times, positions = times[timed].astype(float), positions[timed].astype(float)
    if len(times) < 2:
        raise InputError("holds no movement.", file=path)
    if np.ptp(times) > MAX_SECONDS:
        raise InputError("longer than the limit of {0} minutes. Split it into parts.", MAX_SECONDS // 60, file=path)
    steps = np.diff(times)
    if (steps < 0).any():
        raise InputError("its times run backward after {0:g} s.", times[np.argmax(steps < 0)], file=path)
    # Times that were rounded on saving repeat: spread them evenly again.
    if (steps == 0).mean() > 0.1:
        times = np.linspace(times[0], times[-1], len(times))
    fresh = np.diff(times, prepend=-np.inf) > 0
    times, positions = times[fresh], np.pad(positions[fresh], ((0, 0), (0, 0), (0, 3 - positions.shape[2])))
    if len(times) < 2 or not 1 / FASTEST_RATE <= np.median(np.diff(times)) <= 1 / SLOWEST_RATE:
        raise InputError(
            "its times do not give from {0} to {1} samples a second.", SLOWEST_RATE, FASTEST_RATE, file=path
        )
    # Articulographs write zeros for a sensor that is not plugged in.
    positions[~(np.abs(positions) < 1e9).all(axis=2) | (positions == 0).all(axis=2)] = np.nan
    return Sweep(path, tuple(sensors), times, positions, unit, audio, labels or Labels())


def even_times(path: Path, count: int, rate: float) -> Floats:
    if not SLOWEST_RATE <= rate <= FASTEST_RATE:
        raise InputError("damaged; it gives its rate as {0:g} samples a second.", rate, file=path)
    return np.arange(count) / rate


def sensor_columns(path: Path, columns: Sequence[str]) -> tuple[list[str], list[int]]:
    """The sensors among `columns` with names such as tt_x, TTx or T1_py, and their x, y (and z) columns in turn."""
    found: dict[str, dict[str, int]] = {}
    for index, column in enumerate(columns):
        if (split := split_column(column)) and found.setdefault(split[0], {}).setdefault(split[1], index) != index:
            raise InputError("two columns are named {0}.", column, file=path)
    for name in ARTICULATORS:
        if len(found.get(name, AXES)) == 1:
            raise InputError("has only one axis of {0}. Add the other column, or remove that one.", name, file=path)
    # A sensor's orientation (T1_ox) is no position, and a word that happens to end in x is no sensor.
    found = {name: axes for name, axes in found.items() if len(axes) > 1 and not name.lower().endswith("_o")}
    if not found:
        raise InputError("has no columns of positions, such as tip_x and tip_y.", file=path)
    shared = [axis for axis in AXES if all(axis in axes for axes in found.values())]
    if len(shared) < 2:
        raise InputError("its sensors do not all have the same axes.", file=path)
    return list(found), [axes[axis] for axes in found.values() for axis in shared]


def split_column(column: str) -> tuple[str, str] | None:
    """The sensor and the axis that a column's name gives, if it gives any."""
    column = re.sub(r"_[cm]m$", "", column)
    sensor, axis = column[:-1].removesuffix("_p").rstrip("_"), column[-1:].lower()
    return (sensor, axis) if sensor and axis in AXES else None


def read_bytes(path: Path) -> bytes:
    with naming(path):
        if path.stat().st_size > MAX_BYTES:
            raise InputError("larger than the limit of {0:g} MB for such a file.", MAX_BYTES / 1000000.0, file=path)
        data = path.read_bytes()
    if not data:
        raise InputError("the file is empty.", file=path)
    return data


def number_rows(path: Path, lines: Sequence[str], width: int) -> Floats:
    """(rows, `width`) numbers from lines that have spaces or tabs between them."""
    try:
        values = np.loadtxt(lines, ndmin=2, comments=None) if any(map(str.strip, lines)) else np.empty((0, width))
    except ValueError as error:
        raise InputError("damaged or cut off; every row should hold {0} numbers.", width, file=path) from error
    if values.shape[1] != width:
        raise InputError("its rows hold {0} numbers, not {1}.", values.shape[1], width, file=path)
    return values
