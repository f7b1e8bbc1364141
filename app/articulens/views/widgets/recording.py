"""The record button, the level meter, and the length of the pause that ends a take."""

import time

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QHideEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QDoubleSpinBox, QPushButton, QSizePolicy, QWidget

from articulens.audio.checks import SILENT_DB
from articulens.settings import LONGEST_PAUSE, SHORTEST_PAUSE
from articulens.views.sound import Recorder
from articulens.views.state import AppState
from articulens.views.theme import colours, set_icon
from articulens.views.widgets.basics import label, named, restyle, row
from articulens.views.widgets.keys import bind, key_name
from cgmr_core.messages import tr

HOLD_SECONDS = 0.5


class RecordButton(QPushButton):
    """Tap it, or `key`, to record until a pause or the next tap; hold either to record until it is let go.

    The key works anywhere in the window while the button is shown and enabled, except in a text field.
    """

    recorded = Signal(object)

    def __init__(self, recorder: Recorder, text: str = "", *, key: Qt.Key | None = Qt.Key.Key_Space) -> None:
        super().__init__(autoDefault=True)
        self.recording = False
        self._recorder, self._key = recorder, key
        self._idle_text = text or tr("Record")
        self._pressed_at: float | None = None
        self._key_down = False
        # X11 can report a held key as releases and presses, unmarked. A release counts only if no press follows.
        self._key_rising = QTimer(self, interval=30, singleShot=True)
        self._key_rising.timeout.connect(self._release_key)
        self.setProperty("role", "record")
        self.setIconSize(QSize(20, 20))
        self.setMinimumWidth(168)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.pressed.connect(self._press)
        self.released.connect(self._release)
        recorder.active_changed.connect(self._follow)
        recorder.started.connect(self._refresh)
        if key is not None:
            name = QKeySequence(key).toString()
            bind(self, name, self._press_key)
            self.setToolTip(tr("Tap {key} and speak, or hold it while you speak", key=key_name(name)))
        self._refresh()

    def start(self) -> None:
        """Record until a pause, as a tap does."""
        self._recorder.record(self.recorded.emit)
        self.recording = self._recorder.active
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.recording:
            self._recorder.cancel()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Watches the whole application, but only while the key is down."""
        let_go = (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyRelease
            and event.key() == self._key
            and not event.isAutoRepeat()
        )
        if let_go or event.type() == QEvent.Type.ApplicationDeactivate:
            self._key_rising.start()
        return False

    def _press_key(self) -> None:
        self._key_rising.stop()
        if not self._key_down and (application := QCoreApplication.instance()):
            self._key_down = True
            application.installEventFilter(self)
            self._press()

    def _release_key(self) -> None:
        if application := QCoreApplication.instance():
            application.removeEventFilter(self)
        self._key_down = False
        self._release()

    def _press(self) -> None:
        if self.recording:
            self._recorder.stop()
        else:
            self.start()
            self._recorder.auto_stop, self._pressed_at = False, time.monotonic()

    def _release(self) -> None:
        pressed_at, self._pressed_at = self._pressed_at, None
        if self.recording and pressed_at is not None:
            self._recorder.auto_stop = True
            if time.monotonic() - pressed_at > HOLD_SECONDS and self._recorder.hearing:
                self._recorder.stop()

    def _follow(self, active: bool) -> None:
        if self.recording and not active:
            self.recording = False
            self._release()
            self._refresh()

    def _refresh(self) -> None:
        hearing = self.recording and self._recorder.hearing
        self.setText(tr("Listening…") if hearing else tr("Wait…") if self.recording else self._idle_text)
        restyle(self, recording=hearing)
        set_icon(self, "stop" if self.recording else "microphone")


class LevelMeter(QWidget):
    """The microphone's level from −60 dB to full scale. The last two bars mean too loud."""

    BARS = 30

    def __init__(self, recorder: Recorder) -> None:
        super().__init__()
        self.lit = 0
        self._level, self._at = SILENT_DB, 0.0
        self.setAccessibleName(tr("Microphone level"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setMinimumSize(120, 12)
        recorder.level.connect(self._show)

    def _show(self, level: float) -> None:
        now = time.monotonic()
        fallen = self._level - 50 * (now - self._at) if level > SILENT_DB else SILENT_DB
        self._level, self._at = max(level, fallen), now
        lit = max(round(self.BARS * (1 + self._level / 60)), 0)
        if lit != self.lit:
            self.lit = lit
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        now, step = colours(), self.width() / self.BARS
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for bar in range(self.BARS):
                painter.setBrush(
                    QColor(now.border if bar >= self.lit else now.wrong if bar >= self.BARS - 2 else now.right)
                )
                painter.drawRoundedRect(QRectF(bar * step, 0, 0.65 * step, self.height()), 2, 2)


class PauseChoice(QWidget):
    """Sets how long a quiet must last to end a take."""

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        title = tr("Stop after a pause of")
        self.seconds = named(QDoubleSpinBox(decimals=1, singleStep=0.1, suffix=tr(" s")), title)
        self.seconds.setRange(SHORTEST_PAUSE, LONGEST_PAUSE)
        self.seconds.setKeyboardTracking(False)
        self.seconds.setMinimumWidth(96)
        self._follow()
        self.seconds.valueChanged.connect(lambda value: state.change_settings(pause=value))
        state.settings_changed.connect(self._follow)
        self.setLayout(row(label(title), self.seconds))

    def _follow(self) -> None:
        self.seconds.setValue(self._state.settings.pause)
