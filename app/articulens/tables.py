"""Delimited tables: read as people and spreadsheets save them, and written so that text stays text."""

import csv
import io
import math
import re
import unicodedata
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np

from articulens.storage import MAX_TEXT_BYTES, at_line, read_text, replacing
from cgmr_core.arrays import Floats
from cgmr_core.errors import InputError

_SEPARATORS = "\t;,"
_ROWS_ABOVE_HEADER = 40
_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")
_NO_VALUE = frozenset({"", "-", "na", "n/a", "#n/a", "null", "none"})


def column_name(heading: str) -> str:
    """`heading` in lower case with underscores, without a unit in brackets: "Tip X (mm)" gives tip_x."""
    plain = re.sub(r"[(\[][^()\[\]]*[)\]]", " ", unicodedata.normalize("NFKC", heading).casefold())
    return "_".join(re.findall(r"[^\W_]+", plain))


@dataclass(frozen=True)
class TextTable:
    """The `text` lines below a header, of which the first is line `first_line` of the file."""

    path: Path
    columns: tuple[str, ...]
    separator: str
    text: Sequence[str]
    first_line: int

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each row that is not empty, with its line number. It has at least one cell per column."""
        for line, cells in _rows(self.path, self.text, self.separator, self.first_line):
            yield line, cells + [""] * (len(self.columns) - len(cells))

    def records(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row as text by column name, with its line number."""
        for line, cells in self.rows():
            yield line, {name: _as_typed(cell) for name, cell in zip(self.columns, cells, strict=False) if name}

    def numbers(self, columns: Sequence[int]) -> Floats:
        """(rows, columns) numbers, NaN where a cell has none. Rows without a digit, as of units, are left out."""
        # Nearly every table is a full grid of plain numbers, which numpy reads several times as fast.
        with suppress(ValueError):
            if any(map(str.strip, self.text)):
                grid = np.loadtxt(self.text, delimiter=self.separator, comments=None, ndmin=2)
                if grid.shape[1] == len(self.columns):
                    return grid[:, columns]
        sample = "\t".join(cell for _, cells in islice(self.rows(), 200) for cell in cells)
        point = "," if len(re.findall(r"\d,\d", sample)) > len(re.findall(r"\d\.\d", sample)) else "."
        values = array("d")
        for line, cells in self.rows():
            if len(cells) > len(self.columns) and any(map(str.strip, cells[len(self.columns) :])):
                raise InputError("more cells than the header has columns.", file=at_line(self.path, line))
            if point == ".":
                try:
                    values.extend([float(cells[column] or "nan") for column in columns])
                    continue
                except ValueError:
                    pass
            if re.search(r"\d", "".join(cells)):
                values.extend([self._number(cells[column], point, line) for column in columns])
        return np.array(values).reshape(-1, len(columns))

    def _number(self, cell: str, point: str, line: int) -> float:
        plain = "".join(unicodedata.normalize("NFKC", cell).casefold().replace("−", "-").split())
        if plain in _NO_VALUE or plain.startswith(("#", "nan")) or plain.lstrip("+-").startswith("inf"):
            return math.nan
        if ("." if point == "," else ",") not in plain:
            with suppress(ValueError):
                return float(plain.replace(point, "."))
        raise InputError(
            "“{0}” is not a number like 12{1}5. Correct that cell.", cell[:40], point, file=at_line(self.path, line)
        )


def read_table(
    path: Path, is_column: Callable[[str], object], *, headerless: Sequence[str] = (), max_bytes: int = MAX_TEXT_BYTES
) -> TextTable:
    """The table in a file: see `parse_table`."""
    return parse_table(read_text(path, max_bytes=max_bytes), path, is_column, headerless=headerless)


def parse_table(
    text: str, path: Path, is_column: Callable[[str], object], *, headerless: Sequence[str] = ()
) -> TextTable:
    """A table with tabs, semicolons or commas between its cells. `path` is what an error calls it.

    The header is the row near the top with the most names, as `column_name` gives them, that `is_column` accepts.
    Where there is none, the whole file is data and its columns are `headerless`, which may be empty.
    """
    lines = re.findall(r".*\n|.+", re.sub(r"\r\n?", "\n", text))
    if not any(line.strip() for line in lines):
        raise InputError("the file is empty.", file=path)
    # Where the header has one column, or there is none, the separator is the one that most lines have.
    separators = sorted(_SEPARATORS, key=lambda mark: -sum(mark in line for line in lines[:200]))
    best, table = 0, TextTable(path, tuple(headerless), separators[0], lines, 1)
    worded = [(index, line) for index, line in enumerate(lines[:_ROWS_ABOVE_HEADER]) if re.search(r"[^\W\d]", line)]
    for separator in separators:
        for index, line in worded:
            for _, cells in _rows(path, [line], separator, index + 1):
                names = tuple(column_name(cell) for cell in cells)
                if (known := sum(bool(is_column(name)) for name in names)) > best:
                    best, table = known, TextTable(path, names, separator, lines[index + 1 :], index + 2)
    return table


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Save a CSV that spreadsheets open as UTF-8. Pass numbers as numbers: text is kept from becoming a formula."""
    text = io.StringIO()
    writer = csv.writer(text)
    for row in (header, *rows):
        writer.writerow(f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row)
    with replacing(path) as file:
        file.write(text.getvalue().encode("utf-8-sig"))


def _rows(path: Path, lines: Iterable[str], separator: str, first_line: int) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            if any(map(str.strip, cells)) and not cells[0].startswith(("```", "sep=")):
                yield first_line + reader.line_num - 1, cells
    except csv.Error as error:
        raise InputError("not a row of a table.", file=at_line(path, first_line + reader.line_num - 1)) from error


def _as_typed(cell: str) -> str:
    """Undo the apostrophe that `write_table` puts ahead of what looks like a formula."""
    text = unicodedata.normalize("NFC", cell.replace("\xa0", " ").replace("\0", "")).strip()
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
