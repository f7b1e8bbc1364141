"""Simulated vocal tracts, rooms, microphones and noise."""

import functools
from dataclasses import dataclass

import numpy as np
import scipy.fft
import scipy.signal
from scipy.ndimage import uniform_filter1d

from cgmr_core.arrays import HOP, SAMPLE_RATE, Floats
from cgmr_core.network.hearing import WINDOW, whisper_filters, window_spectra

_HERTZ = np.fft.rfftfreq(WINDOW, 1 / SAMPLE_RATE)
_OCTAVES = np.log2(_HERTZ + 100)
_NOISE_FRAMES = 4000
_ROOMS = 600


@dataclass(frozen=True)
class Room:
    """An impulse response. `clarity` is how far, in dB, its first 50 ms stand above the rest."""

    response: Floats
    clarity: float

    def __call__(self, audio: Floats) -> Floats:
        size = scipy.fft.next_fast_len(len(audio) + len(self.response), real=True)
        return scipy.fft.irfft(scipy.fft.rfft(audio, size) * scipy.fft.rfft(self.response, size), size)[: len(audio)]


def any_room(chance: np.random.Generator) -> Room:
    return _room(int(chance.integers(_ROOMS)))


@functools.cache
def _room(seed: int) -> Room:
    """Reflections that grow denser into a tail of 0.15 to 1 s, from 16 dB below the direct sound to 7 dB above it.

    Walls take the treble first.
    """
    chance = np.random.default_rng(seed)
    decay = chance.uniform(0.15, 1.0)
    times = np.arange(int(decay * 0.75 * SAMPLE_RATE)) / SAMPLE_RATE
    density = np.clip((times / chance.uniform(0.005, 0.08)) ** 2, 0.01, 1)
    echoes = chance.standard_normal(len(times)) * (chance.random(len(times)) < density) / density**0.5
    bass = scipy.signal.lfilter(*scipy.signal.butter(1, chance.uniform(800, 3000), fs=SAMPLE_RATE), echoes)
    response = bass * 10 ** (-3 * times / decay) + (echoes - bass) * 10 ** (-3 * times / decay / chance.uniform(0.5, 1))
    response *= times > chance.uniform(0.0005, 0.012)
    response *= 10 ** (-chance.uniform(-7, 16) / 20) / np.linalg.norm(response)
    response[0] = 1
    early, late = np.sum(response[times < 0.05] ** 2), np.sum(response[times >= 0.05] ** 2)
    return Room((response / np.sqrt(early + late)).astype(np.float32), float(10 * np.log10(early / late)))


def with_knocks(audio: Floats, chance: np.random.Generator) -> Floats:
    """Add a few clicks and thumps, as of a mouse or a table."""
    audio = audio.copy()
    for start in chance.integers(0, len(audio), chance.integers(1, 4)):
        times = np.arange(min(2000, len(audio) - start))
        ring = np.sin(times * 10 ** chance.uniform(-1.7, 0.3)) + chance.normal(0, chance.random() ** 3, len(times))
        audio[start : start + 2000] += ring * np.exp(-times / 10 ** chance.uniform(1, 2.5)) * chance.random() ** 3
    return audio


def tone(length: int, chance: np.random.Generator) -> Floats:
    """Mains hum, a steady whine or a sweep."""
    pitch = chance.choice([50, 60, 100, 120, 10 ** chance.uniform(2, 3.6)])
    glide = chance.choice([0, 0, 0, chance.normal(0, 1)])
    phase = (2 * np.pi * np.cumsum(pitch * 2 ** np.linspace(0, glide, length)) / SAMPLE_RATE).astype(np.float32)
    return sum(np.sin(phase * n) * chance.random() ** (2 * n - 2) for n in range(1, chance.integers(2, 6)))


def colouring(decibels: float, chance: np.random.Generator) -> Floats:
    """A smooth random power response."""
    knots = np.linspace(_OCTAVES[0], _OCTAVES[-1], chance.integers(3, 12))
    return (10 ** (np.interp(_OCTAVES, knots, chance.normal(0, decibels, len(knots))) / 10)).astype(np.float32)


