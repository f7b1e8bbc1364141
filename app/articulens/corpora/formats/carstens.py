"""Carstens .pos: for each sample and channel, seven floats (x, y, z, two angles, the fit's error, a spare)."""

import re
from pathlib import Path

import numpy as np

from articulens.corpora.sweep import Sweep, checked_sweep, even_times, read_bytes
from cgmr_core.errors import InputError

_VALUES = 7
_AG500_CHANNELS, _AG500_RATE = 12, 200.0
_AG501_HEADER = re.compile(
    rb"AG50xDATA_V\d+\s+(\d{1,8})\s+NumberOfChannels=([1-9]\d?)\s+SamplingFrequencyHz=(\d{1,5}(?:\.\d+)?)\s"
)


def read_carstens(path: Path) -> Sweep:
    """An AG501 file states its size, channels and rate in a header. An AG500 file has none."""
    data = read_bytes(path)
    start, channels, rate = 0, _AG500_CHANNELS, _AG500_RATE
    if header := _AG501_HEADER.match(data):
        start, channels, rate = int(header[1]), int(header[2]), float(header[3])
    elif data.startswith(b"AG50x"):
        raise InputError("its header is damaged.", file=path)
    if len(data) < start or (len(data) - start) % (4 * _VALUES * channels):
        raise InputError("cut off, or not a Carstens position file.", file=path)
    values = np.frombuffer(data, "<f4", offset=start).reshape(-1, channels, _VALUES)
    names = [f"Ch{number}" for number in range(1, channels + 1)]
    return checked_sweep(path, names, even_times(path, len(values), rate), values[:, :, :3], unit=1.0)
