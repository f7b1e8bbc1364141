"""MVIEW .mat (HPRC, USC-TIMIT): a struct with NAME, SRATE and SIGNAL for the sound and for each sensor."""

from pathlib import Path
from typing import Any

import numpy as np
import soxr

from articulens.corpora.formats.matlab import read_matlab
from articulens.corpora.labels import Labels, checked_labels
from articulens.corpora.sweep import MAX_SECONDS, Sweep, checked_sweep, even_times
from cgmr_core.arrays import SAMPLE_RATE, Floats
from cgmr_core.errors import InputError
from cgmr_core.phones import Segment


def read_mview(path: Path) -> Sweep:
    entries = [entry for variable in read_matlab(path).values() for entry in _structs(variable) if _is_signal(entry)]
    sensors = [entry for entry in entries if min(entry["SIGNAL"].shape) > 1]
    if not sensors:
        raise InputError("not an MVIEW file; it has no sensors with NAME, SRATE and SIGNAL.", file=path)
    rate = float(sensors[0]["SRATE"].item())
    sensors = [entry for entry in sensors if entry["SRATE"].item() == rate]
    count = min(len(entry["SIGNAL"]) for entry in sensors)
    axes = min(3, *(entry["SIGNAL"].shape[1] for entry in sensors))
    sound = next((entry for entry in entries if entry["NAME"].strip().upper() == "AUDIO"), None)
    with np.errstate(all="ignore"):
        positions = np.stack([entry["SIGNAL"][:count, :axes] for entry in sensors], axis=1)
        return checked_sweep(
            path,
            [entry["NAME"].strip() for entry in sensors],
            even_times(path, count, rate),
            positions,
            audio=_audio(path, sound) if sound else None,
            labels=_labels(path, sound) if sound else None,
        )


def _structs(variable: Any) -> list[dict[str, Any]]:
    return [entry for entry in variable if isinstance(entry, dict)] if isinstance(variable, list) else []


def _is_signal(entry: dict[str, Any]) -> bool:
    name, rate, signal = (entry.get(field) for field in ("NAME", "SRATE", "SIGNAL"))
    return isinstance(name, str) and _size(rate) == 1 and isinstance(signal, np.ndarray) and signal.ndim == 2


def _size(value: Any) -> int:
    return value.size if isinstance(value, np.ndarray) else 0


def _audio(path: Path, sound: dict[str, Any]) -> Floats:
    rate, signal = float(sound["SRATE"].item()), sound["SIGNAL"].astype(np.float32)
    if not (4000 <= rate <= 400_000 and 0 < signal.size <= rate * MAX_SECONDS and np.isfinite(signal).all()):
        raise InputError("its sound is damaged.", file=path)
    signal /= max(1, np.abs(signal).max())
    return soxr.resample(signal.mean(axis=int(np.argmin(signal.shape))), rate, SAMPLE_RATE)


def _labels(path: Path, sound: dict[str, Any]) -> Labels:
    def segments(field: str) -> list[Segment]:
        return [
            Segment(entry["LABEL"], *map(float, entry["OFFS"].ravel()))
            for entry in _structs(sound.get(field))
            if isinstance(entry.get("LABEL"), str) and _size(entry.get("OFFS")) == 2
        ]

    text = sound.get("SENTENCE")
    return checked_labels(path, segments("PHONES"), segments("WORDS"), text=text if isinstance(text, str) else "")
