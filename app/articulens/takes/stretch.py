"""Slow playback with the pitch kept, by waveform-similarity overlap-add (WSOLA)."""

import numpy as np

from cgmr_core.arrays import Floats

_HOP = 192
"""12 ms: half of each overlapped piece."""
_SLACK = 112
"""How far a piece may be moved to continue the last one: half the period of a 72 Hz voice."""
_WINDOW = np.hanning(2 * _HOP + 1)[:-1].astype(np.float32)


def slowed(audio: Floats, speed: float) -> Floats:
    """16 kHz `audio` lasting 1 / `speed` times as long. Sample n comes from within 20 ms of sample n × `speed`."""
    if speed == 1:
        return audio
    length = round(len(audio) / speed)
    padded = np.pad(audio.astype(np.float32), (_HOP + _SLACK, 4 * _HOP + 2 * _SLACK))
    energy = np.concatenate([[0.0], np.cumsum(np.square(padded, dtype=np.float64))])
    loudness = np.sqrt(np.maximum(energy[2 * _HOP :] - energy[: -2 * _HOP], 0) + 1e-9)
    result = np.zeros(length + 4 * _HOP, np.float32)
    start = _SLACK
    for place in range(0, length + _HOP, _HOP):
        if place:
            natural = padded[start + _HOP : start + 3 * _HOP]
            earliest = round(place * speed)
            likeness = np.correlate(padded[earliest : earliest + 2 * (_SLACK + _HOP)], natural)
            start = earliest + int(np.argmax(likeness / loudness[earliest : earliest + len(likeness)]))
        result[place : place + 2 * _HOP] += _WINDOW * padded[start : start + 2 * _HOP]
    return result[_HOP : _HOP + length]
