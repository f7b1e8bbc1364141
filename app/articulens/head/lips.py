"""The mouth from the front, worked out from a pose. Only its heights are in the pose: its width is modelled."""

from dataclasses import dataclass

import numpy as np

from cgmr_core.arrays import Floats
from cgmr_core.articulation import REST
from cgmr_core.channels import CHANNELS

_ACROSS = np.cos(np.linspace(0, np.pi, 17))
"""From one corner of the mouth to the other."""
_ARCH, _BOW = 1 - _ACROSS**2, 1.6 * np.exp(-((_ACROSS / 0.14) ** 2))
_LIP_FROM_COIL = 7.0, 8.0
"""Millimetres from each lip's coil to its edge."""
_CLENCHED_JAW = -11.0
_SPREAD, _ROUNDING = 20.0, 4.4
"""Half the width of the opening at rest, and how much it narrows for each millimetre that the lips go forward."""
_TIP_X, _TIP_Y, _JAW_Y, _UPPER_X, _UPPER_Y, _LOWER_Y = map(
    CHANNELS.index, ("tip_x", "tip_y", "jaw_y", "upper_lip_x", "upper_lip_y", "lower_lip_y")
)


@dataclass(frozen=True)
class Mouth:
    """Outlines in millimetres, with the edge of the upper teeth at the origin. Each lies over those before it."""

    lips: Floats
    opening: Floats
    tongue: Floats
    upper_teeth: Floats
    lower_teeth: Floats
    tip_between_teeth: Floats | None


def mouth_of(placed: Floats) -> Mouth:
    at = placed.tolist()
    top, bottom = at[_UPPER_Y] - _LIP_FROM_COIL[0] + 1.5, at[_LOWER_Y] + _LIP_FROM_COIL[1] + 0.5
    middle, gap = (top + bottom) / 2, max(top - bottom - 1.5, 0.0)
    half = min(max(_SPREAD - _ROUNDING * (at[_UPPER_X] - REST[_UPPER_X]), 4.5), 23.0)
    rounded = 1 - half / 23
    # A spread mouth comes to points at its corners, and a rounded one is an ellipse.
    arch = _ARCH ** (0.85 - 0.4 * rounded)
    across, high, low = half * _ACROSS, middle + (gap / 2 + 0.25) * arch, middle - (gap / 2 + 0.25) * arch
    outer, fullness = _ARCH ** (1 - 0.55 * rounded), gap / 2 + 6.5 + 2.5 * rounded
    lips = _between((14 + 0.55 * half) * _ACROSS, middle + fullness * outer - _BOW, middle - (fullness + 2) * outer)

    def seen(upper: Floats | float, lower: Floats | float) -> Floats:
        return _between(across, np.minimum(np.maximum(upper, low), high), np.maximum(lower, low))

    lower_edge, hump = min(at[_JAW_Y] - _CLENCHED_JAW, 0) - 0.4, (across / 14) ** 2
    tip = seen(0.3 - 3 * hump**2, lower_edge - 2.2 + 3 * hump**2 + 99 * (hump > 1)) if at[_TIP_X] > -9.5 else None
    tongue = seen(at[_TIP_Y] + 1 - 7 * hump, -99)
    return Mouth(lips, _between(across, high, low), tongue, seen(99, 0), seen(lower_edge, -99), tip)


def _between(across: Floats, upper: Floats, lower: Floats) -> Floats:
    return np.concatenate([across, across[::-1], upper, np.minimum(lower, upper)[::-1]]).reshape(2, -1).T
