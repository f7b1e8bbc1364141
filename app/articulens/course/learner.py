"""What the course knows of a learner, beside their takes."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import Any

from articulens.language.material import FirstLanguage, first_languages
from articulens.people import Person
from articulens.places import data_folder
from articulens.storage import DamagedError, read_as, with_private_folders, write_record
from cgmr_core.errors import InputError

MAX_PHRASES = 500


@dataclass(frozen=True)
class Finished:
    """A lesson that was followed to its end. `heard` counts the right answers in its ear training, of `asked`."""

    day: date
    key: str
    heard: int = 0
    asked: int = 0


@dataclass(frozen=True)
class Learner:
    """It lies in the person's folder, or the guest's. `phrases` are the texts that they saved to practise."""

    folder: Path
    first_language: str = ""
    is_child: bool = False
    phrases: tuple[str, ...] = ()
    finished: tuple[Finished, ...] = ()

    @property
    def background(self) -> FirstLanguage:
        """Empty, for a first language that is not known."""
        return first_languages().get(self.first_language) or FirstLanguage("", "", "", "")

    def saved(self, **changes: Any) -> "Learner":
        learner = replace(self, **changes)
        write_record(with_private_folders(self.folder / "learner.json"), learner, without="folder")
        return learner

    def with_phrase(self, text: str, wanted: bool) -> "Learner":
        others = tuple(phrase for phrase in self.phrases if phrase != text)
        if wanted and len(others) >= MAX_PHRASES:
            raise InputError("{0} phrases are saved, which is the limit. Take the star off some first.", MAX_PHRASES)
        return self.saved(phrases=(*others, text) if wanted else others)

    def having_finished(self, lesson: Finished) -> "Learner":
        return self.saved(finished=(*self.finished, lesson))


def folder_of(person: Person | None) -> Path:
    return person.folder if person else data_folder("guest")


def learner_of(person: Person | None, audience: str = "", told: Callable[[str], None] = lambda _: None) -> Learner:
    """Someone who has not been asked is taken for a child unless the app is an adult's own.

    A damaged record is `told` of, and a copy of it is kept, since the next save replaces it.
    """
    path = folder_of(person) / "learner.json"
    try:
        if path.exists():
            return read_as(path, Learner, folder=path.parent)
    except DamagedError as error:
        told(str(error))
        with suppress(OSError):
            shutil.copyfile(path, path.with_suffix(".damaged"))
    return Learner(path.parent, is_child=audience in ("child", "clients"))
