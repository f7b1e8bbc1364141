"""Reading and writing files so that a failure names the file and loses nothing."""

import hashlib
import json
import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TypeVar

import msgspec

from cgmr_core.errors import InputError
from cgmr_core.messages import to_translate, tr

Record = TypeVar("Record")

FORMAT_VERSION = 2
"""Of every stored record. docs/formats.md describes them."""
MAX_TEXT_BYTES = 200_000_000
MAX_NAME_LENGTH = 200
MAX_FILES = 50_000
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252")


class NewerFormatError(InputError):
    """A later version wrote the file, so it must be neither read nor replaced."""


class DamagedError(InputError):
    """The file is there to be read, but is not what the app wrote."""


def check_version(path: Path, version: int) -> None:
    if version > FORMAT_VERSION:
        raise NewerFormatError("saved by a newer Articulens. Update the app to open it.", file=path)


def at_line(path: Path, line: int) -> str:
    return tr("{0}, line {1}", path, line)


@contextmanager
def naming(path: Path | str) -> Iterator[None]:
    """Turn the system's complaints about `path` into an `InputError` that names it."""
    try:
        yield
    except OSError as error:
        raise InputError("{0}.", error.strerror or error, file=path) from error
    except MemoryError as error:
        raise InputError(
            "there is not enough memory for it. Close other programs, or split it into parts.", file=path
        ) from error


def privately(name: str, flags: int) -> int:
    """An `opener` for a file that only its owner can read."""
    return os.open(name, flags, 0o600)


@contextmanager
def replacing(path: Path, draft: Path | None = None) -> Iterator[IO[bytes]]:
    """Write `path` whole or not at all, readable only by its owner. `draft` is its name until then."""
    draft = draft or path.with_name(f".draft-{os.urandom(8).hex()}")
    with naming(path):
        try:
            with open(draft, "x+b", opener=privately) as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def files_in(folder: Path) -> list[Path]:
    """Those in a user's `folder` and its subfolders, in order of name, without hidden ones."""
    with naming(folder):
        if not folder.is_dir():
            raise InputError("no such folder.", file=folder)
        paths: list[Path] = []
        for parent, folders, names in os.walk(folder):
            folders[:] = [name for name in folders if name[0] != "." and name != "__MACOSX"]
            shown = (Path(parent, name) for name in names if name[0] != ".")
            # A link that leads nowhere is listed, so that whoever reads it says so.
            paths += [path for path in shown if path.is_file() or not path.exists()]
            if len(paths) > MAX_FILES:
                raise InputError("holds more than {0:,} files. Choose one speaker's folder.", MAX_FILES, file=folder)
    return sorted(paths)


def folded_stem(path: Path) -> str:
    """What files that belong together share, however each was typed."""
    return unicodedata.normalize("NFC", path.stem).casefold()


def read_text(path: Path, *, max_bytes: int = MAX_TEXT_BYTES) -> str:
    """A text file as people save them: UTF-8, UTF-16 or Windows-1252, with any line ends."""
    import chardet

    with naming(path):
        if path.stat().st_size > max_bytes:
            raise InputError("larger than the limit of {0:g} MB for such a file.", max_bytes / 1e6, file=path)
        data = path.read_bytes()
    # The line end keeps a last accented letter from passing for UTF-8 that was cut short.
    encoding = chardet.detect(data + b"\n", max_bytes=max_bytes + 1, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None or "\0" in (text := data.decode(encoding, "replace")):
        raise InputError("not a text file. Save it as plain text (UTF-8).", file=path)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_json(path: Path, content: dict[str, Any], *, indent: int | None = 1) -> None:
    data = json.dumps(content, ensure_ascii=False, allow_nan=False).encode(errors="replace")
    with replacing(path) as file:
        # The standard library's own indenting is written in Python, and slow.
        file.write(msgspec.json.format(data, indent=indent) if indent else data)


def write_record(path: Path, record: object, *, without: str = "") -> None:
    """Store a dataclass or a dictionary with its format version, less the field that the path itself gives."""
    fields = {name: value for name, value in msgspec.to_builtins(record, enc_hook=str).items() if name != without}
    write_json(path, {"format_version": FORMAT_VERSION, **fields}, indent=None)


def read_record(path: Path) -> dict[str, Any]:
    """What `write_record` stored."""
    try:
        with naming(path):
            record = json.loads(path.read_bytes())
        check_version(path, record["format_version"])
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise DamagedError(to_translate("damaged, or not an Articulens file."), file=path) from error
    return record


def read_as(file: Path, kind: type[Record], /, **known: Any) -> Record:
    """Such a record as a dataclass, with every field checked. `known` are fields that the file does not hold."""
    try:
        return msgspec.convert(read_record(file) | known, kind)
    except msgspec.ValidationError as error:
        raise DamagedError(to_translate("damaged ({0})."), error, file=file) from error


def with_private_folders(path: Path) -> Path:
    """`path`, once the folders above it exist and only their owner can enter them."""
    with naming(path):
        for folder in () if path.parent.is_dir() else reversed(path.parents):
            if not folder.is_dir():
                folder.mkdir(mode=0o700, exist_ok=True)
    return path


def file_name(text: str) -> str:
    """A name that is safe on every file system, and the same for `text` in any letter case."""
    folded = unicodedata.normalize("NFC", text).strip().casefold()
    readable = re.sub(r"[^a-z0-9]+", "-", folded)[:32].strip("-")
    return f"{readable}-{hashlib.sha256(folded.encode(errors='replace')).hexdigest()[:10]}".lstrip("-")


def checked_name(name: str) -> str:
    """A name that a user has typed, for a person or a reference."""
    if not 0 < len(name.strip()) <= MAX_NAME_LENGTH:
        raise InputError("a name needs from 1 to {0} characters.", MAX_NAME_LENGTH)
    return name.strip()
