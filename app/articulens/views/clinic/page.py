"""The Clinic page: the caseload or word lists behind the PIN, or a client's own screen; and the files that come in."""

import functools
import importlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from articulens.archives import BACKUP, CLIENT, HOMEWORK, PRACTICE, kind_of
from articulens.audio.files import AUDIO_SUFFIXES
from articulens.clinic import material
from articulens.clinic.group import Group
from articulens.clinic.keeping import has_clients
from articulens.clinic.lock import has_pin
from articulens.clinic.model import Client
from articulens.clinic.records import Records
from articulens.clinic.screener import Screener
from articulens.clinic.transfer import import_client
from articulens.homework.setting import Merged, merge_returned
from articulens.takes import attempts
from articulens.views.clinic.backups import BackupButton
from articulens.views.clinic.caseload_screen import CaseloadScreen
from articulens.views.clinic.client_screen import ClientScreen
from articulens.views.clinic.group_dialog import GroupDialog
from articulens.views.clinic.lists_screen import ListsScreen
from articulens.views.clinic.lock_screen import LockScreen, PinDialog
from articulens.views.clinic.passphrases import with_passphrase
from articulens.views.clinic.screener_screen import ScreenerScreen
from articulens.views.clinic.session_screen import SessionScreen
from articulens.views.page import Page
from articulens.views.state import AppState
from articulens.views.widgets import EmptyState, PageHeader, button, column, confirm, discard, holding, restyle
from articulens.views.widgets.files import JobDialog, ask_to_open
from articulens.views.widgets.forms import menu_button
from articulens.views.widgets.keys import bind
from cgmr_core.errors import InputError
from cgmr_core.messages import tr


