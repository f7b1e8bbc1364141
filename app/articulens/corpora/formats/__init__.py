"""One reader for each format of measured movement. Each ends in `checked_sweep`."""

from collections.abc import Callable
from pathlib import Path

from articulens.corpora.formats.carstens import read_carstens
from articulens.corpora.formats.delimited import read_delimited
from articulens.corpora.formats.est import is_est_track, read_est_track
from articulens.corpora.formats.microbeam import read_microbeam
from articulens.corpora.formats.mview import read_mview
from articulens.corpora.formats.pb2007 import read_pb2007
from articulens.corpora.sweep import Sweep
from cgmr_core.errors import InputError

READERS: dict[str, Callable[[Path], Sweep]] = {
    ".csv": read_delimited,
    ".mat": read_mview,
    ".pos": read_carstens,
    ".ema": read_est_track,
    ".est": read_est_track,
    ".txy": read_microbeam,
    ".seq": read_pb2007,
    ".tsv": read_delimited,
}
"""By suffix. Where a recording has files of two kinds, the earlier kind is read."""


def reader_of(path: Path) -> Callable[[Path], Sweep] | None:
    """The reader for `path`, if it may hold movement. An EST Track has no suffix of its own."""
    suffix = path.suffix.lower()
    return read_est_track if suffix in (".bin", ".txt", ".trk") and is_est_track(path) else READERS.get(suffix)


def read_sweep(path: Path) -> Sweep:
    if (reader := reader_of(path)) is None:
        raise InputError("not a kind of movement file that can be read ({0}).", ", ".join(READERS), file=path)
    return reader(path)
