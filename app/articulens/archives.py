"""The files that travel between computers: ZIP archives that hold a manifest and recordings."""

import re
import shutil
import stat
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from articulens.storage import FORMAT_VERSION, check_version, naming, replacing, with_private_folders
from cgmr_core.errors import InputError
from cgmr_core.messages import to_translate, tr
from cgmr_core.mixture import Progress, no_progress

Content = TypeVar("Content")
MAX_MANIFEST_BYTES = 200_000_000
_MANIFEST = "articulens.json"
_UNSAFE_PART = re.compile(r"|\.+|.*[\\:\x00-\x1f].*|.*[. ]|(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.I | re.S)
_COMPRESSED = frozenset({".flac", ".opus", ".zip"})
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
BACKUP = Kind("articulens-backup", to_translate("a backup"), to_translate("Clinic › Backup"), 500 * 10**9, 5_000_000)
KINDS = (HOMEWORK, PRACTICE, CLIENT, BACKUP)


@dataclass(frozen=True)
class _Header:
    format: str
    format_version: int


@dataclass(frozen=True)
class _Manifest(_Header, Generic[Content]):
    content: Content


def write_archive(
    path: Path, kind: Kind, content: object, files: Mapping[str, Path | bytes], progress: Progress = no_progress
) -> None:
    """Write it whole or not at all. One that could not be opened again is refused."""
    manifest = msgspec.json.encode(_Manifest(kind.name, FORMAT_VERSION, content))
    with replacing(path) as file:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.writestr(_MANIFEST, manifest)
            for done, (name, source) in enumerate(files.items()):
                if done % 50 == 0:
                    progress(done / len(files))
                method = zipfile.ZIP_STORED if Path(name).suffix in _COMPRESSED else None
                if isinstance(source, bytes):
                    archive.writestr(name, source, method)
                else:
                    with naming(source):
                        source.stat()
                    archive.write(source, name, method)
        _check_entries(path, kind, archive.infolist())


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
        self.kind = next((kind for kind in KINDS if kind.name == header.format), None)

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

    def unpack(self, folder: Path, progress: Progress = no_progress) -> None:
        """Write every file under `folder`, readable only by its owner."""
        needed = sum(entry.file_size for entry in self._archive.infolist())
        if needed > shutil.disk_usage(with_private_folders(folder).parent).free:
            raise InputError(
                "needs {0:,.0f} MB, more than the disk has free. Free some space.", needed / 1000000.0, file=self.path
            )
        for done, name in enumerate(sorted(self.names)):
            if done % 50 == 0:
                progress(done / len(self.names))
            with replacing(with_private_folders(folder / name)) as file:
                file.writelines(self._blocks(name))

    def _blocks(self, name: str) -> Iterator[bytes]:
        with self._reading(), self._archive.open(name) as entry:
            yield from iter(lambda: entry.read(1 << 20), b"")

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
def open_archive(path: Path, *kinds: Kind) -> Iterator[Archive]:
    """Open a file of one of `kinds`, whatever it is called."""
    largest = max(kinds, key=lambda kind: kind.max_bytes)
    with naming(path):
        _check_size(path, largest, path.stat().st_size)
        try:
            zipped = zipfile.ZipFile(path)
        except _BROKEN_ZIP as error:
            raise InputError("not an Articulens file, or one that was cut off.", file=path) from error
    with zipped:
        _check_entries(path, largest, zipped.infolist())
        archive = Archive(path, zipped)
        if archive.kind is None:
            raise InputError("not an Articulens file.", file=path)
        if archive.kind not in kinds:
            raise InputError(
                "this is {0}. Open it with {1}.", tr(archive.kind.title), tr(archive.kind.opened_by), file=path
            )
        yield archive


def kind_of(path: Path) -> Kind | None:
    with open_archive(path, *KINDS) as archive:
        return archive.kind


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
