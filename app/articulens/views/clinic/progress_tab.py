"""A client's charts, and the reports made from them."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from articulens.clinic.model import Client
from articulens.clinic.records import Records
from articulens.clinic.report import Scope, target_reports, write_trials
from articulens.views.state import AppState
from articulens.views.widgets import Card, EmptyState, button, column, label, row, scrolling
from articulens.views.widgets.files import ask_to_save
from articulens.views.widgets.forms import Choices, FormDialog, form, tick
from cgmr_core.messages import tr


class ReportDialog(FormDialog):
    def __init__(self, parent: QWidget, done: Callable[[bool, str], object]) -> None:
        super().__init__(parent, tr("PDF report"), tr("Save…"))
        self._done = done
        readers = {
            False: tr("Parents: charts and a summary"),
            True: tr("The record: adds every date, consent and notes"),
        }
        self.reader, self.message = Choices(readers), QPlainTextEdit(tabChangesFocus=True)
        self.message.setPlaceholderText(tr("Optional; printed under the title"))
        self.body.addLayout(form({tr("For"): self.reader, tr("Message"): self.message}))
        self.resize(560, 320)

    def commit(self) -> None:
        self._done(self.reader.value, self.message.toPlainText())


class ProgressTab(QWidget):
    def __init__(self, state: AppState, records: Records) -> None:
        super().__init__()
        self._state, self._records = state, records
        periods = {0: tr("All dates"), 28: tr("Last 4 weeks"), 91: tr("Last 3 months"), 365: tr("Last year")}
        self.period, self.blind = (Choices(periods, name=tr("Period")), tick(tr("Use blind probe scores"), False))
        self.period.currentIndexChanged.connect(lambda: self.load(self._client))
        self.blind.toggled.connect(lambda: self.load(self._client))
        self.pdf = button(tr("PDF report"), lambda: ReportDialog(self, self._ask_for_pdf).open(), icon="export")
        self.csv = button(tr("Trials as CSV"), self._ask_for_csv, icon="export")
        self._area = scrolling(column())
        self.setLayout(column(10, row(self.period, self.blind, None, self.pdf, self.csv), self._area))

    @property
    def scope(self) -> Scope:
        since = date.today() - timedelta(self.period.value) if self.period.value else None
        return Scope(since=since, blind=self.blind.isChecked())

    def load(self, client: Client) -> None:
        # pyqtgraph is slow to import, and the caseload opens without it.
        from articulens.views.clinic.charts import charts_of
        from articulens.views.widgets.chart import ProgressChart

        self._client = client
        reports = target_reports(self._records, client.id, since=self.scope.since, blind=self.scope.blind)
        cards = [
            Card(
                label(report.target.title, "heading"), row(*map(ProgressChart, charts_of(report))), spacing=4, margin=12
            )
            for report in reports
        ]
        content = QWidget()
        content.setObjectName("scrolled")
        empty = (tr("No scored trials"), tr("Charts appear here after a session in this period."))
        content.setLayout(column(*cards, None) if cards else column(EmptyState("chart", *empty)))
        self._area.setWidget(content)

    def _ask_for_pdf(self, for_record: bool, message: str) -> None:
        from articulens.views.clinic.pdf import write_report

        scope = replace(self.scope, for_record=for_record, message=message)
        self._save(tr("Report"), ".pdf", lambda path: write_report(self._records, self._client, path, scope))

    def _ask_for_csv(self) -> None:
        since = self.scope.since
        self._save(tr("Trials"), ".csv", lambda path: write_trials(self._records, self._client, path, since=since))

    def _save(self, title: str, suffix: str, write: Callable[[Path], None]) -> None:
        def save(path: Path) -> None:
            write(path)
            self._state.notify(tr("Saved {0}", path), "success")

        ask_to_save(self, title, f"{self._client.name} {title.lower()} {date.today()}", suffix, save)
