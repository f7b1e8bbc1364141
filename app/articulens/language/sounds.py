"""The sounds of English, and the tables in resources/languages/en that speak of them."""

import csv
import functools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

import msgspec

from articulens.language.dictionary import FOLDER
from cgmr_core.errors import InputError
from cgmr_core.phones import SILENCE, sound_of

Row = TypeVar("Row")


@dataclass(frozen=True)
class Description:
    """A row of sounds.tsv."""

    sound: str
    kind: str
    word: str
    letters: str
    spelled: str
    matters: str
    trained: str
    confused: str
    how: str
    curled: str = ""


def rows_of(name: str, kind: type[Row]) -> Iterator[Row]:
    """The rows of a table, without its comments."""
    path = FOLDER / f"{name}.tsv"
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
    for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""):
        try:
            yield msgspec.convert(row, kind)
        except msgspec.ValidationError as error:
            raise InputError("damaged ({0}).", error, file=path) from error


@functools.cache
def descriptions() -> dict[str, Description]:
    """Each sound, in the order in which they are listed."""
    return {row.sound: row for row in rows_of("sounds", Description)}


def kind_of(label: str) -> str:
    return "edge" if label == SILENCE else descriptions()[sound_of(label)].kind


@functools.cache
def _names_of(label: str) -> frozenset[str]:
    kind = kind_of(label)
    wider = "weak" if label.endswith("0") else kind if kind in ("vowel", "edge") else "consonant"
    return frozenset({label, sound_of(label), kind, wider})


@functools.cache
def is_among(label: str, names: str) -> bool:
    """Whether a sound, which may show its stress, is one that a table's cell `names`. An empty cell names any."""
    return not names or _names_of(label).isdisjoint(names.split()) == names.startswith("not ")
