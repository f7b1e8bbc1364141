"""The progress report as a PDF. Every text is escaped, so no name or note can act as markup."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from html import escape
from pathlib import Path

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QPointF, QRectF, QSizeF, Qt, QUrl
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPageSize, QPainter, QPdfWriter, QTextDocument

from articulens.clinic.model import Client
from articulens.clinic.records import Records
from articulens.clinic.report import Scope, TargetReport, app_agreement, example_word, target_reports
from articulens.language.english import ENGLISH
from articulens.storage import replacing
from articulens.tally import Series, Tally
from articulens.views.clinic.charts import charts_of, practice_series, probe_series
from articulens.views.clinic.wording import consent_title
from articulens.views.theme import LIGHT
from articulens.views.widgets.chart import HEIGHT, ProgressChart
from articulens.views.widgets.forms import day_title
from cgmr_core.messages import tr

_MARGIN, _CHART_ZOOM = 60, 3
_STYLE = f"""
p, td, th {{ color: {LIGHT.text}; white-space: pre-wrap }} p {{ margin: 0 0 6px }}
.title {{ font-size: 26px; font-weight: 600; margin: 0 }}
.heading {{ font-size: 17px; font-weight: 600; margin-top: 14px }}
.muted, .small, th {{ color: {LIGHT.muted} }} .small {{ font-size: 11px }}
table {{ border-collapse: collapse; margin-bottom: 10px }}
td, th {{ font-size: 12px; font-weight: 400; text-align: left; padding: 1px 0 }}
td, th {{ border-bottom: 1px solid {LIGHT.border} }}
"""


def write_report(records: Records, client: Client, path: Path, scope: Scope) -> None:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    letter = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(96)
    writer.setTitle(tr("Speech practice report"))
    writer.setCreator("Articulens")
    font = QFont(QGuiApplication.font().family())
    font.setPixelSize(13)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # Contextual forms have no character of their own, and would be lost when text is copied from the PDF.
    font.setFeature(QFont.Tag("calt"), 0)
    document = QTextDocument(defaultFont=font, defaultStyleSheet=_STYLE, documentMargin=0)
    document.setPageSize(QSizeF(writer.width() - 2 * _MARGIN, writer.height() - 2 * _MARGIN))
    document.setHtml("".join(_parts(document, records, client, scope)))
    _print(document, writer, client.name)
    with replacing(path) as file:
        file.write(buffer.data().data())


def _print(document: QTextDocument, writer: QPdfWriter, name: str) -> None:
    """Page by page, each with the client's name at its foot."""
    size, font = document.pageSize(), document.defaultFont()
    font.setPixelSize(10)
    with QPainter(writer) as painter:
        for page in range(document.pageCount()):
            if page:
                writer.newPage()
            painter.resetTransform()
            painter.setFont(font)
            painter.setPen(QColor(LIGHT.muted))
            short = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, round(size.width()) - 150)
            painter.drawText(QPointF(_MARGIN, writer.height() - 34), tr("{0} · Articulens · page {1}", short, page + 1))
            painter.translate(_MARGIN, _MARGIN - page * size.height())
            document.drawContents(painter, QRectF(QPointF(0, page * size.height()), size))


def _text(text: str, role: str = "") -> str:
    return "".join(f'<p class="{role}">{escape(line)}</p>' for line in text.splitlines())


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head = "".join(f'<th width="{100 // len(headings)}%">{escape(heading)}</th>' for heading in headings)
    body = "".join(f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in cells)}</tr>" for cells in rows)
    return f'<table width="100%"><thead><tr>{head}</tr></thead>{body}</table>'


def _parts(document: QTextDocument, records: Records, client: Client, scope: Scope) -> Iterator[str]:
    reports = target_reports(records, client.id, since=scope.since, blind=scope.blind)
    days = sorted({day for report in reports for day in report.days})
    period = " – ".join(dict.fromkeys(map(day_title, days[:1] + days[-1:]))) or tr("No scored trials")
    yield _text(tr("Speech practice report"), "title") + _text(client.name, "heading")
    yield _text(tr("{0} · printed {1}", period, day_title(date.today())), "muted") + _text(scope.message)
    for number, report in enumerate(reports):
        # Two targets fill a page, and a heading must not be parted from its charts.
        yield '<p style="page-break-before: always"></p>' * (number > 0 and (scope.for_record or number % 2 == 0))
        yield _text(_heading(report, example_word(records, report.target)), "heading")
        if scope.for_record and report.target.error:
            yield _text(tr("Usual error: {0}.", report.target.error_title), "muted")
        yield f"<p>{''.join(_charts(document, report))}</p>"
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


def _charts(document: QTextDocument, report: TargetReport) -> Iterator[str]:
    width = int(document.pageSize().width()) // 2 - 1
    for side, chart in enumerate(charts_of(report)):
        name, view = f"chart:{report.target.id}-{side}", ProgressChart(chart, LIGHT)
        document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), view.image(width, _CHART_ZOOM))
        view.deleteLater()
        yield f'<img src="{name}" width="{width}" height="{HEIGHT}">'


def _summary(report: TargetReport) -> str:
    def cells(series: Series) -> tuple[str, ...]:
        first, latest = (f"{series[day]}, {day_title(day, 'd MMM')}" for day in (min(series), max(series)))
        return first, latest if len(series) > 1 else "–", str(sum(series.values(), Tally()))

    probes = {tr("Probe, untreated"): report.probe_series(False), tr("Probe, treated"): report.probe_series(True)}
    rows = [(name, *cells(series)) for name, series in (practice_series(report) | probes).items() if series]
    return _table(("", tr("First day"), tr("Latest day"), tr("All days")), rows)


def _tables_by_date(report: TargetReport) -> Iterator[str]:
    for title, named in ((tr("Practice"), practice_series(report)), (tr("Probes"), probe_series(report))):
        if columns := {name: series for name, series in named.items() if series}:
            days = sorted({day for series in columns.values() for day in series})
            rows = ((day_title(day), *(str(series.get(day, Tally())) for series in columns.values())) for day in days)
            yield _table((title, *columns), rows)


def _record(records: Records, client: Client, since: date) -> Iterator[str]:
    yield _text(tr("Consent"), "heading") + _text(consent_title(client.consent))
    notes = [client.notes] + [
        f"{day_title(session.started.date())}: {session.note}"
        for session in reversed(records.sessions(client.id))
        if session.note and session.started.date() >= since
    ]
    if any(notes):
        yield _text(tr("Notes"), "heading") + "".join(map(_text, notes))
    same, judged = app_agreement(result for result in records.results(client.id) if result.trial.at.date() >= since)
    if judged:
        agreement = tr(
            "Where the app was sure and the clinician scored correct or incorrect, the two agreed on {0} of {1} "
            "trials. The app's opinion is in none of the figures above."
        )
        yield _text(tr("The app's second opinion"), "heading") + _text(agreement.format(same, judged))
