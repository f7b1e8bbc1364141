"""The whole data folder as one file: the clinic, learners, references, homework and settings."""

import contextlib
import re
import shutil
from dataclasses import dataclass, replace
from pathlib import Path

from articulens.archives import BACKUP, Archive, files_under, new_archive, open_archive
from articulens.clinic.database import Database, has_client_folders
from articulens.clinic.model import Count, Moment, new_id, now
from articulens.clinic.records import DATABASE, Records
from articulens.clinic.salvage import count_clients, salvaged
from articulens.drafts import draft_folder, is_leftover
from articulens.places import data_folder
from articulens.storage import DamagedError, naming, read_as, replacing, write_record
from cgmr_core.errors import InputError
from cgmr_core.mixture import Progress, no_progress

PARTS = ("clinic", "guest", "homework", "models", "people", "references", "settings.json", "words.json")
"""What the app keeps in the data folder, but for its log and the voice. A restore leaves anything else there alone."""
_AS_FOUND = "clinic/damaged.sqlite"
"""A damaged database as it was, in which an expert might find more. It is not restored."""
_IS_RECORD = re.compile(rf"{DATABASE}|clinic/clients/\w+/person/person.json")
_UNPACKING, _READY, _LAST = ".restore-unpacking", ".restore-ready", "last-backup.json"


@dataclass(frozen=True)
class Summary:
    made: Moment
    clients: Count
    learners: Count
    files: Count
    records_damaged: bool = False
    """The clinic's records were damaged, so it holds only the rows that could be read."""
    left_out: tuple[str, ...] = ()
    """Files that could not be read, by their paths in the data folder."""


def back_up(path: Path, progress: Progress = no_progress, *, passphrase: str = "") -> Summary:
    """Save all that is sound. The summary says what was not."""
    _check_outside(path)
    # The rows come first, so that every recording that they name is there. They stay in memory: the disk may be full.
    rows, clients, damaged = _clinic_rows(quickly=True) if _has_clinic() else (b"", 0, False)
    if damaged and path.exists():
        raise InputError(
            "the clinic’s records are damaged, so this earlier backup may be the better one. Use another name.",
            file=path,
        )
    files, left_out = ({DATABASE: rows} if rows else {}) | _files(), []
    if damaged and (data_folder() / DATABASE).is_file():
        files[_AS_FOUND] = data_folder() / DATABASE
    with new_archive(path, BACKUP, passphrase) as archive:
        for done, (name, source) in enumerate(files.items()):
            if done % 50 == 0:
                progress(done / len(files))
            try:
                archive.add(name, source)
            except InputError:
                left_out.append(name)
        saved = files.keys() - left_out
        learners = sum(name.startswith("people/") and name.endswith("/person.json") for name in saved)
        summary = Summary(now(), clients, learners, len(saved), damaged, tuple(left_out))
        archive.describe(summary)
    _remember(summary)
    return summary


def last_backup() -> Summary | None:
    """The latest that was made or restored here."""
    try:
        return read_as(data_folder() / _LAST, Summary)
    except InputError:
        return None


def describe_backup(path: Path, progress: Progress = no_progress, *, passphrase: str = "") -> Summary:
    with open_archive(path, BACKUP, passphrase=passphrase) as archive, draft_folder() as draft:
        summary = _summary_of(archive)
        if DATABASE in archive.names:
            archive.unpack(draft, progress, only=[name for name in archive.names if _IS_RECORD.fullmatch(name)])
        return _mended(archive, summary, draft / DATABASE, quickly=True)


def keeps_the_clinic(summary: Summary) -> bool:
    """Whether restoring that backup leaves this computer's clinic alone: a part never replaces what may be whole."""
    if not (summary.records_damaged and _has_clinic()):
        return False
    _, clients, damaged = _clinic_rows(quickly=False)
    return summary.clients < max(clients, 1) if damaged else clients > 0


def restore(path: Path, progress: Progress = no_progress, *, passphrase: str = "") -> Summary:
    """Replace all data with the backup's. Nothing changes until the whole of it is unpacked and checked."""
    home = data_folder()
    _check_outside(path)
    finish_restore()
    with naming(home), open_archive(path, BACKUP, passphrase=passphrase) as archive:
        summary, draft = _summary_of(archive), home / _UNPACKING
        try:
            archive.unpack(draft / "new", progress)
            (draft / "new" / _AS_FOUND).unlink(missing_ok=True)
            summary = _mended(archive, summary, draft / "new" / DATABASE, quickly=False)
            for part in PARTS:
                if not (draft / "new" / part).exists():
                    (draft / f"no {part}").touch()
            if keeps_the_clinic(summary):
                shutil.rmtree(draft / "new" / "clinic")
            draft.rename(home / _READY)
        finally:
            finish_restore()
    _remember(summary)
    return summary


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


def _has_clinic() -> bool:
    path = data_folder() / DATABASE
    return path.exists() or has_client_folders(path)


def _clinic_rows(*, quickly: bool) -> tuple[bytes, int, bool]:
    """The database, the number of its clients, and whether it had to be salvaged."""
    try:
        database = Records().database
        database.verify(quickly=quickly)
        # Reading the file directly would cancel this process's locks on it.
        with database.transaction() as rows:
            return rows.connection.serialize(), count_clients(rows.connection), False
    except DamagedError:
        return *salvaged(data_folder() / DATABASE), True


def _files() -> dict[str, Path]:
    home = data_folder()
    files: dict[str, Path] = {}
    for part in PARTS:
        files |= {f"{part}/{name}": file for name, file in files_under(home / part).items()}
        if (home / part).is_file():
            files[part] = home / part
    unwanted = (DATABASE, *(f"people/{folder.name}/" for folder in home.glob("people/*/") if is_leftover(folder)))
    return {name: file for name, file in files.items() if not name.startswith(unwanted)}


def _summary_of(archive: Archive) -> Summary:
    summary, parts = archive.content(Summary), {name.split("/")[0] for name in archive.names}
    has_rows = DATABASE in archive.names or not ("clinic" in parts or summary.clients or summary.records_damaged)
    if len(archive.names) != summary.files or not has_rows or not parts <= set(PARTS):
        raise archive.damaged("it does not hold the files that were backed up")
    return summary


def _mended(archive: Archive, summary: Summary, database: Path, *, quickly: bool) -> Summary:
    """Check the unpacked database, which version 1 saved unchecked, and keep what is sound of it."""
    if DATABASE not in archive.names:
        return summary
    try:
        if database.stat().st_size:
            Database(database).verify(quickly=quickly)
            return summary
    except DamagedError:
        pass
    except InputError as error:
        raise InputError(error.cause, file=archive.path) from error
    rows, clients = salvaged(database)
    with replacing(database) as file:
        file.write(rows)
    return replace(summary, clients=clients, records_damaged=True)


def _remember(summary: Summary) -> None:
    # The backup is made, whether or not there is room for its date.
    with contextlib.suppress(InputError):
        write_record(data_folder() / _LAST, replace(summary, left_out=()))
