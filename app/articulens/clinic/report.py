"""What the trials add up to: accuracy by target, level and date, and the table of trials."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from articulens.clinic.goals import GoalProgress, counts_toward
from articulens.clinic.model import Client, Level, Phase, Support, Target
from articulens.clinic.planning import Choice, practice_items
from articulens.clinic.records import FullTrial, Records
from articulens.clinic.reserved import reserved_words
from articulens.language.text import shown_text
from articulens.tables import write_table
from articulens.tally import Series, Tally

# fmt: off
TRIAL_COLUMNS = (
    "client", "date", "time", "session", "trial", "phase", "sound", "position", "level", "item", "treated",
    "picture_due", "score", "blind_score", "self_rating", "app_score", "app_verdict", "app_heard", "app_adapted",
    "recording", "target", "support", "foil", "counts",
)
# fmt: on


@dataclass(frozen=True)
class Scope:
    """The report `for_record` adds tables by date, consent and the clinician's notes, which parents' leaves out."""

    for_record: bool = False
    since: date | None = None
    blind: bool = False
    message: str = ""
    clinician: str = ""
    at_home: Mapping[str, str] = field(default_factory=dict)
    """The clinician's own words on what to do at home, by the target's id."""


@dataclass(frozen=True)
class TargetReport:
    """Accuracy by the clinician's scores, in order of date. Probes are keyed by their phase and by being treated."""

    target: Target
    practice: dict[Level, Series] = field(default_factory=dict)
    homework: Series = field(default_factory=dict)
    listening: Series = field(default_factory=dict)
    probes: dict[tuple[Phase, bool], Series] = field(default_factory=dict)
    goal: GoalProgress | None = None

    @property
    def days(self) -> list[date]:
        every = (*self.practice.values(), self.homework, self.listening, *self.probes.values())
        return sorted({day for series in every for day in series})

    def series_of(self, phase: Phase, level: Level, treated: bool) -> Series:
        if phase.is_probe:
            return self.probes.setdefault((phase, treated), {})
        if phase is Phase.PRACTICE:
            return self.practice.setdefault(level, {})
        return self.homework if phase is Phase.HOMEWORK else self.listening

    def probe_series(self, treated: bool) -> Series:
        """Each day's probes, before and after together."""
        parts = [series for (_, kind), series in self.probes.items() if kind == treated]
        days = sorted({day for series in parts for day in series})
        return {day: sum((series.get(day, Tally()) for series in parts), Tally()) for day in days}


def target_reports(
    records: Records, client_id: str, *, since: date | None = None, blind: bool = False
) -> list[TargetReport]:
    """One for each target with scored trials, or active with a goal. With `blind`, a probe's blind score is used.

    Progress on a goal takes in every date, whatever `since` is.
    """
    reports = {
        target.id: TargetReport(target, goal=GoalProgress(target.goal) if target.goal else None)
        for target in records.targets(client_id)
    }
    strays = records.strays(client_id)
    with records.reading() as rows:
        sums = rows.daily_sums(client_id, strays, blind=blind)
    for target_id, day, phase, level, treated, support, *counts in sums:
        if not (report := reports.get(target_id)):
            continue
        when, kept = date.fromisoformat(day), []
        if when >= (since or date.min):
            kept.append(report.series_of(Phase(phase), Level(level), bool(treated)))
        goal = report.goal if phase == Phase.PRACTICE else None
        if goal and counts_toward(goal.goal, Level(level), support and Support(support)):
            kept += [goal.pooled, goal.at_level] if level == goal.goal.level else [goal.pooled]
        for series in kept:
            series[when] = series.get(when, Tally()) + Tally(*counts)
    return [report for report in reports.values() if report.days or (report.goal and report.target.active)]


def example_words(records: Records, client: Client, target: Target, count: int) -> list[str]:
    """The easiest words with the target. Never a probe word, which a family might then practise."""
    reserved = reserved_words(records.targets(client.id))
    words = practice_items(Choice(target, Level.WORD), Level.WORD, reserved, reads=client.reads)
    return [shown_text(word) for word in words[:count]]


def session_tallies(records: Records, client_id: str) -> dict[str, tuple[int, Tally]]:
    """For each session, its number of trials, and the accuracy of its practice or homework."""
    strays = records.strays(client_id)
    with records.reading() as rows:
        sums = rows.session_sums(client_id, strays)
    return {session_id: (trials, Tally(*map(int, counts))) for session_id, trials, *counts in sums}


def app_agreement(records: Records, client_id: str, since: date) -> tuple[int, int]:
    """How often the app's right or wrong matched the clinician's correct or incorrect, and in how many trials."""
    strays = records.strays(client_id)
    with records.reading() as rows:
        return rows.agreement(client_id, since, strays)


def write_trials(records: Records, client: Client, path: Path, *, since: date | None = None) -> None:
    """A CSV with one row for each trial."""
    targets = {target.id: target for target in records.targets(client.id)}
    titles = {target.id: target.title for target in targets.values()}
    numbers = {session.id: number for number, session in enumerate(reversed(records.sessions(client.id)), 1)}

    def row(result: FullTrial) -> list[object]:
        trial, opinion, target = result.trial, result.opinion, targets[result.trial.target_id]
        score = None if opinion is None or opinion.score is None else round(opinion.score, 3)
        return [
            *(client.name, *trial.at.isoformat()[:19].split("T"), numbers[trial.session_id], trial.number),
            *(trial.phase, target.sound, target.position, trial.level, shown_text(trial.text)),
            *(int(trial.treated), int(trial.feedback), trial.score, result.rescore and result.rescore.score),
            *(trial.self_rating, score),
            *((opinion.verdict, opinion.heard, int(opinion.adapted)) if opinion else (None, None, None)),
            f"{trial.id}.flac" if trial.recorded else None,
            *(titles[target.id], trial.support, shown_text(trial.foil), int(result.counts)),
        ]

    results = [result for result in records.results(client.id) if result.trial.at.date() >= (since or date.min)]
    write_table(path, TRIAL_COLUMNS, map(row, results))
