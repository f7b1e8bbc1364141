"""What the networks are given: Whisper's log-mel bands, relative to the level of the speech."""

import functools
from dataclasses import dataclass, field

import numpy as np

from cgmr_core.arrays import HOP, SAMPLE_RATE, Floats, windows_of
from cgmr_core.features import WINDOW, spectra_of

BANDS = 80
TRACKED = BANDS + 2
LEAD_IN = 240
"""Samples of a frame's window that come before its time. The rest, one hop, come after."""
LOWEST_LEVEL = -14.0
"""Levels are base-10 logarithms of power. This one is far below any microphone's noise."""

_RANGE = 7.5
_LEVEL_FRAMES = 8
_FALL_PER_FRAME = 0.002
_BACKGROUND_FRAMES = 800
_TAPER = np.hanning(WINDOW + 1)[:-1].astype(np.float32)


@functools.cache
def whisper_filters() -> Floats:
    """(bins, BANDS): triangles of equal area on Slaney's mel scale, which is linear below 1000 Hz."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(SAMPLE_RATE / 2000) / step, BANDS + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp((mels - 15) * step))
    hertz = np.fft.rfftfreq(WINDOW, 1 / SAMPLE_RATE)
    corners = windows_of(edges, 3)
    return np.column_stack([np.interp(hertz, at, [0, 2 / np.ptp(at), 0]) for at in corners]).astype(np.float32)


def window_spectra(windows: Floats) -> np.ndarray:
    """Complex spectra of (frames, WINDOW) samples, without any constant offset."""
    return spectra_of(windows - windows.sum(axis=1, keepdims=True) / WINDOW, _TAPER, WINDOW)


def mel_powers(samples: Floats) -> Floats:
    """(frames, BANDS): one row for each hop at which a whole window fits in `samples`."""
    spectra = window_spectra(windows_of(samples, WINDOW, HOP))
    return (spectra.real**2 + spectra.imag**2) @ whisper_filters()


def frame_levels(powers: Floats) -> Floats:
    return np.log10(powers.sum(axis=1) + 10**LOWEST_LEVEL)


def overall_level(powers: Floats) -> float:
    """The level that the loudest frames reach; a click is too short to set it."""
    return float(np.sort(frame_levels(powers))[-_LEVEL_FRAMES:][0])


def relative_bands(powers: Floats, level: Floats | float) -> Floats:
    """Log-mel bands on the scale that Whisper was trained on, as if the speech had a usual level."""
    return ((np.log10(powers / 10**level + 10**-_RANGE) + 5) / 4).astype(np.float32)


def background(powers: Floats) -> Floats:
    """(BANDS,): the mean of the quietest twentieth of the frames. A held /f/ stands above it, and a hiss does not."""
    return powers[np.argsort(powers.sum(axis=1))[: len(powers) // 20 + 1]].mean(axis=0)


@dataclass(frozen=True)
class Tracker:
    """What live use knows of the sound so far: a `level` that rises at once and falls 2 dB a second, and the levels
    of the last 8 s, of which the lowest is the background."""

    level: float = LOWEST_LEVEL
    recent: Floats = field(default_factory=lambda: np.full(_BACKGROUND_FRAMES - 1, np.inf))

    def after(self, powers: Floats) -> tuple[Floats, "Tracker"]:
        """(frames, TRACKED): the bands relative to the level, how far it has just risen, and how far each frame stands
        above the background. Also the tracker after these frames."""
        own, fallen = frame_levels(powers), _FALL_PER_FRAME * np.arange(len(powers) + 1)
        levels = np.maximum.accumulate(np.concatenate([[self.level], own]) + fallen) - fallen
        recent = np.concatenate([self.recent, own])
        tracked = np.empty((len(powers), TRACKED), np.float32)
        tracked[:, :BANDS] = relative_bands(powers, levels[1:, None])
        tracked[:, BANDS] = np.minimum(levels[1:] - levels[:-1], 2)
        tracked[:, BANDS + 1] = np.minimum(own - windows_of(recent, _BACKGROUND_FRAMES).min(axis=1), 4) / 4
        return tracked, Tracker(float(levels[-1]), recent[len(own) :])
