"""Homework on the learner's computer: opening it, practising, and making the file to send back."""

import io
import shutil
import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from articulens.archives import HOMEWORK, PRACTICE, Archive, open_archive, write_archive
from articulens.audio.files import decode_audio, read_audio, write_audio
from articulens.clinic.keeping import consents
from articulens.clinic.model import Assignment, Count, Id, Moment, Opinion, Score, new_id, now
from articulens.clinic.word_lists import item_picture
from articulens.inversion.speaker import Speaker
from articulens.places import data_folder
from articulens.profiles import english_speaker
from articulens.storage import naming, read_as, replacing, with_private_folders, write_record
from articulens.take_folder import TakeFolder
from articulens.takes.attempts import Attempt, Conclude
from articulens.takes.tracks import Aim
from cgmr_core.arrays import Floats
from cgmr_core.errors import InputError
from cgmr_core.mixture import Progress, no_progress

MAX_RECORDING_SECONDS = 180
_MAX_RECORDING_BYTES = 10_000_000


@dataclass(frozen=True)
class HomeTry:
    """One try at the assignment's exercise with this index."""

    exercise: Count
    self_rating: Score | None = None
    opinion: Opinion | None = None
    at: Moment = field(default_factory=now)
    id: Id = field(default_factory=new_id)


@dataclass(frozen=True)
class Returned:
    """Every try so far, so that a later file can stand in for one that was lost."""

    assignment_id: Id
    attempts: list[HomeTry]


def recording_in(archive: Archive, name: str) -> Floats:
    if name not in archive.names:
        raise archive.damaged("a recording is missing")
    data = io.BytesIO(archive.read(name, _MAX_RECORDING_BYTES))
    return decode_audio(data, f"{archive.path}, {name}", max_seconds=MAX_RECORDING_SECONDS)


class Homework:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.assignment = read_as(folder / "assignment.json", Assignment)
        self._tries = TakeFolder(folder / "tries", HomeTry)
        attempts, self._amending = self._tries.records(), threading.Lock()
        self._attempts = {attempt.id: attempt for attempt in sorted(attempts, key=lambda attempt: attempt.at)}

    @property
    def attempts(self) -> list[HomeTry]:
        return list(self._attempts.values())

    def done_today(self) -> Counter[int]:
        """Today's tries at each exercise, up to the number asked for."""
        today = Counter(attempt.exercise for attempt in self.attempts if attempt.at.date() == now().date())
        return Counter({index: min(count, self.assignment.repeats) for index, count in today.items()})

    def next_exercise(self) -> int | None:
        """The first one that still needs a try today."""
        done = self.done_today()
        return next((i for i in range(len(self.assignment.exercises)) if done[i] < self.assignment.repeats), None)

    def model(self, exercise: int) -> Floats | None:
        """The clinician's recording of an exercise, if they made one."""
        return read_audio(path) if (path := self.folder / "models" / f"{exercise}.flac").exists() else None

    def picture(self, exercise: int) -> Path | None:
        """The clinician's photo, or else the built-in drawing."""
        given, photo = self.assignment.exercises[exercise], self.folder / "photos" / f"{exercise}.jpg"
        return photo if photo.exists() else item_picture(given.text, given.level, given.sound, given.position)

    def aim(self, exercise: int) -> Aim:
        given = self.assignment.exercises[exercise]
        return Aim(given.text, given.sound, given.position)

    def speaker_for(self, learner: Speaker) -> Speaker:
        """The learner with the clinician's choices, on a reference that has the homework's sounds."""
        return replace(english_speaker(learner), dialect=self.assignment.dialect, retroflex=self.assignment.retroflex)

    def recording_path(self, attempt: HomeTry) -> Path:
        return self._tries.path_of(attempt.id)

    def keep(self, exercise: int, audio: Floats) -> Conclude:
        """Save a try at once. It is taken back if it turns out to hold no speech."""
        if consents(self.assignment.client_id) is False:
            raise InputError("this client has not consented to recordings on this computer.")
        made = HomeTry(exercise)
        self._tries.save(self.recording_path(made), audio, made)
        self._attempts[made.id] = made

        def conclude(attempt: Attempt) -> None:
            if attempt.track is None:
                self._tries.delete(self.recording_path(self._attempts.pop(made.id)))
            elif self.folder.exists():
                self._amend(made.id, opinion=Opinion.of(made.id, attempt))

        return conclude

    def rate(self, rating: Score) -> None:
        """The learner's own rating of their last try."""
        if self._attempts:
            self._amend(self.attempts[-1].id, self_rating=rating)

    def send_back(self, path: Path, progress: Progress = no_progress) -> None:
        attempts = [attempt for attempt in Homework(self.folder).attempts if self.recording_path(attempt).exists()]
        if not attempts:
            raise InputError("There is nothing to send yet. Practise first.")
        files = {f"tries/{attempt.id}.flac": self.recording_path(attempt) for attempt in attempts}
        write_archive(path, PRACTICE, Returned(self.assignment.id, attempts), files, progress)

    def delete(self) -> None:
        with naming(self.folder):
            shutil.rmtree(self.folder)

    def _amend(self, attempt_id: str, **changes: Any) -> None:
        # The rating comes from the window, and the opinion from a thread.
        with self._amending:
            changed = self._attempts[attempt_id] = replace(self._attempts[attempt_id], **changes)
            self._tries.amend(self.recording_path(changed), changed)


def open_homework(path: Path) -> Homework:
    """Take in a homework file. Opening the same one again keeps the practice done so far."""
    with open_archive(path, HOMEWORK) as archive:
        assignment = archive.content(Assignment)
        folder = data_folder("homework") / assignment.id
        if not (folder / "assignment.json").exists():
            names = archive.names & {f"models/{index}.flac" for index in range(len(assignment.exercises))}
            photos = archive.names & {f"photos/{index}.jpg" for index in range(len(assignment.exercises))}
            try:
                for name in photos:
                    with replacing(with_private_folders(folder / name)) as file:
                        file.write(archive.read(name, _MAX_RECORDING_BYTES))
                for name in names:
                    write_audio(with_private_folders(folder / name), recording_in(archive, name))
                write_record(with_private_folders(folder / "assignment.json"), assignment)
            except InputError:
                for part in ("models", "photos"):
                    shutil.rmtree(folder / part, ignore_errors=True)
                if folder.is_dir() and not any(folder.iterdir()):
                    folder.rmdir()
                raise
    return Homework(folder)


def list_homework(skipped: Callable[[str], None]) -> list[Homework]:
    """Newest first. `skipped` is told of each that cannot be opened."""
    found = []
    for path in data_folder("homework").glob("*/assignment.json"):
        try:
            found.append(Homework(path.parent))
        except InputError as error:
            skipped(str(error))
    return sorted(found, key=lambda homework: homework.assignment.made, reverse=True)
