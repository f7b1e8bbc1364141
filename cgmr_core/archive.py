"""Models as plain arrays in an .npz file: no pickles. An array's name is the path of fields that leads to it."""

import dataclasses
import typing
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import IO, Any, TypeVar

import numpy as np

from cgmr_core.errors import InputError

Model = TypeVar("Model")


def save_model(file: Path | IO[bytes], model: object) -> None:
    """Save a dataclass whose fields are arrays, numbers, strings, such dataclasses, or tuples of any of them."""
    np.savez(file, allow_pickle=False, **dict(_flatten(model, "")))


def load_model(path: Path, kind: type[Model]) -> Model:
    try:
        with np.load(path, allow_pickle=False) as arrays:
            return _build(kind, arrays, "")
    except (OSError, EOFError, KeyError, ValueError, TypeError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError("missing or damaged.", file=path) from error


def _flatten(value: Any, name: str) -> Iterator[tuple[str, Any]]:
    if dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            yield from _flatten(getattr(value, field.name), f"{name}{field.name}.")
    elif isinstance(value, tuple):
        yield f"{name}count", len(value)
        for position, item in enumerate(value):
            yield from _flatten(item, f"{name}{position}.")
    else:
        yield name[:-1], value


def _build(kind: Any, arrays: Mapping[str, Any], name: str) -> Any:
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        hints = typing.get_type_hints(kind)
        # A plain field with a default may be newer than the file.
        fields = [
            f for f in dataclasses.fields(kind) if not isinstance(f.default, str | int) or name + f.name in arrays
        ]
        return kind(**{field.name: _build(hints[field.name], arrays, f"{name}{field.name}.") for field in fields})
    if typing.get_origin(kind) is tuple:
        count = int(arrays[f"{name}count"])
        return tuple(_build(typing.get_args(kind)[0], arrays, f"{name}{position}.") for position in range(count))
    array = arrays[name[:-1]]
    return kind(array.item()) if kind in (int, float, bool, str) else array
