"""The tongue: a full body through its coils, kept inside the mouth."""

import math

import numpy as np

from articulens.head import landmarks
from articulens.head.contact import Posture
from articulens.head.curves import bezier, ramp, smooth
from cgmr_core.arrays import Floats

STEPS = 9
"""Points of the surface for each of its spans."""
APEX, TIP, BLADE, DORSUM, ROOT = (STEPS * span for span in (3, 5, 6, 7, 9))
"""Where those parts lie along the surface."""
_FARTHEST_FORWARD = 3.0
_THINNEST = 1.5
_EPIGLOTTIS_ROOM = 3.0
_ROUND_THE_END = np.array([(math.cos(angle), math.sin(angle)) for angle in np.radians([-58, -5, 48])])
_BUNCHED_END = np.array([(3.4, -10.0), (4.4, -6.6), (3.2, -3.2)])
"""About the coil of a tip that is drawn back and points down."""
_ALONG_TEETH = np.linspace(-12.0, _FARTHEST_FORWARD, 61)


def surface(posture: Posture, ceiling: Floats, teeth: Floats, floor: Floats, vallecula: Floats) -> Floats:
    """The tongue's edge, from the `floor` of the mouth round its tip and over its back to the `vallecula`.

    `ceiling` (uvula to upper incisors) and `teeth` (the inside of the lower jaw) run from back to front.
    """
    end = _end(posture, ceiling, teeth)
    blade, dorsum, root = posture.blade, posture.dorsum, posture.root
    body = [blade, dorsum, _shoulder(blade, dorsum, root), root, vallecula]
    upper = smooth(np.concatenate([end, body]), STEPS)
    return _confine(np.concatenate([_underside(floor, upper), upper]), ceiling, teeth)


def _end(posture: Posture, ceiling: Floats, teeth: Floats) -> Floats:
    """Three points round the end of the tongue, which lies beyond the tip's coil, and then that coil."""
    x, y = posture.tip.tolist()
    slope = math.atan2(y - posture.blade[1], x - posture.blade[0])
    curled = ramp(slope, 0.15, 0.5) * ramp(x, -16.0, -21.0)
    stretched = ramp(x, -12.0, -9.2) * ramp(y, 5.0, 2.5)
    raised = ramp(y, 1.0, 8.0)
    heading = min(max(slope, -0.7 + 0.65 * raised), 0.6) - 0.2 * (1 - curled) + 0.4 * curled
    heading += stretched * (-0.22 - heading)
    ahead = np.array([math.cos(heading), math.sin(heading)])
    up = np.array([-ahead[1], ahead[0]])
    radius = 4.4 - 0.9 * raised - 1.7 * stretched * (1 - raised) - 0.5 * curled
    from_coil = (5.6 - 3.0 * raised + 1.6 * stretched) * ahead - radius * up
    to_upper_teeth = stretched * (1 - raised) * min(max(1.7 - y, 0.0), 4.5)
    centre = posture.tip + from_coil + (0.0, to_upper_teeth)

    # A low tip rests behind the lower teeth, and a higher one passes over them.
    over_teeth = ramp(centre[1] - teeth[-1, 1], -2.6, 0.4)
    behind = np.interp(centre[1], teeth[:, 1], teeth[:, 0]) - 0.8 * radius
    centre[0] = min(centre[0], behind + over_teeth * (_FARTHEST_FORWARD - radius - behind))
    # A curled tip points at the palate, and touches it only if its coil does.
    coil = centre - from_coil
    clearance = curled * min(np.interp(x, *ceiling.T) - y, 2.6)
    centre[1] = min(centre[1], np.interp(centre[0] + 0.5 * radius, *ceiling.T) - 0.8 * radius - clearance)
    coil[1] += curled * (centre[1] - from_coil[1] - coil[1])
    end = centre + radius * _ROUND_THE_END @ np.array([ahead, up])

    bunched = ramp(x, -18.0, -23.0) * (1 - curled) * ramp(slope, 0.1, -0.25)
    end += bunched * (coil + _BUNCHED_END - end)
    resting = ramp(y, 6.0, 0.6) * ramp(x, -8.6, -13.4)
    end += resting * (_resting_end(coil, teeth) - end)
    return np.concatenate([end, coil[None]])


def _resting_end(coil: Floats, teeth: Floats) -> Floats:
    """An idle end tapers down to the back of the lower teeth, and leaves them only as the tongue draws far back."""
    height = min(teeth[-1, 1] - 3.4, coil[1] - 4.5)
    drawn_back = 0.85 * max(-20.0 - coil[0], 0.0)
    under, apex = ((np.interp(y, teeth[:, 1], teeth[:, 0]) - 0.4 - drawn_back, y) for y in (height - 3.4, height))
    return np.array([under, apex, apex + 0.3 * (coil - apex) + (0.5, 1.2)])


def _underside(floor: Floats, upper: Floats) -> Floats:
    """A curve that leaves the floor of the mouth backward, and joins the end of the tongue smoothly."""
    join, onward = upper[0], upper[1] - upper[0]
    pressed = ramp(join[1] - floor[1], 7.0, 2.0)  # A low tongue takes the floor of the mouth with it.
    floor = floor + pressed * (np.minimum(floor, join - 2.0) - floor)
    height = join[1] - floor[1]
    back = join - min(0.3 * height, 5.0) * onward / (np.hypot(*onward) + 1e-9)
    rise = (floor[0] + min(back[0] - floor[0], 0.0) * 0.7 - min(0.15 * height, 1.5), floor[1] + 0.25 * height)
    return bezier(np.array([floor, rise, back, join]), 2 * STEPS + 1)[:-1]


def _shoulder(blade: Floats, dorsum: Floats, root: Floats) -> Floats:
    """A point between the dorsum and the root that rounds the back, less so behind a bunched tongue."""
    chord = root - dorsum
    bulge = 0.15 + 0.07 * ramp(dorsum[1], 8.0, 18.0) - 0.13 * ramp(blade[1] - dorsum[1], 1.0, 8.0)
    return dorsum + 0.42 * chord + bulge * np.array([chord[1], -chord[0]])


def _confine(points: Floats, ceiling: Floats, teeth: Floats) -> Floats:
    room = np.interp(_ALONG_TEETH, *ceiling.T) - np.interp(_ALONG_TEETH, *teeth.T)
    front = _ALONG_TEETH[np.argmax(room < _THINNEST)] if room.min() < _THINNEST else _FARTHEST_FORWARD
    x = np.minimum(np.maximum(points[:, 0], landmarks.PHARYNX_X + _EPIGLOTTIS_ROOM), front)
    y = np.maximum(points[:, 1], np.interp(x, teeth[:, 0], teeth[:, 1], left=-np.inf))
    y = np.minimum(y, np.interp(x, *ceiling.T))
    # The straight edge between two points may still cut a corner, such as the uvula: lower both its ends.
    cut = np.maximum((y[1:] + y[:-1]) / 2 - np.interp((x[1:] + x[:-1]) / 2, *ceiling.T), 0.0)
    y[1:-1] -= np.maximum(cut[1:], cut[:-1])
    return np.array([x, y]).T
