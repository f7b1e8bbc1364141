"""The microphone and the speaker as Qt objects. The window has one of each."""

import gc
import math
import time
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from articulens.audio.checks import SILENT_DB
from articulens.audio.devices import DeviceError
from articulens.audio.microphone import GrowingTake, Microphone
from articulens.audio.playback import Playback
from articulens.settings import Settings
from cgmr_core.arrays import SAMPLE_RATE, Floats

ECHO_SECONDS = 0.2
"""How long playback may go on sounding in the device and the room after it stops."""


class Player(QObject):
    """Plays one sound at a time. `moved` gives the position by the audio clock, once a screen frame."""

    moved = Signal(float)
    finished = Signal()
    """The sound played to its end; not sent after `stop`."""
    active_changed = Signal(bool)
    failed = Signal(str)

    def __init__(self, settings: Callable[[], Settings], parent: QObject) -> None:
        super().__init__(parent)
        self.quiet_from = 0.0
        """The `time.monotonic()` after which the last sound can no longer be heard."""
        self._settings = settings
        self._playback: Playback | None = None
        self._stopped_at = 0.0
        self._timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._poll)

    @property
    def active(self) -> bool:
        return self._playback is not None

    @property
    def position(self) -> float:
        """Seconds into the audio of what is heard now, or of where it stopped."""
        return self._playback.position if self._playback else self._stopped_at

    def play(self, audio: Floats, *, rate: int = SAMPLE_RATE, start: float = 0.0, loop: bool = False) -> None:
        self.stop()
        self._playback = Playback(audio, self._settings().output, rate=rate, start=start, loop=loop)
        self._timer.start()
        self.active_changed.emit(True)

    def stop(self) -> None:
        if self._playback:
            self._stopped_at = self._playback.position
            self._playback.close()
            self._playback = None
            self._timer.stop()
            self.quiet_from = time.monotonic() + ECHO_SECONDS
            self.active_changed.emit(False)

    def _poll(self) -> None:
        if not (playback := self._playback):
            return
        try:
            playback.check()
        except DeviceError as error:
            self.stop()
            self.failed.emit(str(error))
            return
        self.moved.emit(playback.position)
        if playback is self._playback and playback.finished:
            self.stop()
            self.finished.emit()


class Recorder(QObject):
    """Records takes, or only listens. The microphone is open only meanwhile, and never during playback."""

    started = Signal()
    """The first sound has come from the device: the person may speak."""
    heard = Signal(object)
    """Each new block of mono samples at the analysis rate."""
    level = Signal(float)
    """Each block's peak, in dB below full scale."""
    active_changed = Signal(bool)
    failed = Signal(str)
    _arrived = Signal()

    def __init__(self, settings: Callable[[], Settings], player: Player, parent: QObject) -> None:
        super().__init__(parent)
        self.auto_stop = True
        """Set it to False during a take to ignore pauses, as while a key is held."""
        self.device = ""
        """The name of the microphone that was heard last."""
        self._settings, self._player = settings, player
        self._microphone: Microphone | None = None
        self._take = GrowingTake()
        self._done: Callable[[Floats], object] | None = None
        self._started = False
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._poll)
        self._arrived.connect(self._poll, Qt.ConnectionType.QueuedConnection)
        player.active_changed.connect(self._yield_to_playback)

    @property
    def active(self) -> bool:
        return self._microphone is not None

    @property
    def hearing(self) -> bool:
        """Whether sound is coming in: the device takes a moment to start."""
        return self.active and self._started

    def record(self, done: Callable[[Floats], object]) -> None:
        """Record until a pause or `stop`, then call `done(audio)`."""
        self._open(done)

    def listen(self) -> None:
        """Send `heard` and `level` until stopped, and keep nothing."""
        self._open(None)
        gc.freeze()  # Until `cancel`. A collection of everything in memory would stop the mirror for up to 0.1 s.

    def stop(self) -> None:
        """End the take, and hand it over."""
        if self._microphone:
            self._read()
        done, take = self._done, self._take
        self.cancel()
        if done:
            done(take.audio)

    def cancel(self) -> None:
        """Close the microphone, and drop any take."""
        if self._microphone:
            self._microphone.close()
            self._microphone, self._done, self._take = None, None, GrowingTake()
            self._timer.stop()
            gc.unfreeze()
            self.level.emit(SILENT_DB)
            self.active_changed.emit(False)

    def _open(self, done: Callable[[Floats], object] | None) -> None:
        self.cancel()
        self._player.stop()
        self._microphone = Microphone(self._settings().microphone, arrived=None if done else self._arrived.emit)
        self._done, self._started, self.auto_stop = done, False, True
        # While only listening, each block announces itself, and the timer just notices a device that has stopped.
        self._timer.start(10 if done else 200)
        self.active_changed.emit(True)

    def _yield_to_playback(self, playing: bool) -> None:
        if playing:
            self.cancel()

    def _poll(self) -> None:
        if self._read() and self._done and self._take.is_over(self._settings().pause if self.auto_stop else None):
            self.stop()

    def _read(self) -> bool:
        if not (microphone := self._microphone):
            return False
        try:
            block = microphone.read()
        except DeviceError as error:
            self.cancel()
            self.failed.emit(str(error))
            return False
        if not len(block) or time.monotonic() < self._player.quiet_from:
            return False
        if self._done:
            self._take.add(block)
        if not self._started:
            self._started, self.device = True, microphone.device
            self.started.emit()
        self.level.emit(max(20 * math.log10(np.abs(block).max() + 1e-9), SILENT_DB))
        self.heard.emit(block)
        return True
