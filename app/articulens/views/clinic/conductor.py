"""Runs a sitting: takes from the microphone, scores from the keys, and the picture when it is due."""

import functools
from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from articulens.clinic.model import MoveKind, Score, Trial
from articulens.clinic.sitting import Sitting
from articulens.clinic.word_lists import item_picture
from articulens.inversion.speaker import Speaker
from articulens.takes.attempts import Attempt, Purpose
from articulens.takes.pairing import Pairing
from articulens.views.state import AppState
from articulens.views.takes.staging import Staging
from cgmr_core.arrays import Floats
from cgmr_core.errors import InputError
from cgmr_core.messages import tr


class Conductor(QObject):
    changed = Signal()
    remarked = Signal(str)
    """A line for the clinician about the last thing that happened."""

    def __init__(self, state: AppState, sitting: Sitting, parent: QObject) -> None:
        super().__init__(parent)
        self.sitting, self.staging = sitting, Staging(state, self)
        self._state, self._microphone = state, ""
        self._judged: tuple[Attempt, Pairing] | None = None
        self.staging.rated.connect(self.rate)
        self.staging.judged.connect(self._note)
        self.staging.failed.connect(state.fail)
        self.staging.unspoken.connect(lambda: self.remarked.emit(tr("No recording of this: say it yourself.")))
        state.recorder.started.connect(self._clear_picture)

    def use(self, speaker: Speaker, microphone: str = "") -> None:
        """Start, or go on with another `speaker`. It is said once if a take is not from this `microphone`."""
        is_first, self._judged, self._microphone = self.staging.aim is None, None, microphone
        self.staging.begin(speaker, self.sitting.records.client_folder(self.sitting.client.id))
        self._show(prompt_aloud=is_first)

    def keep(self, audio: Floats) -> None:
        """A take has ended."""
        if self._microphone not in ("", self._state.recorder.device):
            changed = tr(
                "This client enrolled with “{0}”. With another microphone, enrol them again.", self._microphone
            )
            self._state.notify(changed, "warning")
        self._microphone, self._judged = "", None
        if turn := self.sitting.turn:
            self.staging.take(audio, self.sitting.aim_of(turn), Purpose.SESSION, self.sitting.keeper())
            self._show()

    def score(self, score: Score) -> None:
        """It also ends a take that is still going on."""
        turn = self.sitting.turn
        self._state.recorder.stop()
        if turn and self._saved(lambda: self.sitting.score(score)):
            self._show(prompt_aloud=self.sitting.turn is not None and self.sitting.turn.text != turn.text)

    def rate(self, rating: Score) -> None:
        if self.sitting.offers_rating:
            self._state.recorder.stop()
            self._saved(functools.partial(self.sitting.rate, rating))
            self._show()

    def move(self, kind: MoveKind) -> None:
        self._state.recorder.cancel()
        if self.sitting.turn and self._saved(lambda: self.sitting.move(kind)):
            self._show(prompt_aloud=kind != "feedback")

    def undo(self) -> None:
        self._state.recorder.cancel()
        self._saved(self.sitting.undo)
        self._show()

    def hear_try(self) -> None:
        trials = self.sitting.trials
        if trials and (audio := self.audio_of(self.sitting.waiting or trials[-1])) is not None:
            self.staging.hear_try(audio)

    def audio_of(self, trial: Trial) -> Floats | None:
        if (audio := self.sitting.audio_of(trial)) is None:
            self.remarked.emit(tr("That trial has no recording."))
        return audio

    def _saved(self, change: Callable[[], object]) -> bool:
        try:
            change()
        except InputError as error:
            self._state.fail(error.sentence)
            return False
        return True

    def _note(self, attempt: Attempt, pairing: Pairing | None) -> None:
        self._judged = (attempt, pairing) if pairing else None
        self._show()
        if attempt.remark:
            self.remarked.emit(attempt.remark)

    def _clear_picture(self) -> None:
        self.sitting.latest = self._judged = None
        self.remarked.emit("")
        self._show_try()

    def _show(self, *, prompt_aloud: bool = False) -> None:
        sitting, staging = self.sitting, self.staging
        if turn := sitting.turn:
            aim = sitting.aim_of(turn)
            staging.present(aim, item_picture(aim.text, turn.level, aim.sound, aim.position))
            staging.change(
                heads=sitting.shows_heads, offers_rating=sitting.offers_rating, asks_rating=sitting.asks_rating
            )
            self._show_try()
            if prompt_aloud and sitting.plays_model(pictured=staging.shown.picture is not None):
                staging.hear_model()
        else:
            staging.announce(tr("All done!"))
        self.changed.emit()

    def _show_try(self) -> None:
        """The last try stays on show until the next begins, so that a quick score does not take it away."""
        withheld = self.sitting.withheld
        if withheld is not None or not self._judged:
            self.staging.show_try(None, note=withheld or "")
        elif self.staging.tried is not self._judged[1]:
            self.staging.show_try(self._judged[1], self._judged[0].aim)
