"""Results that 0.1.0 or another computer wrote, known by their look. Whatever could be anyone else's is not."""

import json
import re
from pathlib import Path

from articulens.inversion.movement import csv_header
from cgmr_core.channels import CHANNELS

_ESTIMATE = re.compile(rb"\d+\.\d\d(?:,-?\d+\.\d{3}){%d}\n" % len(CHANNELS))
_EVALUATION = re.compile(
    rb"\xef\xbb\xbfreference,source,minutes,method,mapping,(?:takes,phones,[\w,]+,acc_audio_high|[\w,]+,per_p)\r\n"
)
_PLOT = (b"Software\0Matplotlib", b"pHYs" + (4331).to_bytes(4))
"""The maker, and 110 dots an inch."""
_FIRST_KEYS = ["phones", "problem", "reference", "adapted"]
_MAX_JSON_BYTES = 50_000_000


def looks_like_a_result(path: Path, new: Path | None) -> bool:
    """`new` is the file that would replace it, once there is one."""
    if path.suffix == ".png":
        with path.open("rb") as file:
            start = file.read(300)
        return all(mark in start for mark in _PLOT) and _is_evaluation(path.with_name("results.csv"))
    if path.suffix == ".csv":
        return _is_evaluation(path) or (new is not None and _is_estimate(path, new))
    return new is not None and _has_our_keys(path, new)


def _is_estimate(path: Path, new: Path) -> bool:
    """Of the modelled channels, at the very times of the `new` one. A measured reference's could be measurements."""
    with path.open("rb") as old_rows, new.open("rb") as new_rows:
        if old_rows.readline(1000) != csv_header(CHANNELS) or new_rows.readline() != csv_header(CHANNELS):
            return False
        for row in new_rows:
            old = old_rows.readline(1000)
            if not _ESTIMATE.fullmatch(old) or old.partition(b",")[0] != row.partition(b",")[0]:
                return False
        return not old_rows.read(1)


def _is_evaluation(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return bool(_EVALUATION.fullmatch(file.readline(1000)))


def _has_our_keys(path: Path, new: Path) -> bool:
    if path.stat().st_size > _MAX_JSON_BYTES:
        return False
    try:
        record, keys = json.loads(path.read_bytes()), list(json.loads(new.read_bytes()))
    except (ValueError, RecursionError):
        return False
    return isinstance(record, dict) and (list(record) == keys or ("phones" in keys and list(record) == _FIRST_KEYS))
