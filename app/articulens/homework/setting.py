"""Homework on the clinician's computer: setting it, and merging what comes back."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from articulens.archives import HOMEWORK, PRACTICE, open_archive, write_archive
from articulens.audio.files import encode_audio
from articulens.clinic.caseload import person_of
from articulens.clinic.model import Assignment, Client, Exercise, Level, Phase, Session, Trial
from articulens.clinic.planning import Choice, practice_items
from articulens.clinic.records import Records
from articulens.clinic.reserved import reserved_words
from articulens.clinic.word_lists import item_picture
from articulens.homework.doing import HomeTry, Returned, recording_in
from articulens.language.text import shown_text
from articulens.storage import checked_name
from articulens.takes.models import model_recording
from cgmr_core.arrays import Floats
from cgmr_core.errors import InputError
from cgmr_core.mixture import Progress, no_progress


@dataclass(frozen=True)
class Merged:
    client: Client
    assignment_id: str
    added: int
    already_there: int
    given_sound: int = 0
    """How many of those already there had no sound, and now have it."""


def exercises_for(records: Records, client: Client, choices: Sequence[Choice]) -> list[Exercise]:
    """What could be set: the items that a session would practise at each chosen level."""
    reserved = reserved_words(records.targets(client.id))
    return [
        Exercise(choice.target.id, aim.sound, aim.position, choice.level, text)
        for choice in choices
        for text in practice_items(choice, choice.level, reserved, reads=client.reads)
        for aim in [choice.target.aim(text, choice.level)]
    ]


def assign(
    records: Records,
    client: Client,
    exercises: Sequence[Exercise],
    path: Path | None = None,
    *,
    title: str,
    message: str,
    repeats: int,
) -> Assignment:
    """Note the homework in the record, and write the file for the learner's Articulens if there is a `path`."""
    targets = {target.id: target for target in records.targets(client.id)}
    reserved = reserved_words(targets.values())
    allowed = tuple(each for each in exercises if each.level is Level.SOUND or not reserved.occurs_in(each.text))
    if not allowed:
        raise InputError("Choose at least one item that is not a probe word.")
    if lacking := [each for each in allowed if targets[each.target_id].is_lacking_in(each.text, each.level)]:
        raise InputError(
            "“{0}” does not have the target {1}.", shown_text(lacking[0].text), targets[lacking[0].target_id].title
        )
    person = person_of(records, client)
    assignment = Assignment(client.id, checked_name(title), message, allowed, repeats, person.dialect, person.retroflex)
    with records.writing() as rows:
        rows.add(assignment)
        if path:
            write_homework(assignment, path)
    return assignment


def write_homework(assignment: Assignment, path: Path, progress: Progress = no_progress) -> None:
    files: dict[str, Path | bytes] = {}
    for index, exercise in enumerate(assignment.exercises):
        if (model := model_recording(exercise.text)) is not None:
            files[f"models/{index}.flac"] = encode_audio(model, "FLAC", "PCM_16")
        picture = item_picture(exercise.text, exercise.level, exercise.sound, exercise.position)
        if picture and picture.suffix == ".jpg":
            files[f"photos/{index}.jpg"] = picture
    write_archive(path, HOMEWORK, assignment, files, progress)


def merge_returned(records: Records, path: Path, progress: Progress = no_progress) -> Merged:
    """Add the tries that the record lacks, unscored. A refused file changes nothing."""
    with open_archive(path, PRACTICE) as archive:
        returned = archive.content(Returned)
        with records.reading() as rows:
            assignment = rows.find(Assignment, returned.assignment_id)
        if not assignment:
            raise InputError("this homework was not set on this computer, or its client has been deleted.", file=path)
        attempts = sorted({attempt.id: attempt for attempt in returned.attempts}.values(), key=lambda each: each.at)
        if any(attempt.exercise >= len(assignment.exercises) for attempt in attempts):
            raise archive.damaged("it holds a try at something that was not set")
        return add_tries(
            records, assignment, attempts, lambda attempt: recording_in(archive, f"tries/{attempt.id}.flac"), progress
        )


def add_tries(
    records: Records,
    assignment: Assignment,
    attempts: Sequence[HomeTry],
    audio_of: Callable[[HomeTry], Floats],
    progress: Progress = no_progress,
) -> Merged:
    """All or none. Sound is kept only with consent, and a try that came without it gets it once there is consent."""
    client = records.get(Client, assignment.client_id)
    keeps, added, given_sound = client.consent.recordings, 0, 0
    with ExitStack() as recordings, records.writing() as rows:
        known = {trial.id: trial for trial in rows.trials(assignment.id)}
        last = max((trial.number for trial in known.values()), default=0)
        for done, attempt in enumerate(attempts):
            progress(done / len(attempts))
            if not rows.has(Trial, attempt.id):
                if not rows.has(Session, assignment.id):
                    rows.add(Session(client.id, attempt.at, finished=True, homework=True, id=assignment.id))
                added += 1
                rows.add(_trial(assignment, attempt, last + added, keeps))
                rows.add(*([replace(attempt.opinion, trial_id=attempt.id)] if attempt.opinion else []))
            elif keeps and attempt.id in known and not known[attempt.id].recorded:
                given_sound += 1
                rows.put(replace(known[attempt.id], recorded=True))
            else:
                continue
            recordings.enter_context(records.keeping(client.id, attempt.id, audio_of(attempt) if keeps else None))
    return Merged(client, assignment.id, added, len(attempts) - added, given_sound)


def _trial(assignment: Assignment, attempt: HomeTry, number: int, recorded: bool) -> Trial:
    exercise = assignment.exercises[attempt.exercise]
    trial = Trial(assignment.id, number, exercise.target_id, Phase.HOMEWORK, exercise.level, exercise.text)
    return replace(
        trial, feedback=True, recorded=recorded, self_rating=attempt.self_rating, at=attempt.at, id=attempt.id
    )
