"""Asking for the passphrase of a backup or an exported client."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QLineEdit, QWidget

from articulens.archives import Kind, check_passphrase, is_encrypted
from articulens.encryption import checked_passphrase
from articulens.views.state import AppState
from articulens.views.widgets import button, label, row
from articulens.views.widgets.files import JobDialog, ask_to_save
from articulens.views.widgets.forms import FormDialog, form, tick
from cgmr_core.messages import tr


def save_protected(
    parent: QWidget,
    state: AppState,
    title: str,
    name: str,
    kind: Kind,
    job: Callable[..., Any],
    done: Callable[[Any, str], object] | None = None,
) -> None:
    """Ask for a passphrase and a file, run `job(path, passphrase=, progress=)`, and say what was saved.

    With `done`, that is given the job's result and the message instead.
    """

    def save(passphrase: str, path: Path) -> None:
        if passphrase:
            saved = tr("Saved {0}, encrypted. Keep the passphrase: nobody can open the file without it.", path)
        else:
            saved = tr("Saved {0}. It holds names, notes and voices, and is not encrypted.", path)
        JobDialog(parent, state, tr("Saving…")).run(
            functools.partial(job, passphrase=passphrase),
            path,
            done=lambda result: done(result, saved) if done else state.notify(saved, "success"),
        )

    def choose_file(passphrase: str) -> None:
        ask_to_save(parent, title, name, kind.suffix, functools.partial(save, passphrase))

    PassphraseDialog(parent, state, choose_file).open()


def with_passphrase(parent: QWidget, state: AppState, path: Path, then: Callable[[str], object]) -> None:
    """Give `then` the passphrase that opens the file, which is "" if it needs none."""
    if is_encrypted(path):
        PassphraseDialog(parent, state, then, opening=path).open()
    else:
        then("")


class PassphraseDialog(FormDialog):
    """For `opening` a file, or else for a new one, whose passphrase is typed twice or declined."""

    def __init__(
        self, parent: QWidget, state: AppState, then: Callable[[str], object], *, opening: Path | None = None
    ) -> None:
        title = tr("This file is encrypted") if opening else tr("Protect it with a passphrase")
        super().__init__(parent, title, tr("Open") if opening else tr("Continue"))
        self._state, self._then, self._opening = state, then, opening
        self.passphrase, self.again = QLineEdit(self), QLineEdit(self)
        shown = tick(tr("Show what I type"), False)
        shown.toggled.connect(self._show_typing)
        self.decline = button(tr("Save without a passphrase"), lambda: self._end(""), role="link")
        if opening:
            why = tr("Type the passphrase that was chosen when “{0}” was saved.", opening.name)
        else:
            why = tr(
                "The file will hold names, notes and voices. Choose a few words, and keep them somewhere safe: "
                "a forgotten passphrase cannot be reset, and the file cannot be opened without it."
            )
        fields = form({tr("Passphrase"): self.passphrase, tr("Once more"): self.again})
        self.body.addWidget(label(why, "muted", wrap=True))
        self.body.addLayout(fields)
        self.body.addLayout(row(shown, None, self.decline))
        fields.setRowVisible(self.again, not opening)
        self.decline.setHidden(bool(opening))
        self._show_typing(False)
        self.setMinimumWidth(480)
        self.passphrase.setFocus()

    def submit(self) -> None:
        if not self._opening:
            super().submit()
            return
        typed = self.passphrase.text()
        self.main_button.setEnabled(False)
        self._state.tasks.in_thread(
            self, check_passphrase, self._opening, typed, done=lambda _: self._end(typed), failed=self._refuse
        )

    def commit(self) -> None:
        typed = checked_passphrase(self.passphrase.text(), self.again.text())
        self.accepted.connect(lambda: self._then(typed))

    def _end(self, passphrase: str) -> None:
        if self.isVisible():
            self.accept()
            self._then(passphrase)

    def _refuse(self, cause: str) -> None:
        self.main_button.setEnabled(True)
        self.notice.fail(cause)
        self.passphrase.selectAll()
        self.passphrase.setFocus()

    def _show_typing(self, shown: bool) -> None:
        for field in (self.passphrase, self.again):
            field.setEchoMode(QLineEdit.EchoMode.Normal if shown else QLineEdit.EchoMode.Password)
