"""One word of a sentence, to be practised by itself."""

import numpy as np

from articulens.inversion.speaker import Speaker
from articulens.language.heteronyms import senses
from articulens.takes.tracks import Origin, Track, reference_track, teacher_track
from articulens.voice.download import is_installed
from cgmr_core.arrays import SAMPLE_RATE, Floats

_MARGIN = 0.04


def text_of_word(take: Track, index: int) -> str:
    """The word with that sound of `take`. It gives its sounds only where the spelling would not."""
    spelling = take.sounds[index].word
    word = next((word for word in take.pack.words(take.text) if word.spelling == spelling), None)
    is_ambiguous = word and take.pack.language.fits_network and (word.is_spelt_out or senses(spelling))
    return f"{spelling}[{' '.join(word.stressed[0])}]" if word and is_ambiguous else spelling


def clip_of(model: Track, spelling: str) -> Floats | None:
    """The word as it sounds in `model`."""
    word = next((word for word in model.words if word.label == spelling), None)
    return None if word is None or model.audio is None else cut(model.audio, word.start, word.end)


def model_of_word(text: str, sentence: Track, speaker: Speaker) -> Track:
    """Where nobody has said the word alone and no voice can, it is cut from the model of its `sentence`."""
    model = reference_track(text, speaker)
    if model.audio is not None or is_installed() or sentence.is_estimate:
        return model
    clip = clip_of(sentence, model.words[0].label) if model.words else None
    origin = Origin.TEACHER if sentence.origin is Origin.TEACHER else Origin.REFERENCE
    return model if clip is None else teacher_track(clip, text, speaker, origin)


def cut(audio: Floats, start: float, end: float) -> Floats:
    """With soft edges, and a little quiet at each end."""
    clip = audio[max(round((start - _MARGIN) * SAMPLE_RATE), 0) : round((end + _MARGIN) * SAMPLE_RATE)]
    ramp = np.minimum(np.arange(len(clip)) / (_MARGIN * SAMPLE_RATE), 1)
    return np.pad(clip * ramp * ramp[::-1], SAMPLE_RATE // 8).astype(np.float32)
