"""One cue in plain words: the one written for a confusion, or else from how far the articulation is off."""

import numpy as np

from articulens.feedback.result import Cue
from articulens.feedback.scoring import Judged
from articulens.inversion.movement import Movement
from articulens.language.advice import how_to_make, written_cue
from cgmr_core.arrays import Floats
from cgmr_core.articulation import importance
from cgmr_core.channels import CHANNELS
from cgmr_core.phones import SILENCE, SOUNDS

_TOLD_NOT_SHOWN = ("R", "ER", "AXR")
"""Sound cannot tell the two shapes of /ɹ/ apart, so a direction worked out from it may lead away from the model."""
# Each movement: the articulator, the channels that make it up, and what to say for more of it and for less.
_MOVEMENTS = (
    ("tip", {"tip_y": 1}, "Lift the tip of your tongue", "Keep the tip of your tongue down"),
    ("tip", {"tip_x": 1}, "Bring the tip of your tongue forward", "Pull the tip of your tongue back"),
    ("blade", {"blade_y": 1}, "Raise the middle of your tongue", "Lower the middle of your tongue"),
    ("dorsum", {"dorsum_y": 1}, "Lift the back of your tongue", "Lower the back of your tongue"),
    ("dorsum", {"dorsum_x": 1}, "Move your whole tongue forward", "Draw your whole tongue back"),
    ("jaw", {"jaw_y": 1}, "Bring your teeth closer together", "Open your jaw wider"),
    (
        "lower_lip",
        {"lower_lip_y": 1, "upper_lip_y": -1},
        "Bring your lips closer together",
        "Keep your lips further apart",
    ),
    (
        "upper_lip",
        {"upper_lip_x": 1, "lower_lip_x": 1},
        "Round your lips and push them forward",
        "Keep your lips back, not rounded",
    ),
    ("velum", {"velum_y": -1}, "Let the sound out through your nose", "Send the air through your mouth, not your nose"),
)
# Where a sound is made by a contact, the contact is plainer advice than a direction.
_CONTACTS = {
    **dict.fromkeys([("P", 6), ("B", 6), ("M", 6)], "Close your lips"),
    **dict.fromkeys([("F", 6), ("V", 6)], "Rest your top teeth on your lower lip"),
    **dict.fromkeys([("TH", 1), ("DH", 1)], "Put the tip of your tongue between your teeth"),
    **dict.fromkeys([("T", 0), ("D", 0), ("N", 0), ("L", 0)], "Touch the tip of your tongue behind your top teeth"),
}


def english_cue(meant: str, said: str, places: frozenset[str], *, retroflex: bool) -> Cue | None:
    """The written cue for a confusion. Where there is none, a dropped sound and /ɹ/ get how they are made."""
    if row := written_cue(meant, said, places):
        return Cue(row.text(retroflex=retroflex), row.part)
    return Cue(how_to_make(meant, retroflex=retroflex)) if said == SILENCE or meant in _TOLD_NOT_SHOWN else None


def computed_cue(sound: Judged, movement: Movement, target: Floats) -> Cue | None:
    """From the middle half of the sound."""
    frames = sound.placed.segment.frames
    quarter = (frames.stop - frames.start) // 4
    middle = slice(frames.start + quarter, frames.stop - quarter)
    said, phone = movement[middle], sound.placed.segment.label
    if not len(said.positions):
        return None
    return movement_cue(
        phone, movement.channels, said.positions.mean(axis=0), target[middle].mean(axis=0), said.deviation.mean(axis=0)
    )


def movement_cue(phone: str, channels: tuple[str, ...], said: Floats, target: Floats, error: Floats) -> Cue | None:
    """A cue for the movement that matters most, and a second if another articulator is nearly as far off.

    `said`, `target` and the model's `error` are (channels,). A movement smaller than that error gets no cue.
    """
    needs = dict(zip(CHANNELS, importance(phone) if phone in SOUNDS else np.ones(len(CHANNELS)), strict=True))
    candidates = []
    for index, (articulator, parts, more, less) in enumerate(_MOVEMENTS):
        if not parts.keys() <= set(channels):
            continue
        columns, signs = [channels.index(name) for name in parts], np.array(list(parts.values()))
        change, doubt = signs @ (target - said)[columns], error[columns].sum()
        if abs(change) > doubt:
            advice = _CONTACTS.get((phone, index), more) if change > 0 else less
            need = max(needs[name] for name in parts)
            candidates.append((abs(change) / doubt * (0.2 + need**2), articulator, advice))
    if not candidates:
        return None
    (size, articulator, advice), *others = sorted(candidates, reverse=True)
    second = next((text for other, part, text in others if part != articulator and other > 0.6 * size), None)
    return Cue(f"{advice}; {second[0].lower()}{second[1:]}." if second else f"{advice}.", articulator)
