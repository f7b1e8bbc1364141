"""Edinburgh Speech Tools' EST Track, binary or text, as MOCHA-TIMIT and mngu0 use it."""

from pathlib import Path

import numpy as np

from articulens.corpora.sweep import Sweep, checked_sweep, number_rows, read_bytes, sensor_columns
from cgmr_core.errors import InputError

_MAGIC = b"EST_File Track"
_MAX_CHANNELS = 1000


def is_est_track(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(len(_MAGIC)) == _MAGIC
    except OSError:
        return False


def read_est_track(path: Path) -> Sweep:
    """A frame is its time, then 0 for a break or 1 (if the header says `BreaksPresent`), then the channels."""
    header, _, body = read_bytes(path).partition(b"EST_Header_End")
    if not header.startswith(_MAGIC) or not body:
        raise InputError("cut off, or not an EST Track file.", file=path)
    body = body.partition(b"\n")[2]
    fields = {parts[0]: parts[1] for line in header.decode("latin-1").splitlines() if len(parts := line.split()) > 1}
    try:
        frames, channels = int(fields["NumFrames"]), int(fields["NumChannels"])
    except (KeyError, ValueError) as error:
        raise InputError("its header does not give the numbers of frames and channels.", file=path) from error
    if not 0 < channels <= _MAX_CHANNELS:
        raise InputError("damaged; its header gives {0} channels.", channels, file=path)
    first = 2 if fields.get("BreaksPresent", "false").lower() != "false" else 1
    width = first + channels
    if fields.get("DataType") == "ascii":
        values = number_rows(path, body.decode("latin-1").splitlines(), width)
    else:
        order = ">" if fields.get("ByteOrder") == "10" else "<"
        values = np.frombuffer(body, f"{order}f4", len(body) // (4 * width) * width).reshape(-1, width)
    if len(values) != frames:
        raise InputError(
            "cut off or damaged; it holds {0} frames, and its header says {1}.", len(values), frames, file=path
        )
    sensors, columns = sensor_columns(path, [fields.get(f"Channel_{index}", "") for index in range(channels)])
    positions = values[:, first:][:, columns].reshape(frames, len(sensors), len(columns) // len(sensors))
    if first == 2:
        positions[values[:, 1] == 0] = np.nan
    return checked_sweep(path, sensors, values[:, 0], positions)
