"""The progress report as a PDF: for parents in plain words, or for the record with the clinician's notes."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path

from PySide6.QtGui import QTextDocument

from articulens.clinic.goals import goal_title
from articulens.clinic.model import Client
from articulens.clinic.plain_words import goal_words, home_words, progress_words, skill_words
from articulens.clinic.records import Records
from articulens.clinic.report import Scope, TargetReport, app_agreement, example_words, target_reports
from articulens.clinic.screened import Screened, inventory_rows, summary_lines
from articulens.tally import Tally
from articulens.views.clinic.charts import charts_of, practice_series, probe_series
from articulens.views.clinic.wording import age_title, consent_history
from articulens.views.printing import PAGE_BREAK, charts, paragraph, table, write_pdf
from articulens.views.widgets.forms import day_title
from cgmr_core.messages import tr


def write_report(records: Records, client: Client, path: Path, scope: Scope) -> None:
    title = tr("Clinical record") if scope.for_record else tr("Speech practice report")
    footer = tr("CONFIDENTIAL · {0}", client.name) if scope.for_record else client.name
    write_pdf(path, title, footer, lambda document: _parts(document, title, records, client, scope))


def _parts(document: QTextDocument, title: str, records: Records, client: Client, scope: Scope) -> Iterator[str]:
    reports = target_reports(records, client.id, since=scope.since, blind=scope.blind)
    days = sorted({day for report in reports for day in report.days})
    period = " – ".join(dict.fromkeys(map(day_title, days[:1] + days[-1:]))) or tr("No scored trials")
    if scope.for_record:
        yield paragraph(
            tr("CONFIDENTIAL. It holds the clinician's notes, and is not the report for parents."), "warning"
        )
    born = tr("born {0}, {1}", day_title(client.born), age_title(client)) if client.born and scope.for_record else ""
    about = (
        born,
        period,
        tr("printed {0}", day_title(date.today())),
        scope.clinician and tr("from {0}", scope.clinician),
    )
    yield paragraph(title, "title") + paragraph(client.name, "heading")
    yield paragraph(" · ".join(filter(None, about)), "muted") + paragraph(scope.message)
    for number, report in enumerate(reports):
        # A heading must not be parted from its charts.
        yield PAGE_BREAK * (number > 0 and (scope.for_record or number % 2 == 1))
        yield from (_for_the_record if scope.for_record else _for_parents)(document, records, client, report, scope)
    if scope.for_record:
        yield from _record(records, client, scope.since or date.min)
    explanation = tr(
        "Every figure counts the tries that the clinician heard as correct; a close try does not count. A probe "
        "is a short check with no help or feedback. Its treated words come from the practice list. Its untreated "
        "words are never practised, so they show whether the sound carries over to new words. A probe has few words, "
        "so one word moves its figure a long way. This report is not a diagnosis."
    )
    blind = [tr("Where a probe was scored again blind, that score is used.")] if scope.blind else []
    yield paragraph(" ".join([explanation, *blind]), "small", lead=tr("How to read this."))


def _for_parents(
    document: QTextDocument, records: Records, client: Client, report: TargetReport, scope: Scope
) -> Iterator[str]:
    target = report.target
    yield paragraph(skill_words(target.skill, "".join(example_words(records, client, target, 1))), "heading")
    if target.goal:
        yield paragraph(goal_words(target.goal, day_title), lead=tr("The goal."))
    yield paragraph(progress_words(report, day_title), lead=tr("Progress."))
    if target.active:
        at_home = scope.at_home[target.id] if target.id in scope.at_home else home_words(records, client, target)
        yield paragraph(at_home, lead=tr("At home."))
    if report.days:
        yield charts(document, [chart for chart in charts_of(report) if chart.lines])


def _for_the_record(
    document: QTextDocument, records: Records, client: Client, report: TargetReport, scope: Scope
) -> Iterator[str]:
    yield paragraph(report.target.described, "heading")
    if report.goal:
        yield paragraph(tr("Goal: {0}. {1}", goal_title(report.goal.goal), report.goal.status))
    yield charts(document, charts_of(report))
    for title, named in ((tr("Practice"), practice_series(report)), (tr("Probes"), probe_series(report))):
        if columns := {name: series for name, series in named.items() if series}:
            days = sorted({day for series in columns.values() for day in series})
            rows = ((day_title(day), *(str(series.get(day, Tally())) for series in columns.values())) for day in days)
            yield table((title, *columns), rows)


def _record(records: Records, client: Client, since: date) -> Iterator[str]:
    screenings = [Screened.of(records, each) for each in records.screenings(client.id)[:2]]
    if screenings and screenings[0].screening.started.date() >= since:
        yield paragraph(tr("Screener"), "heading") + paragraph("\n".join(summary_lines(*screenings)))
        yield table((tr("Consonant"), tr("Initial"), tr("Medial"), tr("Final")), inventory_rows(screenings[0]))
    yield paragraph(tr("Consent"), "heading") + paragraph(consent_history(client))
    if client.discharged:
        yield paragraph(tr("Discharged on {0}.", day_title(client.discharged)))
    notes = [client.notes] + [
        f"{day_title(session.started.date())}: {session.note}"
        for session in reversed(records.sessions(client.id))
        if session.note and session.started.date() >= since
    ]
    if any(notes):
        yield paragraph(tr("Notes"), "heading") + "".join(map(paragraph, notes))
    same, judged = app_agreement(records, client.id, since)
    if judged:
        agreement = tr(
            "Where the app was sure and the clinician scored correct or incorrect, the two agreed on {0} of {1} "
            "trials. The app's opinion is in none of the figures above."
        )
        yield paragraph(tr("The app's second opinion"), "heading") + paragraph(agreement.format(same, judged))
