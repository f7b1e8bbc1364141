"""A corpus's trace of the palate."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from articulens.corpora.formats import read_sweep
from articulens.corpora.formats.matlab import read_matlab
from articulens.corpora.mapping import SensorMapping
from articulens.corpora.sweep import AXES, number_rows
from articulens.storage import read_text
from articulens.tables import read_table
from cgmr_core.arrays import Floats
from cgmr_core.errors import InputError

_STEP_MM = 2
_ABOVE_TONGUE_MM = (-6, 15)


def find_palate(
    paths: Sequence[Path],
    mapping: SensorMapping,
    articulators: Sequence[str],
    positions: Floats,
    skipped: Callable[[str], None],
) -> Floats | None:
    """The first trace in `paths` that suits the tongue in `positions` (frames, articulators, 2)."""
    tongue = positions[:, np.isin(articulators, ("tip", "blade", "dorsum"))].reshape(-1, 2)
    for path in paths if len(tongue) else ():
        try:
            return read_palate(path, mapping, tongue)
        except InputError as error:
            skipped(str(error))
    return None


def read_palate(path: Path, mapping: SensorMapping, tongue: Floats) -> Floats:
    """The roof of the mouth (points, 2) from back to front. It must lie just over the (points, 2) of the `tongue`."""
    points = _points(path)
    points = points[(np.abs(points) < 1e9).all(axis=1)]
    if points.shape[1] == 2:  # the corpus's own two axes in the plane of the profile
        plane = sorted(AXES.index(direction[1]) for direction in (mapping.forward or "+x", mapping.up or "+y"))
        points = points @ np.eye(3)[plane]
    trace = mapping.in_profile(points)
    # A probe sweeps to and fro, and sometimes leaves the palate: keep the highest point of every step.
    trace = trace[np.argsort(-trace[:, 1], kind="stable")]
    trace = trace[np.unique(trace[:, 0] // _STEP_MM, return_index=True)[1]]
    if len(trace) < 3:
        raise InputError("holds too few points for a trace of the palate.", file=path)
    room = np.interp(tongue[:, 0], trace[:, 0], trace[:, 1], left=np.nan, right=np.nan) - tongue[:, 1]
    if np.isnan(room).all() or not _ABOVE_TONGUE_MM[0] < np.nanpercentile(room, 1) < _ABOVE_TONGUE_MM[1]:
        raise InputError("this palate does not lie just above the tongue, so it is not used.", file=path)
    return trace


def _points(path: Path) -> Floats:
    """(points, 2 or 3) from a list of points, or from the sensor that travels furthest in a sweep."""
    suffix = path.suffix.lower()
    if suffix == ".dat":
        return number_rows(path, read_text(path).splitlines(), 2)
    if suffix == ".mat":
        for variable in read_matlab(path).values():
            if isinstance(variable, np.ndarray) and variable.shape[1:] in ((2,), (3,)):
                return variable.astype(float)
    if suffix == ".csv":
        table = read_table(path, {*AXES, "time"}.__contains__, headerless=("x", "y"))
        if {"x", "y"} <= set(table.columns):
            return table.numbers([table.columns.index(axis) for axis in AXES if axis in table.columns])
    tracks = [track[np.isfinite(track[:, 0])] for track in read_sweep(path).positions.transpose(1, 0, 2)]
    return max(tracks, key=lambda track: track.var(axis=0).sum() if len(track) else 0)
