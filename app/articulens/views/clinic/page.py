"""The Clinic page: the caseload, word lists or a session, and the files that come and go."""

from datetime import date
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from articulens.archives import BACKUP, CLIENT, HOMEWORK, PRACTICE, kind_of
from articulens.backup import back_up, describe_backup, restore
from articulens.clinic.caseload import person_of
from articulens.clinic.model import Client
from articulens.clinic.records import Records
from articulens.clinic.sitting import Sitting
from articulens.clinic.transfer import import_client
from articulens.enrolment.session import enrolled_microphone
from articulens.homework.setting import Merged, merge_returned
from articulens.views.clinic.caseload_screen import CaseloadScreen
from articulens.views.clinic.lists_screen import ListsScreen
from articulens.views.clinic.session_screen import SessionScreen
from articulens.views.page import Page
from articulens.views.state import AppState
from articulens.views.widgets import EmptyState, PageHeader, button, column, confirm, discard
from articulens.views.widgets.files import JobDialog, ask_to_open, ask_to_save, saving
from articulens.views.widgets.forms import day_title, menu_button
from cgmr_core.errors import InputError
from cgmr_core.messages import tr


class ClinicPage(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.caseload: CaseloadScreen | None = None
        self.screen_on_top: QWidget | None = None
        """The word lists or a session, shown in place of the caseload."""
        self.lists = button(tr("Word lists"), self._show_lists, icon="book")
        self.load = button(tr("Import"), self._ask_to_import, icon="folder")
        self.load.setToolTip(tr("Open returned homework, or a client exported from another computer"))
        actions = {tr("Back up everything…"): self._ask_to_back_up, tr("Restore a backup…"): self._ask_to_restore}
        self.backups = menu_button(tr("Backup"), actions)
        self._header = PageHeader(tr("Clinic"), "", self.lists, self.load, self.backups)
        again = button(tr("Try again"), self.enter)
        self.refusal = EmptyState("warning", tr("The records cannot be opened"), "", again)
        self._layout = column(self._header, self.refusal, spacing=12)
        self.setLayout(self._layout)

    def enter(self, *arguments: Any, **keywords: Any) -> None:
        self._close_top()
        try:
            self.records = Records()
            if self.caseload is None:
                self.caseload = self._make_caseload()
            self.caseload.refresh()
            cause = ""
        except InputError as error:
            cause = str(error)
        self.refusal.text.setText(cause)
        self.refusal.setVisible(bool(cause))
        for control in (self.lists, self.load):
            control.setDisabled(bool(cause))
        self._header.show()
        if self.caseload:
            self.caseload.setHidden(bool(cause))

    def leave(self) -> None:
        self._close_top()

    def open_files(self, paths: list[Path]) -> bool:
        if isinstance(self.screen_on_top, SessionScreen):
            self.state.notify(tr("Pause the session before opening a file."))
        elif isinstance(self.screen_on_top, ListsScreen) and not paths[0].suffix.startswith(".articulens"):
            self.screen_on_top.import_file(paths[0])
        elif paths[0].suffix.lower() in (PRACTICE.suffix, CLIENT.suffix, BACKUP.suffix):
            self._open(paths)
        else:
            return False
        return True

    def _make_caseload(self) -> CaseloadScreen:
        screen = CaseloadScreen(self.state, self.records)
        screen.panel.session_started.connect(self._run)
        screen.panel.homework.import_asked.connect(self._ask_to_import)
        self._layout.addWidget(screen, 1)
        return screen

    def _put_on_top(self, screen: QWidget) -> None:
        assert self.caseload
        self.screen_on_top = screen
        self._header.hide()
        self.caseload.hide()
        self._layout.addWidget(screen, 1)
        screen.show()
        screen.setFocus()

    def _close_top(self) -> None:
        if screen := self.screen_on_top:
            if isinstance(screen, SessionScreen):
                screen.close_down()
            self.screen_on_top = None
            discard(screen)
            self._layout.activate()
            self.state.set_focus_mode(False)

    def _show_lists(self) -> None:
        screen = ListsScreen(self.state, self.records)
        screen.closed.connect(self.enter)
        self._put_on_top(screen)

    def _run(self, sitting: Sitting) -> None:
        # The page's banner may name another client, so it goes with the navigation.
        self.state.go("clinic")
        screen, person = SessionScreen(self.state, sitting), person_of(self.records, sitting.client)
        screen.ended.connect(self._after_session)
        self.state.set_focus_mode(True)
        self._put_on_top(screen)
        microphone = enrolled_microphone(person)
        self.state.find_speaker(
            screen, person, lambda speaker: screen.conductor.use(speaker, microphone * speaker.adapted)
        )

    def _after_session(self) -> None:
        assert self.caseload
        self.enter()
        self.caseload.panel.tabs.setCurrentWidget(self.caseload.panel.sessions)
        self.caseload.panel.sessions.show_latest()

    def _ask_to_import(self) -> None:
        patterns = f"*{PRACTICE.suffix} *{CLIENT.suffix}"
        ask_to_open(self, tr("Returned homework or a client"), patterns, lambda path: self._open([path]))

    def _open(self, paths: list[Path]) -> None:
        """Open each in turn, by what it holds. A refusal stops the rest, so that its reason stays in view."""
        if not paths:
            return
        kind, path = kind_of(paths[0]), paths[0]
        if kind is BACKUP:
            self._confirm_restore(path)
        elif kind is HOMEWORK:
            self.state.go("homework", file=path)
        else:

            def done(outcome: Client | Merged) -> None:
                self._imported(outcome)
                self._open(paths[1:])

            job = import_client if kind is CLIENT else merge_returned
            JobDialog(self, self.state, tr("Importing…")).run(job, Records(), path, done=done)

    def _imported(self, outcome: Client | Merged) -> None:
        self.enter()
        assert self.caseload
        if isinstance(outcome, Client):
            self.caseload.show_client(outcome)
            self.state.notify(tr("“{0}” is now in the caseload.", outcome.name), "success")
            return
        self.caseload.show_client(outcome.client)
        self.caseload.panel.tabs.setCurrentWidget(self.caseload.panel.homework)
        text = tr("New tries added: {0}. Already in the record: {1}.", outcome.added, outcome.already_there)
        if not outcome.client.consent.recordings:
            text += tr(" Their sound was not kept, since there is no consent to keep recordings.")
        self.state.notify(text, "success")

    def _ask_to_back_up(self) -> None:
        saved = tr("Saved {0}. It holds names, notes and voices, and is not encrypted.")
        save = saving(self, self.state, back_up, saved)
        ask_to_save(self, tr("Backup"), f"Articulens {date.today()}", BACKUP.suffix, save)

    def _ask_to_restore(self) -> None:
        ask_to_open(self, tr("Backup"), f"*{BACKUP.suffix}", self._confirm_restore)

    def _confirm_restore(self, path: Path) -> None:
        summary = describe_backup(path)
        question = tr(
            "Replace everything in Articulens on this computer with the backup of {0}? Clients in it: {1}. "
            "Learners in it: {2}.\n\nWhatever was added since then is lost. To keep that, cancel and back up first.",
            day_title(summary.made.date()),
            summary.clients,
            summary.learners,
        )

        def start() -> None:
            JobDialog(self, self.state, tr("Restoring…"), cancellable=False).run(restore, path, done=self._restored)

        confirm(self, question, tr("Replace everything"), start)

    def _restored(self, _: None) -> None:
        self.state.restore()
        self.enter()
        self.state.notify(tr("The backup has been restored."), "success")
