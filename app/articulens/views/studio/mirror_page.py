"""The live mirror: the head moves as you speak."""

from PySide6.QtWidgets import QMenu, QProgressBar

from articulens.practice.mirror import Mirror, Reflection
from articulens.takes.pairing import Pose
from articulens.takes.remarks import Remark
from articulens.views.page import Page
from articulens.views.state import AppState
from articulens.views.studio.coach import RemarkBox
from articulens.views.studio.side_by_side import list_view_choices
from articulens.views.takes.heads import StudioHead
from articulens.views.takes.limits import EstimateLine
from articulens.views.theme import set_icon
from articulens.views.widgets import Card, LevelMeter, PageHeader, button, column, label, named, row
from articulens.views.widgets.forms import Choices
from articulens.views.widgets.keys import bind
from cgmr_core.arrays import Floats
from cgmr_core.messages import tr

_STILL = 0.02
"""A move of fewer millimetres than this is not painted, so a resting head costs nothing."""


class MirrorPage(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.mirror: Mirror | None = None
        self.shown: Reflection | None = None
        self.head, self.remarks = StudioHead(state, 1), RemarkBox()
        self.switch = button("", self._toggle, role="record", icon="microphone")
        self.sounds = Choices({}, name=tr("Sound to reach for"))
        self.sounds.currentIndexChanged.connect(self._aim)
        self.nearness = named(QProgressBar(), tr("How long you have held the sound"))
        self._explanation, self._note = label(wrap=True), label("", "caption", wrap=True)
        self._sign = label(centred=True)
        self._sign.setStyleSheet("font-size: 80px; font-weight: 600")
        view, menu = button(tr("View"), role="quiet"), QMenu(self)
        menu.aboutToShow.connect(lambda: list_view_choices(menu, state))
        view.setMenu(menu)
        panel = Card(
            label(tr("Reach for a sound"), "heading"),
            self.sounds,
            self._explanation,
            None,
            self._sign,
            None,
            self.nearness,
            self.remarks,
            4,
            LevelMeter(state.recorder),
            self.switch,
            self._note,
        )
        panel.setFixedWidth(340)
        header = PageHeader(tr("Mirror"), tr("The head moves as you speak. Nothing is recorded."), view)
        self.setLayout(column(header, 10, row(self.head, panel, spacing=16), 2, EstimateLine(), spacing=0))
        bind(self, "Space", self.switch.click)
        state.recorder.heard.connect(self._reflect)
        state.recorder.active_changed.connect(self._refresh)
        state.speaker_changed.connect(self._change_speaker)

    def enter(self, sound: str = "") -> None:
        """Get ready, with `sound` as the one to reach for. The microphone opens only when asked."""
        pack, chosen, speaker = self.state.pack, sound or self.sounds.value, self.state.speaker
        self.mirror = None
        self.head.set_outline(pack.outline, pack.channels)
        titles = {phone: pack.language.title(phone) for phone in pack.language.sounds}
        self.sounds.offer({None: tr("None: just speak"), **titles}, chosen)
        self.sounds.setEnabled(pack.has_labels)
        self._note.setText(tr("Not adapted to your voice. Enrol for a truer picture."))
        self._note.setVisible(not speaker.adapted)
        # The first one loads the models, so it is made off this thread.
        self.state.tasks.in_thread(self, Mirror, speaker, done=self._ready)

    def leave(self) -> None:
        self.mirror = None

    def _change_speaker(self) -> None:
        if self.isVisible():
            self.state.recorder.cancel()
            self.enter()

    def _ready(self, mirror: Mirror) -> None:
        if self.isVisible() and mirror.speaker is self.state.speaker:
            self.mirror = mirror
            self._aim()

    def _toggle(self) -> None:
        if self.state.recorder.active:
            self.state.recorder.cancel()
        else:
            self._ready(Mirror(self.state.speaker))
            self.state.recorder.listen()

    def _aim(self) -> None:
        pack, sound = self.state.pack, self.sounds.value
        if sound:
            self._explanation.setText(pack.language.how_to_make(sound, retroflex=self.state.speaker.retroflex))
        elif pack.has_labels:
            self._explanation.setText(tr("Choose a sound, and its shape appears as a dashed ghost to reach for."))
        else:
            self._explanation.setText(tr("This reference has no sound labels, so there is no shape to reach for."))
        self._sign.setText(f"/{pack.language.symbol(sound)}/" if sound else "")
        self.nearness.setVisible(bool(sound))
        if self.mirror:
            self.mirror.aim_at(sound)
        self._refresh()

    def _refresh(self) -> None:
        listening = self.state.recorder.active
        self.switch.setEnabled(self.mirror is not None)
        self.switch.setText(tr("Stop") if listening else tr("Start the mirror"))
        set_icon(self.switch, "stop" if listening else "microphone")
        self.shown = None
        self.nearness.setValue(0)
        self.head.show_pose(Pose(None, ghost=self.mirror.ghost if self.mirror else None))
        self._remark(held=False)

    def _reflect(self, samples: Floats) -> None:
        if not self.mirror or not (now := self.mirror.push(samples)):
            return
        before = self.shown
        if before is None or now.voicing != before.voicing or abs(now.positions - before.positions).max() > _STILL:
            self.shown = now
            self.head.show_pose(Pose(now.positions, now.voicing, self.mirror.ghost))
        self.nearness.setValue(round(100 * now.nearness))
        self._remark(held=now.held)

    def _remark(self, *, held: bool) -> None:
        sound = self.sounds.value
        name = self.state.pack.language.symbol(sound or "")
        if not self.state.recorder.active:
            remark = Remark(tr("The microphone is off"), tr("Press Space to start."))
        elif held:
            remark = Remark(tr("That sounds like /{0}/", name), tr("Notice how it feels."), "right")
        elif sound:
            remark = Remark(tr("Say /{0}/", name), tr("Move toward the dashed shape."))
        else:
            remark = Remark(tr("Listening"), tr("Try a slow “eee, aah, ooo”."))
        self.remarks.say(remark)
