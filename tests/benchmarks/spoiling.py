"""Poor recordings and long sounds, made by other means than those that the networks were trained with."""

from fractions import Fraction

import av
import numpy as np
from scipy.signal import fftconvolve, lfilter

from articulens.audio.checks import frame_levels

RATE = 16_000


def filtered(audio, *filters):
    """`audio` through FFmpeg's filters, each given as name=options."""
    graph = av.filter.Graph()
    source = graph.add_abuffer(format="flt", sample_rate=RATE, layout="mono", time_base=Fraction(1, RATE))
    steps = [graph.add(*step.split("=", 1)) for step in (*filters, "aformat=sample_fmts=flt")]
    graph.link_nodes(source, *steps, graph.add("abuffersink")).configure()
    frame = av.AudioFrame.from_ndarray(audio[None].astype(np.float32), "flt", "mono")
    frame.sample_rate, frame.pts = RATE, 0
    graph.push(frame)
    graph.push(None)
    parts = []
    while True:
        try:
            parts.append(graph.pull().to_ndarray()[0])
        except av.EOFError:
            return np.concatenate(parts)


def in_a_take(audio, seconds=0.4):
    """With a quiet room's sound before and after, as from a microphone."""
    padded = np.pad(0.3 * audio / np.abs(audio).max(), round(seconds * RATE))
    return (padded + np.random.default_rng(len(audio)).normal(0, 1e-4, len(padded))).astype(np.float32)


def speech_level(audio):
    levels = frame_levels(audio)
    return np.sqrt(np.mean(10 ** (levels[levels > levels.max() - 30] / 10)))


def with_noise(audio, decibels=10):
    """White or pinkish noise, by turns, that far below the speech."""
    noise = np.random.default_rng(len(audio)).normal(size=len(audio))
    noise = lfilter([1, -0.6], [1, -0.95], noise) if len(audio) // 7 % 2 else noise
    return (audio + noise / noise.std() * speech_level(audio) * 10 ** (-decibels / 20)).astype(np.float32)


def in_a_live_room(audio):
    """0.6 s of reverberation, as strong as the direct sound."""
    times = np.arange(RATE // 2) / RATE
    response = np.random.default_rng(len(audio)).normal(size=len(times)) * 10 ** (-3 * times / 0.6) * (times > 0.003)
    response /= np.linalg.norm(response)
    response[0] = 1
    return (fftconvolve(audio, response)[: len(audio)] / 2).astype(np.float32)


def through_suppression(audio):
    """Noise at 15 dB, then FFmpeg's spectral denoiser and a gate."""
    scaled = audio * 0.05 / speech_level(audio)
    return filtered(with_noise(scaled, 15), "afftdn=nr=30:nf=-35", "agate=threshold=0.008:ratio=4:attack=5:release=80")


def held_for(audio, seconds):
    """A lone sound, lengthened by FFmpeg's atempo."""
    levels = frame_levels(audio)
    loud = np.flatnonzero(levels > levels.max() - 20)
    sound = audio[loud[0] * 160 : (loud[-1] + 1) * 160]
    while len(sound) < seconds * RATE * 0.97:
        sound = filtered(sound, f"atempo={max(len(sound) / (seconds * RATE), 0.5):.3f}")
    ramp = np.minimum(np.arange(len(sound)) / 400, 1)
    return sound * ramp * ramp[::-1]
