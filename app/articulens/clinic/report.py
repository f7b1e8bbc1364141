"""What the trials add up to: accuracy by target, level and date, the session note, and the table of trials."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from articulens.clinic.model import Client, Level, Phase, Score, Session, Target, Trial
from articulens.clinic.planning import Choice, practice_items
from articulens.clinic.records import FullTrial, Records
from articulens.clinic.reserved import reserved_words
from articulens.language.text import shown_text
from articulens.tables import write_table
from articulens.tally import Series, Tally
from cgmr_core.messages import tr

# fmt: off
TRIAL_COLUMNS = (
    "client", "date", "time", "session", "trial", "phase", "sound", "position", "level", "item", "treated",
    "picture_due", "score", "blind_score", "self_rating", "app_score", "app_verdict", "app_heard", "app_adapted",
    "recording",
)
# fmt: on


@dataclass(frozen=True)
class Scope:
    """The report `for_record` adds tables by date, consent and the clinician's notes, which parents' leaves out."""

    for_record: bool = False
    since: date | None = None
    blind: bool = False
    message: str = ""


@dataclass(frozen=True)
class TargetReport:
    """Accuracy by the clinician's scores, in order of date. Probes are keyed by their phase and by being treated."""

    target: Target
    practice: dict[Level, Series]
    homework: Series
    probes: dict[tuple[Phase, bool], Series]

    @property
    def days(self) -> list[date]:
        return sorted(
            {day for series in (*self.practice.values(), self.homework, *self.probes.values()) for day in series}
        )

    def probe_series(self, treated: bool) -> Series:
        """Each day's probes, before and after together."""
        parts = [series for (_, kind), series in self.probes.items() if kind == treated]
        days = sorted({day for series in parts for day in series})
        return {day: sum((series.get(day, Tally()) for series in parts), Tally()) for day in days}


def tally_of(trials: Iterable[Trial]) -> Tally:
    scores = [trial.score for trial in trials if trial.score]
    return Tally(scores.count(Score.CORRECT), scores.count(Score.CLOSE), len(scores))


def target_reports(
    records: Records, client_id: str, *, since: date | None = None, blind: bool = False
) -> list[TargetReport]:
    """One for each target with scored trials. With `blind`, a probe's blind score stands in for its first."""
    reports = {target.id: TargetReport(target, {}, {}, {}) for target in records.targets(client_id)}
    with records.reading() as rows:
        sums = rows.daily_sums(client_id, since or date.min, blind=blind)
    for target_id, day, phase, level, treated, *counts in sums:
        if not (report := reports.get(target_id)):
            continue
        if phase == Phase.PRACTICE:
            series = report.practice.setdefault(Level(level), {})
        elif phase == Phase.HOMEWORK:
            series = report.homework
        else:
            series = report.probes.setdefault((Phase(phase), bool(treated)), {})
        when = date.fromisoformat(day)
        series[when] = series.get(when, Tally()) + Tally(*counts)
    return [report for report in reports.values() if report.days]


def example_word(records: Records, target: Target) -> str:
    """A word with the target, if there is one. Never a probe word, which a family might then practise."""
    reserved = reserved_words(records.targets(target.client_id))
    return "".join(map(shown_text, practice_items(Choice(target, Level.WORD), Level.WORD, reserved)[:1]))


def session_tallies(records: Records, client_id: str) -> dict[str, tuple[int, Tally]]:
    """For each session, its number of trials, and the accuracy of those that are not probes."""
    with records.reading() as rows:
        sums = rows.session_sums(client_id)
    return {session_id: (trials, Tally(*map(int, counts))) for session_id, trials, *counts in sums}


def app_agreement(results: Iterable[FullTrial]) -> tuple[int, int]:
    """How often the app's right or wrong matched the clinician's correct or incorrect, and in how many trials."""
    same = [
        (result.opinion.verdict == "right") == (result.trial.score is Score.CORRECT)
        for result in results
        if result.opinion and result.opinion.verdict != "unsure"
        if result.trial.score in (Score.CORRECT, Score.INCORRECT)
    ]
    return sum(same), len(same)


