"""A cue for a confusion that has no written one, from the difference between a sound's articulation and its target."""

import numpy as np

from articulens.inversion.movement import Movement
from articulens.language.base import Cue
from cgmr_core.arrays import Floats
from cgmr_core.channels import CHANNELS
from cgmr_core.messages import to_translate, tr
from cgmr_core.phones import Segment

# Each movement: the articulator, the channels that make it up, and what to say for more of it and for less.
_MOVEMENTS = (
    (
        "tip",
        {"tip_y": 1},
        to_translate("Lift the tip of your tongue"),
        to_translate("Keep the tip of your tongue down"),
    ),
    (
        "tip",
        {"tip_x": 1},
        to_translate("Bring the tip of your tongue forward"),
        to_translate("Pull the tip of your tongue back"),
    ),
    (
        "blade",
        {"blade_y": 1},
        to_translate("Raise the middle of your tongue"),
        to_translate("Lower the middle of your tongue"),
    ),
    (
        "dorsum",
        {"dorsum_y": 1},
        to_translate("Lift the back of your tongue"),
        to_translate("Lower the back of your tongue"),
    ),
    (
        "dorsum",
        {"dorsum_x": 1},
        to_translate("Move your whole tongue forward"),
        to_translate("Draw your whole tongue back"),
    ),
    ("jaw", {"jaw_y": 1}, to_translate("Bring your teeth closer together"), to_translate("Open your jaw wider")),
    (
        "lower_lip",
        {"lower_lip_y": 1, "upper_lip_y": -1},
        to_translate("Bring your lips closer together"),
        to_translate("Keep your lips further apart"),
    ),
    (
        "upper_lip",
        {"upper_lip_x": 1, "lower_lip_x": 1},
        to_translate("Round your lips and push them forward"),
        to_translate("Keep your lips back, not rounded"),
    ),
    (
        "velum",
        {"velum_y": -1},
        to_translate("Let the sound out through your nose"),
        to_translate("Send the air through your mouth, not your nose"),
    ),
)


def computed_cue(segment: Segment, needs: Floats, movement: Movement, target: Floats) -> Cue | None:
    """From the middle half of the sound."""
    quarter = (segment.frames.stop - segment.frames.start) // 4
    middle = slice(segment.frames.start + quarter, segment.frames.stop - quarter)
    said = movement[middle]
    if not len(said.positions):
        return None
    means = (part.mean(axis=0) for part in (said.positions, target[middle], said.deviation))
    return movement_cue(needs, movement.channels, *means)


def movement_cue(
    importance: Floats, channels: tuple[str, ...], said: Floats, target: Floats, error: Floats
) -> Cue | None:
    """A cue for the movement that matters most, and a second if another articulator is nearly as far off.

    `said`, `target` and the model's `error` are (channels,). A movement smaller than that error gets no cue.
    """
    needs = dict(zip(CHANNELS, importance, strict=True))
    candidates = []
    for articulator, parts, more, less in _MOVEMENTS:
        if not parts.keys() <= set(channels):
            continue
        columns, signs = [channels.index(name) for name in parts], np.array(list(parts.values()))
        change, doubt = signs @ (target - said)[columns], error[columns].sum()
        if abs(change) > doubt:
            advice = tr(more if change > 0 else less)
            need = max(needs[name] for name in parts)
            candidates.append((abs(change) / doubt * (0.2 + need**2), articulator, advice))
    if not candidates:
        return None
    (size, articulator, advice), *others = sorted(candidates, reverse=True)
    second = next((text for other, part, text in others if part != articulator and other > 0.6 * size), None)
    return Cue(f"{advice}. {second}." if second else f"{advice}.", articulator)
