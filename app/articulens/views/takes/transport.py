"""The playhead of a pairing, moved by hand or by the audio clock."""

import time
from collections.abc import Sequence

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from articulens.takes.pairing import Pairing
from articulens.takes.passages import Passage, passages
from articulens.views.sound import Player
from cgmr_core.arrays import SAMPLE_RATE, Floats
from cgmr_core.messages import tr

_SHORTEST_SELECTION = 0.03
_ECHO_SECONDS = 20


class Transport(QObject):
    """`hear` lists the tracks that Play plays in turn. Without sound, or without a speaker, a timer keeps time."""

    moved = Signal(float)
    changed = Signal()
    """Playing began or ended, or the selection or an option changed."""
    loaded = Signal()
    finished = Signal()
    """Everything was played to its end."""

    def __init__(self, player: Player, parent: QObject) -> None:
        super().__init__(parent)
        self.pairing: Pairing | None = None
        self.titles: Sequence[str] = (tr("Reference"), tr("You"))
        self.note = ""
        """What stands for the second track while there is none."""
        self.model_heard: Floats | None = None
        """What was last played of a model, which the microphone may then have caught."""
        self.playhead = 0.0
        self._rest_on: int | None = None
        self.selection: tuple[float, float] | None = None
        self.hear: tuple[int, ...] = (0, 1)
        self.speed, self.loop = 1.0, False
        self.plays = 0
        """Counts the calls of `play`, which tells one playing from the next."""
        self._player = player
        self._queue: list[Passage] = []
        self._cut_short: list[Passage] = []
        """The queue as it was when the player stopped, until the player says why."""
        self._sounding = self._repeats = False
        self._silent_since = 0.0
        self._timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        player.moved.connect(self._follow_sound)
        player.active_changed.connect(self._player_changed)
        player.finished.connect(self._sound_ended)
        player.failed.connect(self._sound_failed)

    @property
    def playing(self) -> bool:
        return bool(self._queue)

    @property
    def heard_side(self) -> int | None:
        return self._queue[0].side if self._queue else None

    def load(
        self, pairing: Pairing | None, titles: Sequence[str], *, rest_on: int | None = None, note: str = ""
    ) -> None:
        """The playhead stands on the lead's sound `rest_on`, now and whenever playing ends; or else at the start."""
        if (pairing, titles, rest_on, note) == (self.pairing, self.titles, self._rest_on, self.note):
            return
        self.stop()
        self.pairing, self.titles, self.note, self.selection, self._rest_on = pairing, titles, note, None, rest_on
        self.playhead = 0.0 if not pairing else pairing.span[0] if rest_on is None else pairing.middle_of(rest_on)
        self.loaded.emit()
        self.changed.emit()

    def whole_round(self) -> list[Passage]:
        """All that Play plays from the start: the selection, or else everything."""
        assert self.pairing
        return passages(self.pairing, self._sides(), *(self.selection or self.pairing.span), self.speed)

    def play(self, side: int | None = None, *, speed: float | None = None, silently: bool = False) -> None:
        """Play the chosen tracks, or else all of `side` once, at `speed`. One track goes on from the playhead."""
        self.stop()
        if not self.pairing:
            return
        start, end = self.selection or self.pairing.span
        if side is not None:
            self._queue = passages(self.pairing, [side], *self.pairing.span, speed or self.speed)
        elif start < self.playhead < end - 0.05 and (len(self._sides()) == 1 or end - start > 10):
            self._queue = passages(self.pairing, self._sides(), self.playhead, end, self.speed)
        else:
            self._queue = self.whole_round()
        self._repeats = side is None
        self.plays += 1
        self._begin(silently=silently)

    def toggle(self) -> None:
        self.stop() if self.playing else self.play()

    def stop(self) -> None:
        was_playing, self._queue, self._cut_short = self.playing, [], []
        self._timer.stop()
        if self._sounding:
            self._sounding = False
            self._player.stop()
        if was_playing:
            self.changed.emit()

    def seek(self, playhead: float) -> None:
        """Freeze there."""
        self.stop()
        self._move(playhead)

    def freeze_on(self, index: int | None) -> None:
        """Freeze in the middle of one of the lead's sounds."""
        if self.pairing and index is not None:
            self.seek(self.pairing.middle_of(index))

    def step_sound(self, direction: int) -> None:
        if self.pairing:
            self.freeze_on(self.pairing.sound_beside(self.playhead, direction))

    def select(self, one: float, other: float) -> None:
        """Select between two instants; equal ones select nothing."""
        if self.pairing:
            start, end = max(min(one, other), self.pairing.span[0]), min(max(one, other), self.pairing.span[1])
            self.selection = (start, end) if end - start >= _SHORTEST_SELECTION else None
            self.changed.emit()

    def set_options(
        self, *, hear: tuple[int, ...] | None = None, speed: float | None = None, loop: bool | None = None
    ) -> None:
        self.hear, self.speed = hear or self.hear, speed or self.speed
        self.loop = self.loop if loop is None else loop
        if self.playing and loop is None:
            self.play()
        self.changed.emit()

    def _sides(self) -> tuple[int, ...]:
        return self.hear if self.pairing and self.pairing.second else (0,)

    def _move(self, playhead: float) -> None:
        if self.pairing:
            self.playhead = min(max(playhead, self.pairing.span[0]), self.pairing.span[1])
            self.moved.emit(self.playhead)

    def _begin(self, *, silently: bool = False) -> None:
        if self._queue:
            if not silently and (audio := self._queue[0].audio()) is not None:
                self._player.play(audio)
                self._sounding = True
                if not self._queue[0].track.is_estimate:
                    self.model_heard = audio[: _ECHO_SECONDS * SAMPLE_RATE]
            else:
                self._silent_since = time.monotonic()
                self._timer.start()
            self._move(self._queue[0].playhead(0))
        self.changed.emit()

    def _advance(self) -> None:
        self._timer.stop()
        self._queue = self._queue[1:] or (self.whole_round() if self.loop and self._repeats else [])
        self._begin()
        if not self._queue:
            self.freeze_on(None if self.selection else self._rest_on)
            self.finished.emit()

    def _tick(self) -> None:
        elapsed = time.monotonic() - self._silent_since
        self._move(self._queue[0].playhead(elapsed))
        if self._queue and elapsed >= self._queue[0].seconds:
            self._advance()

    def _follow_sound(self, elapsed: float) -> None:
        if self._sounding:
            self._move(self._queue[0].playhead(elapsed))

    def _player_changed(self, active: bool) -> None:
        self._cut_short = []
        if self._sounding and not active:
            self._sounding, self._cut_short, self._queue = False, self._queue, []
            self.changed.emit()

    def _sound_ended(self) -> None:
        if self._cut_short:
            self._queue, self._cut_short = self._cut_short, []
            self._advance()

    def _sound_failed(self) -> None:
        if self._cut_short:
            self._queue, self._cut_short = self._cut_short, []
            self._begin(silently=True)
