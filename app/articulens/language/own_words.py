"""The sounds that users of this computer have given for words that the dictionary lacks."""

import functools
from dataclasses import dataclass
from pathlib import Path

from articulens.language.dictionary import Pronunciation
from articulens.places import data_folder
from articulens.storage import read_as, write_record
from cgmr_core.errors import InputError
from cgmr_core.phones import parse_sound


@dataclass(frozen=True)
class _OwnWords:
    words: dict[str, str]


def own_words() -> dict[str, Pronunciation]:
    path = _path()
    return _read(path, path.stat().st_mtime_ns, path.stat().st_ino) if path.exists() else {}


def save_own_word(spelling: str, way: Pronunciation) -> None:
    words = own_words() | {spelling: way}
    write_record(_path(), _OwnWords({word: " ".join(sounds) for word, sounds in words.items()}))


def _path() -> Path:
    return data_folder() / "words.json"


@functools.lru_cache(maxsize=1)
def _read(path: Path, *_version: int) -> dict[str, Pronunciation]:
    try:
        return {
            word: tuple(map(parse_sound, sounds.split())) for word, sounds in read_as(path, _OwnWords).words.items()
        }
    except InputError as error:
        raise error.about(path) from error
