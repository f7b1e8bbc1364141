"""The live mirror: the head moves as you speak."""

import time

import numpy as np
from PySide6.QtWidgets import QMenu, QProgressBar

from articulens.course.placement import placement_of
from articulens.language.text import shown_text
from articulens.practice.mirror import Mirror, Reflection, model_of_sound
from articulens.takes.pairing import Pose, pair
from articulens.takes.remarks import Remark
from articulens.views.page import Page
from articulens.views.state import AppState
from articulens.views.studio.coach import RemarkBox
from articulens.views.studio.side_by_side import list_view_choices
from articulens.views.studio.vowel_chart import VowelChart
from articulens.views.takes.heads import StudioHead
from articulens.views.takes.limits import EstimateLine
from articulens.views.takes.transport import Transport
from articulens.views.takes.wording import origin_note
from articulens.views.theme import set_icon
from articulens.views.widgets import Card, LevelMeter, PageHeader, button, column, label, named, row
from articulens.views.widgets.forms import Choices
from articulens.views.widgets.keys import bind, on_key
from cgmr_core.arrays import SAMPLE_RATE, Floats
from cgmr_core.messages import tr

_ECHO_SECONDS = 0.35
_STILL = 0.2
"""A move of fewer millimetres than this is not painted, so a resting head costs nothing."""


