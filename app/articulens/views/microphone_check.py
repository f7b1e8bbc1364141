"""Choosing sound devices, and trying the microphone."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from articulens.audio.checks import check_take
from articulens.audio.devices import Devices, list_devices
from articulens.views.state import AppState
from articulens.views.widgets import LevelMeter, Notice, RecordButton, button, column, label, named, row
from cgmr_core.arrays import Floats
from cgmr_core.messages import tr


class MicrophoneCheck(QWidget):
    checked = Signal(bool)
    """Whether the test take was good."""

    def __init__(self, state: AppState, *, space_records: bool) -> None:
        super().__init__()
        self._state = state
        self._take: Floats | None = None
        self.microphones = named(QComboBox(), tr("Microphone"))
        self.outputs = named(QComboBox(), tr("Speaker"))
        self.microphones.activated.connect(lambda: state.change_settings(microphone=self.microphones.currentData()))
        self.outputs.activated.connect(lambda: state.change_settings(output=self.outputs.currentData()))
        self.rescan = button(tr("Look again"), self._scan, icon="redo")
        self.rescan.setToolTip(tr("Find devices that were just plugged in"))
        title = tr("Test")
        self.record = (
            RecordButton(state.recorder, title) if space_records else RecordButton(state.recorder, title, key=None)
        )
        self.record.recorded.connect(self._judge)
        self.replay = button(tr("Hear it"), self._play, icon="play")
        self.replay.setEnabled(False)
        self.meter, self.notice = LevelMeter(state.recorder), Notice()
        first = row(self.microphones, self.rescan)
        first.setStretch(0, 1)
        form = QFormLayout()
        form.setSpacing(10)
        form.addRow(tr("Microphone"), first)
        form.addRow(tr("Speaker"), self.outputs)
        hint = label(tr("Press Test and say “Sally has six fresh fish” in your usual voice."), "muted", wrap=True)
        self.setLayout(column(form, 4, hint, row(self.record, self.meter, self.replay, spacing=16), self.notice))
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
            box.clear()
            box.addItem(tr("The system's choice"), "")
            for name in names:
                box.addItem(name, name)
            if chosen and chosen not in names:
                box.addItem(tr("{name} (not plugged in)", name=chosen) if devices else chosen, chosen)
            box.setCurrentIndex(box.findData(chosen))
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
