"""Smooth movement through the gestures.

Each channel x minimises  Σ weight (x − target)² + DRAG (Δx)² + INERTIA (Δ²x)².  A sound holds the
articulators that it needs and leaves the others to its neighbours, which gives coarticulation.
"""

from collections.abc import Sequence

import numpy as np

from cgmr_core.arrays import FRAME_RATE, Floats
from cgmr_core.articulation.gestures import Gesture, plan
from cgmr_core.articulation.shapes import REST
from cgmr_core.articulation.tract import with_contact
from cgmr_core.channels import CHANNELS
from cgmr_core.errors import InputError
from cgmr_core.phones import Segment, with_silences

DRAG = 2.5
_MASS = {"blade": 45.0, "dorsum": 45.0, "root": 45.0, "jaw": 30.0, "velum": 30.0}
INERTIA = np.array([_MASS.get(name[:-2], 20.0) for name in CHANNELS])
"""The tongue's body is the slowest articulator; its tip and the lips are the quickest."""
_LIGHTEST, _HEAVIEST = 0.02, 15.0
"""The weights of a free articulator and of one that makes the sound; geometric in between."""
_RAMP = 0.06
"""Seconds over which a gesture takes hold and lets go, at most."""
_BRIEF = 0.07
"""A constriction shorter than this many seconds is made with more force, so that it is still reached."""

_JAW = [CHANNELS.index("jaw_x"), CHANNELS.index("jaw_y")]
_CARRIED = {"tip": 0.8, "blade": 0.6, "dorsum": 0.4, "root": 0.2, "lower_lip": 1.0}
_RIDES_ON_JAW = np.array([[_CARRIED.get(name[:-2], 0.0) * name.endswith(axis) for name in CHANNELS] for axis in "xy"])
"""(2, 16): the share of the jaw's movement that each channel inherits."""


def articulate(phones: Sequence[Segment], frame_count: int, *, retroflex: bool = False) -> Floats:
    """(frame_count, 16) positions in millimetres, in the order of `CHANNELS`.

    `phones` are ARPAbet without stress, with AX for /ə/ and AXR for /ɚ/ where that is known.
    Gaps are silence. /ɹ/ is bunched unless `retroflex`.
    """
    if frame_count < 0 or not np.isfinite([(phone.start, phone.end) for phone in phones]).all():
        raise InputError("Phones need finite times, and the number of frames cannot be negative.")
    if frame_count == 0:
        return np.empty((0, len(CHANNELS)))
    spoken = sorted((phone for phone in phones if phone.end > phone.start), key=lambda phone: phone.start)
    duration = max([frame_count / FRAME_RATE, *(phone.end for phone in spoken)])
    gestures = list(plan(with_silences(spoken, duration), retroflex=retroflex))
    targets, needs, weights = _frame_targets(gestures, frame_count)

    jaw = _smooth(targets[:, _JAW], weights[:, _JAW], INERTIA[_JAW])
    # The tongue and lower lip ride on the jaw, and make up for its undershoot as far as the sound needs.
    expected_jaw = (targets[:, _JAW] - REST[_JAW]) @ _RIDES_ON_JAW
    actual_jaw = (jaw - REST[_JAW]) @ _RIDES_ON_JAW
    relative = targets - expected_jaw - needs**2 * (actual_jaw - expected_jaw)
    return with_contact(_smooth(relative, weights, INERTIA) + actual_jaw)


def _frame_targets(gestures: Sequence[Gesture], frame_count: int) -> tuple[Floats, Floats, Floats]:
    """Each frame's targets, needs and weights, all (frames, 16)."""
    starts, ends = np.array([(gesture.start, gesture.end) for gesture in gestures]).T
    times = np.arange(frame_count) / FRAME_RATE
    active = np.maximum(np.searchsorted(np.maximum.accumulate(starts), times, side="right") - 1, 0)
    lengths = np.maximum(ends - starts, 1e-6)[active]
    # The first gesture was under way before the first frame, and the last goes on after the last.
    starts[0], ends[-1] = -np.inf, np.inf
    inside = np.minimum(times - starts[active], ends[active] - times) + 0.5 / FRAME_RATE
    hold = np.sin(np.pi / 2 * np.clip(inside / np.minimum(lengths / 2, _RAMP), 0.1, 1.0)) ** 2

    needs = np.array([gesture.shape.need for gesture in gestures])[active]
    force = np.clip(_BRIEF / lengths, 1.0, 3.0)[:, None] ** (2 * needs**6)
    weights = _LIGHTEST * (_HEAVIEST / _LIGHTEST) ** needs * force * hold[:, None] ** (1 + needs)
    return np.array([gesture.shape.target for gesture in gestures])[active], needs, weights


def _smooth(targets: Floats, weights: Floats, inertia: Floats) -> Floats:
    """The minimiser for every column, as one banded system in which the columns lie end to end."""
    from scipy.linalg import solveh_banded

    frame_count, channel_count = targets.shape
    bands = np.zeros((3, channel_count, frame_count))
    for cost, window in ((DRAG, (-1, 1)), (inertia[:, None], (1, -2, 1))):
        fits = max(frame_count - len(window) + 1, 0)
        for first, left in enumerate(window):
            for band, right in enumerate(window[first:]):
                bands[band, :, first : first + fits] += cost * left * right
    system = bands.reshape(3, -1)
    system[0] += weights.T.ravel()
    solution = solveh_banded(system, (weights * targets).T.ravel(), lower=True, check_finite=False)
    return np.ascontiguousarray(solution.reshape(channel_count, frame_count).T)
