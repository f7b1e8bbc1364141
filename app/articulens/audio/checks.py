"""What can be wrong with a take as sound, whatever was said in it."""

from enum import Enum, auto

import numpy as np

from cgmr_core.arrays import HOP, SAMPLE_RATE, Bools, Floats
from cgmr_core.features import FFT_SIZE, power_spectra
from cgmr_core.messages import tr

SILENT_DB = -120.0
FEWEST_SPEECH_FRAMES = 6


class Problem(Enum):
    NO_SIGNAL = auto()
    """Only zeros, as from a muted microphone or one that the app has no permission to use."""
    TOO_SHORT = auto()
    TOO_QUIET = auto()
    ONLY_NOISE = auto()
    CLIPPED = auto()
    PLAYBACK = auto()
    """The microphone heard the app's own playback."""
    NOISY = auto()
    NARROW_BAND = auto()

    @property
    def leaves_speech(self) -> bool:
        """Whether the take may still hold the person's speech, so that keeping it makes sense."""
        return self not in (Problem.NO_SIGNAL, Problem.TOO_SHORT, Problem.PLAYBACK)

    @property
    def advice(self) -> str:
        return {
            Problem.NO_SIGNAL: tr(
                "The microphone gave no sound at all. Check that it is not muted, and that your computer's privacy "
                "settings let Articulens use it."
            ),
            Problem.TOO_SHORT: tr("That was too short. Wait for “Listening”, then speak."),
            Problem.TOO_QUIET: tr("Too quiet. Move closer and try again."),
            Problem.ONLY_NOISE: tr("Only noise came through. Move closer, or find a quieter place."),
            Problem.CLIPPED: tr("Too loud for the microphone. Move back a little, or turn it down."),
            Problem.PLAYBACK: tr(
                "The microphone heard the reference's voice. Speak after it has finished, or use headphones."
            ),
            Problem.NOISY: tr("There is a lot of background noise. Move closer, or find a quieter place."),
            Problem.NARROW_BAND: tr(
                "This microphone cuts off high sounds such as “s”, as Bluetooth headsets do. "
                "A built-in or wired microphone gives a truer picture."
            ),
        }[self]


def frame_levels(audio: Floats) -> Floats:
    """The level of each whole 10 ms in dB below full scale, without any constant offset."""
    frames = audio[: len(audio) // HOP * HOP].reshape(-1, HOP)
    return 10 * np.log10(frames.var(axis=1, dtype=np.float64) + 10 ** (SILENT_DB / 10))


def speech_frames(levels: Floats) -> Bools:
    """Frames well above the background and not far below the peak, in runs of 30 ms, which clicks are not."""
    if len(levels) < 3:
        return np.zeros(len(levels), bool)
    loud = levels > max(_background(levels) + 10, levels.max() - 35, -75)
    return np.convolve(loud, np.ones(3), "same") == 3


def check_take(audio: Floats, played: Floats | None = None) -> Problem | None:
    """The worst problem with a take. `played` is what the app played last, at the analysis rate."""
    if len(audio) < 0.15 * SAMPLE_RATE:
        return Problem.TOO_SHORT
    levels = frame_levels(audio)
    if levels.max() < SILENT_DB + 1:
        return Problem.NO_SIGNAL
    if played is not None and _holds_playback(audio, played):
        return Problem.PLAYBACK
    speech = speech_frames(levels)
    if not speech.any():
        return Problem.ONLY_NOISE if levels.max() > -55 else Problem.TOO_QUIET
    if speech.sum() < FEWEST_SPEECH_FRAMES:
        return Problem.TOO_SHORT
    level = np.quantile(levels[speech], 0.9)
    if level < -55:
        return Problem.TOO_QUIET
    if is_clipped(audio, int(speech.sum())):
        return Problem.CLIPPED
    if level - _background(levels) < 18:
        return Problem.NOISY
    return Problem.NARROW_BAND if _is_narrow_band(audio) else None


def _background(levels: Floats) -> float:
    """The level of the quietest frames, after the zeros that devices give while they start."""
    first = np.argmax(levels > SILENT_DB + 1)
    return float(np.quantile(levels[min(first + 1, len(levels) - 1) :], 0.04))


def is_clipped(audio: Floats, speech_frames: int) -> bool:
    """Whether many samples lie on a flat top or bottom. A driver may turn the volume down after it has clipped."""
    if not len(audio):
        return False
    centred = audio - np.median(audio)
    flat = (centred >= 0.995 * centred.max()) | (centred <= 0.995 * centred.min())
    return bool((flat[1:] & flat[:-1]).sum() > 0.005 * HOP * speech_frames)


def _holds_playback(audio: Floats, played: Floats) -> bool:
    """The whitened cross-correlation peaks at 1 for a delayed copy, and near 0 for a person who says the same."""
    size = 1 << (len(audio) + len(played)).bit_length()
    cross = np.fft.rfft(audio, size, norm="ortho") * np.fft.rfft(played, size, norm="ortho").conj()
    hertz = np.fft.rfftfreq(size, 1 / SAMPLE_RATE)
    band = (hertz > 300) & (hertz < 3400)
    correlation = np.fft.irfft(band * cross / (np.abs(cross) + 1e-20), size)
    by_chance = np.clip(0.3 * np.sqrt(SAMPLE_RATE / len(played)), 0.15, 0.4)
    return bool(np.abs(correlation).max() / band.mean() > by_chance)


def _is_narrow_band(audio: Floats) -> bool:
    """Telephone-quality sound has a cliff at 4 kHz that no voice has."""
    # Differencing keeps the strong low frequencies from leaking over the cliff.
    power = power_spectra(np.diff(audio)).mean(axis=0)
    hertz = np.fft.rfftfreq(FFT_SIZE, 1 / SAMPLE_RATE)
    return bool(power[(hertz > 4400) & (hertz < 7000)].mean() < 1e-3 * power[(hertz > 2400) & (hertz < 3400)].mean())
