"""People: their choices, their enrolment recordings, and where their profile lies."""

import dataclasses
import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from articulens.audio.files import read_audio
from articulens.drafts import clear_abandoned_drafts, is_leftover
from articulens.packs.catalogue import BUILT_IN
from articulens.places import data_folder
from articulens.storage import (
    DamagedError,
    checked_name,
    file_name,
    naming,
    read_as,
    with_private_folders,
    write_record,
)
from articulens.take_folder import TakeFolder
from cgmr_core.arrays import SAMPLE_RATE, Floats
from cgmr_core.errors import InputError
from cgmr_core.messages import to_translate, tr

DEFAULT_METHOD = "prior"


@dataclass(frozen=True)
class EnrolmentTake:
    """A saved recording. `key` is its prompt's id, or its file's name; `origin` is what an error calls it."""

    path: Path
    key: str
    text: str
    seconds: float
    origin: str
    saved: float

    def audio(self) -> Floats:
        return read_audio(self.path)


@dataclass(frozen=True)
class Person:
    """Someone who practises. All that is theirs lies under `folder`.

    `problem_sounds` are left out of adaptation. Each `dialect` pair (sound, as said) counts as right.
    `enrolment` numbers the current set of recordings; earlier sets are kept.
    """

    folder: Path
    name: str
    reference: str = BUILT_IN
    method: str = DEFAULT_METHOD
    problem_sounds: tuple[str, ...] = ()
    dialect: tuple[tuple[str, str], ...] = ()
    retroflex: bool = False
    enrolment: int = 1

    @classmethod
    def open(cls, folder: Path) -> "Person":
        try:
            return read_as(folder / "person.json", cls, folder=folder)
        except DamagedError as error:
            mend = to_translate("{0} Enrol under the same name to mend it: the recordings and the history are kept.")
            raise DamagedError(mend, error.cause, file=error.file) from error

    def saved(self, **changes: Any) -> "Person":
        """This person with `changes`, written to their folder."""
        person = dataclasses.replace(self, **changes)
        write_record(with_private_folders(person.folder / "person.json"), person, without="folder")
        return person

    def enrolling_anew(self) -> "Person":
        """This person with an empty set of recordings, not yet saved. Their profile serves until the next fit."""
        person = self
        while person._takes.folder.exists():
            person = dataclasses.replace(person, enrolment=person.enrolment + 1)
        return person

    @property
    def profile_path(self) -> Path:
        return self.folder / "profile.npz"

    @property
    def has_profile(self) -> bool:
        return self.profile_path.is_file()

    def takes(self) -> list[EnrolmentTake]:
        """The current enrolment's recordings, oldest first."""
        return sorted(self._takes.records(), key=lambda take: (take.saved, take.key))

    def save_take(self, key: str, text: str, audio: Floats, *, origin: str = "") -> EnrolmentTake:
        """Keep a recording for enrolment, in place of any with the same `key`."""
        path = self._takes.path_of(file_name(key))
        take = EnrolmentTake(path, key, text, len(audio) / SAMPLE_RATE, origin or f"“{text or key}”", time.time())
        # 16 bits would clip a float file that passes full scale, and coarsen a very quiet one.
        self._takes.save(path, audio * (0.9 / max(float(abs(audio).max()), 1e-6)), take)
        return take

    def move_to(self, folder: Path) -> None:
        """Hand over the enrolment and profile that were made in this draft folder, and the record last of all."""
        self.saved()
        with naming(folder):
            if not with_private_folders(folder).exists():
                shutil.move(self.folder, folder)
                return
            for path in (self._takes.folder, self.profile_path):
                path.replace(folder / path.name)
        dataclasses.replace(self, folder=folder).saved()

    def delete(self) -> None:
        """Remove this person, with all their recordings."""
        with naming(self.folder):
            shutil.rmtree(self.folder)
        clear_abandoned_drafts()

    @property
    def _takes(self) -> TakeFolder[EnrolmentTake]:
        return TakeFolder(self.folder / f"enrolment-{self.enrolment}", EnrolmentTake)


def person_named(name: str) -> Person:
    """The person with this name, in any letter case; a new one, not yet saved, if there is none."""
    new = _new_person(name)
    return Person.open(new.folder) if (new.folder / "person.json").exists() else new


def person_to_enrol(name: str, told: Callable[[str], None] = lambda message: None) -> Person:
    """As `person_named`, but a damaged record is made anew, and nobody is given a stranger's unfinished recordings."""
    person = _new_person(name)
    with naming(person.folder):
        if person.folder.is_dir() and is_leftover(person.folder):
            person.delete()
    try:
        return person_named(name)
    except DamagedError as error:
        told(tr("damaged, and made anew. Check the sounds to work on and the accent under People.", file=error.file))
    while (later := dataclasses.replace(person, enrolment=person.enrolment + 1))._takes.folder.exists():
        person = later
    return person


def _new_person(name: str) -> Person:
    return Person(data_folder("people") / file_name(checked_name(name)), checked_name(name))


def list_people(skipped: Callable[[str], None]) -> list[Person]:
    """Everyone, by name. `skipped` is told of each record that cannot be opened."""
    people = []
    for path in data_folder("people").glob("*/person.json"):
        try:
            people.append(Person.open(path.parent))
        except InputError as error:
            skipped(str(error))
    return sorted(people, key=lambda person: person.name.casefold())
