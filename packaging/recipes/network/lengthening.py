"""Real sounds, made longer: slow words, and single sounds held for seconds.

Grains of the recording are laid end to end, each shifted to continue the waveform of the last (WSOLA), which keeps
the voice's own pitch and texture. A grain that has no pitch is taken at random instead, so that hiss does not buzz.
"""

import numba
import numpy as np
import scipy.signal

from cgmr_core.arrays import HOP, SAMPLE_RATE, Floats
from cgmr_core.phones import SILENCE, SYLLABIC, Segment, sound_of
from recipes.network.corpus import Utterance

CONTINUANTS = frozenset({"F", "V", "TH", "DH", "S", "Z", "SH", "ZH", "M", "N", "NG", "L", "R", "W", "Y", "HH"})
_GRAIN, _SEARCH = 2 * HOP, 100
_MARGIN = _GRAIN + 2 * _SEARCH
_TAPER = np.hanning(_GRAIN + 1)[:-1].astype(np.float32)
_PITCHED = 0.55


@numba.njit(fastmath=True)
def _grain_starts(audio: Floats, wanted: np.ndarray, jitter: np.ndarray) -> np.ndarray:
    starts = wanted.copy()
    for step in range(1, len(wanted)):
        onward = starts[step - 1] + HOP
        if wanted[step] - wanted[step - 1] == HOP:
            starts[step] = onward
            continue
        natural, best = audio[onward : onward + _GRAIN], _PITCHED
        starts[step], power = wanted[step] + jitter[step], np.sum(natural * natural)
        for start in range(wanted[step] - _SEARCH, wanted[step] + _SEARCH):
            grain, product, own = audio[start : start + _GRAIN], np.float32(0), np.float32(1e-12)
            for sample in range(_GRAIN):
                product += grain[sample] * natural[sample]
                own += grain[sample] * grain[sample]
            likeness = product / np.sqrt(own * power + 1e-20)
            # Simply going on always fits best. It is no sign of a pitch.
            if likeness > best and abs(start - onward) > 24:
                starts[step], best = start, likeness
    return starts


def retimed(audio: Floats, centres: Floats, chance: np.random.Generator, *, level: bool = False) -> Floats:
    """Sound whose frame t comes from about sample `centres[t]` of `audio`. With `level`, all are equally loud."""
    padded = np.pad(audio, _MARGIN)
    wanted = np.clip(np.round(centres), 0, len(audio)).astype(np.int64) + _MARGIN - HOP
    starts = _grain_starts(padded, wanted, chance.integers(-_SEARCH, _SEARCH, len(wanted)))
    grains = np.lib.stride_tricks.sliding_window_view(padded, _GRAIN)[starts] * _TAPER
    if level:
        loudness = grains.std(axis=1, keepdims=True) + 1e-6
        grains *= (np.median(loudness) / loudness) ** 0.85
    return (grains[:-1, HOP:] + grains[1:, :HOP]).ravel()


def slowed(clip: Utterance, chance: np.random.Generator) -> Utterance:
    """`clip` as in careful speech: its vowels and continuants drawn out, and at times one of them much more."""
    slowness, sounds = chance.uniform(0.2, 1.0), [sound_of(phone.label) for phone in clip.phones]
    usual = [3.0 if sound in SYLLABIC else 2.2 if sound in CONTINUANTS else 1.0 for sound in sounds]
    extra = [(most ** (slowness * chance.uniform(0.4, 1.2)) - 1) for most in usual]
    seconds = np.array([(phone.end - phone.start) for phone in clip.phones])
    added = np.minimum(seconds * extra, 0.4)
    if chance.random() < 0.25 and (drawn_out := np.flatnonzero(np.array(usual) > 1)).size:
        added[chance.choice(drawn_out)] = chance.uniform(0.2, 0.8)
    added = np.round(added, 2)
    # A phone's edges keep their pace, since transitions are no slower in careful speech.
    source, target, phones, shift = [0.0], [0.0], [], 0.0
    for phone, length, more, sound in zip(clip.phones, seconds, added, sounds, strict=True):
        edge = length * (0.15 if sound in SYLLABIC else 0.3)
        source += [phone.start + edge, phone.end - edge]
        target += [phone.start + edge + shift, phone.end - edge + shift + more]
        phones.append(Segment(phone.label, phone.start + shift, phone.end + shift + more))
        shift += more
    times = np.arange(0, phones[-1].end * SAMPLE_RATE + 2 * HOP, HOP) / SAMPLE_RATE
    centres = np.interp(times, [*target, target[-1] + 9], [*source, source[-1] + 9]) * SAMPLE_RATE
    return Utterance(retimed(clip.audio, centres, chance), tuple(phones), clip.scores)


