"""Whether each file of a corpus has the unit, the axes and the sensors of the others."""

import dataclasses
import math
from collections.abc import Callable, Sequence

import numpy as np

from articulens.corpora.mapping import SensorMapping
from articulens.corpora.sweep import Sweep
from cgmr_core.arrays import Bools, Floats
from cgmr_core.errors import InputError
from cgmr_core.messages import tr

_OTHER_UNIT = 0.7
"""In powers of ten, of the spread of a file's positions. Texts differ by less, and a factor of ten by more."""
_MISPLACED_MM = 12
_FAR_FROM_ZERO_MM = 15
_SAMPLES = 200


def of_one_unit(sweeps: Sequence[Sweep]) -> list[Sweep]:
    """The largest group of `sweeps` whose positions spread about equally far."""
    sizes = [_log_spread(sweep.positions) for sweep in sweeps]
    groups = [
        [sweep for sweep, size in zip(sweeps, sizes, strict=True) if abs(size - usual) < _OTHER_UNIT] for usual in sizes
    ]
    return max(groups, key=len) or list(sweeps)


class Agreement:
    """Holds files against the most typical of a few `samples`."""

    def __init__(self, mapping: SensorMapping, samples: Sequence[Sweep]) -> None:
        self._mapping = mapping
        tracks = [self._tracks(sweep) for sweep in samples]
        places = list(map(_places, tracks))
        typical = min(
            range(len(samples)),
            key=lambda one: (
                sum(_misplaced(places[one], other).sum() for other in places),
                np.isnan(places[one]).sum(),
            ),
        )
        self._usual_tracks, self._usual = tracks[typical], places[typical]

    def in_line(self, sweep: Sweep, told: Callable[[str], None]) -> Sweep:
        """`sweep` in the others' unit. One whose sensors lie otherwise is refused."""
        tracks = self._tracks(sweep)
        shared = np.isfinite(_places(tracks) + self._usual)[:, 0]
        if not shared.any():
            return sweep
        power = _log_spread(self._usual_tracks[:, shared]) - _log_spread(tracks[:, shared])
        factor = 10.0 ** round(power) if abs(power) > _OTHER_UNIT else 1.0
        places = _places(tracks * factor)
        if factor != 1 and not self._confirms(places, shared):
            raise InputError(
                "its movement is about {0:.2g} times the size of the other files’. Save it in their unit.",
                10**-power,
                file=sweep.path,
            )
        if (misplaced := _misplaced(places, self._usual)).sum() > 1:
            raise InputError(
                "its sensors ({0}) do not lie as in the other files. Check its unit, its axes and its columns’ names.",
                ", ".join(np.array(self._mapping.articulators)[misplaced]),
                file=sweep.path,
            )
        if factor == 1:
            return sweep
        told(
            tr("its unit is not the other files’, so its positions were multiplied by {0:g}.", factor, file=sweep.path)
        )
        return dataclasses.replace(sweep, positions=sweep.positions * factor)

    def _confirms(self, places: Floats, shared: Bools) -> bool:
        """Small movement may only be quiet speech: it takes the sensors' places to tell a unit."""
        usual, places = self._usual[shared], places[shared]
        if np.ptp(usual, axis=0).max() > _FAR_FROM_ZERO_MM:
            return True
        return bool(np.abs(usual).max() > _FAR_FROM_ZERO_MM and np.abs(places - usual).max() < _MISPLACED_MM)

    def _tracks(self, sweep: Sweep) -> Floats:
        return self._mapping.in_profile(self._mapping.tracks(sweep)[:: len(sweep.times) // _SAMPLES + 1])


def _places(tracks: Floats) -> Floats:
    """Each sensor's median, or NaN, from (samples, sensors, axes)."""
    seen = (track[np.isfinite(track[:, 0])] for track in tracks.swapaxes(0, 1))
    return np.array([np.median(track, axis=0) if len(track) else np.full(tracks.shape[2], np.nan) for track in seen])


def _misplaced(places: Floats, usual: Floats) -> Bools:
    """For each sensor, whether it is far from its usual place once a shift of the whole head is allowed for."""
    offsets = places - usual
    if not np.isfinite(offsets).any():
        return np.zeros(len(offsets), bool)
    return np.linalg.norm(offsets - np.nanmedian(offsets, axis=0), axis=1) > _MISPLACED_MM


def _log_spread(tracks: Floats) -> float:
    """How far positions typically lie from the middle of them all; NaN where they do not spread."""
    points = tracks[np.isfinite(tracks[..., 0])]
    spread = np.median(np.linalg.norm(points - np.median(points, axis=0), axis=1)) if len(points) else 0
    return math.log10(spread) if spread else math.nan
