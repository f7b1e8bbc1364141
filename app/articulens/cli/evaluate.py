"""`articulens evaluate`."""

import re
import time
from pathlib import Path
from typing import Annotated

import typer

from articulens.cli.reporting import Skipped
from articulens.cli.speech import OutFolder, PackName
from cgmr_core.messages import tr


def evaluate(
    sources: Annotated[list[Path], typer.Argument(metavar="DIR...", help="A folder for each source speaker.")],
    out: OutFolder,
    reference: PackName = None,
    methods: Annotated[
        str,
        typer.Option(
            metavar="A,B",
            help="Those of enrol (or gmm for all of them), hmm-mllr, hmm-vc, hmm-mllr-vc (or hmm). Default: all.",
        ),
    ] = "",
    minutes: Annotated[
        str, typer.Option(metavar="0.5,2", help="Sizes of enrolment. Default: ten, up to half of the training speech.")
    ] = "",
    folds: Annotated[int, typer.Option(min=2, max=20)] = 5,
    text_in_name: Annotated[
        str | None,
        typer.Option(
            metavar="REGEX",
            help="Without transcripts: the part of a file's name that says which text it is, so that repetitions "
            "of a text stay in one fold.",
        ),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="For the folds and the enrolments.")] = 0,
    processes: Annotated[int | None, typer.Option(min=1, max=32, help="Default: one a core, up to four.")] = None,
) -> None:
    """Compare the papers' methods, and two others, on a reference and other speakers' recordings of its prompts."""
    from articulens.cli.results import Results
    from articulens.evaluation import run
    from articulens.evaluation.report import MEASURES, summary
    from articulens.packs.catalogue import BUILT_IN
    from articulens.packs.training import current_pack
    from cgmr_core.parallel import WORKERS

    settings = run.Experiment(
        _methods(methods), _minutes(minutes), folds, seed, _pattern(text_in_name), processes or WORKERS
    )
    pack, skipped = current_pack(reference or BUILT_IN), Skipped()
    typer.echo(tr("Evaluating on {0}, in {1} folds.", pack.label, folds))
    if not pack.has_labels:
        typer.echo(tr("It has no phone labels, so there is no phone recognition and there are no HMM methods."))
    if text_in_name is None and not pack.has_labels and not any(prompt.text for prompt in pack.prompts):
        typer.echo(
            tr("It has no transcripts, so each file counts as another text. If texts repeat, use --text-in-name.")
        )
    files, plots = Results(out), [f"{name}.png" for name in MEASURES]
    files.check("results.csv", "comparisons.csv", *plots)
    with files.writing() as folder:
        results = run.evaluate(pack, sources, folder, settings, skipped=skipped, progress=_ProgressLines())
    files.remove_earlier(*plots)
    typer.echo("\n".join(summary(results)))
    typer.echo(tr("\nThe tables and plots are in {0}.", out))
    skipped.finish()


def _items(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()


def _methods(text: str) -> tuple[str, ...]:
    from cgmr_core.adaptation.methods import METHODS
    from cgmr_core.evaluation.systems import HMM_METHODS

    groups = {"gmm": list(METHODS), "hmm": list(HMM_METHODS)}
    return tuple(name for item in _items(text) for name in groups.get(item, [item]))


def _minutes(text: str) -> tuple[float, ...]:
    try:
        return tuple(map(float, _items(text)))
    except ValueError as error:
        raise typer.BadParameter(
            tr("“{0}” is not a list of numbers like 0.5,2.", text), param_hint="--minutes"
        ) from error


def _pattern(text: str | None) -> re.Pattern[str] | None:
    try:
        return None if text is None else re.compile(text)
    except re.error as error:
        raise typer.BadParameter(f"“{text}”: {error}.", param_hint="--text-in-name") from error


class _ProgressLines:
    """A line at every twentieth of the work, which reads as well in a log as on a terminal."""

    def __init__(self) -> None:
        self._start, self._shown = time.monotonic(), -1

    def __call__(self, fraction: float) -> None:
        if (step := int(20 * fraction + 1e-9)) > self._shown:
            self._shown, seconds = step, int(time.monotonic() - self._start)
            typer.echo(tr("{0:4.0%} done after {1}:{2:02}", fraction, seconds // 60, seconds % 60))
