"""Which sensor is on which articulator, and how a corpus's axes and unit become the project's."""

import dataclasses
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from articulens.corpora.sweep import AXES, Sweep
from cgmr_core.arrays import Floats
from cgmr_core.channels import ARTICULATORS
from cgmr_core.errors import InputError

DIRECTIONS = tuple(f"{sign}{axis}" for axis in AXES for sign in "+-")
UNITS = {"mm": 1.0, "cm": 10.0, "m": 1000.0, "0.1mm": 0.1, "0.01mm": 0.01, "um": 0.001}
"""Each unit in millimetres."""

_USUAL_NAMES = {
    "tip": ("tip", "tonguetip", "tt", "t1", "ttip"),
    "blade": ("blade", "tongueblade", "tonguebody", "tbo", "tb", "tm", "t2", "middle", "tonguemiddle", "tmid"),
    "dorsum": ("dorsum", "tonguedorsum", "td", "tr", "t4", "t3", "back", "tongueback", "tonguerear", "tback"),
    "jaw": ("jaw", "li", "mni", "lowerincisor", "lowerincisors", "jw", "j", "mandible", "chin"),
    "upper_lip": ("upperlip", "ul", "ulip"),
    "lower_lip": ("lowerlip", "ll", "llip"),
    "root": ("root", "tongueroot", "troot"),
    "velum": ("velum", "v", "vel", "vl", "softpalate"),
}
_USUAL_PLACES = {
    "tip": (-14, 0),
    "blade": (-30, 5),
    "dorsum": (-45, 5),
    "jaw": (-2, -20),
    "upper_lip": (11, 8),
    "lower_lip": (9, -16),
    "root": (-62, -20),
    "velum": (-64, 12),
}
"""Roughly where an adult's coils lie, in millimetres: enough to tell front from back, and centimetres from those."""
_GOOD_FIT = 0.85
_TILT_LEFT_ALONE = 30


@dataclass(frozen=True)
class SensorMapping:
    """`sensors` names the sensor on each articulator. Whatever is left out is worked out from the files.

    `forward` and `up` are among `DIRECTIONS`, and `unit` is in millimetres. `tilt` is how many degrees the face
    looks up from the forward axis.
    """

    sensors: Mapping[str, str] = field(default_factory=dict)
    forward: str | None = None
    up: str | None = None
    unit: float | None = None
    tilt: float | None = None

    @property
    def articulators(self) -> tuple[str, ...]:
        return tuple(name for name in ARTICULATORS if name in self.sensors)

    def in_profile(self, points: Floats) -> Floats:
        """A corpus's (..., 3) points as (..., 2) millimetres, x toward the lips and y up."""
        plane = np.column_stack([_vector(self.forward or "+x"), _vector(self.up or "+y")])
        angle = math.radians(self.tilt or 0)
        turn = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
        return points @ (plane @ turn * (self.unit or 1))

    def tracks(self, sweep: Sweep) -> Floats:
        """(samples, articulators, 3) on the file's own axes; NaN for a sensor that this file lacks."""
        names = [_folded(name) for name in sweep.sensors]
        tracks = np.full((len(sweep.times), len(self.articulators), 3), np.nan)
        for column, articulator in enumerate(self.articulators):
            if (name := _folded(self.sensors[articulator])) in names:
                tracks[:, column] = sweep.positions[:, names.index(name)]
        return tracks


def channels_of(articulators: Sequence[str]) -> tuple[str, ...]:
    return tuple(f"{name}_{axis}" for name in articulators for axis in "xy")


def parse_mapping(
    sensors: str, forward: str | None, up: str | None, unit: str | None, tilt: float | None
) -> SensorMapping:
    """A mapping as typed: sensors such as "tip=7,jaw=4", axes such as "x" or "-y", and one of `UNITS`."""

    def direction(typed: str | None) -> str | None:
        if typed and typed.lower().rjust(2, "+") not in DIRECTIONS:
            raise InputError("“{0}” is not an axis. Use {1}.", typed, ", ".join(DIRECTIONS))
        return typed.lower().rjust(2, "+") if typed else None

    pairs = [pair.partition("=") for pair in re.split("[,;]", sensors) if pair.strip()]
    named = {re.sub(r"[\s-]+", "_", part.strip().lower()): sensor.strip() for part, _, sensor in pairs}
    if not all(named.values()) or len(named) < len(pairs):
        raise InputError("“{0}” should name one sensor for each articulator, as in tip=7,jaw=4.", sensors)
    if unit and unit.lower() not in UNITS:
        raise InputError("“{0}” is not a unit. Use {1}.", unit, ", ".join(UNITS))
    return SensorMapping(named, direction(forward), direction(up), UNITS[unit.lower()] if unit else None, tilt)


def live_sensors(sweeps: Sequence[Sweep]) -> tuple[str, ...]:
    """The sensors that gave any position."""
    tracks = (pair for sweep in sweeps for pair in zip(sweep.sensors, sweep.positions[:, :, 0].T, strict=True))
    return tuple(dict.fromkeys(name for name, values in tracks if np.isfinite(values).any()))


