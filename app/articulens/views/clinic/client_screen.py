"""What a session and the screener share: the client's stage, their own window on a second screen, and the way out."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication
from PySide6.QtWidgets import QPushButton, QWidget

from articulens.views.state import AppState
from articulens.views.takes.limits import estimate_text
from articulens.views.takes.stage import ClientStage
from articulens.views.takes.staging import Staging
from articulens.views.widgets import LevelMeter, RecordButton, button, column, discard, label
from cgmr_core.messages import tr


class ClientWindow(QWidget):
    """It never takes the keyboard, so the clinician's keys go on working when the client taps it."""

    closed = Signal()

    def __init__(self, state: AppState, staging: Staging, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window | Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setWindowTitle("Articulens")
        self.stage = ClientStage(state, staging)
        self.setLayout(column(self.stage, LevelMeter(state.recorder), label(estimate_text(), "caption"), margin=18))

    def appear(self, beside: QWidget) -> None:
        """Fill another screen, or with only one, open as a window that can be moved or shared."""
        if others := [screen for screen in QGuiApplication.screens() if screen is not beside.screen()]:
            self.setScreen(others[0])
            self.setGeometry(others[0].geometry())
            self.showFullScreen()
        else:
            self.resize(780, 540)
            self.show()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()


class ClientScreen(QWidget):
    ended = Signal()
    """It was paused or finished."""

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state, self.staging = state, Staging(state, self)
        self.stage = ClientStage(state, self.staging)
        self.client_window: ClientWindow | None = None
        self.counter, self.status = label(role="heading"), label(wrap=True)
        self.status.setFixedHeight(36)
        self.record = RecordButton(state.recorder, tr("Record (Space)"))
        self.meter = LevelMeter(state.recorder)
        self.meter.setFixedWidth(168)
        self.second_screen = button(tr("Second screen"), role="quiet")
        self.second_screen.setCheckable(True)
        self.second_screen.toggled.connect(self._use_second_screen)
        self.pause = button(tr("Pause"), self._pause)
        self.finish = button(tr("Finish"), self.ask_to_finish, role="primary")
        self.leave_focus(self.record, self.second_screen, self.pause, self.finish)
        self.staging.failed.connect(state.fail)
        self.staging.unspoken.connect(lambda: self.status.setText(tr("No recording of this: say it yourself.")))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def begin(self) -> None:
        raise NotImplementedError

    def ask_to_finish(self) -> None:
        raise NotImplementedError

    def close_down(self) -> None:
        self._state.recorder.cancel()
        self._state.player.stop()
        self.staging.forget()
        self.staging.transport.stop()
        self.second_screen.setChecked(False)

    @staticmethod
    def leave_focus(*controls: QPushButton) -> None:
        """A click on any of them leaves the keys working as before."""
        for control in controls:
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def _pause(self) -> None:
        if self.record.recording:
            self._state.recorder.stop()
        self.ended.emit()

    def _use_second_screen(self, on: bool) -> None:
        if on:
            self.client_window = ClientWindow(self._state, self.staging, self)
            self.client_window.closed.connect(lambda: self.second_screen.setChecked(False))
            self.client_window.appear(self)
        elif window := self.client_window:
            self.client_window = None
            discard(window)
