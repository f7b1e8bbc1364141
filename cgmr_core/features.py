"""The 2015 paper's acoustic features: 13 MFCC + Δ from 25 ms Hamming windows every 10 ms, at 16 kHz."""

import functools
from dataclasses import dataclass

import numpy as np

from cgmr_core.arrays import HOP, SAMPLE_RATE, Bools, Floats, windows_of
from cgmr_core.parallel import blocks, parallel_map

WINDOW = 400
FFT_SIZE = 512
BANDS = 40
CEPSTRA = 13
_HAMMING = np.hamming(WINDOW + 1)[:-1].astype(np.float32)
_TINY = 1e-20


def spectra_of(windows: Floats, taper: Floats, size: int) -> np.ndarray:
    """The FFT of each row of `windows`, tapered and padded to `size`, at their own precision."""
    # numpy is slower if it does the padding itself, and works in double precision unless it has to scale.
    padded = np.zeros((len(windows), size), np.result_type(windows, taper))
    np.multiply(windows, taper * size, out=padded[:, : len(taper)])
    return np.fft.rfft(padded, norm="forward")


def power_spectra(samples: Floats) -> Floats:
    """Power (frames, 257) of each whole window in `samples`, the first starting at sample 0."""
    spectra = spectra_of(windows_of(samples, WINDOW, HOP), _HAMMING, FFT_SIZE)
    return spectra.real**2 + spectra.imag**2


def frame_samples(audio: Floats, frames: slice, lead_in: int = WINDOW // 2, *, mirrored: bool = False) -> Floats:
    """The samples under the windows of `frames`. Beyond the ends of `audio` are zeros, or its `mirrored` samples.

    Each window starts `lead_in` samples before its frame's time.
    """
    first, last = frames.start * HOP - lead_in, (frames.stop - 1) * HOP - lead_in + WINDOW
    inside = audio[max(first, 0) : last].astype(np.float32, copy=False)
    return np.pad(
        inside, (max(-first, 0), max(last - len(audio), 0)), "symmetric" if mirrored and len(inside) else "constant"
    )


@functools.cache
def mel_filters(bands: int = BANDS) -> Floats:
    """Triangular filters (257, bands) of height 1, evenly spaced on the HTK mel scale from 60 to 7600 Hz."""
    edges = 700 * np.expm1(np.linspace(np.log1p(60 / 700), np.log1p(7600 / 700), bands + 2))
    hertz = np.fft.rfftfreq(FFT_SIZE, 1 / SAMPLE_RATE)
    return np.stack([np.interp(hertz, edges[i : i + 3], [0, 1, 0]) for i in range(bands)], 1).astype(np.float32)


def mel_power(audio: Floats) -> Floats:
    """Power (len(audio) // 160 + 1, 40) in each mel band."""
    return np.concatenate(
        parallel_map(
            lambda frames: power_spectra(frame_samples(audio, frames)) @ mel_filters(),
            blocks(len(audio) // HOP + 1, 1000),
        )
    )


def cepstra(power: Floats, level: Floats | float) -> Floats:
    """13 MFCC of mel `power` relative to `level`, floored 65 dB below it so that all silences look alike."""
    return np.log(power / (level + _TINY) + np.float32(3e-7)) @ _cosines()


@functools.cache
def _cosines() -> Floats:
    cosines = np.cos(np.pi / BANDS * np.outer(np.arange(BANDS) + 0.5, np.arange(CEPSTRA))) * np.sqrt(2 / BANDS)
    cosines[:, 0] /= np.sqrt(2)
    return cosines.astype(np.float32)


def speech_level(power: Floats) -> float:
    """The mean power of the frames within 20 dB of the loud ones."""
    total = power.sum(axis=1)
    return float(total[total >= 0.01 * np.quantile(total, 0.99)].mean())


def mfcc(power: Floats) -> Floats:
    """13 MFCC + Δ (frames, 26) of a recording's `mel_power`. The recording's level has no effect."""
    return with_deltas(cepstra(power, speech_level(power)))


def with_deltas(frames: Floats) -> Floats:
    """[v, Δv], where Δv[t] = (v[t + 1] - v[t - 1]) / 2 and the end frames repeat."""
    padded = np.concatenate([frames[:1], frames, frames[-1:]])
    return np.hstack([frames, (padded[2:] - padded[:-2]) / 2])


def loud_frames(power: Floats) -> Bools:
    """Frames that stand out from the recording's background, in runs of at least 30 ms."""
    total = power[:, 1:].sum(axis=1) + _TINY
    level = speech_level(power)
    threshold = np.clip(6 * np.quantile(total, 0.05), 3e-4 * level, 0.1 * level)
    runs = np.convolve(total > threshold, np.ones(3))[1:-1] == 3
    return np.convolve(runs, np.ones(3))[1:-1] > 0


def speech_span(power: Floats, *, margin: int = 3) -> slice:
    """The frames left after trimming silence from both ends, all but `margin` frames. Empty if all silent."""
    loud = np.flatnonzero(loud_frames(power))
    if not len(loud):
        return slice(0, 0)
    return slice(max(int(loud[0]) - margin, 0), min(int(loud[-1]) + 1 + margin, len(power)))


@dataclass(frozen=True)
class Normaliser:
    """Mean-and-variance normalisation of one speaker's features."""

    mean: Floats
    scale: Floats

    @classmethod
    def of(cls, frames: Floats) -> "Normaliser":
        return cls(frames.mean(axis=0, dtype=np.float64), np.maximum(frames.std(axis=0, dtype=np.float64), 1e-3))

    def __call__(self, frames: Floats) -> Floats:
        return np.asarray((frames - self.mean) / self.scale, frames.dtype)
