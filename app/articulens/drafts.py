"""Unfinished work, which may hold voices. What a killed process leaves is removed when Articulens next starts."""

import contextlib
import os
import shutil
import sqlite3
import time
import uuid
from collections.abc import Iterator
from pathlib import Path

from articulens.places import data_folder
from cgmr_core.errors import InputError

_DRAFTS, _NOTE = ".drafts", "elsewhere"


@contextlib.contextmanager
def draft_folder(name: str = "") -> Iterator[Path]:
    """An empty private folder on the data folder's disk, until the block ends.

    Only one block at a time, in any process, can hold a `name`: another gets `BlockingIOError`.
    """
    clear_abandoned_drafts()
    folder = data_folder(_DRAFTS) / (name or uuid.uuid4().hex)
    with _holding(folder, keep_lock=bool(name)):
        folder.mkdir(mode=0o700)
        yield folder


@contextlib.contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    """The name for a draft of `path`, outside the data folder. It is not hidden, and says what it is."""
    with draft_folder() as folder:
        draft = path.absolute().with_name(_outside_name(folder))
        (folder / _NOTE).write_bytes(os.fsencode(draft.parent))
        yield draft


def clear_abandoned_drafts() -> None:
    home = data_folder()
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
def _holding(folder: Path, *, keep_lock: bool = False) -> Iterator[None]:
    """Clear `folder` before and after. SQLite's lock works on every system, and ends with its process."""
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
            yield
        finally:
            _clear(folder)
            lock.close()
            if not keep_lock:
                with contextlib.suppress(OSError):
                    path.unlink()


def _clear(folder: Path) -> None:
    with contextlib.suppress(OSError):
        Path(os.fsdecode((folder / _NOTE).read_bytes()), _outside_name(folder)).unlink()
    shutil.rmtree(folder, ignore_errors=True)


def _outside_name(folder: Path) -> str:
    return f"Unfinished Articulens file {folder.name[:8]}.part"
