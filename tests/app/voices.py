"""A stand-in for a person who reads any of the built-in prompts."""

import numpy as np
import soxr

from articulens.inversion.speaker import Speaker
from articulens.packs.catalogue import open_pack
from articulens.takes.tracks import reference_track
from cgmr_core.arrays import HOP


def reading(text, *, s_for_th=False):
    """The reference, lower and slower so that it is no echo; perhaps with /s/ for every /θ/."""

    def samples(phone):
        return slice(phone.frames.start * HOP, phone.frames.stop * HOP)

    model, source = (reference_track(words, Speaker(open_pack())) for words in (text, "sun"))
    audio, hiss = model.audio.copy(), source.audio[samples(source.phones[0])][HOP : -2 * HOP]
    for phone in (phone for phone in model.phones if phone.label == "TH" and s_for_th):
        audio[samples(phone)] = np.resize(hiss, len(audio[samples(phone)]))
    return np.pad(soxr.resample(audio, 16_000, 17_600), 3000)
