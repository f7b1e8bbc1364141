"""Enrolment from recordings that already exist."""

from collections.abc import Callable
from pathlib import Path

from articulens.audio.files import audio_files, read_audio
from articulens.enrolment.fitting import fit_profile
from articulens.inversion.profile import Profile
from articulens.packs.catalogue import open_pack
from articulens.people import Person
from articulens.transcripts import transcript_of
from cgmr_core.arrays import SAMPLE_RATE
from cgmr_core.errors import InputError
from cgmr_core.mixture import Progress, no_progress

MAX_TAKE_SECONDS = 300
MAX_TOTAL_MINUTES = 60


def enrol_from_folder(
    person: Person, folder: Path, progress: Progress = no_progress, *, skipped: Callable[[str], None]
) -> Profile:
    """Copy the folder's recordings into a new enrolment and fit it. A failure leaves the person as they were.

    `skipped` is told of each recording that is left out or questioned.
    """
    open_pack(person.reference)
    paths = audio_files(folder)
    if not paths:
        raise InputError("holds no recordings.", file=folder)
    person, seconds = person.enrolling_anew(), 0.0
    try:
        for path in paths:
            progress(0)
            try:
                audio, text = read_audio(path, max_seconds=MAX_TAKE_SECONDS), transcript_of(path)
            except InputError as error:
                skipped(str(error))
                continue
            seconds += len(audio) / SAMPLE_RATE
            if seconds > 60 * MAX_TOTAL_MINUTES:
                raise InputError("the recordings pass the limit of {0} minutes. Two are plenty.", MAX_TOTAL_MINUTES)
            person.save_take(path.relative_to(folder).as_posix(), text, audio, origin=str(path))
        profile = fit_profile(person, progress, skipped=skipped, questioned=skipped)
    except BaseException as error:
        person.discard_takes()
        if isinstance(error, InputError):
            raise error.about(folder) from error
        raise
    person.saved()
    return profile
