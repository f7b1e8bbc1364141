"""What happens to an error that nothing caught."""

from types import TracebackType

from PySide6.QtCore import QObject, Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QMessageBox

from articulens.error_log import log_error, log_path
from articulens.views.main_window import MainWindow
from cgmr_core.errors import InputError
from cgmr_core.messages import tr


class ErrorReporter(QObject):
    """Install `handle` as `sys.excepthook`. It may be called from any thread."""

    _raised = Signal(object)

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.dialog = QMessageBox(window)
        self.dialog.setTextFormat(Qt.TextFormat.PlainText)
        self.dialog.setDefaultButton(self.dialog.addButton(QMessageBox.StandardButton.Close))
        self._show_log = self.dialog.addButton("", QMessageBox.ButtonRole.HelpRole)
        self._show_log.clicked.connect(lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(log_path())))
        self._raised.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def handle(self, _kind: type[BaseException], error: BaseException | None, _trace: TracebackType | None) -> None:
        self._raised.emit(error)

    def _show(self, error: BaseException) -> None:
        while self._window.successor:  # A change of language brings another window.
            self._window = self._window.successor
            self.dialog.setParent(self._window, self.dialog.windowFlags())
        if isinstance(error, InputError | OSError):
            self._window.state.fail(str(error))
        elif not self.dialog.isVisible():
            # An error in a timer or a paint event comes again and again: the first is enough.
            self._explain(log_error(error))

    def _explain(self, details: str) -> None:
        self.dialog.setWindowTitle(tr("Something went wrong"))
        self.dialog.setText(tr("Something went wrong that should not have."))
        self.dialog.setInformativeText(
            tr(
                "What was saved is safe, and you can carry on. If it happens again, restart Articulens, and send "
                "the log with your report. The log holds no names and no speech."
            )
        )
        self._show_log.setText(tr("Open the log"))
        self.dialog.setDetailedText(details)
        self.dialog.open()
