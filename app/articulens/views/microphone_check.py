"""Choosing sound devices, and trying the microphone."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from articulens.audio.checks import check_take
from articulens.audio.devices import Devices, list_devices
from articulens.views.state import AppState
from articulens.views.widgets import LevelMeter, Notice, RecordButton, button, column, label, row
from articulens.views.widgets.forms import Choices, form
from cgmr_core.arrays import Floats
from cgmr_core.messages import tr


class MicrophoneCheck(QWidget):
    checked = Signal(bool)
    """Whether the test take was good."""

    def __init__(self, state: AppState, *, space_records: bool) -> None:
        super().__init__()
        self._state = state
        self._take: Floats | None = None
        self.microphones, self.outputs = Choices({}, name=tr("Microphone")), Choices({}, name=tr("Speaker"))
        self.microphones.activated.connect(lambda: state.change_settings(microphone=self.microphones.value))
        self.outputs.activated.connect(lambda: state.change_settings(output=self.outputs.value))
        self.rescan = button(tr("Look again"), self._scan, icon="redo")
        self.rescan.setToolTip(tr("Find devices that were just plugged in"))
        self.record = RecordButton(state.recorder, tr("Test"), key=Qt.Key.Key_Space if space_records else None)
        self.record.recorded.connect(self._judge)
        self.replay = button(tr("Hear it"), self._play, icon="play")
        self.replay.setEnabled(False)
        self.meter, self.notice = LevelMeter(state.recorder), Notice()
        first = row(self.microphones, self.rescan)
        first.setStretch(0, 1)
        devices = form({tr("Microphone"): first, tr("Speaker"): self.outputs})
        hint = label(tr("Press Test and say “Sally has six fresh fish” in your usual voice."), "muted", wrap=True)
        self.setLayout(column(devices, 4, hint, row(self.record, self.meter, self.replay, spacing=16), self.notice))
        self._fill(None)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._take = None
            self.replay.setEnabled(False)
            self._scan()

    def _scan(self) -> None:
        self.notice.clear()
        self._state.recorder.cancel()
        self._state.player.stop()
        self._state.tasks.in_thread(self, list_devices, done=self._fill, failed=self.notice.fail)

    def _fill(self, devices: Devices | None) -> None:
        settings = self._state.settings
        for box, names, chosen in (
            (self.microphones, devices.microphones if devices else (), settings.microphone),
            (self.outputs, devices.outputs if devices else (), settings.output),
        ):
            titles = {"": tr("The system's choice")} | {name: name for name in names}
            titles.setdefault(chosen, tr("{0} (not plugged in)", chosen) if devices else chosen)
            box.offer(titles, chosen)
        if devices and not devices.microphones:
            message = tr("No microphone was found. Plug one in and look again. Files and the demo need none.")
            self.notice.say(message, "warning")

    def _judge(self, audio: Floats) -> None:
        self._take = audio
        self.replay.setEnabled(True)
        if problem := check_take(audio):
            self.notice.say(problem.advice, "warning")
        else:
            self.notice.say(tr("That sounds good."), "success")
        self.checked.emit(problem is None)

    def _play(self) -> None:
        if self._take is not None:
            self._state.player.play(self._take)
