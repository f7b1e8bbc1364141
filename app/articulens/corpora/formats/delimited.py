"""Tables with a time column: CSV with the columns that `invert` writes or a lab's own, and NDI Wave .tsv."""

import re
from pathlib import Path

import numpy as np

from articulens.corpora.sweep import FASTEST_RATE, Sweep, checked_sweep, sensor_columns, split_column
from articulens.tables import TextTable, read_table
from cgmr_core.errors import InputError

_TIME = re.compile(r"(?:(?:audio|wave?)_?)?time(?:stamp)?(?:_(?:s|secs?|seconds|ms))?|t|seconds")
_NDI_SENSOR = re.compile(r"sensor_(\w+)_id")


def read_delimited(path: Path) -> Sweep:
    table = read_table(path, lambda name: _TIME.fullmatch(name) or split_column(name))
    time = next((index for index, name in enumerate(table.columns) if _TIME.fullmatch(name)), None)
    if time is None:
        raise InputError("has no header with a time column and positions, such as time,tip_x,tip_y.", file=path)
    sensors, columns = _ndi_columns(table)
    unit = 1.0 if sensors else None
    if not sensors:
        sensors, columns = sensor_columns(path, table.columns)
    values = table.numbers([time, *columns])
    positions = values[:, 1:].reshape(len(values), len(sensors), len(columns) // len(sensors))
    times = values[:, 0]
    timed = times[np.abs(times) < 1e9]
    # No articulograph is as slow as five samples a second, so such steps are milliseconds.
    if len(timed) > 1 and np.median(np.diff(timed)) >= 1000 / FASTEST_RATE:
        times = times / 1000
    return checked_sweep(path, sensors, times, positions, unit=unit)


def _ndi_columns(table: TextTable) -> tuple[list[str], list[int]]:
    """NDI Wave repeats its columns for each sensor: number, status, x, y, z and a quaternion."""
    sensors, columns = list[str](), list[int]()
    for index, name in enumerate(table.columns):
        if (match := _NDI_SENSOR.fullmatch(name)) and table.columns[index + 2 : index + 5] == ("x", "y", "z"):
            sensors.append(f"Sensor{match[1]}")
            columns += range(index + 2, index + 5)
    return sensors, columns
