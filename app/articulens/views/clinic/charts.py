"""A target's two charts."""

from articulens.clinic.model import Level, Phase
from articulens.clinic.report import TargetReport
from articulens.tally import Series
from articulens.views.widgets.chart import Chart, Line
from cgmr_core.messages import tr


def practice_series(report: TargetReport) -> dict[str, Series]:
    by_level = {level.plural.capitalize(): report.practice.get(level, {}) for level in Level}
    return by_level | {tr("Homework"): report.homework}


def probe_series(report: TargetReport) -> dict[str, Series]:
    titles = {
        (Phase.BEFORE, False): tr("Untreated, before"),
        (Phase.AFTER, False): tr("Untreated, after"),
        (Phase.BEFORE, True): tr("Treated, before"),
        (Phase.AFTER, True): tr("Treated, after"),
    }
    return {title: report.probes.get(key, {}) for key, title in titles.items()}


def charts_of(report: TargetReport) -> list[Chart]:
    """Practice by level, and probes with treated and untreated words apart. Homework and probes before are hollow."""
    practice = [Line(*named, look, look == len(Level)) for look, named in enumerate(practice_series(report).items())]
    probes = [Line(*named, 2 - index // 2, index % 2 == 0) for index, named in enumerate(probe_series(report).items())]
    return [
        Chart(title, [line for line in lines if line.points], report.days)
        for title, lines in (
            (tr("Practice: correct, by level"), practice),
            (tr("Probes: correct, without feedback"), probes),
        )
    ]
