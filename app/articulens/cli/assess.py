"""`articulens assess`."""

from pathlib import Path
from typing import Annotated

import typer

from articulens.cli.reporting import complain


def assess(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    out: Annotated[Path, typer.Option("--out", metavar="FILE.json", help="Where the result goes.")],
) -> None:
    """Find the sounds worth working on, and the patterns, in one speaker's takes and the .txt files beside them."""
    from articulens.assessment.summary import assess_folder
    from articulens.cli.results import Results
    from articulens.inversion.speaker import Speaker
    from articulens.packs.catalogue import open_pack
    from articulens.storage import write_json

    summary = assess_folder(folder, Speaker(open_pack()), skipped=complain)
    with Results(out.parent).writing() as draft:
        write_json(draft / out.name, summary.to_record())
    typer.echo("\n".join(summary.lines()))
