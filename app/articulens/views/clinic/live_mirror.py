"""The live mirror inside a session. It listens whenever nothing is being recorded or played, and keeps nothing."""

from PySide6.QtCore import QObject, QTimer, Signal

from articulens.inversion.speaker import Speaker
from articulens.practice.mirror import Mirror
from articulens.takes.pairing import Pose
from articulens.views.state import AppState
from articulens.views.takes.staging import Staging
from cgmr_core.arrays import Floats

_STILL = 0.02
"""A move of fewer millimetres than this is not painted."""


class LiveMirror(QObject):
    failed = Signal()

    def __init__(self, state: AppState, staging: Staging, parent: QObject) -> None:
        super().__init__(parent)
        self._state, self._staging = state, staging
        self._aimed: tuple[Speaker, str] | None = None
        self._mirror: Mirror | None = None
        self._shown: tuple[Floats, float, float] | None = None
        self.is_listening = False
        # The recorder says that it has stopped even while it is being opened for a take.
        self._soon = QTimer(self, interval=0, singleShot=True)
        self._soon.timeout.connect(self._listen)
        state.recorder.heard.connect(self._reflect)
        state.recorder.active_changed.connect(self._follow_devices)
        state.player.active_changed.connect(self._follow_devices)
        state.recorder.failed.connect(self._give_up)

    def aim_at(self, sound: str | None) -> None:
        """None turns it off."""
        speaker = self._staging.speaker
        if sound and self._aimed and self._aimed[0] is speaker and self._aimed[1] == sound:
            return
        self._aimed, self._mirror = (speaker, sound) if sound else None, None
        if sound:
            # The first one loads the models, so it is made off this thread.
            self._state.tasks.in_thread(self, Mirror, speaker, done=self._ready)
        elif self.is_listening:
            self._state.recorder.cancel()

    def _ready(self, mirror: Mirror) -> None:
        if self._aimed and mirror.speaker is self._aimed[0]:
            self._mirror, self._shown = mirror, None
            mirror.aim_at(self._aimed[1])
            self._staging.reflected.emit(Pose(None, ghost=mirror.ghost), 0.0)
            self._listen()

    def _follow_devices(self) -> None:
        self.is_listening &= self._state.recorder.active
        if self._mirror:
            self._soon.start()

    def _listen(self) -> None:
        if self._mirror and not (self._state.recorder.active or self._state.player.active):
            self._state.recorder.listen()
            self.is_listening = True

    def _give_up(self) -> None:
        if self._aimed:
            self.aim_at(None)
            self.failed.emit()

    def _reflect(self, samples: Floats) -> None:
        if not self._mirror or not (now := self._mirror.push(samples)):
            return
        before = self._shown
        if not before or before[1:] != (now.voicing, now.nearness) or abs(now.positions - before[0]).max() > _STILL:
            self._shown = now.positions, now.voicing, now.nearness
            self._staging.reflected.emit(Pose(now.positions, now.voicing, self._mirror.ghost), now.nearness)
