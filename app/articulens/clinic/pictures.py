"""An item's picture: the clinician's photo, or else the built-in drawing."""

import functools
from pathlib import Path

from articulens.clinic.model import Level
from articulens.clinic.skill import Skill
from articulens.language import wordbank
from articulens.language.dictionary import listed
from articulens.language.text import shown_text, spellings
from articulens.places import data_folder
from articulens.storage import file_name, naming, replacing, with_private_folders


def photo_path(text: str) -> Path:
    """A photo serves every list and client, like a recorded model."""
    return data_folder() / "clinic/photos" / f"{file_name(shown_text(text))}.jpg"


def save_photo(text: str, jpeg: bytes) -> None:
    with replacing(with_private_folders(photo_path(text))) as file:
        file.write(jpeg)


def remove_photo(text: str) -> None:
    with naming(path := photo_path(text)):
        path.unlink(missing_ok=True)


class Pictures:
    """The pictures that there are at one moment."""

    def __init__(self) -> None:
        self._photos = {path.stem: path for path in data_folder().glob("clinic/photos/*.jpg")}

    def of_word(self, text: str, *, to_name: bool = False, once_told: bool = False) -> Path | None:
        """With `to_name`, only one that a young child could name: at sight, or else `once_told`."""
        if self._photos and (photo := self._photos.get(file_name(shown_text(text)))):
            return photo
        drawing = wordbank.picture(text)
        return None if to_name and drawing and drawing.stem in hard_to_name(once_told) else drawing

    def of_item(self, text: str, level: Level, skill: Skill, *, to_name: bool = False) -> Path | None:
        """The picture of a word, or of the word in a longer item that holds the target."""
        if level.rank < Level.WORD.rank:
            return None
        if whole := self.of_word(text, to_name=to_name):
            return whole
        pictured = ((word, self.of_word(word, to_name=to_name)) for word in spellings(text))
        return next((picture for word, picture in pictured if picture and not skill.is_lacking_in(word)), None)


@functools.cache
def hard_to_name(once_told: bool = False) -> frozenset[str]:
    return frozenset([*listed("hard_to_name"), *([] if once_told else listed("named_once_told"))])
