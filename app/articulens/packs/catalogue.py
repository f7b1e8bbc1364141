"""The packs on this computer: the built-in one, and those that the user has built."""

import functools
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from articulens.packs.pack import Pack
from articulens.places import RESOURCES, data_folder
from articulens.storage import checked_name, file_name, naming
from cgmr_core.errors import InputError

BUILT_IN = "built-in"
_ABANDONED_SECONDS = 3600
"""A draft this old was left by a build that was killed."""


def pack_folder(name: str) -> Path:
    if file_name(name) == file_name(BUILT_IN):
        return RESOURCES / "packs" / BUILT_IN
    return data_folder("references") / file_name(name)


def open_pack(name: str = BUILT_IN) -> Pack:
    folder = pack_folder(name)
    if not folder.is_dir():
        raise InputError("there is no reference called “{0}”. Build it, or choose another.", name)
    with naming(folder / "manifest.json"):
        return _opened(folder, (folder / "manifest.json").stat().st_mtime_ns)


@functools.lru_cache(maxsize=2)
def _opened(folder: Path, _written: int) -> Pack:
    return Pack(folder)


def list_packs(skipped: Callable[[str], None]) -> list[Pack]:
    """The built-in pack, then the user's. `skipped` is told of each that cannot be opened."""
    packs = []
    for folder in (pack_folder(BUILT_IN), *sorted(data_folder("references").glob("[!.]*/"))):
        try:
            packs.append(Pack(folder))
        except InputError as error:
            skipped(str(error))
    return packs


def install_pack(name: str, build: Callable[[Path], object]) -> Pack:
    """Have `build` fill an empty folder, then put that in place as `name`. A failure leaves any older pack whole."""
    folder = _own_folder(checked_name(name))
    for draft in folder.parent.glob(".draft-*"):
        if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
            shutil.rmtree(draft, ignore_errors=True)
    with naming(folder), tempfile.TemporaryDirectory(dir=folder.parent, prefix=".draft-") as drafts:
        draft = Path(drafts) / "new"
        draft.mkdir(mode=0o700)
        build(draft)
        if folder.exists():
            folder.rename(Path(drafts) / "old")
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