def wander(length: int, period: float, chance: np.random.Generator) -> Floats:
    """A smooth random curve of about unit size, which turns every `period` steps."""
    knots = chance.normal(0, 1, int(length / period) + 3)
    places = np.arange(length) / period
    return np.interp(np.floor(places) + (1 - np.cos(np.pi * (places % 1))) / 2, range(len(knots)), knots)


def sustained(sound: Floats, frames: int, chance: np.random.Generator) -> Floats:
    """The steadiest part of one phone's samples, kept up for `frames`."""
    reach = max(0.2 * len(sound) - HOP / 2, 0) * chance.uniform(0.3, 1)
    path = np.tanh(wander(frames + 1, chance.uniform(4, 60), chance))
    return retimed(sound, len(sound) * chance.uniform(0.42, 0.55) + reach * path, chance, level=True)


def hissed(sound: Floats, frames: int, chance: np.random.Generator) -> Floats:
    """Fresh noise with the spectrum of the middle of a voiceless phone's samples."""
    middle = sound[len(sound) // 5 : -len(sound) // 5]
    size = int(chance.choice([64, 128, 256]))
    spectra = np.fft.rfft(np.lib.stride_tricks.sliding_window_view(middle, size)[:: size // 4] * np.hanning(size))
    response = np.fft.fftshift(np.fft.irfft(np.sqrt(np.mean(np.abs(spectra) ** 2, axis=0)))) * np.hanning(size)
    noise = scipy.signal.oaconvolve(chance.standard_normal(frames * HOP + size - 1), response, "valid")
    return (noise * middle.std() / (noise.std() + 1e-9)).astype(np.float32)


def buzzed(hiss: Floats, voice: Floats, *, sibilant: bool, chance: np.random.Generator) -> Floats:
    """A voiced fricative, from the `hiss` of its voiceless twin and the lowest harmonics of a held `voice`."""
    murmur = scipy.signal.sosfilt(scipy.signal.butter(2, chance.uniform(170, 380), fs=SAMPLE_RATE, output="sos"), voice)
    murmur /= murmur.std() + 1e-9
    pulsed = hiss / (hiss.std() + 1e-9) * (1 + chance.uniform(0.1, 0.7) * np.tanh(murmur))
    below = chance.uniform(-2, 16) if sibilant else chance.uniform(10, 28)
    return (0.05 * (murmur + pulsed * 10 ** (-below / 20))).astype(np.float32)


def passing(first: Floats, second: Floats, chance: np.random.Generator) -> Floats:
    """One steady sound that fades into another, equally long, at the same loudness."""
    progress = (np.linspace(0, 1, len(first)) - chance.uniform(0.2, 0.8)) / chance.uniform(0.04, 0.5)
    angle = np.pi / 2 * np.clip(progress + 0.5, 0, 1)
    return (first * np.cos(angle) + second * first.std() / (second.std() + 1e-9) * np.sin(angle)).astype(np.float32)


def as_held(audio: Floats, label: str, chance: np.random.Generator) -> Utterance:
    """Steady `audio` as a person holds a sound: it swells, drifts in pitch and loudness, and fades."""
    length = len(audio)
    times = np.arange(length)
    pace = 0.012 * chance.random() * wander(length, chance.uniform(1500, 12000), chance)
    pace += np.linspace(1, -1, length) * chance.normal(0.01, 0.015)
    audio = scipy.signal.resample_poly(audio, 3, 1)
    audio = np.interp(3 * np.cumsum(1 + pace - pace.mean()), np.arange(len(audio)), audio)
    decibels = chance.uniform(0, 2.5) * wander(length, chance.uniform(1500, 9000), chance)
    decibels -= times / length * chance.uniform(-3, 10)
    rise, fall = (min(seconds * SAMPLE_RATE, length / 3) for seconds in 10 ** chance.uniform((-2, -1.7), (-0.8, -0.5)))
    envelope = np.minimum(times / rise, 1) * np.minimum((length - times) / fall, 1) * 10 ** (decibels / 20)
    seconds = length / SAMPLE_RATE
    phones = Segment(label, 0, seconds), Segment(SILENCE, seconds, seconds)
    return Utterance.correct((audio * envelope).astype(np.float32), phones)
