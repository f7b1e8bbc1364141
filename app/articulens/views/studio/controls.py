"""The row of playback controls."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QSlider, QWidget

from articulens.takes.passages import SPEEDS
from articulens.views.takes.transport import Transport
from articulens.views.theme import set_icon
from articulens.views.widgets import button, named, row
from articulens.views.widgets.keys import on_key
from cgmr_core.arrays import FRAME_RATE
from cgmr_core.messages import tr

_HEAR = ((0, 1), (0,), (1,))


class PlaybackControls(QWidget):
    def __init__(self, transport: Transport, *extras: QWidget) -> None:
        super().__init__()
        self._transport = transport
        self.play = on_key("P", button("", transport.toggle, role="primary", icon="play", name=tr("Play")))
        self.previous, self.next = (
            on_key(
                key, button("", partial(transport.step_sound, way), role="quiet", icon=icon, name=name), repeats=True
            )
            for key, way, icon, name in ((",", -1, "back", tr("Previous sound")), (".", 1, "next", tr("Next sound")))
        )
        self.loop = on_key("O", button("", role="quiet", icon="loop", name=tr("Loop the selection, or all")))
        self.loop.setCheckable(True)
        self.loop.toggled.connect(lambda on: transport.set_options(loop=on))
        self.hear = named(QComboBox(), tr("Which to hear"))
        self.hear.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.hear.setMinimumContentsLength(8)
        self.hear.addItems([tr("Hear both"), "", ""])
        self.hear.currentIndexChanged.connect(lambda index: transport.set_options(hear=_HEAR[index]))
        self.speed = named(QComboBox(), tr("Speed"))
        self.speed.addItems([tr("Full speed"), tr("¾ speed"), tr("½ speed"), tr("¼ speed")])
        self.speed.currentIndexChanged.connect(lambda index: transport.set_options(speed=SPEEDS[index]))
        self.slider = named(QSlider(Qt.Orientation.Horizontal), tr("Position"))
        self.slider.valueChanged.connect(lambda frame: transport.seek(frame / FRAME_RATE))
        layout = row(
            self.play, self.previous, self.next, self.loop, self.hear, self.speed, 4, self.slider, 4, *extras, spacing=4
        )
        layout.setStretchFactor(self.slider, 100)
        layout.insertStretch(layout.indexOf(self.slider), 1)
        self.setLayout(layout)
        transport.moved.connect(self._follow)
        transport.changed.connect(self._refresh)

    def load(self, titles: Sequence[str]) -> None:
        pairing = self._transport.pairing
        self.setEnabled(pairing is not None)
        if pairing:
            for side, title in enumerate(titles):
                self.hear.setItemText(1 + side, title)
            self.hear.setEnabled(pairing.second is not None)
            for step in (self.previous, self.next):
                step.setEnabled(bool(pairing.lead.phones))
            with QSignalBlocker(self.slider):
                self.slider.setRange(*(round(seconds * FRAME_RATE) for seconds in pairing.span))
                self.slider.setPageStep(max((self.slider.maximum() - self.slider.minimum()) // 20, 1))

    def _follow(self, playhead: float) -> None:
        with QSignalBlocker(self.slider):
            self.slider.setValue(round(playhead * FRAME_RATE))

    def _refresh(self) -> None:
        icon, name = ("pause", tr("Pause")) if self._transport.playing else ("play", tr("Play"))
        if self.play.accessibleName() != name:
            set_icon(named(self.play, name), icon)
