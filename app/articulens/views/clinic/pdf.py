"""The progress report as a PDF. Every text is escaped, so no name or note can act as markup."""

from collections.abc import Iterator
from datetime import date
from html import escape
from pathlib import Path

from PySide6.QtGui import QTextDocument

from articulens.clinic.model import Client
from articulens.clinic.records import Records
from articulens.clinic.report import Scope, TargetReport, app_agreement, example_word, target_reports
from articulens.language.english import ENGLISH
from articulens.tally import Series, Tally
from articulens.views.clinic.charts import charts_of, practice_series, probe_series
from articulens.views.clinic.wording import consent_title
from articulens.views.printing import charts, paragraph, table, write_pdf
from articulens.views.widgets.forms import day_title
from cgmr_core.messages import tr


def write_report(records: Records, client: Client, path: Path, scope: Scope) -> None:
    write_pdf(
        path, tr("Speech practice report"), client.name, lambda document: _parts(document, records, client, scope)
    )


def _parts(document: QTextDocument, records: Records, client: Client, scope: Scope) -> Iterator[str]:
    reports = target_reports(records, client.id, since=scope.since, blind=scope.blind)
    days = sorted({day for report in reports for day in report.days})
    period = " – ".join(dict.fromkeys(map(day_title, days[:1] + days[-1:]))) or tr("No scored trials")
    yield paragraph(tr("Speech practice report"), "title") + paragraph(client.name, "heading")
    yield paragraph(tr("{0} · printed {1}", period, day_title(date.today())), "muted") + paragraph(scope.message)
    for number, report in enumerate(reports):
        # Two targets fill a page, and a heading must not be parted from its charts.
        yield '<p style="page-break-before: always"></p>' * (number > 0 and (scope.for_record or number % 2 == 0))
        yield paragraph(_heading(report, example_word(records, report.target)), "heading")
        if scope.for_record and report.target.error:
            yield paragraph(tr("Usual error: {0}.", report.target.error_title), "muted")
        yield charts(document, charts_of(report))
        yield from _tables_by_date(report) if scope.for_record else [_summary(report)]
    if scope.for_record:
        yield from _record(records, client, scope.since or date.min)
    explanation = tr(
        "Every figure is the share of tries that the clinician heard as correct; a close try does not count. A probe "
        "is a short check with no help or feedback. Its treated words come from the practice list. Its untreated "
        "words are never practised, so they show whether the sound carries over to new words. A probe has few words, "
        "so one word moves its figure a long way. This report is not a diagnosis."
    )
    blind = tr(" Where a probe was scored again blind, that score is used.") if scope.blind else ""
    yield f'<p class="small"><b>{escape(tr("How to read this."))}</b> {escape(explanation + blind)}</p>'


def _heading(report: TargetReport, word: str) -> str:
    where = {
        "start": tr("at the start of words"),
        "middle": tr("in the middle of words"),
        "end": tr("at the end of words"),
    }.get(report.target.position or "", tr("anywhere in words"))
    return f"/{ENGLISH.symbol(report.target.sound)}/ {where}{tr(', as in “{0}”', word) if word else ''}"


def _summary(report: TargetReport) -> str:
    def cells(series: Series) -> tuple[str, ...]:
        first, latest = (f"{series[day]}, {day_title(day, 'd MMM')}" for day in (min(series), max(series)))
        return first, latest if len(series) > 1 else "–", str(sum(series.values(), Tally()))

    probes = {tr("Probe, untreated"): report.probe_series(False), tr("Probe, treated"): report.probe_series(True)}
    rows = [(name, *cells(series)) for name, series in (practice_series(report) | probes).items() if series]
    return table(("", tr("First day"), tr("Latest day"), tr("All days")), rows)


def _tables_by_date(report: TargetReport) -> Iterator[str]:
    for title, named in ((tr("Practice"), practice_series(report)), (tr("Probes"), probe_series(report))):
        if columns := {name: series for name, series in named.items() if series}:
            days = sorted({day for series in columns.values() for day in series})
            rows = ((day_title(day), *(str(series.get(day, Tally())) for series in columns.values())) for day in days)
            yield table((title, *columns), rows)


def _record(records: Records, client: Client, since: date) -> Iterator[str]:
    yield paragraph(tr("Consent"), "heading") + paragraph(consent_title(client.consent))
    notes = [client.notes] + [
        f"{day_title(session.started.date())}: {session.note}"
        for session in reversed(records.sessions(client.id))
        if session.note and session.started.date() >= since
    ]
    if any(notes):
        yield paragraph(tr("Notes"), "heading") + "".join(map(paragraph, notes))
    same, judged = app_agreement(result for result in records.results(client.id) if result.trial.at.date() >= since)
    if judged:
        agreement = tr(
            "Where the app was sure and the clinician scored correct or incorrect, the two agreed on {0} of {1} "
            "trials. The app's opinion is in none of the figures above."
        )
        yield paragraph(tr("The app's second opinion"), "heading") + paragraph(agreement.format(same, judged))