def session_note(session: Session, targets: Sequence[Target], results: Sequence[FullTrial]) -> str:
    """A few lines of plain text to paste into another record. They do not name the client."""
    trials = [result.trial for result in results]
    scored = [trial for trial in trials if trial.score]
    day, waiting = f"{session.started:%Y-%m-%d}", len(trials) - len(scored)
    kind = tr("Homework from {0}", day) if session.homework else tr("Speech session, {0}", day)
    lines = [
        tr("{0}: {1} trials scored by ear{2}.", kind, len(scored), tr(", {0} not scored", waiting) * (waiting > 0))
    ]
    by_target = defaultdict(list)
    for trial in scored:
        by_target[trial.target_id].append(trial)
    for target in targets:
        if own := by_target[target.id]:
            lines.append(tr("{0} (usually {1})", target.title, target.error_title) if target.error else target.title)
            lines += [f"  {line}." for phase in Phase if (line := _phase_line(phase, own))]
    if practice := [trial for trial in scored if trial.phase is Phase.PRACTICE]:
        order = tr("Random order") if session.plan.options.random_order else tr("Blocked order")
        shown = sum(trial.feedback for trial in practice)
        lines.append(tr("{0}; visual feedback due on {1} of {2} practice trials.", order, shown, len(practice)))
    if rated := [trial.self_rating is trial.score for trial in scored if trial.self_rating]:
        lines.append(tr("Self-rating matched the clinician's score on {0} of {1}.", sum(rated), len(rated)))
    return "\n".join([*lines, session.note]).strip()


def _phase_line(phase: Phase, trials: Sequence[Trial]) -> str:
    own = [trial for trial in trials if trial.phase is phase]
    if not own:
        return ""
    if phase.is_probe:
        kinds = {False: tr("untreated words"), True: tr("treated words")}
        groups = {name: [trial for trial in own if trial.treated == treated] for treated, name in kinds.items()}
    else:
        groups = {level.plural: [trial for trial in own if trial.level is level] for level in Level}
    parts = [f"{name} {tally_of(group)}" for name, group in groups.items() if group]
    if (close := tally_of(own).close) and not phase.is_probe:
        parts.append(tr("{0} close", close))
    first, last = own[0].level, own[-1].level
    moved = tr("; from {0} to {1}", first.plural, last.plural) if first != last and phase is Phase.PRACTICE else ""
    return f"{phase.shown.capitalize()}: {', '.join(parts)}{moved}"


def write_trials(records: Records, client: Client, path: Path, *, since: date | None = None) -> None:
    """A CSV with one row for each trial."""
    targets = {target.id: target for target in records.targets(client.id)}
    numbers = {session.id: number for number, session in enumerate(reversed(records.sessions(client.id)), 1)}

    def row(result: FullTrial) -> list[object]:
        trial, opinion, target = result.trial, result.opinion, targets[result.trial.target_id]
        score = None if opinion is None or opinion.score is None else round(opinion.score, 3)
        return [
            *(client.name, f"{trial.at:%Y-%m-%d}", f"{trial.at:%H:%M:%S}", numbers[trial.session_id], trial.number),
            *(trial.phase, target.sound, target.position, trial.level, shown_text(trial.text)),
            *(int(trial.treated), int(trial.feedback), trial.score, result.rescore and result.rescore.score),
            *(trial.self_rating, score),
            *((opinion.verdict, opinion.heard, int(opinion.adapted)) if opinion else (None, None, None)),
            f"{trial.id}.flac" if trial.recorded else None,
        ]

    results = [result for result in records.results(client.id) if result.trial.at.date() >= (since or date.min)]
    write_table(path, TRIAL_COLUMNS, map(row, results))
