"""A target's two charts."""

from articulens.clinic.model import Level, Phase
from articulens.clinic.report import TargetReport
from articulens.tally import Series
from articulens.views.widgets.chart import Chart, Line, Mark
from cgmr_core.messages import tr

_LOOKS = (5, 0, 1, 2, 3, 4, 6)
"""Of each level, then of homework and listening, which are hollow."""


def practice_series(report: TargetReport) -> dict[str, Series]:
    names = {Level.SOUND: tr("Sound")}
    by_level = {names.get(level) or level.plural.capitalize(): report.practice.get(level, {}) for level in Level}
    return by_level | {tr("Homework"): report.homework, tr("Listening"): report.listening}


def probe_series(report: TargetReport) -> dict[str, Series]:
    titles = {
        (Phase.BEFORE, False): tr("Untreated, before"),
        (Phase.AFTER, False): tr("Untreated, after"),
        (Phase.BEFORE, True): tr("Treated, before"),
        (Phase.AFTER, True): tr("Treated, after"),
    }
    return {title: report.probes.get(key, {}) for key, title in titles.items()}


def charts_of(report: TargetReport) -> list[Chart]:
    """Practice by level with the goal, and probes with treated and untreated words apart. Probes before are hollow."""
    named = enumerate(practice_series(report).items())
    practice = [Line(*series, _LOOKS[index], index >= len(Level)) for index, series in named]
    probes = [
        Line(*series, 2 - index // 2, index % 2 == 0) for index, series in enumerate(probe_series(report).items())
    ]
    goal = report.target.goal
    mark = Mark(tr("Goal: {0}% in {1}", goal.percent, goal.level.plural), goal.percent, goal.by) if goal else None
    return [
        Chart(tr("Practice: correct, by level"), [line for line in practice if line.points], report.days, mark),
        Chart(tr("Probes: correct, without feedback"), [line for line in probes if line.points], report.days),
    ]
