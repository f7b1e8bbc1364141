"""Choosing files, and waiting for the work on them."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QCoreApplication, QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QProgressBar, QWidget

from articulens.views.state import AppState
from articulens.views.widgets import button, column, label, named, row
from articulens.views.widgets.basics import Dialog
from cgmr_core.messages import tr


def ask_to_save(parent: QWidget, title: str, name: str, suffix: str, chosen: Callable[[Path], object]) -> None:
    """`name` may be any text: only its letters and digits go into the suggested file name."""
    dialog = _dialog(parent, title, f"*{suffix}", chosen)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix[1:])
    dialog.selectFile(" ".join(re.findall(r"\w[\w-]*", name))[-60:].strip() + suffix)
    _open(dialog)


def ask_to_open(parent: QWidget, title: str, patterns: str, chosen: Callable[[Path], object]) -> None:
    dialog = _dialog(parent, title, patterns, chosen)
    dialog.setNameFilters([*dialog.nameFilters(), tr("All files (*)")])
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    _open(dialog)


def ask_for_folder(parent: QWidget, title: str, chosen: Callable[[Path], object]) -> None:
    dialog = _dialog(parent, title, "*", chosen)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    _open(dialog)


def _dialog(parent: QWidget, title: str, patterns: str, chosen: Callable[[Path], object]) -> QFileDialog:
    """It opens in the folder that was used last, and at first in the user's documents."""
    application = QCoreApplication.instance()
    assert application
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    dialog = QFileDialog(parent, title, application.property("last_folder") or documents, f"{title} ({patterns})")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(lambda name: application.setProperty("last_folder", str(Path(name).parent)))
    dialog.fileSelected.connect(lambda name: chosen(Path(name)))
    return dialog


def _open(dialog: QFileDialog) -> None:
    """The clinic sets `files_barred` while a client is at the screen, since reports' names would show."""
    application = QCoreApplication.instance()
    if not (application and application.property("files_barred")):
        dialog.open()
        return
    text = tr("Files cannot be opened or saved while a client is at the screen.")
    box = QMessageBox(QMessageBox.Icon.NoIcon, dialog.windowTitle(), text, parent=dialog.parentWidget())
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
    dialog.deleteLater()


def saving(parent: QWidget, state: AppState, job: Callable[..., Any], saved: str) -> Callable[[Path], None]:
    """What to do with a chosen path: run `job(path, progress=)`, and then say `saved`, whose one field is the path."""
    return lambda path: JobDialog(parent, state, tr("Saving…")).run(
        job, path, done=lambda _: state.notify(saved.format(path), "success")
    )


class JobDialog(Dialog):
    """Blocks the window while a job runs in a thread. Escape is ignored unless the job is `cancellable`."""

    def __init__(self, parent: QWidget, state: AppState, title: str, *, cancellable: bool = True) -> None:
        super().__init__(parent, title)
        self._state, self._cancellable = state, cancellable
        self._bar = named(QProgressBar(maximum=100), title)
        cancel = [row(None, button(tr("Cancel"), self.reject))] if cancellable else []
        self.setLayout(column(label(title, "heading"), self._bar, *cancel, spacing=14, margin=22))
        self.setMinimumWidth(340)

    def run(self, job: Callable[..., Any], *arguments: Any, done: Callable[[Any], object]) -> None:
        """`job` is called with a `progress` keyword too."""
        self._task = self._state.tasks.in_thread(
            self,
            job,
            *arguments,
            progress=lambda share: self._bar.setValue(int(100 * share)),
            done=lambda result: self._end(done, result),
            failed=lambda message: self._end(self._state.fail, message),
        )
        self.open()

    def reject(self) -> None:
        if self._cancellable:
            self._task.cancel()
            super().reject()

    def _end(self, tell: Callable[[Any], object], outcome: object) -> None:
        self.accept()
        tell(outcome)
