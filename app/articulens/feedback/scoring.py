"""How well each intended sound was said."""

import functools
import json
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from articulens.feedback.result import Error, Verdict
from articulens.feedback.timing import Placed, TimedText
from articulens.places import RESOURCES
from cgmr_core.arrays import Floats
from cgmr_core.phones import SILENCE

_USUAL_QUALITY, _USUAL_SOUNDS = 0.85, 8
_PLAIN = 0.45
"""How surely another sound must be heard to be named as the one that was said."""


@dataclass(frozen=True)
class Calibration:
    """`weights` turn `evidence` into a score by logistic regression. packaging/network/calibrate.py fits them."""

    weights: list[float]
    wrong_below: float
    right_from: float


@functools.cache
def calibration() -> Calibration:
    return Calibration(**json.loads((RESOURCES / "network/calibration.json").read_bytes()))


@dataclass(frozen=True)
class Judged:
    """What the frames of one intended sound say of it.

    `match` is how surely it was heard as itself or as a correct variant, and `sureness` how surely as `closest`.
    """

    placed: Placed
    closest: str
    sureness: float
    match: float
    quality: float


def judge(timed: TimedText) -> list[Judged]:
    """Frames in a sound's middle count most. A dropped sound is judged by its clearest trace."""
    column, judged = {sound: index for index, sound in enumerate(timed.sound_set)}, []
    for sound in timed.sounds:
        columns = [column[name] for name in sound.accepted if name != SILENCE]
        posteriors, quality = timed.posteriors[sound.frames], timed.quality[sound.frames, columns]
        if sound.fate == "skipped" or not len(posteriors):
            judged.append(Judged(sound, SILENCE, 1, 0, 0))
        elif sound.fate == "dropped" and SILENCE in sound.accepted:
            judged.append(Judged(sound, SILENCE, 1, 1, 0.95))
        elif sound.fate == "dropped":
            trace = posteriors[:, columns].sum(axis=1).max() / 2
            judged.append(Judged(sound, SILENCE, 1 - trace, float(trace), float(quality.max())))
        else:
            taper = _taper(len(posteriors))
            heard = taper @ posteriors
            match, heard[columns] = float(heard[columns].sum()), heard[columns] * 0
            own = max(columns, key=lambda index: taper @ posteriors[:, index])
            closest = own if match >= heard.max() else int(heard.argmax())
            sureness = max(match, float(heard.max()))
            judged.append(Judged(sound, timed.sound_set[closest], sureness, match, float(taper @ quality.max(axis=1))))
    return judged


@functools.lru_cache(maxsize=200)
def _taper(frames: int) -> Floats:
    taper = np.hanning(frames + 2)[1:-1]
    return taper / taper.sum()


def evidence(judged: Sequence[Judged]) -> Floats:
    """(sounds, terms): each sound's own quality and match, and those of the whole take, which tell little in a word."""
    said = [sound for sound in judged if sound.placed.fate != "skipped"]
    quality, match = (np.array([getattr(sound, name) for sound in judged]) for name in ("quality", "match"))
    overall = (sum(sound.quality for sound in said) + _USUAL_QUALITY * _USUAL_SOUNDS) / (len(said) + _USUAL_SOUNDS)
    quality = np.clip(quality, 1e-3, 1 - 1e-3)
    return np.column_stack(np.broadcast_arrays(1, np.log(quality / (1 - quality)), np.log(match + 1e-3), overall))


def scores(judged: Sequence[Judged], fitted: Calibration) -> Floats:
    return 1 / (1 + np.exp(-evidence(judged) @ fitted.weights))


def verdict(sound: Judged, score: float, fitted: Calibration, spoilt: float = 0.0) -> Verdict:
    if sound.match >= fitted.right_from:
        return "right"
    return "wrong" if sound.match < fitted.wrong_below * 10 ** (-2 * spoilt) else "unsure"


def plainly_added(timed: TimedText, spoilt: float) -> list[Placed]:
    """The worse the recording, the surer the network must be that it heard more than the text."""
    return [extra for extra in timed.added if extra.sureness >= 0.6 + 0.4 * spoilt]


def error_of(sound: Judged) -> Error:
    """What kind of error a wrong sound is."""
    if sound.placed.fate == "dropped" or sound.closest == SILENCE:
        return "omitted"
    return "replaced" if sound.sureness >= _PLAIN and sound.closest not in sound.placed.accepted else "distorted"


def why_no_verdict(timed: TimedText) -> str | None:
    """What keeps this take from being scored, if anything does."""
    speech = timed.posteriors[:, timed.sound_set.index(SILENCE)] < 0.3
    if speech.sum() < 5:
        return "No speech was heard, only silence or noise. Move closer to the microphone and try again."
    if timed.fit < timed.enough:
        return "That sounded like other words. Say only the words shown, and try again."
    return None
