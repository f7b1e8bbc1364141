"""`articulens enrol`, `invert` and `compare`."""

import dataclasses
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from articulens.cli.reporting import Skipped, complain
from cgmr_core.errors import InputError
from cgmr_core.messages import tr

if TYPE_CHECKING:
    from articulens.inversion.speaker import Speaker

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
    method: Annotated[str, typer.Option(help="prior, paper, j-gmr, sc-gmr, d-gmr, map or mllr.")] = "prior",
) -> None:
    """Adapt a reference to a person, from their recordings and the .txt files beside them."""
    from articulens.enrolment.from_folder import enrol_from_folder
    from articulens.packs.catalogue import BUILT_IN, open_pack
    from articulens.people import person_named
    from cgmr_core.adaptation.methods import METHODS

    if method.lower() not in METHODS:
        raise typer.BadParameter(tr("“{0}” is not one of {1}.", method, ", ".join(METHODS)), param_hint="--method")
    pack = open_pack(reference or BUILT_IN)
    person = dataclasses.replace(person_named(name), reference=pack.name, method=method.lower())
    if problem_sounds is not None:
        sounds = problem_sounds.replace(",", " ").replace(";", " ").split()
        person = dataclasses.replace(
            person, problem_sounds=tuple(dict.fromkeys(map(pack.language.sound_named, sounds)))
        )
    profile = enrol_from_folder(person, folder, skipped=complain)
    typer.echo(tr("Enrolled {0} on {1:.0f} s of speech, against {2}.", person.name, profile.speech_seconds, pack.label))


def invert(
    audio: Recordings,
    out: OutFolder,
    profile: ProfileName = None,
    reference: PackName = None,
    live: Annotated[bool, typer.Option("--live", help="Go block by block, as from the microphone.")] = False,
) -> None:
    """Estimate the movement in each recording, and write it to DIR/take.csv."""
    from articulens.audio.files import read_audio
    from articulens.inversion.movement import write_positions

    speaker = _speaker(profile, reference)

    def write(path: Path) -> None:
        movement = speaker.live().whole(read_audio(path)) if live else speaker.invert(read_audio(path))
        write_positions(out / f"{path.stem}.csv", movement.channels, movement.positions)

    _for_each(audio, out, speaker, write)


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
    from articulens.feedback import compare as service
    from articulens.inversion.movement import write_positions
    from articulens.storage import write_json
    from articulens.transcripts import transcript_of

    speaker = _speaker(profile, reference)

    def write(path: Path) -> None:
        take, words = read_audio(path, max_seconds=service.MAX_SECONDS), text or transcript_of(path)
        if not words:
            raise InputError(
                "has no text. Put it in {0}.txt beside the recording, or give --text.", path.stem, file=path
            )
        result = service.compare(take, words, speaker, utterance=utterance and utterance - 1)
        write_positions(out / f"{path.stem}.csv", speaker.pack.channels, result.movement.positions)
        write_positions(out / f"{path.stem}.target.csv", speaker.pack.channels, result.target)
        about = {"reference": speaker.pack.label, "adapted": speaker.adapted}
        write_json(out / f"{path.stem}.json", result.to_record() | about)
        typer.echo(f"{path}: " + "\n  ".join(result.lines()))

    _for_each(audio, out, speaker, write)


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


def _for_each(paths: list[Path], out: Path, speaker: "Speaker", write: Callable[[Path], None]) -> None:
    from articulens.inversion.movement import csv_header

    out.mkdir(parents=True, exist_ok=True)
    skipped, written = Skipped(), dict[str, Path]()
    for path in dict.fromkeys(paths):
        table = out / f"{path.stem}.csv"
        try:
            if table.name.casefold() in written:
                raise InputError("its results would replace those of {0}.", written[table.name.casefold()], file=path)
            if table.exists() and path.parent.resolve() == out.resolve():
                with table.open("rb") as file:
                    measured = speaker.pack.manifest.articulation == "measured"
                    if measured or file.readline(1000) != csv_header(speaker.pack.channels):
                        raise InputError("may hold measured movement, so it is kept. Choose another --out.", file=table)
            write(path)
            written[table.name.casefold()] = path
        except InputError as error:
            skipped(str(error.about(path)))
    skipped.finish()
