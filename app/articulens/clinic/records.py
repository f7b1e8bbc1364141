"""The clinic's records: the database, and the recordings beside it. Only services change them, through `writing`."""

import contextlib
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from articulens.audio.files import read_audio, write_audio
from articulens.clinic.database import Database, Record
from articulens.clinic.model import (
    Assignment,
    Naming,
    Opinion,
    Phase,
    Rescore,
    Screening,
    Session,
    Target,
    Trial,
    WordList,
)
from articulens.clinic.queries import VOICE_OF, Rows
from articulens.clinic.skill import Kind
from articulens.places import data_folder
from articulens.storage import naming, with_private_folders
from cgmr_core.arrays import Floats
from cgmr_core.errors import InputError

DATABASE = "clinic/records.sqlite"
"""Where the database lies in the data folder."""


@dataclass(frozen=True)
class FullTrial:
    """A trial with what is stored apart from it. It `counts` unless its item lacks its target."""

    trial: Trial
    opinion: Opinion | None
    rescore: Rescore | None
    counts: bool = True


class Records:
    def __init__(self) -> None:
        with naming(Path(DATABASE)):
            self.folder = data_folder("clinic")
        self.database = Database(self.folder.parent / DATABASE)
        self.finish_erasures()

    @contextlib.contextmanager
    def reading(self) -> Iterator[Rows]:
        with self.database.transaction() as transaction:
            yield Rows(transaction.connection)

    @contextlib.contextmanager
    def writing(self) -> Iterator[Rows]:
        with self.database.transaction(write=True) as transaction:
            yield Rows(transaction.connection)

    def get(self, kind: type[Record], record_id: str) -> Record:
        with self.reading() as rows:
            found = rows.find(kind, record_id)
        if found is None:
            raise InputError("That record has been deleted, perhaps in another copy of Articulens.")
        return found

    def targets(self, client_id: str) -> list[Target]:
        with self.reading() as rows:
            return rows.targets(client_id)

    def sessions(self, client_id: str) -> list[Session]:
        with self.reading() as rows:
            return rows.sessions(client_id)

    def last_visit(self, client_id: str) -> Session | None:
        with self.reading() as rows:
            return rows.last_visit(client_id)

    def assignments(self, client_id: str) -> list[Assignment]:
        with self.reading() as rows:
            return rows.assignments(client_id)

    def word_lists(self) -> list[WordList]:
        with self.reading() as rows:
            return rows.word_lists()

    def results(self, client_id: str, session_id: str | None = None) -> list[FullTrial]:
        """The trials of one of a client's sessions, or of all, in order."""
        with self.reading() as rows:
            trials, opinions, rescores = rows.trials_in_full(client_id, session_id)
        opinion_of, rescore_of = {one.trial_id: one for one in opinions}, {one.trial_id: one for one in rescores}
        strays = self.strays(client_id)
        return [
            FullTrial(
                trial,
                opinion_of.get(trial.id),
                rescore_of.get(trial.id),
                trial.phase is Phase.LISTENING or (trial.target_id, trial.text) not in strays,
            )
            for trial in trials
        ]

    def strays(self, client_id: str) -> set[tuple[str, str]]:
        """Each target with an item that was said for it and lacks it. Only version 1 let that happen."""
        with self.reading() as rows:
            old = [target for target in rows.targets(client_id) if target.kind is Kind.PLACE]
            said = [(target, text) for target in old for text in rows.texts_of(target.id)]
        return {(target.id, text) for target, text in said if target.skill.is_lacking_in(text)}

    def screenings(self, client_id: str) -> list[Screening]:
        with self.reading() as rows:
            return rows.screenings(client_id)

    def namings(self, screening_id: str) -> list[Naming]:
        with self.reading() as rows:
            return rows.namings(screening_id)

    def client_folder(self, client_id: str) -> Path:
        return self.folder / "clients" / client_id

    def trial_path(self, client_id: str, trial_id: str) -> Path:
        return self.client_folder(client_id) / "trials" / f"{trial_id}.flac"

    def trial_audio(self, client_id: str, trial: Trial | Naming) -> Floats:
        return read_audio(self.trial_path(client_id, trial.id))

    @contextlib.contextmanager
    def keeping(self, client_id: str, trial_id: str, audio: Floats | None) -> Iterator[None]:
        """Write a recording, if there is one, before the row that names it. It goes again if the block fails."""
        path = self.trial_path(client_id, trial_id)
        if audio is not None:
            write_audio(with_private_folders(path), audio)
        try:
            yield
        except BaseException:
            if audio is not None:
                path.unlink(missing_ok=True)
            raise

    def finish_erasures(self) -> None:
        """Remove what an interrupted deletion or import has left. What cannot be removed now waits for next time."""
        with self.reading() as rows:
            waiting = rows.has_erasures()
        if waiting:
            with contextlib.suppress(InputError):
                self.erase_files()

    def erase_files(self) -> None:
        """An erasure names the folder of a client, or of their homework if it was opened on this computer."""
        with self.writing() as rows:
            names = rows.take_erasures()
            for folder in (*self.folder.glob("clients/*"), *self.folder.parent.glob("homework/*")):
                if folder.name in names:
                    _remove(folder)
                elif VOICE_OF + folder.name in names:
                    for path in (*folder.glob("trials"), *folder.glob("person/*")):
                        if path.name not in ("person.json", "learner.json"):
                            _remove(path)


def _remove(path: Path) -> None:
    with naming(path):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
