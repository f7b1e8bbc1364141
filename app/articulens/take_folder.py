"""A folder of takes: each is a FLAC file with a record of the same name beside it."""

import contextlib
import functools
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic

import msgspec

from articulens.audio.files import write_audio
from articulens.storage import FORMAT_VERSION, Record, naming, read_as, with_private_folders, write_record
from cgmr_core.arrays import Floats
from cgmr_core.errors import InputError


@dataclass(frozen=True)
class TakeFolder(Generic[Record]):
    """`kind` is the records' dataclass. Its field `path`, if it has one, is that of the sound, and is not stored."""

    folder: Path
    kind: type[Record]

    def path_of(self, name: str) -> Path:
        return self.folder / f"{name}.flac"

    def save(self, path: Path, audio: Floats, record: Record) -> None:
        """The sound comes first, so that no record is ever without it."""
        write_audio(with_private_folders(path), audio)
        self.amend(path, record)

    def amend(self, path: Path, record: Record) -> None:
        write_record(path.with_suffix(".json"), record, without="path")
        _remembered(self.folder).pop(f"{path.stem}.json", None)

    def delete(self, path: Path) -> None:
        with naming(path):
            path.with_suffix(".json").unlink(missing_ok=True)
            path.unlink(missing_ok=True)

    def records(self, skipped: Callable[[str], None] | None = None) -> list[Record]:
        """In no order. `skipped` is told of each that cannot be read; without it, that is an error."""
        known, found = _remembered(self.folder), {}
        with naming(self.folder):
            entries = list(os.scandir(self.folder)) if self.folder.is_dir() else []
            stamps = [(e.name, e.inode()) for e in entries if e.name.endswith(".json") and e.name[0] != "."]
        for name, inode in stamps:
            try:
                entry = known.get(name)
                found[name] = entry if entry and entry[0] == inode else (inode, self._read(name))
            except InputError as error:
                if skipped is None:
                    raise
                skipped(str(error))
        known.clear()
        known.update(found)
        return [record for _, record in found.values()]

    def _read(self, name: str) -> Record:
        """A sound record is decoded in one step, which is quicker than `read_as`, which says what is wrong."""
        path = self.folder / f"{name[:-5]}.flac"
        with contextlib.suppress(OSError, ValueError, RecursionError):
            with open(f"{self.folder}{os.sep}{name}", "rb", buffering=0) as file:  # noqa: PTH123
                data = file.readall().rstrip()
            if msgspec.json.decode(data, type=_Version).format_version <= FORMAT_VERSION:
                # The last of two equal keys counts, so no record can name a path of its own.
                return msgspec.json.decode(data[:-1] + b',"path":0}', type=self.kind, dec_hook=lambda *_: path)
        return read_as(self.folder / name, self.kind, path=path)


class _Version(msgspec.Struct):
    format_version: int


@functools.lru_cache(maxsize=4)
def _remembered(folder: Path) -> dict[str, tuple[int, Any]]:
    """The records that were last read there, by name, with their files' numbers. Saving gives a file a new one."""
    return {}
