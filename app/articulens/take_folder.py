"""A folder of takes: each is a FLAC file with a record of the same name beside it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic

from articulens.audio.files import write_audio
from articulens.storage import Record, naming, read_as, with_private_folders, write_record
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

    def delete(self, path: Path) -> None:
        with naming(path):
            path.with_suffix(".json").unlink(missing_ok=True)
            path.unlink(missing_ok=True)

    def records(self, skipped: Callable[[str], None] | None = None) -> list[Record]:
        """In no order. `skipped` is told of each that cannot be read; without it, that is an error."""
        found = []
        for path in self.folder.glob("[!.]*.json"):
            try:
                found.append(read_as(path, self.kind, path=path.with_suffix(".flac")))
            except InputError as error:
                if skipped is None:
                    raise
                skipped(str(error))
        return found
