"""The vowel chart: a voice's first two resonances, against where each vowel lies for a voice of its size."""

import functools
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from articulens.feedback.result import Sound
from articulens.language.sounds import rows_of
from cgmr_core.arrays import SAMPLE_RATE, Floats

WINDOW = 640
"""Samples: 40 ms, which holds several periods of any voice."""
_TAPER = np.hamming(WINDOW)
_LOWEST, _WIDEST = 220.0, 700.0
"""Hertz. A lower or a wider resonance is not a formant."""
_SHORTEST_VOWEL = 0.07
_FEWEST, _REMEMBERED = 5, 600


@dataclass(frozen=True)
class _Place:
    sound: str
    f1: str
    f2: str


@functools.cache
def places() -> dict[str, Floats]:
    """The logarithms of each steady vowel's F1 and F2, for a voice of size 0."""
    return {row.sound: np.log([float(row.f1), float(row.f2)]) for row in rows_of("vowel_chart", _Place)}


def formants(samples: Floats, size: float = 0.0) -> Floats | None:
    """The logarithms of F1 and F2 in `WINDOW` samples, by linear prediction; None where two cannot be found.

    `size` is the logarithm of how much higher the voice's resonances are than the chart's. It sets the band in which
    five are looked for.
    """
    spectrum = np.fft.rfft(np.diff(samples, prepend=samples[0]) * _TAPER, 1024)
    bins = min(round(5300 * np.exp(size) * 1024 / SAMPLE_RATE), 480)
    lags = np.fft.irfft(np.abs(spectrum[: bins + 1]) ** 2)[:11]
    if not lags[0] > 1e-12:
        return None
    lags[0] *= 1.0001
    weights = np.linalg.solve(lags[np.abs(np.subtract.outer(*[np.arange(10)] * 2))], lags[1:])
    poles, rate = np.roots(np.r_[1, -weights]), 2 * bins * SAMPLE_RATE / 1024
    hertz, widths = np.angle(poles) * rate / (2 * np.pi), -np.log(np.abs(poles)) * rate / np.pi
    found = np.sort(hertz[(hertz > _LOWEST) & (widths < _WIDEST)])
    return np.log(found[:2]) if len(found) > 1 else None


def size_from(samples: Floats, vowel: str, guess: float = 0.0) -> float | None:
    """The size of a voice that says `vowel` in these samples."""
    found = formants(samples, guess) if vowel in places() else None
    return None if found is None else float((found - places()[vowel]) @ (0.3, 0.7))  # F2 is the steadier.


def sizes_in(audio: Floats, sounds: Sequence[Sound]) -> list[float]:
    """One for each stressed vowel that was right, so that no error can shift the chart toward itself."""
    sizes = []
    for sound in sounds:
        start = round((sound.start + sound.end) / 2 * SAMPLE_RATE) - WINDOW // 2
        is_plain = sound.verdict == "right" and sound.stress == "1" and sound.end - sound.start >= _SHORTEST_VOWEL
        if is_plain and 0 <= start <= len(audio) - WINDOW:
            sizes.append(size_from(audio[start : start + WINDOW], sound.phone))
    return [size for size in sizes if size is not None]


def usual_size(sizes: Sequence[float]) -> float | None:
    return float(np.clip(np.median(sizes), -0.25, 0.35)) if len(sizes) >= _FEWEST else None


class VowelDot:
    """Where a voice is on the chart, moment by moment. Without a `size`, it learns one from the vowels heard."""

    def __init__(self, size: float | None) -> None:
        self.size, self.is_fixed = size or 0.0, size is not None
        self._sizes: deque[float] = deque([0.0] * 20, _REMEMBERED)
        self._recent: deque[Floats] = deque(maxlen=5)

    def rest(self) -> None:
        self._recent.clear()

    def push(self, samples: Floats, heard: str) -> Floats | None:
        """The newest `WINDOW` samples of a vowel, and which one it is heard as, give a point like those of `places`."""
        if (found := formants(samples, self.size)) is not None:
            self._recent.append(found)
            if not self.is_fixed and heard in places():
                self._sizes.append(float((found - places()[heard]) @ (0.3, 0.7)))
                self.size = usual_size(self._sizes) or 0.0
        return np.median(self._recent, axis=0) - self.size if len(self._recent) > 1 else None
