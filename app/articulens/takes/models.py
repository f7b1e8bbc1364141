"""Teachers' recorded models. One replaces the reference's voice for its text, for everyone on this computer."""

import re
import unicodedata
from pathlib import Path

from articulens.audio.files import read_audio, write_audio
from articulens.language import numbers
from articulens.language.base import Language
from articulens.language.english import ENGLISH
from articulens.places import data_folder
from articulens.storage import file_name, naming
from cgmr_core.arrays import Floats
from cgmr_core.errors import InputError

_FIRST_READ = re.compile(
    r"\s*\[[^\]]*\]|(\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(\.\d{1,12}|st\b|nd\b|rd\b|th\b)?|([^\w'’‘ʼ`´])"
)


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
    return own if own.is_file() else _path(_as_first_read(text), ENGLISH)


def _as_first_read(text: str) -> str:
    """Version 0.1 read each number by itself, and no sign but & and %."""

    def read(found: re.Match[str]) -> str:
        digits, tail, sign = found.groups("")
        if not digits:
            return {"&": " and ", "%": " percent "}.get(sign, " ") if sign else found[0].lstrip()
        if tail.isalpha():
            return f" {numbers.ordinal(digits)[0]} "
        is_year = not tail and re.fullmatch(r"1[1-9][1-9]\d|20[1-9]\d", digits)
        return f" {(numbers.number if is_year else numbers.amount)(digits + tail)[0]} "

    plain = _FIRST_READ.sub(read, unicodedata.normalize("NFC", text))
    return plain.lower() if reading_of(plain.lower(), ENGLISH).endswith("]") else text
