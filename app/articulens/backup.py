"""The whole data folder as one file: the clinic, learners, references, homework and settings."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from articulens.archives import BACKUP, files_under, open_archive, write_archive
from articulens.clinic.database import Database
from articulens.clinic.model import Count, Moment, new_id, now
from articulens.clinic.records import DATABASE, Records
from articulens.places import data_folder
from articulens.storage import naming
from cgmr_core.errors import InputError
from cgmr_core.mixture import Progress, no_progress

PARTS = ("clinic", "guest", "homework", "models", "people", "references", "settings.json", "words.json")
"""What the app keeps in the data folder, but for its log and the voice. A restore leaves anything else there alone."""
_UNPACKING, _READY = ".restore-unpacking", ".restore-ready"


@dataclass(frozen=True)
class Summary:
    made: Moment
    clients: Count
    learners: Count
    files: Count


def back_up(path: Path, progress: Progress = no_progress) -> Summary:
    home, records = data_folder(), Records()
    _check_outside(path)
    # The rows come first, so that every recording that they name is there.
    files: dict[str, Path | bytes] = {DATABASE: records.database.snapshot()}
    with records.reading() as rows:
        clients = len(rows.clients())
    for part in PARTS:
        found = {f"{part}/{name}": file for name, file in files_under(home / part).items()}
        files |= {name: file for name, file in found.items() if not name.startswith(DATABASE)}
        if (home / part).is_file():
            files[part] = home / part
    summary = Summary(now(), clients, len(list(home.glob("people/*/person.json"))), len(files))
    write_archive(path, BACKUP, summary, files, progress)
    return summary


def describe_backup(path: Path) -> Summary:
    with open_archive(path, BACKUP) as archive:
        return archive.content(Summary)


def restore(path: Path, progress: Progress = no_progress) -> None:
    """Replace all data with the backup's. Nothing changes until the whole of it is unpacked and checked."""
    home = data_folder()
    _check_outside(path)
    finish_restore()
    with naming(home), open_archive(path, BACKUP) as archive:
        complete = len(archive.names) == archive.content(Summary).files and DATABASE in archive.names
        if not complete or any(name.split("/")[0] not in PARTS for name in archive.names):
            raise archive.damaged("it does not hold the files that were backed up")
        draft = home / _UNPACKING
        try:
            archive.unpack(draft / "new", progress)
            _verify(path, draft / "new" / DATABASE)
            for part in PARTS:
                if not (draft / "new" / part).exists():
                    (draft / f"no {part}").touch()
            draft.rename(home / _READY)
        finally:
            finish_restore()


def finish_restore() -> None:
    """Put checked data in place, and clear away the rest. It can be repeated from wherever it was stopped."""
    home = data_folder()
    ready = home / _READY
    with naming(home):
        for part in PARTS:
            new, absent = ready / "new" / part, ready / f"no {part}"
            if new.exists() or absent.exists():
                if (home / part).exists():
                    (home / part).rename(ready / f"old {new_id()}")
                if new.exists():
                    new.rename(home / part)
                absent.unlink(missing_ok=True)
        for folder in (ready, home / _UNPACKING):
            if folder.exists():
                shutil.rmtree(folder)


def _check_outside(path: Path) -> None:
    if any(path.resolve().is_relative_to((data_folder() / part).resolve()) for part in PARTS):
        raise InputError("a backup cannot lie among the data that it holds. Use another folder.", file=path)


def _verify(backup: Path, database: Path) -> None:
    if not database.stat().st_size:
        raise InputError("its records are damaged: they are missing.", file=backup)
    try:
        Database(database).verify()
    except InputError as error:
        raise InputError("its records are damaged, or from a newer Articulens.", file=backup) from error
