"""`articulens reference`."""

from pathlib import Path
from typing import Annotated

import typer

from articulens.cli.reporting import complain
from cgmr_core.messages import tr

commands = typer.Typer(help="Build, list and remove reference speakers.")


@commands.command()
def build(
    name: str,
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    sensors: Annotated[
        str, typer.Option(metavar="tip=7,jaw=4", help="The sensor on each articulator. Default: by their names.")
    ] = "",
    forward: Annotated[str | None, typer.Option(metavar="+x", help="The axis toward the lips, such as -y.")] = None,
    up: Annotated[str | None, typer.Option(metavar="+z", help="The axis that points up.")] = None,
    unit: Annotated[str | None, typer.Option(metavar="mm", help="mm, cm, m, 0.1mm, 0.01mm or um.")] = None,
    tilt: Annotated[
        int | None, typer.Option(min=-180, max=180, help="Degrees by which the face looks up from the forward axis.")
    ] = None,
    credits: Annotated[str, typer.Option(help="Whose recordings these are, and on what terms.")] = "",
) -> None:
    """Make a reference from one person's recordings with transcripts, or from an articulograph corpus.

    Axes and unit are worked out from where the sensors lie, unless given.
    """
    from articulens.corpora.building import SHORT_MINUTES, build_reference
    from articulens.corpora.mapping import parse_mapping
    from articulens.corpora.preview import unused_sensors

    mapping = parse_mapping(sensors, forward, up, unit, tilt)
    pack = build_reference(name, folder, mapping, credits, skipped=complain)
    typer.echo(
        tr("Built {0}: {1} prompts, {2:.1f} minutes.", pack.label, len(pack.prompts), pack.manifest.speech_seconds / 60)
    )
    if pack.manifest.articulation == "measured":
        typer.echo(tr("Articulators: {0}.", ", ".join(channel[:-2] for channel in pack.channels[::2])))
        if unused := unused_sensors(folder, mapping):
            typer.echo(
                tr("Sensors not used: {0}. To use one, name each articulator's with --sensors.", ", ".join(unused))
            )
    if pack.manifest.speech_seconds < 60 * SHORT_MINUTES:
        typer.echo(tr("With so little speech, its estimates will be rough: ten minutes are better."))
    if not pack.has_labels:
        typer.echo(tr("It has no phone labels: it animates and replays, but cannot judge sounds."))


@commands.command("list")
def list_references() -> None:
    """List the references on this computer."""
    from articulens.packs.catalogue import list_packs

    for pack in list_packs(complain):
        typer.echo(tr("{0}, {1:.1f} minutes", pack.label, pack.manifest.speech_seconds / 60))


@commands.command()
def remove(name: str) -> None:
    """Remove a reference. People who use it keep their recordings."""
    from articulens.packs.catalogue import remove_pack

    remove_pack(name)
    typer.echo(tr("Removed {0}.", name))
