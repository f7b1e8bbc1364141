"""The files that travel between computers: ZIP archives that hold a manifest and recordings, perhaps encrypted."""

import io
import os
import re
import shutil
import stat
import tempfile
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Generic, TypeVar

import msgspec

from articulens.drafts import exporting
from articulens.encryption import Encrypting, decrypted, label_of
from articulens.places import data_folder
from articulens.storage import FORMAT_VERSION, check_version, naming, privately, with_private_folders
from cgmr_core.errors import InputError
from cgmr_core.messages import to_translate, tr
from cgmr_core.mixture import Progress, no_progress

Content = TypeVar("Content")
MAX_MANIFEST_BYTES = 200_000_000
_BLOCK = 1 << 20
_MANIFEST = "articulens.json"
_UNSAFE_PART = re.compile(r"|\.+|.*[\\:\x00-\x1f].*|.*[. ]|(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.I | re.S)
_NOT_DEFLATED = (".flac", ".opus", ".zip", ".jpg", ".png", ".npz", ".sqlite")
"""Deflating these saves little beside the recordings, and would take most of the time."""
_BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, OverflowError)


@dataclass(frozen=True)
class Kind:
    """`max_bytes` holds for the file and for its contents unpacked."""

    name: str
    title: str
    opened_by: str
    max_bytes: int
    max_files: int

    @property
    def suffix(self) -> str:
        return f".{self.name}"


_IMPORT = to_translate("Clinic › Import")
HOMEWORK = Kind(
    "articulens-homework", to_translate("homework to do"), to_translate("Homework › Open homework"), 200 * 10**6, 5_001
)
PRACTICE = Kind("articulens-practice", to_translate("returned homework"), _IMPORT, 2 * 10**9, 50_000)
CLIENT = Kind("articulens-client", to_translate("an exported client"), _IMPORT, 20 * 10**9, 500_000)
BACKUP = Kind("articulens-backup", to_translate("a backup"), to_translate("Settings › Backup"), 500 * 10**9, 5_000_000)
KINDS = (HOMEWORK, PRACTICE, CLIENT, BACKUP)


@dataclass(frozen=True)
class _Header:
    format: str
    format_version: int


@dataclass(frozen=True)
class _Manifest(_Header, Generic[Content]):
    content: Content


def write_archive(
    path: Path,
    kind: Kind,
    content: object,
    files: Mapping[str, Path | bytes],
    progress: Progress = no_progress,
    passphrase: str = "",
) -> None:
    """Write it whole or not at all, encrypted if there is a `passphrase`."""
    with new_archive(path, kind, passphrase) as archive:
        for done, (name, source) in enumerate(files.items()):
            if done % 50 == 0:
                progress(done / len(files))
            archive.add(name, source)
        archive.describe(content)


class NewArchive:
    def __init__(self, archive: zipfile.ZipFile, kind: Kind) -> None:
        self._archive, self._kind = archive, kind

    def add(self, name: str, source: Path | bytes) -> None:
        """A file that cannot be read raises `InputError`, and the archive goes on without it."""
        method = zipfile.ZIP_STORED if name.endswith(_NOT_DEFLATED) else None
        if isinstance(source, bytes):
            self._archive.writestr(name, source, method)
            return
        # An entry cannot be taken back, so the file is read through before it is begun.
        with naming(source), source.open("rb") as file:
            while file.read(_BLOCK):
                pass
        self._archive.write(source, name, method)

    def describe(self, content: object) -> None:
        self.add(_MANIFEST, msgspec.json.encode(_Manifest(self._kind.name, FORMAT_VERSION, content)))


