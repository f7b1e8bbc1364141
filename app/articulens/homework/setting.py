"""Homework on the clinician's computer: setting it, and merging what comes back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from articulens.archives import HOMEWORK, PRACTICE, open_archive, write_archive
from articulens.audio.files import encode_audio, write_audio
from articulens.clinic.caseload import person_of
from articulens.clinic.model import Assignment, Client, Exercise, Phase, Session, Trial
from articulens.clinic.planning import Choice, practice_items
from articulens.clinic.records import Records
from articulens.clinic.reserved import reserved_words
from articulens.homework.doing import HomeTry, Returned, recording_in
from articulens.storage import checked_name, with_private_folders
from articulens.takes.models import model_recording
from cgmr_core.errors import InputError
from cgmr_core.mixture import Progress, no_progress


@dataclass(frozen=True)
class Merged:
    client: Client
    added: int
    already_there: int


def exercises_for(records: Records, client: Client, choices: Sequence[Choice]) -> list[Exercise]:
    """What could be set: the items that a session would practise at each chosen level."""
    reserved = reserved_words(records.targets(client.id))
    return [
        Exercise(choice.target.id, choice.target.sound, choice.target.position, choice.level, text)
        for choice in choices
        for text in practice_items(choice, choice.level, reserved, reads=client.reads)
    ]


def assign(
    records: Records,
    client: Client,
    exercises: Sequence[Exercise],
    path: Path,
    *,
    title: str,
    message: str,
    repeats: int,
) -> Assignment:
    """Note the homework in the record, and write the file to give to the learner."""
    reserved = reserved_words(records.targets(client.id))
    allowed = tuple(exercise for exercise in exercises if not reserved.occurs_in(exercise.text))
    if not allowed:
        raise InputError("Choose at least one item that is not a probe word.")
    person = person_of(records, client)
    assignment = Assignment(client.id, checked_name(title), message, allowed, repeats, person.dialect, person.retroflex)
    with records.writing() as rows:
        rows.add(assignment)
        write_homework(assignment, path)
    return assignment


def write_homework(assignment: Assignment, path: Path) -> None:
    files = {
        f"models/{index}.flac": encode_audio(model, "FLAC", "PCM_16")
        for index, exercise in enumerate(assignment.exercises)
        if (model := model_recording(exercise.text)) is not None
    }
    write_archive(path, HOMEWORK, assignment, files)


def merge_returned(records: Records, path: Path, progress: Progress = no_progress) -> Merged:
    """Add the tries that the record lacks, unscored. A refused file changes nothing."""
    written: list[Path] = []
    with open_archive(path, PRACTICE) as archive:
        returned = archive.content(Returned)
        with records.reading() as rows:
            assignment = rows.find(Assignment, returned.assignment_id)
        if not assignment:
            raise InputError("this homework was not set on this computer, or its client has been deleted.", file=path)
        client = records.get(Client, assignment.client_id)
        attempts = sorted({attempt.id: attempt for attempt in returned.attempts}.values(), key=lambda each: each.at)
        if any(attempt.exercise >= len(assignment.exercises) for attempt in attempts):
            raise archive.damaged("it holds a try at something that was not set")
        try:
            with records.writing() as rows:
                new = [attempt for attempt in attempts if not rows.has(Trial, attempt.id)]
                if new and not rows.has(Session, assignment.id):
                    rows.add(Session(client.id, new[0].at, finished=True, homework=True, id=assignment.id))
                last = max((trial.number for trial in rows.trials(assignment.id)), default=0)
                for done, attempt in enumerate(new):
                    progress(done / len(new))
                    rows.add(_trial(assignment, attempt, last + done + 1, client.consent.recordings))
                    if attempt.opinion:
                        rows.add(replace(attempt.opinion, trial_id=attempt.id))
                    if client.consent.recordings:
                        audio = recording_in(archive, f"tries/{attempt.id}.flac")
                        written.append(records.trial_path(client.id, attempt.id))
                        write_audio(with_private_folders(written[-1]), audio)
        except BaseException:
            for recording in written:
                recording.unlink(missing_ok=True)
            raise
    return Merged(client, len(new), len(attempts) - len(new))


def _trial(assignment: Assignment, attempt: HomeTry, number: int, recorded: bool) -> Trial:
    exercise = assignment.exercises[attempt.exercise]
    trial = Trial(assignment.id, number, exercise.target_id, Phase.HOMEWORK, exercise.level, exercise.text)
    return replace(
        trial, feedback=True, recorded=recorded, self_rating=attempt.self_rating, at=attempt.at, id=attempt.id
    )
