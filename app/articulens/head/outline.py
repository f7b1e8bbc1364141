"""How one speaker's coils and palate sit in the drawn head."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any

import numpy as np

from cgmr_core.arrays import Floats
from cgmr_core.articulation import REST, pose, tract
from cgmr_core.channels import CHANNELS
from cgmr_core.errors import InputError
from cgmr_core.phones import PHONES

FORMAT = 1
ROOF_X = tract.ROOF[:, 0]
_RISE_LIMITS = (-8.0, 4.5)
"""How far a fitted palate may lie below or above the modelled one and still fit inside the head."""
_FREE_TO_RISE = np.interp(ROOF_X, (-72, -50, -12, -5.5), (0, 1, 1, 0))
"""The teeth and the end of the velum stay where they are."""
_TONGUE = {"tip": 0.0, "blade": 1.5, "dorsum": 0.0}
"""The tongue's coils from front to back, and how far each stays below the palate at its highest."""
_NUDGES = np.arange(-8.0, 8.5, 0.5)
_COIL_SPACING = (11.0, 22.0)
_X, _Y = ({name[:-2]: column for column, name in enumerate(CHANNELS) if name[-1] == axis} for axis in "xy")
_FARTHEST = 1000.0


@dataclass(frozen=True)
class Outline:
    """`roof` is the palate's height at each of `ROOF_X`. `shift` moves each of `CHANNELS` into the head."""

    roof: tuple[float, ...]
    shift: tuple[float, ...]

    @cached_property
    def roof_points(self) -> Floats:
        return np.column_stack([ROOF_X, self.roof])

    def place(self, channels: Sequence[str], positions: Floats) -> Floats:
        """One frame of this speaker's `channels` as all 16 channels of the drawn head.

        A channel that is absent or NaN follows the others as it does in the model; the velum stays raised.
        """
        if np.shape(positions) != (len(channels),):
            raise InputError("A pose needs one position for each of its {0} channels.", len(channels))
        placed = _in_model_order(channels, np.asarray(positions)) + self.shift
        known = np.isfinite(placed)
        if not known.all():
            placed = REST + _regression(tuple(known)) @ np.where(known, placed - REST, 0.0)
        return np.clip(placed, -_FARTHEST, _FARTHEST)

    def to_record(self) -> dict[str, Any]:
        return {"format": FORMAT, "roof": list(self.roof), "shift": list(self.shift)}

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Outline":
        try:
            version = record["format"]
            roof, shift = (tuple(map(float, record[name])) for name in ("roof", "shift"))
        except (KeyError, TypeError, ValueError) as error:
            raise InputError("The outline of the head is damaged.") from error
        if version != FORMAT:
            raise InputError("The outline of the head was made by another version of Articulens.")
        if (len(roof), len(shift)) != (len(ROOF_X), len(CHANNELS)) or not np.isfinite(roof + shift).all():
            raise InputError("The outline of the head is damaged.")
        return cls(roof, shift)


@cache
def modelled_outline() -> Outline:
    """The head of the model of articulation."""
    return Outline(tuple(tract.ROOF[:, 1].tolist()), (0.0,) * len(CHANNELS))


def fit_outline(channels: Sequence[str], positions: Floats, palate: Floats | None = None) -> Outline:
    """Fit the head to a measured speaker, in the speaker's own millimetres (x forward, y up).

    `positions` is (frames, channels) of speech, with NaN for dropouts. The drawn palate follows the
    (points, 2) trace `palate`, or without one the tongue's highest reach.
    """
    if np.ndim(positions) != 2 or positions.shape[1] != len(channels):
        raise InputError("The positions need one column for each of the {0} channels.", len(channels))
    frames = _in_model_order(channels, positions)
    shift = np.zeros(len(CHANNELS))
    for column, values in enumerate(frames.T):
        if np.isfinite(values).any():
            shift[column] = _poses()[:, column].mean() - np.nanmedian(values)
    _align_jaw_and_lips(frames, shift)
    roof = _align_tongue(frames, palate, shift)
    return Outline(tuple(roof.round(2).tolist()), tuple(shift.round(2).tolist()))


def _align_jaw_and_lips(frames: Floats, shift: Floats) -> None:
    """Wherever their coils were glued, the teeth nearly meet at the jaw's highest, and the lips do meet."""
    jaw = frames[:, _Y["jaw"]]
    if np.isfinite(jaw).any():
        shift[_Y["jaw"]] = pose("S")[_Y["jaw"]] - np.nanpercentile(jaw, 97)
    upper, lower = _Y["upper_lip"], _Y["lower_lip"]
    apart = frames[:, upper] - frames[:, lower]
    if np.isfinite(apart).any():
        shift[lower] = np.nanpercentile(apart, 4) + shift[upper] - tract.LIPS_TOUCH


