"""From a sweep's raw samples to smooth frames: spikes, dropouts, low-pass, resampling, and drift between files."""

import dataclasses
from collections.abc import Sequence

import numpy as np

from articulens.corpora.mapping import SensorMapping
from articulens.corpora.sweep import Sweep
from cgmr_core.arrays import FRAME_RATE, Bools, Floats, Ints
from cgmr_core.errors import InputError

LOW_PASS_HERTZ = 20
LONGEST_BRIDGE = 0.3
"""Seconds. What a sensor did in a longer dropout cannot be told from its ends."""
LOST_FRAMES = 5
"""So many frames of speech may lack a position: a click or a breath is as loud."""
_HELD_SECONDS = LONGEST_BRIDGE - LOST_FRAMES / FRAME_RATE
_SPIKE_MM = 8
_OUT_OF_MOUTH_MM = 60
_POSTURE_SECONDS = 0.6
"""Speech this far apart has unrelated postures."""
_SENTENCE_SHARE = 1 / 3


def in_step(sweep: Sweep, loud: Bools) -> Sweep:
    """`sweep` on the clock of its sound, whose frames of speech are `loud`. It may lack the silence at either end."""
    duration, times = len(loud) / FRAME_RATE, sweep.times
    slack = 0.5 + 0.1 * duration
    if times[-1] > duration + slack:  # a clock that did not start with the sound
        times = times - times[0]
    if times[-1] > duration + slack:
        raise InputError(
            "its movement lasts {0:.1f} s, but the sound lasts {1:.1f} s.", times[-1], duration, file=sweep.path
        )
    speech = np.flatnonzero(loud) / FRAME_RATE
    unmeasured = (speech < times[0] - _HELD_SECONDS) | (speech > times[-1] + _HELD_SECONDS)
    if np.count_nonzero(unmeasured) > LOST_FRAMES:
        raise InputError(
            "its movement runs from {0:.1f} to {1:.1f} s, but the speech from {2:.1f} to {3:.1f} s.",
            *(times[0], times[-1], speech[0], speech[-1]),
            file=sweep.path,
        )
    return dataclasses.replace(sweep, times=times)


def smooth_frames(sweep: Sweep, mapping: SensorMapping, frame_count: int) -> tuple[Floats, Bools]:
    """Positions (frames, articulators, 2) at 100 frames a second, and where each is lost, deep in a long dropout."""
    from scipy.signal import butter, sosfiltfilt

    duration, times, rate = frame_count / FRAME_RATE, sweep.times, sweep.rate
    frame_times, grid = np.arange(frame_count) / FRAME_RATE, np.arange(int(duration * rate) + 2) / rate
    tracks = mapping.in_profile(mapping.tracks(sweep))
    even = np.zeros((len(grid), *tracks.shape[1:]))
    lost = np.ones((frame_count, tracks.shape[1]), bool)
    for column in range(tracks.shape[1]):
        if len(kept := _sound_samples(tracks[:, column])):
            even[:, column] = _at(grid, times[kept], tracks[kept, column])
            lost[:, column] = _far_from(times[kept], frame_times)
    if rate > 2.2 * LOW_PASS_HERTZ:
        sections = butter(5, LOW_PASS_HERTZ, fs=rate, output="sos")
        even = sosfiltfilt(sections, even, axis=0, padlen=min(len(grid) - 1, int(rate / 5)))
    return _at(frame_times, grid, even.reshape(len(grid), -1)).reshape(frame_count, -1, 2), lost


def _far_from(samples: Floats, times: Floats) -> Bools:
    """Before the first sample and after the last, a position is held; between two, it is bridged from both sides."""
    edges, next_sample = np.concatenate([[-np.inf], samples, [np.inf]]), np.searchsorted(samples, times) + 1
    since, until = times - edges[next_sample - 1], edges[next_sample] - times
    reach = np.where(np.isinf(since + until), _HELD_SECONDS, _HELD_SECONDS / 2)
    return (since + until > LONGEST_BRIDGE) & (np.minimum(since, until) > reach)


def _sound_samples(track: Floats) -> Ints:
    """The rows of (samples, 2) that are neither dropouts, nor spikes, nor far outside the mouth."""
    from scipy.ndimage import median_filter

    rows = np.flatnonzero(np.isfinite(track[:, 0]))
    if not len(rows):
        return rows
    points = track[rows]
    steady = np.abs(points - median_filter(points, (5, 1), mode="mirror")).max(axis=1) < _SPIKE_MM
    return rows[steady & (np.abs(points - np.median(points, axis=0)).max(axis=1) < _OUT_OF_MOUTH_MM)]


def _at(wanted: Floats, times: Floats, values: Floats) -> Floats:
    return np.column_stack([np.interp(wanted, times, column) for column in values.T])


def drift(speech: Sequence[Floats]) -> Floats:
    """How far (files, articulators, 2) each file's sensors have moved, from its (frames, articulators, 2) of speech.

    A file's mean differs from the corpus's through drift, and through what it says, which matters more the shorter
    it is. Only what exceeds the second counts: first as a shift of the whole head, then sensor by sensor.
    """
    means = np.array([frames.mean(axis=0) for frames in speech])
    lengths = np.array([len(frames) for frames in speech])
    offsets = means - np.average(means, axis=0, weights=lengths)
    if len(speech) < 3:
        return np.zeros_like(offsets)
    share = np.minimum(1, _POSTURE_SECONDS * FRAME_RATE / lengths)[:, None, None]
    found = np.zeros_like(offsets)
    for _ in range(4):
        # Taking a short file's offset out of this variance would make the next round take more, until none was left.
        sure = found * (share < _SENTENCE_SHARE)
        variance = np.concatenate([frames - shift for frames, shift in zip(speech, sure, strict=True)]).var(axis=0)
        chance = share * (variance + 1e-6)
        weights = 1 / chance / (1 / chance).sum(axis=1, keepdims=True)
        # Articulators move together, so their chance offsets are taken not to average out.
        head = _beyond_chance(*((weights * values).sum(axis=1, keepdims=True) for values in (offsets, chance)))
        found = head + _beyond_chance(offsets - head, chance)
    return found - np.average(found, axis=0, weights=lengths)


def _beyond_chance(offsets: Floats, chance: Floats) -> Floats:
    """The part of each file's offset to believe, given the variance that `chance` alone would give it."""
    usual = np.maximum((offsets**2 - chance).mean(axis=0), 0)
    variance = np.maximum(usual, offsets**2 - 4 * chance)  # one file may have moved where the others did not
    return offsets * variance / (variance + chance)
