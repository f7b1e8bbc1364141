"""A client's charts, and the reports made from them."""

from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLineEdit, QPlainTextEdit, QWidget

from articulens.clinic.clinician import clinician_name, set_clinician_name
from articulens.clinic.goals import goal_title
from articulens.clinic.model import Client
from articulens.clinic.plain_words import home_words
from articulens.clinic.records import Records
from articulens.clinic.report import Scope, TargetReport, target_reports, write_trials
from articulens.storage import MAX_NAME_LENGTH
from articulens.views.clinic.forms import KeptForm
from articulens.views.state import AppState
from articulens.views.widgets import Card, EmptyState, button, column, holding, label, named, row, scrolling
from articulens.views.widgets.files import ask_to_save
from articulens.views.widgets.forms import Choices, form, tick
from cgmr_core.messages import tr


class ReportDialog(KeptForm):
    """It stays open until the report is saved."""

    def __init__(self, parent: QWidget, state: AppState, records: Records, client: Client, scope: Scope) -> None:
        super().__init__(parent, tr("PDF report"), tr("Save…"), 640)
        self._state, self._records, self._client, self._scope, self._path = state, records, client, scope, Path()
        readers = {
            False: tr("Parents: the goal, progress, and what to do at home"),
            True: tr("The record, confidential: every date, consent and notes"),
        }
        self.reader, self.name = Choices(readers), QLineEdit(clinician_name(), maxLength=MAX_NAME_LENGTH)
        self.message = QPlainTextEdit(tabChangesFocus=True, placeholderText=tr("Optional; printed under the title"))
        self.at_home, advice = dict[str, QPlainTextEdit](), column(spacing=4)
        for target in (
            each.target for each in target_reports(records, client.id, since=scope.since) if each.target.active
        ):
            title = tr("At home, for {0}", target.title)
            field = named(QPlainTextEdit(home_words(records, client, target), tabChangesFocus=True), title)
            field.setFixedHeight(92)
            self.at_home[target.id] = field
            advice.addLayout(column(label(title, "muted"), field, spacing=4))
        self.message.setFixedHeight(58)
        for_parents = holding(advice)
        self.reader.currentIndexChanged.connect(lambda: for_parents.setHidden(self.reader.value))
        fields = form({tr("For"): self.reader, tr("Your name"): self.name, tr("Message"): self.message})
        self.fields.addLayout(column(fields, for_parents, None))

    def submit(self) -> None:
        if not self.name.text().strip():
            self.notice.fail(tr("Type your name, so that the reader knows whom to ask."))
            return
        kind = tr("CONFIDENTIAL record") if self.reader.value else tr("report for parents")
        ask_to_save(self, tr("Report"), f"{self._client.name} {kind} {date.today()}", ".pdf", self._save)

    def commit(self) -> None:
        from articulens.views.clinic.pdf import write_report

        scope = replace(
            self._scope,
            for_record=self.reader.value,
            message=self.message.toPlainText(),
            clinician=self.name.text().strip(),
            at_home={target_id: field.toPlainText() for target_id, field in self.at_home.items()},
        )
        write_report(self._records, self._client, self._path, scope)
        set_clinician_name(self.name.text())
        self._state.notify(tr("Saved {0}", self._path), "success")

    def _save(self, path: Path) -> None:
        self._path = path
        super().submit()


class TargetCharts(Card):
    def __init__(self) -> None:
        # pyqtgraph is slow to import, and the caseload opens without it.
        from articulens.views.widgets.chart import ProgressChart

        self.title, self.goal = label(role="heading", wrap=True), label(role="muted", wrap=True)
        self.charts = ProgressChart(), ProgressChart()
        self._pair = row(*self.charts)
        super().__init__(self.title, self.goal, self._pair, spacing=4, margin=12)

    def show_report(self, report: TargetReport) -> None:
        from articulens.views.clinic.charts import charts_of

        self.title.setText(report.target.title)
        self.goal.setVisible(report.goal is not None)
        if report.goal:
            self.goal.setText(tr("Goal: {0}. {1}", goal_title(report.goal.goal), report.goal.status))
        for view, chart in zip(self.charts, charts_of(report), strict=True):
            view.show_chart(chart)

    def resizeEvent(self, event: QResizeEvent) -> None:
        ways = QBoxLayout.Direction
        self._pair.setDirection(ways.LeftToRight if self.width() > 640 else ways.TopToBottom)


class ProgressTab(QWidget):
    """Its charts are kept from one client to the next, since making one takes longer than drawing it."""

    def __init__(self, state: AppState, records: Records) -> None:
        super().__init__()
        self._state, self._records = state, records
        periods = {0: tr("All dates"), 28: tr("Last 4 weeks"), 91: tr("Last 3 months"), 365: tr("Last year")}
        self.period, self.blind = Choices(periods, name=tr("Period")), tick(tr("Blind scores"), False)
        self.blind.setToolTip(tr("Use the scores that probes were given when heard again, blind"))
        self.period.currentIndexChanged.connect(lambda: self.load(self._client))
        self.blind.toggled.connect(lambda: self.load(self._client))
        self.pdf = button(tr("Report"), self._plan_report, icon="export")
        self.csv = button(tr("CSV"), self._ask_for_csv, icon="export")
        self.cards, self._cards = list[TargetCharts](), column()
        self._empty = EmptyState(
            "chart", tr("No scored trials"), tr("Charts appear here after a session in this period.")
        )
        bar = row(self.period, self.blind, None, self.pdf, self.csv, spacing=6)
        self.setLayout(column(4, bar, scrolling(column(self._cards, self._empty, None))))

    @property
    def scope(self) -> Scope:
        since = date.today() - timedelta(self.period.value) if self.period.value else None
        return Scope(since=since, blind=self.blind.isChecked())

    def load(self, client: Client) -> None:
        self._client, reports = client, list[TargetReport]()
        try:
            reports = target_reports(self._records, client.id, since=self.scope.since, blind=self.scope.blind)
        finally:
            self._show(reports)

    def _show(self, reports: list[TargetReport]) -> None:
        while len(self.cards) < len(reports):
            self.cards.append(card := TargetCharts())
            self._cards.addWidget(card)
        for index, card in enumerate(self.cards):
            if index < len(reports):
                card.show_report(reports[index])
            card.setVisible(index < len(reports))
        self._empty.setHidden(bool(reports))

    def _plan_report(self) -> None:
        ReportDialog(self, self._state, self._records, self._client, self.scope).open()

    def _ask_for_csv(self) -> None:
        client, since = self._client, self.scope.since

        def save(path: Path) -> None:
            write_trials(self._records, client, path, since=since)
            self._state.notify(tr("Saved {0}", path), "success")

        ask_to_save(self, tr("Trials"), f"{client.name} {tr('trials')} {date.today()}", ".csv", save)