def microphone(chance: np.random.Generator) -> tuple[Floats, float]:
    """A power response: uneven, often without bass, and at times cut off like a telephone. Also its highest Hz."""
    response, cut = colouring(chance.uniform(0, 5), chance), float(_HERTZ[-1])
    if chance.random() < 0.3:
        response /= 1 + (chance.uniform(60, 350) / (_HERTZ + 1)) ** 4
    if chance.random() < 0.18:
        cut = chance.choice([3700, chance.uniform(3400, 7800), chance.uniform(6500, 7800)])
        response /= 1 + (_HERTZ / cut) ** chance.choice([12, 40, 100])
    return response, cut


def noise_spectra(frames: int, chance: np.random.Generator, *, least_slope: float = -0.3) -> np.ndarray:
    """Complex spectra of coloured noise, steady or swelling, with a mean power of 1 a frame."""
    start = chance.integers(_NOISE_FRAMES - frames)
    slope = chance.choice([max(least_slope, 0), 1, chance.uniform(least_slope, 2.5)], p=[0.15, 0.15, 0.7])
    powers = 2 ** (-slope * (_OCTAVES - _OCTAVES[0])) * colouring(7 * chance.random() ** 2, chance)
    spectra = _white_noise()[start : start + frames] * np.sqrt(powers, dtype=np.float32)
    if chance.random() < 0.25:
        knots = chance.normal(0, 0.15, frames // chance.integers(10, 80) + 2)
        spectra *= 10 ** np.interp(np.linspace(0, len(knots) - 1, frames), range(len(knots)), knots)[:, None]
    return spectra / np.sqrt(power_of(spectra).sum(axis=1).mean())


def power_of(spectra: np.ndarray) -> Floats:
    return spectra.real**2 + spectra.imag**2


def suppressed(powers: Floats, noise: Floats, chance: np.random.Generator) -> Floats:
    """What a device's noise suppression leaves of `powers`, given the `noise`'s mean spectrum.

    It subtracts the noise or gates each bin, and may also shut altogether while little stands above the noise.
    """
    ratio = uniform_filter1d(powers, int(chance.integers(1, 5)), axis=0) / (noise * chance.uniform(1, 4) + 1e-20)
    ratio = uniform_filter1d(ratio, int(chance.integers(1, 4)), axis=1)
    if chance.random() < 0.6:
        gain = np.maximum(1 - 1 / np.maximum(ratio, 1e-3), 0) ** chance.choice([0.5, 1, 2])
    else:
        gain = uniform_filter1d((ratio > 1.3).astype(np.float32), int(chance.integers(1, 12)), axis=1)
        gain = uniform_filter1d(gain, int(chance.integers(1, 6)), axis=0)
    if chance.random() < 0.3:
        is_open = powers.sum(axis=1) > noise.sum() * chance.uniform(1.5, 4)
        gain *= np.minimum(2 * uniform_filter1d(is_open.astype(np.float32), 5), 1)[:, None]
    return powers * (gain**2 + 10 ** -chance.uniform(1, 5))


@functools.cache
def tract_filters(scale: float, openness: float) -> Floats:
    """Mel filters under which every resonance seems `scale` times higher, as from a shorter vocal tract, and a vowel's
    first resonance `openness` times higher again."""
    knots = np.array([0, 250, 550, 800, 1600, 5000])
    moved = knots * scale * [1, 1, openness, openness, 1, 1]
    heard_at = np.interp(_HERTZ, [*knots, _HERTZ[-1]], [*moved, _HERTZ[-1]])
    return np.column_stack([np.interp(heard_at, _HERTZ, band) for band in whisper_filters().T]).astype(np.float32)


@functools.cache
def _white_noise() -> np.ndarray:
    samples = np.random.default_rng(0).standard_normal(_NOISE_FRAMES * HOP + WINDOW, np.float32)
    return window_spectra(np.lib.stride_tricks.sliding_window_view(samples, WINDOW)[::HOP])