def _align_tongue(frames: Floats, palate: Floats | None, shift: Floats) -> Floats:
    """Move the tongue's coils and the palate into the head together. Returns the roof's heights."""
    tracks = {coil: _finite_rows(frames[:, [_X[coil], _Y[coil]]]) for coil in _TONGUE}
    tracks = {coil: track for coil, track in tracks.items() if len(track)}
    if not tracks:
        return tract.ROOF[:, 1]
    forward = shift[_X[next(iter(tracks))]]
    ceiling = np.empty((0, 2)) if palate is None else _finite_rows(np.reshape(palate, (-1, 2)) + np.array([forward, 0]))
    ceiling = ceiling[(ceiling[:, 0] > -60) & (ceiling[:, 0] < -8)]
    if len(ceiling) < 2:
        ceiling = np.array([_highest(track + np.array([forward, _TONGUE[coil]])) for coil, track in tracks.items()])
    front = np.percentile(next(iter(tracks.values()))[:, 0], 90) + forward
    nudge, upward, roof = _fit_roof(ceiling, room=pose("S")[_X["tip"]] + 1.0 - front)
    forward += nudge

    ahead = None
    for coil, track in tracks.items():
        # A coil glued too near its neighbour, or too far, is drawn further along, as far below the palate.
        actual = drawn = np.median(track[:, 0]) + forward
        if ahead is not None:
            steps = (_X[coil] - ahead[0]) // 2
            drawn = ahead[1] - np.clip(ahead[1] - actual, *np.multiply(_COIL_SPACING, steps))
        shift[_X[coil]] = forward + drawn - actual
        shift[_Y[coil]] = upward + np.interp(drawn, ROOF_X, roof) - np.interp(actual, ROOF_X, roof)
        ahead = (_X[coil], drawn)
    return roof


def _fit_roof(ceiling: Floats, room: float) -> tuple[float, float, Floats]:
    """The forward and upward moves that best lay `ceiling` on the modelled palate, and the roof through it.

    `room` is how far the tongue can come forward before its usual reach would be drawn between the teeth.
    """
    nudges = np.minimum(_NUDGES, room)
    x, y = ceiling[np.argsort(ceiling[:, 0])].T
    rises = y - np.interp(x + nudges[:, None], *tract.ROOF.T)
    best = np.argmin(rises.var(axis=1) + 0.03 * nudges**2)
    rise = np.interp(ROOF_X, x + nudges[best], rises[best])
    upward = min(-np.average(rise, weights=_FREE_TO_RISE), _RISE_LIMITS[1] - rise[_FREE_TO_RISE == 1].max())
    roof = tract.ROOF[:, 1] + _FREE_TO_RISE * np.clip(rise + upward, *_RISE_LIMITS)
    front = ROOF_X > -30
    roof[front] = np.maximum.accumulate(roof[front][::-1])[::-1]  # The ridge never hangs below the gum.
    return nudges[best], upward, roof


def _highest(track: Floats) -> Floats:
    """The middle of the 2% of a coil's points that come nearest to a palate of the usual shape."""
    height = track[:, 1] - np.interp(track[:, 0], ROOF_X, np.maximum(tract.ROOF[:, 1], 9.0))
    return np.median(track[height >= np.percentile(height, 98)], axis=0)


def _finite_rows(points: Floats) -> Floats:
    return points[np.isfinite(points).all(axis=1)]


def _in_model_order(channels: Sequence[str], positions: Floats) -> Floats:
    """(..., 16), with NaN for the channels that are missing. Other channels are not drawn."""
    ordered = np.full((*positions.shape[:-1], len(CHANNELS)), np.nan)
    drawn = [column for column, name in enumerate(channels) if name in CHANNELS]
    ordered[..., [CHANNELS.index(channels[column]) for column in drawn]] = positions[..., drawn]
    return np.where(np.isfinite(ordered), ordered, np.nan)


@cache
def _poses() -> Floats:
    return np.array([pose(phone) for phone in PHONES])


@lru_cache(maxsize=64)
def _regression(known: tuple[bool, ...]) -> Floats:
    """(16, 16): every channel's movement from that of the known ones, by ridge regression on the poses."""
    covariance, given = np.cov(_poses().T), np.flatnonzero(known)
    matrix = np.zeros_like(covariance)
    ridge = covariance[np.ix_(given, given)] + 2.0 * np.eye(len(given))
    matrix[:, given] = np.linalg.solve(ridge, covariance[given]).T
    matrix[_X["velum"] :] = 0.0
    matrix[given] = np.eye(len(CHANNELS))[given]
    return matrix
