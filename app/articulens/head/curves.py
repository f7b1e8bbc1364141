"""Smooth curves through points. All points are (n, 2) arrays."""

import math
from functools import cache

import numpy as np

from cgmr_core.arrays import Floats


def smooth(points: Floats, steps: int = 5, *, closed: bool = False) -> Floats:
    """The natural cubic spline through `points` by chord length, with `steps` points for each span."""
    if closed:
        return smooth(np.concatenate([points[-3:], points, points[:4]]), steps)[3 * steps : -3 * steps - 1]
    return _spline(points, _lengths(points), steps)


def smoother(usual: Floats, steps: int) -> Floats:
    """The matrix that does `smooth` to points that lie about as far apart as the `usual` ones, much faster."""
    return _spline(np.eye(len(usual)), _lengths(usual), steps)


def _lengths(points: Floats) -> Floats:
    chords = points[1:] - points[:-1]
    return np.hypot(chords[:, :1], chords[:, 1:]) + 1e-3


def _spline(points: Floats, lengths: Floats, steps: int) -> Floats:
    ends = _span_ends(len(points))
    weighted = ends.T / lengths.T
    stiffness = weighted @ ends
    stiffness.flat[:: len(points) + 1] *= 2
    tangents = np.linalg.solve(stiffness, weighted @ ((points[1:] - points[:-1]) * (3 / lengths)))
    return _hermite(len(points), steps) @ np.concatenate([points, tangents[:-1] * lengths, tangents[1:] * lengths])


def bezier(controls: Floats, count: int) -> Floats:
    """`count` points of the Bézier curve of (..., n, 2) control points."""
    return _bernstein(controls.shape[-2] - 1, count) @ controls


def ramp(value: float, start: float, end: float) -> float:
    """0 at `start` and before it, 1 at `end` and beyond it, and linear between."""
    return min(max((value - start) / (end - start), 0.0), 1.0)


@cache
def _span_ends(count: int) -> Floats:
    """(spans, points): 1 where a point ends a span."""
    return np.eye(count - 1, count) + np.eye(count - 1, count, 1)


@cache
def _bernstein(degree: int, count: int) -> Floats:
    t = np.linspace(0, 1, count)
    return np.column_stack([math.comb(degree, k) * t**k * (1 - t) ** (degree - k) for k in range(degree + 1)])


@cache
def _hermite(count: int, steps: int) -> Floats:
    """The map from `count` points, their spans' first tangents and their last ones, to the points of the curve."""
    t = (np.arange(steps) / steps)[:, None]
    starts, ends, spans = np.eye(count - 1, count), np.eye(count - 1, count, 1), np.eye(count - 1)
    through = np.kron(starts, (1 + 2 * t) * (1 - t) ** 2) + np.kron(ends, t**2 * (3 - 2 * t))
    inner = np.hstack([through, np.kron(spans, t * (1 - t) ** 2), np.kron(spans, t**2 * (t - 1))])
    return np.vstack([inner, np.eye(1, inner.shape[1], count - 1)])
