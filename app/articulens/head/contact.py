"""From estimated positions to drawn ones.

An estimate from sound falls a little short of every closure, and a millimetre or two of air would turn a
stop into a fricative. So small gaps are closed and the next ones narrowed, from the positions alone.
"""

from dataclasses import dataclass

import numpy as np

from articulens.head import landmarks
from articulens.head.curves import ramp
from cgmr_core.arrays import Floats
from cgmr_core.articulation import tract

# Gaps in millimetres: as estimated, and as drawn. Lips with a negative gap are pressed flat.
_TIP_GAP = ((2.7, 3.6, 6.6, 8.5), (0.0, 2.6, 4.0, 8.5))
_BLADE_GAP = ((1.0, 2.5, 9.0), (0.0, 2.0, 9.0))
_DORSUM_GAP = ((3.7, 4.9, 7.0), (0.0, 3.8, 7.0))
_LIP_GAP = ((1.5, 1.9, 2.7, 5.0), (-1.6, 0.0, 2.3, 5.0))

_VELUM_OPENING = (0.25, 0.95)
"""Drawn fully raised up to the first, so that a resting velum does not flutter, and fully lowered from the second."""

_LOWEST = np.array([(-32, -16), (-46, -10), (-62, -6), (-10, -29), (8, 3.5), (1, -36), (-79, -28), (-80, 0)])
_HIGHEST = np.array([(-3, 30), (-20, 30), (-38, 30), (1, -9), (17, 11), (17, -4), (-56, -14), (-50, 20)])
"""How far each articulator can be drawn from its place."""
_LIP_FROM_JAW = np.array([(7.5, -7.0), (18.0, 14.0)])
_COIL_SPACING = 9.0
_LIP_ON_TEETH = np.array([0.4, 0.3]) - landmarks.LOWER_LIP_EDGE


@dataclass(frozen=True)
class Posture:
    """Where each articulator is drawn, as (2,) points. `velum` runs from 0, raised, to 1, lowered."""

    tip: Floats
    blade: Floats
    dorsum: Floats
    jaw: Floats
    upper_lip: Floats
    lower_lip: Floats
    root: Floats
    velum: float


def settle(placed: Floats, roof: Floats) -> Posture:
    """The posture for 16 channels in the head's coordinates, under the (n, 2) `roof`."""
    points = np.minimum(np.maximum(placed.reshape(-1, 2), _LOWEST), _HIGHEST)
    tip, blade, dorsum, jaw, upper_lip, lower_lip, root, velum = points
    blade[0] = min(blade[0], tip[0] - _COIL_SPACING)
    dorsum[0] = min(dorsum[0], blade[0] - _COIL_SPACING)
    root[0] = min(root[0], dorsum[0] - 5.0)
    tip[1], blade[1] = max(tip[1], jaw[1] + 4.0), max(blade[1], jaw[1] + 7.0)
    for coil, gaps in ((tip, _TIP_GAP), (blade, _BLADE_GAP), (dorsum, _DORSUM_GAP)):
        ceiling = np.interp(coil[0], *roof.T)
        coil[1] = ceiling - _drawn_gap(ceiling - coil[1], gaps)
    _settle_lips(jaw, upper_lip, lower_lip)
    lowered = ramp(float(tract.velum_opening(velum)), *_VELUM_OPENING)
    return Posture(tip, blade, dorsum, jaw, upper_lip, lower_lip, root, lowered)


def _settle_lips(jaw: Floats, upper: Floats, lower: Floats) -> None:
    lower[:] = np.minimum(np.maximum(lower, jaw + _LIP_FROM_JAW[0]), jaw + _LIP_FROM_JAW[1])
    gap = upper[1] - lower[1] - tract.LIPS_TOUCH
    drawn_back = tract.LOWER_LIP_AHEAD_OF_JAW - (lower[0] - jaw[0])
    on_teeth = ramp(drawn_back, 1.1, 1.7) * ramp(gap, 6.8, 5.2) * ramp(gap, -1.5, -0.3)
    closing = (gap - _drawn_gap(gap, _LIP_GAP)) * (1 - on_teeth)
    upper[1] -= 0.3 * closing
    lower[1] += 0.7 * closing
    lower[0] += ramp(gap, 3.0, 1.0) * (min(max(lower[0], upper[0] - 2.0), upper[0] + 0.5) - lower[0])
    lower += on_teeth * (_LIP_ON_TEETH - lower)
    upper[1] += on_teeth * max(tract.UPPER_LIP[1] + 1.8 - upper[1], 0.0)


def _drawn_gap(gap: float, gaps: tuple[tuple[float, ...], tuple[float, ...]]) -> float:
    return gap if gap > gaps[0][-1] else float(np.interp(gap, *gaps))