class MirrorPage(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.mirror: Mirror | None = None
        self.shown: Reflection | None = None
        self._reflected: Reflection | None = None
        self._size: float | None = None
        self._deaf_until = 0.0
        """The microphone hears the model too, and that must not be taken for the person."""
        self.head, self.remarks, self.chart = StudioHead(state, 1), RemarkBox(), VowelChart()
        self.transport = Transport(state.player, self)
        self.switch = button("", self._toggle, role="record", icon="microphone")
        self.sounds = Choices({}, name=tr("Sound to reach for"))
        self.sounds.currentIndexChanged.connect(self._aim)
        self.sounds.activated.connect(self._play_model)
        self.listen = on_key("L", button("", self._play_model, icon="speaker", name=tr("Hear the sound to reach for")))
        self.nearness = named(QProgressBar(), tr("How long you have held the sound"))
        self._note = label("", "caption", wrap=True)
        self.remarks.setMinimumHeight(116)
        view, menu = button(tr("View"), role="quiet"), QMenu(self)
        menu.aboutToShow.connect(lambda: list_view_choices(menu, state))
        view.setMenu(menu)
        target = row(self.sounds, self.listen, spacing=6)
        target.setStretch(0, 1)
        parts = (target, self.chart, self._note, self.nearness, self.remarks, LevelMeter(state.recorder), self.switch)
        panel = Card(*parts, spacing=8, margin=14)
        panel.body.setStretch(1, 1)
        panel.setFixedWidth(340)
        header = PageHeader(tr("Mirror"), tr("The head moves as you speak. Nothing is recorded."), view)
        self.setLayout(column(header, 10, row(self.head, panel, spacing=16), 2, EstimateLine(), spacing=0))
        bind(self, "Space", self.switch.click)
        self.transport.moved.connect(self._show_model)
        self.transport.finished.connect(self._refresh)
        state.recorder.heard.connect(self._reflect)
        state.recorder.active_changed.connect(self._refresh)
        state.speaker_changed.connect(self._change_speaker)
        state.settings_changed.connect(self._show_target)

    def enter(self, sound: str = "") -> None:
        """Get ready, with `sound` as the one to reach for. The microphone opens only when asked."""
        pack, chosen, speaker, person = (
            self.state.pack,
            sound or self.sounds.value,
            self.state.speaker,
            self.state.person,
        )
        self.mirror = None
        self.head.set_outline(pack.outline, pack.channels)
        titles = {phone: pack.language.title(phone) for group in pack.language.groups().values() for phone in group}
        self.sounds.offer({None: tr("Reach for a sound…"), **titles}, chosen)
        self.sounds.setEnabled(pack.has_labels)
        for widget in (self.chart, self._note):
            widget.setVisible(pack.language.fits_network)

        def make() -> Mirror:
            placement = placement_of(person)
            speaker.live().push(np.zeros(SAMPLE_RATE // 10, np.float32))
            return Mirror(speaker, placement.size if placement else None)

        # The first frames load the models, so that is done off this thread.
        self.read(make, self._ready)

    def leave(self) -> None:
        self.mirror = None
        self.transport.stop()

    def _change_speaker(self) -> None:
        if self.isVisible():
            self.state.recorder.cancel()
            self.enter()

    def _ready(self, mirror: Mirror) -> None:
        if self.isVisible() and mirror.speaker is self.state.speaker:
            self.mirror, self._size = mirror, mirror.dot.size if mirror.dot.is_fixed else None
            scaled = tr("The chart is scaled to your voice, from your enrolment.")
            self._note.setText(
                scaled if mirror.dot.is_fixed else tr("The chart fits itself to your voice as you speak.")
            )
            self._aim()

    def _toggle(self) -> None:
        if self.state.recorder.active:
            self.state.recorder.cancel()
        else:
            self._ready(Mirror(self.state.speaker, self._size))
            self.state.recorder.listen()

    def _aim(self) -> None:
        self.nearness.setVisible(bool(self.sounds.value))
        self.listen.setEnabled(bool(self.sounds.value))
        if self.mirror:
            self.mirror.aim_at(self.sounds.value)
        self._show_target()
        self._refresh()

    def _show_target(self) -> None:
        self.chart.set_target(self.sounds.value or "", facing_left=self.state.settings.face_left)

    def _play_model(self) -> None:
        if self.sounds.value and (model := model_of_sound(self.sounds.value, self.state.speaker)):
            self.transport.load(pair(model), ("", ""))
            self.transport.play(0, speed=0.75)
            self.remarks.say(Remark(tr("The model says “{0}”", shown_text(model.text)), origin_note(model)))

    def _show_model(self, playhead: float) -> None:
        if self.transport.pairing and self.transport.playing:
            self._deaf_until = time.monotonic() + _ECHO_SECONDS
            self.head.show_pose(self.transport.pairing.poses_at(playhead)[0])

    def _refresh(self) -> None:
        listening, language, sound = self.state.recorder.active, self.state.pack.language, self.sounds.value
        self.switch.setEnabled(self.mirror is not None)
        self.switch.setText(tr("Stop") if listening else tr("Start the mirror"))
        set_icon(self.switch, "stop" if listening else "microphone")
        self.shown = self._reflected = None
        self.nearness.setValue(0)
        self.chart.show_dot(None)
        self.head.show_pose(Pose(None, ghost=self.mirror.ghost if self.mirror else None))
        if not listening:
            how = sound and language.how_to_make(sound, retroflex=self.state.speaker.retroflex)
            self.remarks.say(Remark(tr("The microphone is off"), how or tr("Press Space to start.")))

    def _reflect(self, samples: Floats) -> None:
        if not self.mirror or self.transport.playing or time.monotonic() < self._deaf_until:
            return
        if not (now := self.mirror.push(samples)) or now is self._reflected:
            return
        before, last, self._reflected = self.shown, self._reflected, now
        signs = now.voicing, now.frication
        if (
            not before
            or signs != (before.voicing, before.frication)
            or abs(now.positions - before.positions).max() > _STILL
        ):
            self.shown = now
            self.head.show_pose(Pose(now.positions, now.voicing, self.mirror.ghost, frication=now.frication))
        if not last or now.vowel is not last.vowel:
            self.chart.show_dot(now.vowel)
        self.nearness.setValue(round(100 * now.nearness))
        if not last or (now.held, now.heard) != (last.held, last.heard):
            self.remarks.say(self.mirror.remark(now))
