"""The waveform and spectrogram under each column of the screen. `edges` are the columns' borders, in seconds."""

import numpy as np

from cgmr_core.arrays import SAMPLE_RATE, Floats
from cgmr_core.features import spectra_of

_WINDOW = np.hanning(112).astype(np.float32)
"""7 ms: a wide-band picture, which shows formants rather than harmonics."""
_RANGE_DB = 55.0


def waveform(audio: Floats, edges: Floats) -> tuple[Floats, Floats]:
    """The lowest and highest sample in each column, scaled so that the largest is 1."""
    samples = np.clip(edges * SAMPLE_RATE, 0, len(audio) - 1).astype(np.intp)
    shown, firsts = audio[samples[0] : samples[-1] + 1], samples[:-1] - samples[0]
    low, high = np.minimum.reduceat(shown, firsts), np.maximum.reduceat(shown, firsts)
    peak = max(float(high.max()), -float(low.min()), 1e-3)
    return low / peak, high / peak


def spectrogram(audio: Floats, edges: Floats) -> Floats:
    """Strength from 0 to 1, (65, columns), from 0 Hz in the first row to 8 kHz in the last."""
    centres = ((edges[:-1] + edges[1:]) / 2 * SAMPLE_RATE).astype(np.intp)
    samples = audio.take(centres[:, None] + np.arange(len(_WINDOW) + 1) - len(_WINDOW) // 2, mode="clip")
    emphasised = samples[:, 1:] - 0.95 * samples[:, :-1]
    decibels = 20 * np.log10(np.abs(spectra_of(emphasised, _WINDOW, 128)) + 1e-7)
    return np.clip(1 + (decibels.T - max(decibels.max(), -40.0)) / _RANGE_DB, 0, 1)
