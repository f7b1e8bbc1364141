"""The numbers, text, cells and structs in a MATLAB level 5 file.

`scipy.io.loadmat` reads these too, but a damaged file can crash it or make it ask for gigabytes.
"""

import math
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from articulens.corpora.sweep import MAX_BYTES, read_bytes
from cgmr_core.errors import InputError

_HEADER = 128
_MATRIX, _COMPRESSED = 14, 15
_CELL_CLASS, _STRUCT_CLASS, _TEXT_CLASS, _NUMBER_CLASSES = 1, 2, 4, range(6, 16)
_DTYPES = {1: "i1", 2: "u1", 3: "i2", 4: "u2", 5: "i4", 6: "u4", 7: "f4", 9: "f8", 12: "i8", 13: "u8"}


def read_matlab(path: Path) -> dict[str, Any]:
    """Variables by name: an array, a string, a list for a cell array, or a list of dicts for a struct array."""
    data = read_bytes(path)
    order = {b"\x00\x01IM": "<", b"\x01\x00MI": ">"}.get(data[_HEADER - 4 : _HEADER])
    if order is None:
        raise InputError("not a MATLAB file that can be read. In MATLAB, save it again with -v7.", file=path)
    variables, room = {}, 2 * MAX_BYTES
    try:
        for kind, body in _elements(memoryview(data)[_HEADER:], order):
            if kind == _COMPRESSED:
                unpacker = zlib.decompressobj()
                unpacked = unpacker.decompress(body, room + 1)
                if (room := room - len(unpacked)) < 0:
                    raise InputError(
                        "unpacks to more than the limit of {0:g} MB.", 2 * MAX_BYTES / 1000000.0, file=path
                    )
                if not unpacker.eof:
                    raise ValueError("the compressed data stop short")
                [(kind, body)] = _elements(memoryview(unpacked), order)
            if kind == _MATRIX:
                name, variables[name] = _matrix(body, order)
    except (ValueError, LookupError, StopIteration, RecursionError, struct.error, zlib.error) as error:
        raise InputError("cut off or damaged.", file=path) from error
    return variables


def _elements(data: memoryview, order: str) -> Iterator[tuple[int, memoryview]]:
    at = 0
    while at < len(data):
        kind, size = struct.unpack_from(f"{order}II", data, at)
        if kind >> 16:  # up to four bytes share the tag's eight
            yield kind & 0xFFFF, data[at + 4 : at + 8][: kind >> 16]
            at += 8
        elif not kind or at + 8 + size > len(data):
            raise ValueError("an element has no type, or runs past the end")
        else:
            yield kind, data[at + 8 : at + 8 + size]
            at += 8 + size + (0 if kind == _COMPRESSED else -size % 8)


def _matrix(data: memoryview, order: str) -> tuple[str, Any]:
    if not len(data):
        return "", None
    parts = _elements(data, order)
    kind = struct.unpack_from(f"{order}I", next(parts)[1])[0] & 0xFF
    if kind not in (_CELL_CLASS, _STRUCT_CLASS, _TEXT_CLASS, *_NUMBER_CLASSES):
        return "", None
    shape = np.frombuffer(next(parts)[1], f"{order}u4")[:32].tolist()
    name = bytes(next(parts)[1]).decode("latin-1")
    if kind == _CELL_CLASS:
        return name, [_matrix(body, order)[1] for _, body in parts]
    if kind == _STRUCT_CLASS:
        width, names = struct.unpack(f"{order}I", next(parts)[1])[0], bytes(next(parts)[1]).decode("latin-1")
        fields = [names[at : at + width].partition("\0")[0] for at in range(0, len(names), width)]
        values = [_matrix(body, order)[1] for _, body in parts]
        if len(values) != len(fields) * math.prod(shape):
            raise ValueError("a struct lacks fields")
        starts = range(0, len(values), len(fields) or 1)
        return name, [dict(zip(fields, values[at : at + len(fields)], strict=True)) for at in starts]
    stored, body = next(parts)
    if kind == _TEXT_CLASS:
        wide = "utf-16-le" if order == "<" else "utf-16-be"
        return name, bytes(body).decode({2: "latin-1", 4: wide, 16: "utf-8", 17: wide}[stored], errors="replace")
    return name, np.frombuffer(body, order + _DTYPES[stored]).reshape(shape, order="F")
