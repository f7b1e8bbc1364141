"""Making and restoring backups, on the Clinic and Settings pages."""

import functools
from datetime import date
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from articulens.archives import BACKUP
from articulens.backup import Summary, back_up, describe_backup, keeps_the_clinic, last_backup, restore
from articulens.clinic.keeping import has_clients
from articulens.views.clinic.passphrases import save_protected, with_passphrase
from articulens.views.state import AppState
from articulens.views.widgets import Card, button, confirm, label, row
from articulens.views.widgets.files import JobDialog, ask_to_open
from articulens.views.widgets.forms import day_title, menu_button
from cgmr_core.messages import tr


class BackupButton(QWidget):
    """A menu for backing up and restoring. `last` gives the date of the last backup, wherever its owner puts it."""

    restored = Signal()

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state, self.last = state, label(role="muted")
        actions = {tr("Back up everything…"): self._ask_to_back_up, tr("Restore a backup…"): self._ask_to_restore}
        self._button = menu_button(tr("Backup"), actions)
        self.menu = self._button.menu
        self.setLayout(row(self._button))
        self.refresh()

    def refresh(self) -> None:
        last = last_backup()
        self.last.setText(tr("Last backup: {0}", day_title(last.made.date())) if last else tr("No backup yet"))

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def open_backup(self, path: Path) -> None:
        def check(passphrase: str) -> None:
            JobDialog(self, self._state, tr("Checking the backup…")).run(
                functools.partial(describe_backup, passphrase=passphrase),
                path,
                done=lambda summary: self._confirm(path, passphrase, summary),
            )

        with_passphrase(self, self._state, path, check)

    def _ask_to_back_up(self) -> None:
        save_protected(self, self._state, tr("Backup"), f"Articulens {date.today()}", BACKUP, back_up, self._backed_up)

    def _backed_up(self, summary: Summary, saved: str) -> None:
        self.refresh()
        self._tell(summary, saved)

    def _tell(self, summary: Summary, done: str) -> None:
        faults = _faults(summary)
        self._state.notify(" ".join([done, *faults]), "warning" if faults else "success")

    def _ask_to_restore(self) -> None:
        ask_to_open(self, tr("Backup"), f"*{BACKUP.suffix}", self.open_backup)

    def _confirm(self, path: Path, passphrase: str, summary: Summary) -> None:
        day, faults = day_title(summary.made.date()), _faults(summary)
        if keeps_the_clinic(summary):
            action = tr("Replace all but the clinic")
            question = tr(
                "Replace the learners, references and settings on this computer with the backup of {0}? "
                "Learners in it: {1}. This computer’s clinic stays as it is.",
                day,
                summary.learners,
            )
        else:
            action = tr("Replace everything")
            question = tr(
                "Replace everything in Articulens on this computer with the backup of {0}? Clients in it: {1}. "
                "Learners in it: {2}.",
                day,
                summary.clients,
                summary.learners,
            )
        loss = tr("Whatever was added since then is lost. To keep that, cancel and back up first.")

        def start() -> None:
            JobDialog(self, self._state, tr("Restoring…"), cancellable=False).run(
                functools.partial(restore, passphrase=passphrase), path, done=self._restored
            )

        confirm(self, "\n\n".join([question, *faults, loss]), action, start)

    def _restored(self, summary: Summary) -> None:
        self._state.restore()
        self.refresh()
        self.restored.emit()
        self._tell(summary, tr("The backup has been restored."))


class BackupCard(Card):
    """For Settings. A backup holds the clients too, so where there are any it is made behind the clinic's PIN."""

    def __init__(self, state: AppState) -> None:
        self.backups, self._why = BackupButton(state), label(role="muted", wrap=True)
        self.to_clinic = button(tr("Go to the clinic"), lambda: state.go("clinic"), icon="clinic")
        controls = row(self.backups, self.to_clinic, self.backups.last, None)
        super().__init__(label(tr("Backup"), "heading"), self._why, controls)
        self.backups.restored.connect(self._refresh)
        self._state = state

    def open_backup(self, path: Path) -> None:
        if has_clients():
            self._state.go("clinic")
            self.window().open_files([path])  # type: ignore[attr-defined]
        else:
            self.backups.open_backup(path)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        guarded = has_clients()
        self.backups.refresh()
        self.backups.setHidden(guarded)
        self.to_clinic.setVisible(guarded)
        self._why.setText(
            tr("This computer holds clients’ records, so backups are made and restored on the Clinic page.")
            if guarded
            else tr(
                "One file with everyone’s recordings, history and settings, to keep safe or to move to a new computer."
            )
        )


def _faults(summary: Summary) -> list[str]:
    faults = []
    if summary.records_damaged:
        faults.append(
            tr(
                "The clinic’s records were damaged, so the backup holds only what could be read of them. "
                "Clients saved: {0}. Keep any earlier backup too.",
                summary.clients,
            )
        )
    if summary.left_out:
        faults.append(
            tr(
                "Files left out because they could not be read: {0}, such as {1}.",
                len(summary.left_out),
                summary.left_out[0],
            )
        )
    return faults
