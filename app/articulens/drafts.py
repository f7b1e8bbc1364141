"""Unfinished work, which may hold voices. What a killed process leaves is removed when Articulens next starts."""

import contextlib
import os
import shutil
import sqlite3
import time
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from articulens.places import data_folder
from articulens.storage import replacing
from cgmr_core.errors import InputError

_DRAFTS, _NOTE = ".drafts", "elsewhere"


@contextlib.contextmanager
def draft_folder(name: str = "") -> Iterator[Path]:
    """An empty private folder on the data folder's disk, until the block ends.

    Only one block at a time, in any process, can hold a `name`: another gets `BlockingIOError`.
    """
    clear_abandoned_drafts()
    with _holding(data_folder(_DRAFTS) / (name or uuid.uuid4().hex), keep_lock=bool(name)) as folder:
        yield folder


@contextlib.contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    """The name for a draft of `path`, outside the data folder. It is not hidden, and says what it is."""
    name = uuid.uuid4().hex
    draft = path.absolute().with_name(_outside_name(name))
    with contextlib.ExitStack() as stack:
        # A full disk cannot take the note of where the draft is, and must not keep anyone from saving elsewhere.
        with contextlib.suppress(OSError, InputError):
            folder = stack.enter_context(_holding(data_folder(_DRAFTS) / name))
            (folder / _NOTE).write_bytes(os.fsencode(draft.parent))
        stack.callback(_remove, draft)
        yield draft


@contextlib.contextmanager
def exporting(path: Path) -> Iterator[IO[bytes]]:
    """As `replacing`, for a file in a folder of the user's."""
    clear_abandoned_drafts()
    with draft_beside(path) as draft, replacing(path, draft) as file:
        yield file


def clear_abandoned_drafts() -> None:
    try:
        home = data_folder()
    except OSError:
        return  # What needs the data folder will say why it cannot be made.
    for folder in home.glob(f"{_DRAFTS}/*/"):
        with contextlib.suppress(OSError, InputError), _holding(folder):
            pass
    # Format version 1 kept its drafts among the finished work. A new person's folder is briefly like one.
    for folder in (*home.glob("references/.draft-*/"), *home.glob("people/*/")):
        with contextlib.suppress(OSError):
            if (folder.name[0] == "." or is_leftover(folder)) and time.time() - folder.stat().st_mtime > 60:
                shutil.rmtree(folder)


def is_leftover(folder: Path) -> bool:
    """Whether a folder under `people` holds only recordings from a first enrolment that was cut off."""
    return all(path.name.startswith(("enrolment-", ".")) for path in folder.iterdir())


@contextlib.contextmanager
def _holding(folder: Path, *, keep_lock: bool = False) -> Iterator[Path]:
    """Make `folder` afresh, and clear it afterwards. SQLite's lock works everywhere, and ends with its process."""
    path = folder.with_suffix(".lock")
    try:
        lock = sqlite3.connect(path, timeout=0, isolation_level=None)
    except sqlite3.Error as error:
        raise InputError("it cannot be written. Check the permissions of its folder.", file=path) from error
    with contextlib.closing(lock):
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            raise BlockingIOError(str(error)) from error
        _clear(folder)
        try:
            folder.mkdir(mode=0o700)
            yield folder
        finally:
            _clear(folder)
            lock.close()
            if not keep_lock:
                with contextlib.suppress(OSError):
                    path.unlink()


def _clear(folder: Path) -> None:
    with contextlib.suppress(OSError):
        _remove(Path(os.fsdecode((folder / _NOTE).read_bytes()), _outside_name(folder.name)))
    _remove(folder)


def _remove(path: Path) -> None:
    with contextlib.suppress(OSError):
        shutil.rmtree(path) if path.is_dir() else path.unlink()


def _outside_name(name: str) -> str:
    return f"Unfinished Articulens file {name[:8]}.part"
