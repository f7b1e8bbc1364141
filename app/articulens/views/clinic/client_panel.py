"""One client: what to do next, and tabs for their record."""

from datetime import date
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QTabWidget, QWidget

from articulens.archives import CLIENT
from articulens.clinic.caseload import CaseLine, person_of
from articulens.clinic.corrections import delete_client
from articulens.clinic.model import Client, Target
from articulens.clinic.records import Records
from articulens.clinic.reserved import reserved_words
from articulens.clinic.sitting import Sitting
from articulens.clinic.transfer import export_client
from articulens.enrolment.fitting import forget_takes
from articulens.enrolment.session import is_unfinished
from articulens.language.text import shown_text
from articulens.views.clinic.client_dialog import ClientDialog
from articulens.views.clinic.homework_tab import HomeworkTab
from articulens.views.clinic.planning import SessionDialog
from articulens.views.clinic.progress_tab import ProgressTab
from articulens.views.clinic.sessions_tab import SessionsTab
from articulens.views.clinic.wording import consent_title, level_titles, model_title
from articulens.views.state import AppState
from articulens.views.widgets import button, column, confirm, label, restyle, row
from articulens.views.widgets.files import JobDialog, ask_to_save, saving
from articulens.views.widgets.forms import OneLine, Table, day_title, form, menu_button
from cgmr_core.errors import InputError
from cgmr_core.messages import tr


class OverviewTab(QWidget):
    def __init__(self, records: Records) -> None:
        super().__init__()
        self._records = records
        headings = (tr("Target"), tr("Usual error"), tr("Level"), tr("Probe words"))
        self.targets = Table(tr("Targets"), headings, 3)
        self.consent, self.voice, self.model = label(wrap=True), label(wrap=True), label(wrap=True)
        self.notes = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.notes.setPlaceholderText(tr("No notes. Add some with Edit."))
        self.notes.setStyleSheet("background: transparent; border: none; padding: 0")
        self.notes.document().setDocumentMargin(1)
        fields = {tr("Consent"): self.consent, tr("Enrolment"): self.voice, tr("Dialect"): self.model}
        self.setLayout(column(10, self.targets, form(fields), label(tr("Notes"), "muted"), self.notes))

    def load(self, client: Client) -> None:
        def cells(target: Target) -> tuple[str, ...]:
            level = level_titles()[target.level] if target.active else tr("Retired")
            return target.title, target.error_title, level, ", ".join(map(shown_text, target.probe_words))

        self.targets.fill((target, cells(target)) for target in self._records.targets(client.id))
        self.consent.setText(consent_title(client.consent))
        self.notes.setPlainText(client.notes)
        self.voice.clear()
        self.model.clear()
        person = person_of(self._records, client)
        if person.has_profile:
            day = date.fromtimestamp(person.profile_path.stat().st_mtime)
            self.voice.setText(tr("The picture was adapted to this voice on {0}.", day_title(day)))
        else:
            self.voice.setText(tr("Not enrolled. Sessions work, but the picture is not adapted to this voice."))
        self.model.setText(model_title(person))


class ClientPanel(QWidget):
    """A tab is read from the records only when it is on show."""

    changed = Signal()
    session_started = Signal(object)

    def __init__(self, state: AppState, records: Records) -> None:
        super().__init__()
        self._state, self._records = state, records
        self.name = OneLine(role="title")
        self.resume = button(tr("Resume session"), self._resume, role="primary", icon="play")
        self.start = button(tr("New session"), self._plan, role="primary")
        self.enrol, self.edit = button("", self._enrol), button(tr("Edit"), self._edit)
        actions = {tr("Export this client…"): self._ask_to_export, tr("Delete this client…"): self._ask_to_delete}
        self.more = menu_button(tr("More"), actions)
        self.overview, self.progress = OverviewTab(records), ProgressTab(state, records)
        self.sessions, self.homework = SessionsTab(state, records), HomeworkTab(state, records)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.overview, tr("Overview"))
        self.tabs.addTab(self.progress, tr("Progress"))
        self.tabs.addTab(self.sessions, tr("Sessions"))
        self.tabs.addTab(self.homework, tr("Homework"))
        self.tabs.currentChanged.connect(self._load_tab)
        for tab in (self.sessions, self.homework):
            tab.changed.connect(self.changed)
        bar = row(self.resume, self.start, self.enrol, self.edit, self.more, None, spacing=8)
        self.setLayout(column(self.name, bar, self.tabs, spacing=8))

    def load(self, case: CaseLine) -> None:
        self.case, self.client = case, case.client
        self.name.setText(case.client.name)
        self.resume.setVisible(case.interrupted)
        restyle(self.start, role="" if case.interrupted else "primary")
        enrolled = (self._records.client_folder(case.client.id) / "person/profile.npz").exists()
        self.enrol.setText(tr("Enrol again") if enrolled else tr("Enrol"))
        self._load_tab()

    def _load_tab(self) -> None:
        """One client's damaged file must not close the whole caseload."""
        try:
            (self.overview, self.progress, self.sessions, self.homework)[self.tabs.currentIndex()].load(self.client)
        except InputError as error:
            self._state.fail(str(error))

    def _edit(self) -> None:
        ClientDialog(self, self._records, self.client, lambda _: self.changed.emit()).open()

    def _plan(self) -> None:
        if self.case.targets:
            SessionDialog(self, self._records, self.client, self.session_started.emit).open()
        else:
            self._state.notify(tr("A session needs a target."), "info", {tr("Add one"): self._edit})

    def _resume(self) -> None:
        if last := self._records.last_visit(self.client.id):
            self.session_started.emit(Sitting(self._records, last.id))

    def _enrol(self) -> None:
        if not self.client.consent.recordings:
            needed = tr("Enrolment keeps recordings, so it needs consent first.")
            self._state.notify(needed, "warning", {tr("Record consent"): self._edit})
            return
        person, avoid = person_of(self._records, self.client), reserved_words(self._records.targets(self.client.id))
        pictures = not self.client.reads
        self._state.go(
            "enrol",
            person=person,
            pictures=pictures,
            anew=person.has_profile and not is_unfinished(person),
            leave_out=avoid.occurs_in,
            back="clinic",
        )

    def _ask_to_export(self) -> None:
        saved = tr("Saved {0}. It holds the name, notes and voice, and is not encrypted.")
        export = saving(self, self._state, partial(export_client, self._records, self.client), saved)
        ask_to_save(self, tr("Client"), f"{self.client.name} {date.today()}", CLIENT.suffix, export)

    def _ask_to_delete(self) -> None:
        question = tr(
            "Delete “{0}”, with every session, recording and voice model? This cannot be undone. "
            "Backups, reports and exports that you saved are not touched."
        )
        client = self.client
        confirm(self, question.format(client.name), tr("Delete for good"), lambda: self._delete(client))

    def _delete(self, client: Client) -> None:
        def delete(progress: object) -> None:
            delete_client(self._records, client)
            forget_takes()

        def deleted(_: None) -> None:
            if self._state.tasks.worker.pid:
                self._state.tasks.in_worker(self._state, forget_takes)
            self._state.notify(tr("The client has been deleted."), "success")
            self.changed.emit()

        JobDialog(self, self._state, tr("Deleting…"), cancellable=False).run(delete, done=deleted)