@contextmanager
def new_archive(path: Path, kind: Kind, passphrase: str = "") -> Iterator[NewArchive]:
    """It is read back before it takes its name. One that could not be opened again is refused."""
    with exporting(path) as file:
        summed = _Summed(file)
        encrypting = Encrypting(summed, kind.name, passphrase) if passphrase else None
        with zipfile.ZipFile(
            encrypting or summed, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive:
            yield NewArchive(archive, kind)
        if encrypting:
            encrypting.finish()
        _check_entries(path, kind, archive.infolist())
        if not summed.reads_back():
            raise InputError("what was written could not be read back. Check the disk, or use another.", file=path)


class _Summed(io.RawIOBase):
    """Passes what is written on to `file`, and keeps its checksum."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._sum = file, 0

    def write(self, data: Any) -> int:
        self._sum = zlib.crc32(data, self._sum)
        return self._file.write(data)

    def reads_back(self) -> bool:
        self._file.seek(0)
        found = 0
        while block := self._file.read(_BLOCK):
            found = zlib.crc32(block, found)
        return found == self._sum


class Archive:
    """An open archive whose sizes and names have been checked. `names` leaves out the manifest."""

    def __init__(self, path: Path, archive: zipfile.ZipFile) -> None:
        self.path, self._archive = path, archive
        self.names = frozenset(entry.filename for entry in archive.infolist() if not entry.is_dir()) - {_MANIFEST}
        if _MANIFEST not in archive.namelist():
            raise InputError("not an Articulens file.", file=path)
        self._manifest = self.read(_MANIFEST, MAX_MANIFEST_BYTES)
        header = self._decode(_Header)
        check_version(path, header.format_version)
        self.kind, self.version = _kind_named(header.format), header.format_version

    def content(self, shape: type[Content]) -> Content:
        return self._decode(_Manifest[shape]).content  # type: ignore[valid-type]

    def damaged(self, cause: str) -> InputError:
        return InputError("damaged ({0}). Ask for the file again.", tr(cause), file=self.path)

    def read(self, name: str, max_bytes: int) -> bytes:
        with self._reading():
            if (size := self._archive.getinfo(name).file_size) > max_bytes:
                raise InputError(
                    "“{0}” in it is larger than the limit of {1:g} MB.", name, max_bytes / 1000000.0, file=self.path
                )
            with self._archive.open(name) as entry:
                return entry.read(size + 1)

    def unpack(self, folder: Path, progress: Progress = no_progress, *, only: Sequence[str] = ()) -> None:
        """Write every file, or `only` some, under `folder`, which the caller clears away if this fails."""
        names = only or sorted(self.names)
        needed = sum(self._archive.getinfo(name).file_size for name in names)
        _check_room(self.path, with_private_folders(folder).parent, needed)
        for done, name in enumerate(names):
            if done % 50 == 0:
                progress(done / len(names))
            with naming(folder / name), open(with_private_folders(folder / name), "wb", opener=privately) as file:
                file.writelines(self._blocks(name))
        # A disk commits many waiting files at once, where one after another would each wait for it.
        with ThreadPoolExecutor(16) as threads:
            list(threads.map(_sync, (folder / name for name in names)))

    def _blocks(self, name: str) -> Iterator[bytes]:
        with self._reading(), self._archive.open(name) as entry:
            yield from iter(lambda: entry.read(_BLOCK), b"")

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (*_BROKEN_ZIP, OSError) as error:
            raise self.damaged("a part of it cannot be read") from error

    def _decode(self, shape: type[Content]) -> Content:
        try:
            return msgspec.json.decode(self._manifest, type=shape)
        except (ValueError, RecursionError, InputError) as error:
            raise self.damaged(str(error)[:200].rstrip(".")) from error


@contextmanager
def open_archive(path: Path, *kinds: Kind, passphrase: str = "") -> Iterator[Archive]:
    """Open a file of one of `kinds`, whatever it is called."""
    largest = max(kinds, key=lambda kind: kind.max_bytes)
    with ExitStack() as stack:
        with _about(path):
            _check_size(path, largest, path.stat().st_size)
            file: IO[bytes] = stack.enter_context(path.open("rb"))
            if (label := label_of(file)) is not None:
                _check_kind(path, _kind_named(label), kinds)
                chunks = decrypted(file, passphrase)
                _check_room(path, data_folder(), path.stat().st_size)
                # It has no name, so that not even a crash leaves it behind.
                file = stack.enter_context(tempfile.TemporaryFile(dir=data_folder()))
                file.writelines(chunks)
            try:
                zipped = stack.enter_context(zipfile.ZipFile(file))
            except _BROKEN_ZIP as error:
                raise InputError("not an Articulens file, or one that was cut off.") from error
        _check_entries(path, largest, zipped.infolist())
        archive = Archive(path, zipped)
        _check_kind(path, archive.kind, kinds)
        yield archive


def kind_of(path: Path) -> Kind | None:
    """This needs no passphrase."""
    if (label := _label(path)) is not None:
        _check_kind(path, _kind_named(label), KINDS)
        return _kind_named(label)
    with open_archive(path, *KINDS) as archive:
        return archive.kind


def is_encrypted(path: Path) -> bool:
    return _label(path) is not None


def check_passphrase(path: Path, passphrase: str) -> None:
    with naming(path), path.open("rb") as file:
        decrypted(file, passphrase)


def _sync(path: Path) -> None:
    with naming(path), path.open("r+b") as file:
        os.fsync(file.fileno())


def _label(path: Path) -> str | None:
    with naming(path), path.open("rb") as file:
        return label_of(file)


@contextmanager
def _about(path: Path) -> Iterator[None]:
    try:
        with naming(path):
            yield
    except InputError as error:
        raise error.about(path) from error


def _kind_named(name: str) -> Kind | None:
    return next((kind for kind in KINDS if kind.name == name), None)


def _check_kind(path: Path, kind: Kind | None, wanted: tuple[Kind, ...]) -> None:
    if kind is None:
        raise InputError("not an Articulens file.", file=path)
    if kind not in wanted:
        raise InputError("this is {0}. Open it with {1}.", tr(kind.title), tr(kind.opened_by), file=path)


def _check_room(path: Path, folder: Path, needed: int) -> None:
    if needed > shutil.disk_usage(folder).free:
        raise InputError("needs {0:,.0f} MB, more than the disk has free. Free some space.", needed / 1e6, file=path)


def _check_size(path: Path, kind: Kind, size: int) -> None:
    if size > kind.max_bytes:
        raise InputError(
            "larger than the limit of {0:,.0f} MB for {1}.", kind.max_bytes / 1000000.0, tr(kind.title), file=path
        )


def _check_entries(path: Path, kind: Kind, entries: list[zipfile.ZipInfo]) -> None:
    if len(entries) > kind.max_files:
        raise InputError("holds more than the limit of {0:,} files for {1}.", kind.max_files, tr(kind.title), file=path)
    _check_size(path, kind, sum(entry.file_size for entry in entries))
    for entry in entries:
        parts = entry.orig_filename.removesuffix("/").split("/")
        if any(map(_UNSAFE_PART.fullmatch, parts)) or stat.S_ISLNK(entry.external_attr >> 16):
            raise InputError(
                "refused, because “{0}” in it could lead out of its folder.", entry.filename[:80], file=path
            )
        # Other methods can swell without bound in one read, whatever size the archive declares.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError("not an Articulens file, or a damaged one.", file=path)
    if len({entry.filename for entry in entries}) < len(entries):
        raise InputError("damaged (it holds a file twice).", file=path)


def files_under(folder: Path) -> dict[str, Path]:
    """Every file by its path from `folder`, without hidden ones such as drafts."""
    found: dict[str, Path] = {}
    with naming(folder):
        for path in sorted(folder.glob("[!.]*")):
            if path.is_dir():
                found |= {f"{path.name}/{name}": inner for name, inner in files_under(path).items()}
            elif path.is_file():
                found[path.name] = path
    return found
