"""Whether a recording is too poor to trust a verdict against a sound, and why."""

from dataclasses import dataclass

import numpy as np

from articulens.audio.checks import frame_levels, is_clipped
from articulens.hearing import Hearing
from cgmr_core.arrays import FRAME_RATE, HOP
from cgmr_core.messages import to_translate, tr
from cgmr_core.network.percept import SURROUNDINGS

_REASONS = {
    "noise": to_translate("There is noise in this recording. Move closer to the microphone, or somewhere quieter."),
    "echo": to_translate("The room echoes. Move closer to the microphone."),
    "suppression": to_translate(
        "The microphone's noise suppression seems to cut faint sounds. Turn it off, if you can."
    ),
    "narrow_band": to_translate(
        "This is telephone-quality sound, which lacks the hiss of /s/ and /f/. Try another microphone."
    ),
    "clipping": to_translate(
        "The recording is so loud that it distorts. Move back a little, or turn the microphone down."
    ),
}
_WORTH_SAYING = 0.4
_CUT_WITHIN_DB = 18.0


@dataclass(frozen=True)
class Spoiling:
    """`degree` runs from 0, good sound, to 1. `reason` is given once that is worth saying."""

    degree: float = 0.0
    reason: str | None = None


def spoiling(hearing: Hearing, start: float, end: float) -> Spoiling:
    """The worst of what spoils the speech between these seconds, as the network hears it."""
    frames = slice(round(start * FRAME_RATE), round(end * FRAME_RATE) + 1)
    degrees = dict(zip(SURROUNDINGS, hearing.percept.surroundings[frames].mean(axis=0).tolist(), strict=True))
    degrees["clipping"] = 0.6 * is_clipped(
        hearing.audio[frames.start * HOP : frames.stop * HOP], frames.stop - frames.start
    )
    worst = max(degrees, key=degrees.__getitem__)
    degree = (1 - float(np.prod([1 - value**2 for value in degrees.values()]))) ** 0.5
    return Spoiling(degree, tr(_REASONS[worst]) if degree >= _WORTH_SAYING else None)


def is_cut_short(hearing: Hearing) -> bool:
    """Whether the recording stops while the voice is still strong."""
    levels = frame_levels(hearing.audio[-3 * FRAME_RATE * HOP :])
    return len(levels) > 2 and levels[-2:].min() > levels.max() - _CUT_WITHIN_DB
