"""A session's note: a few lines of plain text to paste into another record. They do not name the client."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import pairwise

from articulens.clinic.goals import goal_title
from articulens.clinic.model import Activity, Level, Phase, Score, Session, Support, Trial
from articulens.clinic.records import Records
from articulens.clinic.report import target_reports
from articulens.tally import Tally
from cgmr_core.messages import tr

LONGEST_GAP = timedelta(minutes=10)
"""A longer time between two trials is taken for a break."""


def tally_of(trials: Iterable[Trial]) -> Tally:
    scores = [trial.score for trial in trials if trial.score]
    return Tally(scores.count(Score.CORRECT), scores.count(Score.CLOSE), len(scores))


def minutes_of(moments: Sequence[datetime]) -> int:
    gaps = (later - earlier for earlier, later in pairwise(moments))
    return max(round(sum((gap for gap in gaps if gap <= LONGEST_GAP), timedelta()) / timedelta(minutes=1)), 1)


def session_note(records: Records, session: Session) -> str:
    results = records.results(session.client_id, session.id)
    scored = [result.trial for result in results if result.trial.score and result.counts]
    lines = [_heading(records, session, len(scored))]
    if waiting := sum(not each.trial.score and (each.trial.recorded or session.homework) for each in results):
        lines.append(tr("Not scored: {0}.", waiting))
    if strays := sum(bool(result.trial.score) and not result.counts for result in results):
        lines.append(tr("Trials that count for nothing, since their item lacks the target: {0}.", strays))
    lines += _target_lines(records, session, scored)
    if practice := [trial for trial in scored if trial.phase is Phase.PRACTICE]:
        order = tr("Random order") if session.plan.options.random_order else tr("Blocked order")
        shown = sum(trial.feedback for trial in practice)
        lines.append(tr("{0}; visual feedback due on {1} of {2} practice trials.", order, shown, len(practice)))
    if rated := [trial.self_rating is trial.score for trial in scored if trial.self_rating]:
        lines.append(tr("Self-rating matched the clinician's score on {0} of {1}.", sum(rated), len(rated)))
    return "\n".join([*lines, session.note]).strip()


def _heading(records: Records, session: Session, scored: int) -> str:
    day = f"{session.started:%Y-%m-%d}"
    if session.homework:
        return tr("Homework from {0}; tries scored by ear: {1}.", day, scored)
    with records.reading() as rows:
        minutes = minutes_of([session.started, *rows.moments(session)])
    if session.group_id:
        return tr("Speech session in a group, {0}: {1} min; trials scored: {2}.", day, minutes, scored)
    return tr("Speech session, {0}: {1} min; trials scored: {2}.", day, minutes, scored)


def _target_lines(records: Records, session: Session, scored: Sequence[Trial]) -> Iterator[str]:
    activities = {course.target_id: course.activity for course in session.plan.courses}
    for report in target_reports(records, session.client_id):
        target = report.target
        if not (own := [trial for trial in scored if trial.target_id == target.id]):
            continue
        yield tr("{0} (usually {1})", target.title, target.error_title) if target.error else target.title
        activity = activities.get(target.id, Activity.LEVELS)
        yield from (f"  {line}." for phase in Phase if (line := _phase_line(phase, own, activity)))
        practice = [trial for trial in own if trial.phase is Phase.PRACTICE]
        if helped := Counter(trial.support for trial in practice if trial.support):
            parts = (
                f"{each.shown} {tally_of(t for t in practice if t.support is each)}" for each in Support if helped[each]
            )
            yield "  " + tr("Support: {0}.", ", ".join(parts))
        if report.goal and not session.homework:
            status = report.goal.until(own[-1].at.date()).status
            yield "  " + tr("Goal: {0}. {1}", goal_title(report.goal.goal), status)


def _phase_line(phase: Phase, trials: Sequence[Trial], activity: Activity) -> str:
    if not (own := [trial for trial in trials if trial.phase is phase]):
        return ""
    if phase is Phase.LISTENING:
        return tr("Listening to minimal pairs: {0}", tally_of(own))
    if phase.is_probe:
        kinds = {False: tr("untreated words"), True: tr("treated words")}
        groups = {name: [trial for trial in own if trial.treated == treated] for treated, name in kinds.items()}
    else:
        groups = {level.plural: [trial for trial in own if trial.level is level] for level in Level}
    parts = [f"{name} {tally_of(group)}" for name, group in groups.items() if group]
    if (close := tally_of(own).close) and not phase.is_probe:
        parts.append(tr("{0} close", close))
    if phase is not Phase.PRACTICE:
        return f"{phase.shown.capitalize()}: {', '.join(parts)}"
    first, last = own[0].level, own[-1].level
    moved = tr("; from {0} to {1}", first.plural, last.plural) * (first != last and activity is Activity.LEVELS)
    titles = {Activity.PAIRS: tr("Practice in minimal pairs"), Activity.CHAINS: tr("Practice in chains")}
    return f"{titles.get(activity, tr('Practice'))}: {', '.join(parts)}{moved}"