class ClinicPage(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.caseload: CaseloadScreen | None = None
        self.screen_on_top: QWidget | None = None
        """The word lists, a session or the screener, shown in place of the caseload."""
        self._once_unlocked: Callable[[], object] | None = None
        self._has_asked = False
        self.group = button(tr("Group"), self._plan_group, icon="people")
        self.group.setToolTip(tr("A session for two to four clients"))
        self.lists = button(tr("Word lists"), self._show_lists, icon="book")
        self.load = button(tr("Import"), self._ask_to_import, icon="folder")
        self.load.setToolTip(tr("Open returned homework, or a client exported from another computer"))
        self.backups = BackupButton(state)
        self.backups.restored.connect(self.enter)
        actions = {tr("Lock now"): state.guard.lock, tr("Change the PIN…"): lambda: PinDialog(self, state.guard).open()}
        self.lock = menu_button(tr("Lock"), actions)
        header = PageHeader(tr("Clinic"), "", self.group, self.lists, self.load, self.backups, self.lock)
        header.bar.setSpacing(6)
        again = button(tr("Try again"), self.enter)
        self.refusal = EmptyState("warning", tr("The records cannot be opened"), "", again)
        self._desk_layout = column(header, self.refusal, spacing=10)
        self._desk, self.lock_screen = holding(self._desk_layout), LockScreen(state.guard)
        self._layout = column(self._desk, self.lock_screen)
        self.setLayout(self._layout)
        self._desk.hide()
        bind(self._desk, "Ctrl+L", state.guard.lock)
        state.guard.changed.connect(self._follow_guard)
        self._loading = QTimer(self, interval=50, singleShot=True)
        self._loading.timeout.connect(self._load_ahead, Qt.ConnectionType.SingleShotConnection)

    @property
    def is_shut(self) -> bool:
        """Whether the PIN is needed, or needs to be set."""
        return self.state.guard.locked or (not has_pin() and has_clients())

    def enter(self, *arguments: Any, **keywords: Any) -> None:
        self._close_top()
        self._show()

    def leave(self) -> None:
        self._close_top()

    def open_files(self, paths: list[Path]) -> bool:
        suffix = paths[0].suffix.lower()
        if suffix in (PRACTICE.suffix, CLIENT.suffix, BACKUP.suffix):
            if self.is_shut:
                self._once_unlocked = functools.partial(self._open, paths)
            else:
                self._open(paths)
        elif self.is_shut or suffix.startswith(".articulens"):
            return False
        elif isinstance(self.screen_on_top, ListsScreen):
            self.screen_on_top.import_file(paths[0])
        elif suffix in AUDIO_SUFFIXES and self.caseload and self.caseload.shown:
            self.caseload.choose_under_pointer()
            self.caseload.panel.take_memos(paths)
        else:
            return False
        return True

    def ask_who_speaks(self, page: str) -> bool:
        """Before a page that records is opened from a client's record. False if there is nothing to ask."""
        has_asked, self._has_asked = self._has_asked, False
        if has_asked or self.is_shut or not (self.caseload and self.caseload.shown and self.caseload.isVisible()):
            return False
        panel = self.caseload.panel

        def go_on() -> None:
            self._has_asked = True
            self.state.go(page)

        question = tr("Who is going to speak? What a client says is kept as theirs, and only with their consent.")
        box = confirm(self, question, tr("Someone who is no client"), go_on)
        for each in box.buttons():
            restyle(each, role="")
        box.setWindowTitle(tr("Who is going to speak?"))
        name = box.fontMetrics().elidedText(panel.client.name, Qt.TextElideMode.ElideRight, 200)
        theirs = box.addButton(name.replace("&", "&&"), QMessageBox.ButtonRole.AcceptRole)
        theirs.clicked.connect(lambda: panel.practise_alone(page))
        restyle(theirs, role="primary")
        box.setDefaultButton(theirs)
        theirs.show()
        return True

    def _load_ahead(self) -> None:
        """What is slow to load is loaded while the PIN is being typed."""
        importlib.import_module("articulens.views.clinic.charts")
        self.state.tasks.in_thread(self, material.warm_up)
        self.state.tasks.in_thread(self, attempts.warm_up, self.state.speaker)

    def _follow_guard(self) -> None:
        if self.isVisible() and not isinstance(self.screen_on_top, ClientScreen):
            self._show()

    def _show(self) -> None:
        """Nothing of the records is read while the PIN is needed."""
        is_shut = self.is_shut
        self._desk.setHidden(is_shut or self.screen_on_top is not None)
        self.lock_screen.setVisible(is_shut)
        if self.screen_on_top:
            self.screen_on_top.setHidden(is_shut)
        if is_shut:
            self.lock_screen.refresh()
            self._loading.start()
            return
        self._read_records()
        then, self._once_unlocked = self._once_unlocked, None
        if then:
            then()

    def _read_records(self) -> None:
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
        self.lock.setVisible(has_pin())
        for control in (self.group, self.lists, self.load):
            control.setDisabled(bool(cause))
        if self.caseload:
            self.caseload.setHidden(bool(cause))

    def _make_caseload(self) -> CaseloadScreen:
        screen = CaseloadScreen(self.state, self.records, self.backups.last, self._with_pin)
        screen.panel.session_started.connect(self._run)
        screen.panel.screener.started.connect(self._screen)
        screen.panel.homework.import_asked.connect(self._ask_to_import)
        self._desk_layout.addWidget(screen, 1)
        return screen

    def _with_pin(self, then: Callable[[], object]) -> None:
        """The first client sets the clinic up."""
        then() if has_pin() else PinDialog(self, self.state.guard, then).open()

    def _put_on_top(self, screen: QWidget) -> None:
        self.screen_on_top = screen
        self._desk.hide()
        self._layout.addWidget(screen, 1)
        screen.show()
        screen.setFocus()

    def _close_top(self) -> None:
        if screen := self.screen_on_top:
            if isinstance(screen, ClientScreen):
                screen.close_down()
            self.screen_on_top = None
            discard(screen)
            self._layout.activate()
            self.state.set_focus_mode(False)

    def _show_lists(self) -> None:
        screen = ListsScreen(self.state, self.records)
        screen.closed.connect(self.enter)
        self._put_on_top(screen)

    def _plan_group(self) -> None:
        GroupDialog(self, self.state, self.records, self._run).open()

    def _run(self, group: Group) -> None:
        assert self.caseload
        self._hand_over(SessionScreen(self.state, group), group.sitting.client, self.caseload.panel.sessions)

    def _screen(self, screener: Screener) -> None:
        assert self.caseload
        self._hand_over(ScreenerScreen(self.state, screener), screener.client, self.caseload.panel.screener)

    def _hand_over(self, screen: ClientScreen, client: Client, tab: Any) -> None:
        """Afterwards the PIN leads to the client's `tab`."""

        def show_outcome() -> None:
            assert self.caseload
            self.caseload.show_client(client)
            self.caseload.panel.tabs.setCurrentWidget(tab)
            tab.show_latest()

        self.state.set_focus_mode(True)
        self._put_on_top(screen)
        try:
            self.state.guard.seat()
        except InputError:
            self.enter()
            raise
        self._once_unlocked = show_outcome
        screen.ended.connect(self.enter)
        screen.begin()

    def _ask_to_import(self) -> None:
        patterns = f"*{PRACTICE.suffix} *{CLIENT.suffix}"
        ask_to_open(self, tr("Returned homework or a client"), patterns, lambda path: self._open([path]))

    def _open(self, paths: list[Path]) -> None:
        """Open each in turn, by what it holds. A refusal stops the rest, so that its reason stays in view."""
        if not paths:
            return
        kind, path = kind_of(paths[0]), paths[0]

        def done(outcome: Client | Merged) -> None:
            self._imported(outcome)
            self._open(paths[1:])

        def run(job: Callable[..., object]) -> None:
            JobDialog(self, self.state, tr("Importing…")).run(job, Records(), path, done=done)

        def take_client(passphrase: str) -> None:
            run(functools.partial(import_client, passphrase=passphrase))

        if kind is BACKUP:
            self.backups.open_backup(path)
        elif kind is HOMEWORK:
            self.state.go("homework", file=path)
        elif kind is CLIENT:
            self._with_pin(lambda: with_passphrase(self, self.state, path, take_client))
        else:
            run(merge_returned)

    def _imported(self, outcome: Client | Merged) -> None:
        self.enter()
        assert self.caseload
        if isinstance(outcome, Client):
            self.caseload.show_client(outcome)
            self.state.notify(tr("“{0}” is now in the caseload.", outcome.name), "success")
            return
        self.caseload.show_client(outcome.client)
        self.caseload.panel.tabs.setCurrentWidget(self.caseload.panel.homework)
        self.caseload.panel.homework.tell_of(outcome)
