"""The packs on this computer: the built-in one, and those that the user has built."""

import functools
import shutil
from collections.abc import Callable
from pathlib import Path

from articulens.drafts import draft_folder
from articulens.packs.pack import Pack
from articulens.places import RESOURCES, data_folder
from articulens.storage import DamagedError, NewerFormatError, checked_name, file_name, naming
from cgmr_core.errors import InputError
from cgmr_core.messages import to_translate

BUILT_IN = "built-in"


def pack_folder(name: str) -> Path:
    if file_name(name) == file_name(BUILT_IN):
        return RESOURCES / "packs" / BUILT_IN
    return data_folder("references") / file_name(name)


def open_pack(name: str = BUILT_IN) -> Pack:
    folder = pack_folder(name)
    if not folder.is_dir():
        raise InputError("there is no reference called “{0}”. Build it, or choose another.", name)
    return _opened(folder, _checked(folder))


@functools.lru_cache(maxsize=2)
def _opened(folder: Path, _written: tuple[int, ...]) -> Pack:
    return Pack(folder)


def _checked(folder: Path) -> tuple[int, ...]:
    """When its records were written, once they are known to be sound."""
    with naming(folder):
        written = tuple(path.stat().st_mtime_ns for path in sorted(folder.glob("*.json")))
    # The tests check the built-in pack, so that starting need not read its prompts.
    if folder != pack_folder(BUILT_IN):
        _check(folder, written)
    return written


@functools.cache
def _check(folder: Path, _written: tuple[int, ...]) -> None:
    try:
        Pack(folder).check()
    except NewerFormatError:
        raise
    except InputError as error:
        remedy = to_translate("{0} Build that reference again, or remove it.")
        raise DamagedError(remedy, error.cause, file=error.file) from error


def list_packs(skipped: Callable[[str], None]) -> list[Pack]:
    """The built-in pack, then the user's. `skipped` is told of each that cannot be opened."""
    packs = []
    for folder in (pack_folder(BUILT_IN), *_own_folders()):
        try:
            _checked(folder)
            packs.append(Pack(folder))
        except InputError as error:
            skipped(str(error))
    return packs


def damaged_packs() -> list[Path]:
    """Their folders, since their names may be lost."""
    damaged = []
    for folder in _own_folders():
        try:
            _checked(folder)
        except InputError as error:
            damaged += [folder] if isinstance(error, DamagedError) else []
    return damaged


def remove_damaged_packs() -> None:
    for folder in damaged_packs():
        with naming(folder):
            shutil.rmtree(folder)


def _own_folders() -> list[Path]:
    return sorted(data_folder("references").glob("[!.]*/"))


def install_pack(name: str, build: Callable[[Path], object]) -> Pack:
    """Have `build` fill an empty folder, then put that in place as `name`. A failure leaves any older pack whole."""
    folder = _own_folder(checked_name(name))
    with naming(folder), draft_folder() as drafts:
        draft = drafts / "new"
        draft.mkdir(mode=0o700)
        build(draft)
        if folder.exists():
            folder.rename(drafts / "old")
        draft.rename(folder)
    return open_pack(name)


def remove_pack(name: str) -> None:
    folder = _own_folder(name)
    if not folder.is_dir():
        raise InputError("there is no reference called “{0}”.", name)
    with naming(folder):
        shutil.rmtree(folder)


def _own_folder(name: str) -> Path:
    if pack_folder(name) == pack_folder(BUILT_IN):
        raise InputError("the built-in reference cannot be replaced or removed. Choose another name.")
    return pack_folder(name)
