"""Enrolment from recordings that already exist."""

import dataclasses
import hashlib
import os
from collections.abc import Callable
from pathlib import Path

from articulens.audio.files import audio_files, read_audio
from articulens.drafts import draft_folder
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
    try:
        # The recordings stay in a draft until the profile is made, so a killed enrolment passes them to nobody.
        with draft_folder(hashlib.sha256(os.fsencode(person.folder)).hexdigest()[:32]) as folder_of_draft:
            draft = dataclasses.replace(person.enrolling_anew(), folder=folder_of_draft / "person")
            _copy_takes(draft, folder, paths, progress, skipped)
            profile = fit_profile(draft, progress, skipped=skipped, questioned=skipped)
            if dataclasses.replace(draft, folder=person.folder).takes():
                raise BlockingIOError  # The window has begun an enrolment of the same name meanwhile.
            draft.move_to(person.folder)
    except BlockingIOError as error:
        raise InputError("“{0}” is being enrolled already. Wait until that has ended.", person.name) from error
    except InputError as error:
        raise error.about(folder) from error
    return profile


def _copy_takes(
    person: Person, folder: Path, paths: list[Path], progress: Progress, skipped: Callable[[str], None]
) -> None:
    seconds = 0.0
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