def completed(given: SensorMapping, sweeps: Sequence[Sweep]) -> SensorMapping:
    """`given`, with the rest worked out from a few `sweeps`: sensors by their names, axes and unit by their layout."""
    if given.forward and given.up and given.forward[1] == given.up[1]:
        raise InputError("forward and up cannot be the same axis.")
    mapping = dataclasses.replace(given, sensors=_named_sensors(given.sensors, live_sensors(sweeps)))
    has_depth = any(np.nan_to_num(sweep.positions[..., 2]).any() for sweep in sweeps)
    usual_up = np.array([0.0, 1.0, 2.0 * has_depth])
    mapping = dataclasses.replace(mapping, unit=given.unit or sweeps[0].unit or 1.0, tilt=given.tilt or 0.0)
    plain = _with_axes(mapping, np.array([2.0, 1.0, 0.0]), usual_up)
    if len(mapping.sensors) < 2:
        return plain
    usual, (places, reach) = _usual_layout(mapping), _layout(mapping, sweeps)
    # Sensors that move further than they lie apart, as when each was centred on its mean, have no layout to go by.
    if np.linalg.norm(places, axis=1).max() <= reach:
        return plain
    ahead, height = usual.T
    height = height - ahead * (ahead @ height) / (ahead @ ahead)
    level = np.linalg.norm(height) < 6  # the tongue's coils alone do not tell up from down
    if np.linalg.norm(ahead) < 15 and not {"tip", "blade"} <= set(mapping.sensors):  # nor the lips' front from back
        found = _with_axes(mapping, np.array([2.0, 1.0, 0.0]), usual[:, 1] @ places)
    else:
        found = _with_axes(mapping, ahead @ places, usual_up if level else height @ places)
    fit, scale, tilt = _fit(usual, dataclasses.replace(found, unit=1.0, tilt=0.0).in_profile(places))
    if fit < _GOOD_FIT:
        return plain
    # Columns named as the project names them are in its coordinates already.
    own_columns = all(articulator == sensor for articulator, sensor in mapping.sensors.items())
    if given.tilt is None and abs(tilt) > _TILT_LEFT_ALONE and not (own_columns or level):
        found = dataclasses.replace(found, tilt=float(round(tilt)))
    nearest = min(UNITS.values(), key=lambda unit: abs(math.log(unit / scale)))
    return dataclasses.replace(found, unit=given.unit or sweeps[0].unit or nearest)


def looks_like_a_mouth(mapping: SensorMapping, sweeps: Sequence[Sweep]) -> bool:
    """Whether the mapped sensors lie roughly as they should: the lips ahead of the tongue, and so on."""
    if len(mapping.articulators) < 2:
        return True
    fit, scale, tilt = _fit(_usual_layout(mapping), mapping.in_profile(_layout(mapping, sweeps)[0]))
    return fit >= _GOOD_FIT and 0.3 < scale < 4 and abs(tilt) < 50


def _named_sensors(given: Mapping[str, str], present: Sequence[str]) -> dict[str, str]:
    by_name = {_folded(name): name for name in present}
    if not given:
        usual = {part: [by_name[name] for name in names if name in by_name] for part, names in _USUAL_NAMES.items()}
        return {articulator: names[0] for articulator, names in usual.items() if names}
    by_name = {re.sub(r"^(ch|sensor)", "", folded): name for folded, name in by_name.items()} | by_name
    for articulator, name in given.items():
        if articulator not in ARTICULATORS:
            raise InputError("“{0}” is not an articulator. Use {1}.", articulator, ", ".join(ARTICULATORS))
        if _folded(name) not in by_name:
            raise InputError("no sensor “{0}” has positions. The sensors are {1}.", name, ", ".join(present))
    sensors = {articulator: by_name[_folded(name)] for articulator, name in given.items()}
    if len(set(sensors.values())) < len(sensors):
        raise InputError("one sensor is given for two articulators.")
    return sensors


def _with_axes(mapping: SensorMapping, ahead: Floats, above: Floats) -> SensorMapping:
    """`mapping`, with any axis that it lacks taken as the one nearest to the vector `ahead` or `above`."""
    forward = mapping.forward or _direction(ahead, besides=mapping.up)
    return dataclasses.replace(mapping, forward=forward, up=mapping.up or _direction(above, besides=forward))


def _layout(mapping: SensorMapping, sweeps: Sequence[Sweep]) -> tuple[Floats, float]:
    """Each mapped sensor's usual place (articulators, 3) about their centre, and how far sensors typically stray."""
    tracks = np.concatenate([mapping.tracks(sweep) for sweep in sweeps])
    places = np.nanmedian(tracks, axis=0)
    return places - places.mean(axis=0), float(np.nanmedian(np.linalg.norm(tracks - places, axis=2)))


def _usual_layout(mapping: SensorMapping) -> Floats:
    places = np.array([_USUAL_PLACES[name] for name in mapping.articulators], float)
    return places - places.mean(axis=0)


def _fit(usual: Floats, places: Floats) -> tuple[float, float, float]:
    """Procrustes' fit (0 to 1) of two centred layouts, the scale to `usual`, and the turn from it in degrees."""
    first, second = usual @ (1, 1j), places @ (1, 1j)
    product, size = np.vdot(first, second), max(float(np.linalg.norm(second)), 1e-12)
    usual_size = float(np.linalg.norm(first))
    return abs(product) / (usual_size * size), usual_size / size, float(np.angle(product, deg=True))


def _direction(leaning: Floats, *, besides: str | None) -> str:
    axis = max((axis for axis in range(3) if AXES[axis] not in (besides or "")), key=lambda axis: abs(leaning[axis]))
    return ("+" if leaning[axis] >= 0 else "-") + AXES[axis]


def _vector(direction: str) -> Floats:
    return np.eye(3)[AXES.index(direction[1])] * (1 if direction[0] == "+" else -1)


def _folded(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())
