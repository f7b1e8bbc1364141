"""The results as tables."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple
from pathlib import Path

from articulens.packs.pack import Pack
from articulens.tables import write_table
from cgmr_core.evaluation.scores import Result, compare
from cgmr_core.evaluation.systems import SYSTEM_TITLES
from cgmr_core.messages import tr

MEASURES = {
    "rmse": "RMSE (mm)",
    "r": "Correlation r",
    "per": "Phone error rate (%)",
    "acc_art": "Acc_art (%)",
    "acc_audio": "Acc_audio (%)",
}


def write_tables(out: Path, pack: Pack, results: Sequence[Result]) -> None:
    """results.csv has a row for each system and size of enrolment; comparisons.csv, for each pair of such systems."""
    experiment = ["reference", "source", "minutes"]
    columns = [f"{name}{part}" for name in MEASURES for part in (("",) if name == "r" else ("", "_low", "_high"))]
    rows = []
    for result in results:
        cells = {
            f"{name}{part}": _rounded(value)
            for name, measure in result.measures().items()
            for part, value in zip(("", "_low", "_high"), astuple(measure), strict=True)
        }
        counts = len(result.scores.rmse), int(result.scores.phones.sum())
        rows.append(
            [pack.label, result.source, _rounded(result.minutes), *result.system, *counts, *map(cells.get, columns)]
        )
    write_table(out / "results.csv", [*experiment, "method", "mapping", "takes", "phones", *columns], rows)

    systems = ["method", "mapping", "other_method", "other_mapping"]
    write_table(
        out / "comparisons.csv",
        [*experiment, *systems, "rmse_difference", "rmse_p", "per_difference", "per_p"],
        (
            [
                *(pack.label, pair.first.source, _rounded(pair.first.minutes), *pair.first.system, *pair.second.system),
                *map(_rounded, (pair.rmse_difference, pair.rmse_p, pair.per_difference, pair.per_p)),
            ]
            for pair in compare(results)
        ),
    )


def _rounded(value: float | None) -> float | None:
    return None if value is None else float(f"{value:.5g}")


def summary(results: Sequence[Result]) -> Iterator[str]:
    """Lines for a terminal: each system's RMSE at each size of enrolment."""
    for source in dict.fromkeys(result.source for result in results):
        own = [result for result in results if result.source == source]
        sizes = "".join(f"{minutes:7.2f}" for minutes in dict.fromkeys(result.minutes for result in own) if minutes)
        yield "\n" + tr("RMSE in mm, {0}", source or tr("the reference"))
        if sizes:
            yield f"  {tr('Minutes of enrolment'):<40}{sizes}"
        for system in dict.fromkeys(result.system for result in own):
            errors = "".join(f"{result.scores.rmse.mean():7.2f}" for result in own if result.system == system)
            yield f"  {SYSTEM_TITLES[system.method]:<29}{system.mapping:<11}{errors}"
