"""One client: what to do next, and tabs for their record."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QTabWidget, QWidget

from articulens.archives import CLIENT
from articulens.clinic.caseload import CaseLine, person_of
from articulens.clinic.corrections import delete_client, erase_recordings, is_name_of, set_discharged
from articulens.clinic.group import Group
from articulens.clinic.model import Client
from articulens.clinic.records import Records
from articulens.clinic.reserved import reserved_words
from articulens.clinic.transfer import export_client
from articulens.enrolment.fitting import forget_takes
from articulens.enrolment.session import is_unfinished
from articulens.views.clinic.client_dialog import ClientDialog
from articulens.views.clinic.homework_tab import HomeworkTab
from articulens.views.clinic.overview_tab import OverviewTab
from articulens.views.clinic.passphrases import save_protected
from articulens.views.clinic.planning import SessionDialog
from articulens.views.clinic.progress_tab import ProgressTab
from articulens.views.clinic.screener_tab import ScreenerTab
from articulens.views.clinic.sessions_tab import SessionsTab
from articulens.views.clinic.wording import age_title
from articulens.views.state import AppState
from articulens.views.widgets import button, column, confirm, label, named, restyle, row
from articulens.views.widgets.files import JobDialog, ask_for_folder
from articulens.views.widgets.forms import FormDialog, OneLine, day_title, menu_button
from cgmr_core.errors import InputError
from cgmr_core.messages import tr

OWN_PAGES = ("practice", "guided", "mirror", "history")
"""Where a client who practises alone may go."""


class DeleteDialog(FormDialog):
    def __init__(self, parent: QWidget, client: Client, delete: Callable[[], object]) -> None:
        super().__init__(parent, tr("Delete this client"), tr("Delete for good"))
        self._client, self.name = client, named(QLineEdit(), tr("The client's name"))
        warning = tr(
            "This deletes “{0}”, with every session, score and recording, and cannot be undone. Backups, reports and "
            "exports that you saved are not touched. To keep the record, discharge the client instead.",
            client.name,
        )
        self.body.addLayout(column(label(warning, wrap=True), label(tr("Type the name to confirm:")), self.name))
        restyle(self.main_button, role="danger")
        self.setMinimumWidth(480)
        self.accepted.connect(delete)

    def commit(self) -> None:
        if not is_name_of(self._client, self.name.text()):
            raise InputError("That is not this client's name.")


class ClientPanel(QWidget):
    """A tab is read from the records only when it is on show."""

    changed = Signal()
    session_started = Signal(object)
    """A `Group`, of one or more."""

    def __init__(self, state: AppState, records: Records) -> None:
        super().__init__()
        self._state, self._records = state, records
        self.name, self.about = OneLine(role="title"), label(role="muted")
        self.resume = button(tr("Resume session"), self._resume, role="primary", icon="play")
        self.start = button(tr("New session"), self._plan, role="primary")
        self.readmit = button(tr("Take back onto the caseload"), lambda: self._discharge(None), role="primary")
        self.edit = button(tr("Edit"), self._edit)
        working: dict[str, Callable[[], object]] = {
            tr("Let them practise alone"): self.practise_alone,
            tr("Enrol their voice"): self._enrol,
            tr("Enrol from recordings…"): lambda: ask_for_folder(self, tr("Recordings"), self._enrol),
            tr("Discharge"): lambda: self._discharge(date.today()),
        }
        self._after_discharge = {
            tr("Export this client…"): self._ask_to_export,
            tr("Erase recordings, keep scores…"): self._ask_to_erase,
            tr("Delete this client…"): self._ask_to_delete,
        }
        self.more = menu_button(tr("More"), {**working, **self._after_discharge})
        self.overview, self.progress = OverviewTab(records), ProgressTab(state, records)
        self.screener = ScreenerTab(state, records)
        self.sessions, self.homework = SessionsTab(state, records), HomeworkTab(state, records)
        self._tabs = (self.overview, self.screener, self.progress, self.sessions, self.homework)
        titles = (tr("Overview"), tr("Screener"), tr("Progress"), tr("Sessions"), tr("Homework"))
        self.tabs = QTabWidget()
        for tab, title in zip(self._tabs, titles, strict=True):
            self.tabs.addTab(tab, title)
        self.tabs.currentChanged.connect(self._load_tab)
        for tab in (self.screener, self.sessions, self.homework):
            tab.changed.connect(self.changed)
        heading = row(self.name, self.about)
        heading.setStretch(0, 1)
        bar = row(self.resume, self.start, self.readmit, self.edit, self.more, None, spacing=8)
        self.setLayout(column(heading, bar, self.tabs, spacing=8))

    def load(self, case: CaseLine) -> None:
        self.case, self.client = case, case.client
        left = case.client.discharged
        self.name.setText(case.client.name)
        self.about.setText(
            " · ".join(filter(None, (age_title(case.client), tr("discharged {0}", day_title(left)) if left else "")))
        )
        self.resume.setVisible(case.interrupted)
        self.start.setHidden(bool(left))
        self.readmit.setVisible(bool(left))
        restyle(self.start, role="" if case.interrupted else "primary")
        for action in self.more.menu().actions():
            action.setVisible(not left or action.text() in self._after_discharge)
        self._load_tab()

    def practise_alone(self, page: str = "guided") -> None:
        """The learner's pages, as this client: what they say there is theirs."""
        person = person_of(self._records, self.client)
        self._state.guard.seat(OWN_PAGES)
        self._state.set_person(person)
        self._state.go(page)

    def take_memos(self, paths: list[Path]) -> None:
        self.tabs.setCurrentWidget(self.homework)
        self.homework.take_memos(paths)

    def _load_tab(self) -> None:
        """One client's damaged file must not close the whole caseload."""
        try:
            self._tabs[self.tabs.currentIndex()].load(self.client)
        except InputError as error:
            self._state.fail(str(error))

    def _edit(self) -> None:
        def saved(client: Client) -> None:
            if not client.consent.recordings:
                self._forget_takes()
            self.changed.emit()

        ClientDialog(self, self._records, self.client, saved).open()

    def _plan(self) -> None:
        if self.case.skills:
            SessionDialog(self, self._state, self._records, self.client, self.session_started.emit).open()
        else:
            remedies = {tr("Run the screener"): self._screen, tr("Add one"): self._edit}
            self._state.notify(tr("A session needs a target."), "info", remedies)

    def _screen(self) -> None:
        self.tabs.setCurrentWidget(self.screener)
        self.screener.new.click()

    def _resume(self) -> None:
        if last := self._records.last_visit(self.client.id):
            self.session_started.emit(Group.resume(self._records, last))

    def _enrol(self, folder: Path | None = None) -> None:
        """A `folder` is chosen first, since no file can be once the client has the screen."""
        if not self.client.consent.recordings:
            needed = tr("Enrolment keeps recordings, so it needs consent first.")
            self._state.notify(needed, "warning", {tr("Record consent"): self._edit})
            return
        from articulens.views.enrolment.page import EnrolmentPage

        person, avoid = person_of(self._records, self.client), reserved_words(self._records.targets(self.client.id))
        pictures = not self.client.reads
        self._state.guard.seat(["enrol"])
        self._state.go(
            "enrol",
            person=person,
            pictures=pictures,
            anew=person.has_profile and not is_unfinished(person),
            leave_out=avoid.occurs_in,
            back="clinic",
        )
        if folder and (page := self.window().findChild(EnrolmentPage)):
            page.open_files([folder])

    def _ask_to_export(self) -> None:
        export = partial(export_client, self._records, self.client)
        save_protected(self, self._state, tr("Client"), f"{self.client.name} {date.today()}", CLIENT, export)

    def _discharge(self, day: date | None) -> None:
        name = self.client.name
        set_discharged(self._records, self.client, day)
        self.changed.emit()
        if day:
            self._state.notify(
                tr("“{0}” is discharged, with their record kept. Search for the name to see it.", name), "success"
            )

    def _ask_to_erase(self) -> None:
        question = tr(
            "Erase every recording of “{0}”, with their enrolment and what they practised alone? Your scores, the "
            "screenings, notes and charts stay. This cannot be undone.",
            self.client.name,
        )
        erase = partial(self._remove, erase_recordings, self.client, tr("The recordings have been erased."))
        confirm(self, question, tr("Erase the recordings"), erase)

    def _ask_to_delete(self) -> None:
        delete = partial(self._remove, delete_client, self.client, tr("The client has been deleted."))
        DeleteDialog(self, self.client, delete).open()

    def _remove(self, job: Callable[[Records, Client], None], client: Client, said: str) -> None:
        def removed(_: None) -> None:
            self._forget_takes()
            self._state.notify(said, "success")
            self.changed.emit()

        dialog = JobDialog(self, self._state, tr("Deleting…"), cancellable=False)
        dialog.run(lambda progress: job(self._records, client), done=removed)

    def _forget_takes(self) -> None:
        forget_takes()
        if self._state.tasks.worker.pid:
            self._state.tasks.in_worker(self._state, forget_takes)
