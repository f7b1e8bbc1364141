"""Teachers' recorded models. One replaces the reference's voice for its text, for everyone on this computer."""

from pathlib import Path

from articulens.audio.files import read_audio, write_audio
from articulens.language.base import Language
from articulens.language.english import ENGLISH
from articulens.places import data_folder
from articulens.storage import file_name, naming
from cgmr_core.arrays import Floats
from cgmr_core.errors import InputError


def save_model_recording(text: str, audio: Floats, language: Language = ENGLISH) -> None:
    write_audio(_path(text, language), audio)


def has_model_recording(text: str, language: Language = ENGLISH) -> bool:
    return _stored(text, language).is_file()


def model_recording(text: str, language: Language = ENGLISH) -> Floats | None:
    return read_audio(path) if (path := _stored(text, language)).is_file() else None


def remove_model_recording(text: str, language: Language = ENGLISH) -> None:
    with naming(path := _stored(text, language)):
        path.unlink(missing_ok=True)


def reading_of(text: str, language: Language) -> str:
    """The same for texts that are read the same, whatever their letter case and punctuation."""
    try:
        return language.reading(text)
    except InputError:
        return " ".join(text.casefold().split())


def _path(text: str, language: Language) -> Path:
    return data_folder("models") / f"{file_name(reading_of(text, language))}.flac"


def _stored(text: str, language: Language) -> Path:
    """Version 0.1 named every model by its English reading, whatever its language."""
    own = _path(text, language)
    return own if own.is_file() else _path(text, ENGLISH)
