"""`articulens enrol`, `invert` and `compare`."""

import dataclasses
from collections.abc import Callable
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from articulens.cli.reporting import Skipped, complain
from cgmr_core.errors import InputError
from cgmr_core.messages import tr

if TYPE_CHECKING:
    from articulens.inversion.speaker import Speaker

Result = TypeVar("Result")
Recordings = Annotated[list[Path], typer.Argument(metavar="AUDIO...", readable=False)]
OutFolder = Annotated[Path, typer.Option("--out", metavar="DIR", help="Where the results go.")]
ProfileName = Annotated[str | None, typer.Option("--profile", metavar="NAME", help="An enrolled person.")]
PackName = Annotated[str | None, typer.Option("--reference", metavar="PACK", help="Default: the built-in one.")]


def enrol(
    name: str,
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    reference: PackName = None,
    problem_sounds: Annotated[
        str | None, typer.Option(metavar="R,S", help="Sounds being worked on, in ARPAbet or IPA.")
    ] = None,
    method: Annotated[
        str | None, typer.Option(help="prior (at first), paper, j-gmr, sc-gmr, d-gmr, map or mllr.")
    ] = None,
) -> None:
    """Adapt a reference to a person, from their recordings and the .txt files beside them.

    Enrolling again keeps their reference, method and problem sounds, unless others are given.
    """
    from articulens.enrolment.from_folder import enrol_from_folder
    from articulens.packs.catalogue import open_pack
    from articulens.people import person_to_enrol
    from cgmr_core.adaptation.methods import METHODS

    if method is not None and method.lower() not in METHODS:
        raise typer.BadParameter(tr("“{0}” is not one of {1}.", method, ", ".join(METHODS)), param_hint="--method")
    person = person_to_enrol(name, complain)
    pack = open_pack(reference or person.reference)
    person = dataclasses.replace(person, reference=pack.name, method=(method or person.method).lower())
    if problem_sounds is not None:
        sounds = problem_sounds.replace(",", " ").replace(";", " ").split()
        person = dataclasses.replace(
            person, problem_sounds=tuple(dict.fromkeys(map(pack.language.sound_named, sounds)))
        )
    profile = enrol_from_folder(person, folder, skipped=complain)
    done = tr("Enrolled {0} on {1:.0f} s of speech, against {2}, by the method “{3}”.")
    typer.echo(done.format(person.name, profile.speech_seconds, pack.label, person.method))


def invert(
    audio: Recordings,
    out: OutFolder,
    profile: ProfileName = None,
    reference: PackName = None,
    live: Annotated[bool, typer.Option("--live", help="Go block by block, as from the microphone.")] = False,
) -> None:
    """Estimate the movement in each recording, and write it to DIR/take.csv."""
    from articulens.audio.files import read_audio
    from articulens.cli.results import Results
    from articulens.inversion.movement import Movement, write_positions

    speaker, results = _speaker(profile, reference), Results(out)

    def estimate(path: Path) -> Movement:
        return speaker.live().whole(read_audio(path)) if live else speaker.invert(read_audio(path))

    def write(path: Path, movement: Movement) -> None:
        with results.writing() as folder:
            write_positions(folder / f"{path.stem}.csv", movement.channels, movement.positions)

    _for_each(audio, speaker, estimate, write)


def compare(
    audio: Recordings,
    out: OutFolder,
    profile: ProfileName = None,
    reference: PackName = None,
    text: Annotated[str | None, typer.Option(metavar="WORDS", help="Default: take.txt beside take.wav.")] = None,
    utterance: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Which of several tries to judge. Default: the last.")
    ] = None,
) -> None:
    """Score each sound of each recording, and write DIR/take.json, take.csv and take.target.csv."""
    from articulens.audio.files import read_audio
    from articulens.cli.results import Results
    from articulens.feedback import compare as service
    from articulens.feedback.result import Comparison
    from articulens.inversion.movement import write_positions
    from articulens.storage import write_json
    from articulens.transcripts import transcript_of

    speaker, results = _speaker(profile, reference), Results(out)

    def judge(path: Path) -> Comparison:
        take, words = read_audio(path, max_seconds=service.MAX_SECONDS), text or transcript_of(path)
        if not words:
            raise InputError(
                "has no text. Put it in {0}.txt beside the recording, or give --text.", path.stem, file=path
            )
        return service.compare(take, words, speaker, utterance=utterance and utterance - 1)

    def write(path: Path, result: Comparison) -> None:
        about = {"reference": speaker.pack.label, "adapted": speaker.adapted}
        with results.writing() as folder:
            write_positions(folder / f"{path.stem}.csv", speaker.pack.channels, result.movement.positions)
            write_positions(folder / f"{path.stem}.target.csv", speaker.pack.channels, result.target)
            write_json(folder / f"{path.stem}.json", result.to_record() | about)
        typer.echo(f"{path}: " + "\n  ".join(result.lines()))

    _for_each(audio, speaker, judge, write)


def _speaker(profile: str | None, reference: str | None) -> "Speaker":
    from articulens.packs.catalogue import BUILT_IN
    from articulens.people import person_named
    from articulens.profiles import bring_up_to_date, standing_of

    if profile is not None and reference is not None:
        raise typer.BadParameter(
            tr("a profile has its own reference; give only one of the two."), param_hint="--reference"
        )
    person = None if profile is None else person_named(profile)
    if person and not person.has_profile:
        raise InputError("there is no profile called “{0}”. Make one with articulens enrol.", profile)
    standing = standing_of(person, reference or BUILT_IN)
    if standing.fault:
        raise standing.fault
    if standing.stale:
        typer.echo(tr("The reference or the profile is out of date, and is being fitted again from its recordings."))
        bring_up_to_date(person, reference or BUILT_IN, skipped=complain)
        standing = standing_of(person, reference or BUILT_IN)
    label = standing.speaker.pack.label
    if person:
        typer.echo(tr("Profile {0}, on {1}. Positions are estimated from sound.", person.name, label))
    else:
        typer.echo(tr("No profile: using {0} unadapted. Positions are estimated from sound.", label))
    return standing.speaker


def _for_each(
    paths: list[Path], speaker: "Speaker", work: Callable[[Path], Result], save: Callable[[Path, Result], None]
) -> None:
    """Short recordings are worked on side by side. A long one shares the cores out itself, and has all the memory."""
    import numpy as np

    from articulens.storage import naming
    from cgmr_core.parallel import WORKERS, blocks, parallel_map

    def attempt(job: Callable[..., Any], path: Path, *more: object) -> Any:
        try:
            with naming(path):
                return job(path, *more)
        except InputError as error:
            # A new error lets go of the arrays that the traceback holds.
            return InputError(error.cause, file=error.file or path)

    if len(paths) > 1 and not all(map(_is_short, paths)):
        # Libraries that load on first use cannot report a lack of memory, so they come before any long recording.
        parallel_map(speaker.invert, np.zeros((WORKERS, 16_000), np.float32))
    skipped = Skipped()
    for are_short, run in groupby(dict.fromkeys(paths), _is_short):
        alike = list(run)
        for part in blocks(len(alike), 16 if are_short else 1):
            for path, result in zip(alike[part], parallel_map(partial(attempt, work), alike[part]), strict=True):
                if error := result if isinstance(result, InputError) else attempt(save, path, result):
                    skipped(str(error))
    skipped.finish()


def _is_short(path: Path) -> bool:
    try:
        return path.stat().st_size < 500_000
    except OSError:
        return False
