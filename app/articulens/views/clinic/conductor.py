"""Runs a session: takes from the microphone, scores from the keys, and the picture when it is due."""

import functools
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from articulens.clinic.group import Group
from articulens.clinic.model import Level, MoveKind, Phase, Score, Support, Trial
from articulens.clinic.pictures import Pictures
from articulens.clinic.progress import Turn
from articulens.clinic.sitting import Sitting
from articulens.inversion.speaker import Speaker
from articulens.language.text import shown_text
from articulens.takes.attempts import Attempt, Purpose
from articulens.takes.pairing import Pairing
from articulens.views.clinic.live_mirror import LiveMirror
from articulens.views.state import AppState
from articulens.views.takes.staging import Staging
from cgmr_core.arrays import Floats
from cgmr_core.errors import InputError
from cgmr_core.messages import tr

_LAST_LOOK_MILLISECONDS = 900


class Conductor(QObject):
    """A try is only ever shown under its own item. If a quick score would cut its picture short, or a listening
    trial's answer, that item `lingers` for a moment before the next one comes."""

    changed = Signal()
    remarked = Signal(str)
    """A line for the clinician about the last thing that happened."""

    def __init__(self, state: AppState, group: Group, staging: Staging, parent: QObject) -> None:
        super().__init__(parent)
        self.group, self.staging, self.mirror = group, staging, LiveMirror(state, staging, self)
        self.lingers: Turn | None = None
        self._state, self._pictures = state, Pictures()
        self._speakers: dict[Sitting, tuple[Speaker, str]] = {}
        self._judged: tuple[Attempt, Pairing] | None = None
        self._is_judging = False
        self._wants_mirror: dict[bool, bool] = {True: True, False: False}
        """At the level of the sound alone, and at the others."""
        self._last_look = QTimer(self, interval=_LAST_LOOK_MILLISECONDS, singleShot=True)
        self._last_look.timeout.connect(self.go_on)
        staging.rated.connect(self.rate)
        staging.pointed.connect(self.point)
        staging.judged.connect(self._note)
        staging.failed.connect(self.go_on)
        staging.transport.changed.connect(self._await_last_look)
        self.mirror.failed.connect(self.toggle_mirror)
        state.recorder.active_changed.connect(self._follow_recorder)

    @property
    def sitting(self) -> Sitting:
        return self.group.sitting

    @property
    def shows_mirror(self) -> bool:
        turn = self.sitting.turn
        return bool(turn and self.sitting.is_practising and self._wants_mirror[turn.level is Level.SOUND])

    def use(self, sitting: Sitting, speaker: Speaker, microphone: str = "") -> None:
        """Give a member their `speaker`, or another. It is said once if a take is not from this `microphone`."""
        is_first = sitting not in self._speakers
        self._speakers[sitting] = speaker, microphone
        if sitting is self.sitting:
            self._begin(prompt_aloud=is_first)

    def turn_to(self, index: int | None = None) -> None:
        """To that member, or else to the next. A take that is going on is saved for whoever began it."""
        self._end_take()
        self._state.player.stop()
        self.group.pass_turn() if index is None else self.group.turn_to(index)
        self.remarked.emit("")
        self._begin(prompt_aloud=True)

    def keep(self, audio: Floats) -> None:
        """A take has ended."""
        sitting, (speaker, microphone) = self.sitting, self._speakers[self.sitting]
        if microphone not in ("", self._state.recorder.device):
            changed = tr("This client enrolled with “{0}”. With another microphone, enrol them again.", microphone)
            self._state.notify(changed, "warning")
        self._speakers[sitting], self._judged, self.lingers = (speaker, ""), None, None
        if (turn := sitting.turn) and not sitting.is_listening:
            self._show()
            self.staging.take(audio, sitting.aim_of(turn), Purpose.SESSION, sitting.keeper())
            self._is_judging = sitting.waiting is not None
            self._show()

    def score(self, score: Score) -> None:
        """It also ends a take that is still going on. An item that has not been shown yet gets no score."""
        if self.lingers:
            self.go_on()
            return
        self._end_take()
        sitting, turn = self.sitting, self.sitting.turn
        if not (turn and self._saved(lambda: sitting.score(score))):
            return
        if turn.phase is not Phase.LISTENING and sitting.turn and sitting.turn.text == turn.text:
            self._show()
            return
        is_unseen = self._is_judging or bool(self.staging.tried and self.staging.transport.playing)
        self.lingers = turn
        if turn.phase is Phase.LISTENING or (is_unseen and sitting.withheld is None and not self.staging.shown.cue):
            self._show()
        else:
            self.go_on()

    def point(self, side: int) -> None:
        """In listening, the client's choice of the left (0) or right (1) picture."""
        turn, shown = self.sitting.turn, self.staging.shown
        if turn and shown.choosing and shown.pair:
            self.score(Score.CORRECT if shown.pair[side][0] == shown.text else Score.INCORRECT)

    def go_on(self) -> None:
        if self.lingers:
            self._forget_try()
            self._show(prompt_aloud=not self._is_recording)

    def rate(self, rating: Score) -> None:
        if self.sitting.offers_rating and not self.lingers:
            self._end_take()
            self._saved(functools.partial(self.sitting.rate, rating))
            self._show()

    def choose_support(self, support: Support) -> None:
        self._saved(functools.partial(self.sitting.choose_support, support))
        self.changed.emit()

    def toggle_mirror(self) -> None:
        if (turn := self.sitting.turn) and self.sitting.is_practising:
            self._wants_mirror[turn.level is Level.SOUND] = not self.shows_mirror
            self._show()

    def move(self, kind: MoveKind) -> None:
        self._drop_take()
        if self.sitting.turn and self._saved(lambda: self.sitting.move(kind)):
            self._forget_try()
            self._show(prompt_aloud=kind != "feedback")

    def undo(self) -> None:
        self._drop_take()
        self._saved(self.sitting.undo)
        turn, self.lingers = self.sitting.turn, None
        if not (turn and self.staging.aim and turn.text == self.staging.aim.text):
            self._forget_try()
        self._show(prompt_aloud=self.sitting.is_listening)

    def hear_model(self) -> None:
        self.go_on()
        self.sitting.note_model()
        self.staging.hear_model()
        self.changed.emit()

    def hear_try(self) -> None:
        trials = self.sitting.trials
        if trials and (audio := self.audio_of(self.sitting.waiting or trials[-1])) is not None:
            self.staging.hear_try(audio)

    def audio_of(self, trial: Trial) -> Floats | None:
        if (audio := self.sitting.audio_of(trial)) is None:
            self.remarked.emit(tr("That trial has no recording."))
        return audio

    def close_down(self) -> None:
        self.lingers = None
        self.mirror.aim_at(None)

    @property
    def _is_recording(self) -> bool:
        return self._state.recorder.active and not self.mirror.is_listening

    def _end_take(self) -> None:
        if self._is_recording:
            self._state.recorder.stop()

    def _drop_take(self) -> None:
        if self._is_recording:
            self._state.recorder.cancel()

    def _saved(self, change: Callable[[], object]) -> bool:
        try:
            change()
        except InputError as error:
            self._state.fail(error.sentence)
            return False
        return True

    def _begin(self, *, prompt_aloud: bool) -> None:
        sitting = self.sitting
        self._forget_try()
        self.staging.begin(self._speakers[sitting][0], sitting.records.client_folder(sitting.client.id))
        self._show(prompt_aloud=prompt_aloud)

    def _forget_try(self) -> None:
        self.lingers, self._judged, self._is_judging = None, None, False
        self._last_look.stop()
        self.staging.drop_take()

    def _note(self, attempt: Attempt, pairing: Pairing | None) -> None:
        self._judged, self._is_judging = (attempt, pairing) if pairing else None, False
        self._show()
        if attempt.remark:
            self.remarked.emit(attempt.remark)

    def _follow_recorder(self, active: bool) -> None:
        """The last try stays on show until the next begins."""
        if active and not self.shows_mirror and self.sitting in self._speakers:
            self.sitting.latest = None
            self._forget_try()
            self.remarked.emit("")
            self._show()

    def _await_last_look(self) -> None:
        is_over = self.lingers and not (self._is_judging or self.staging.transport.playing)
        self._last_look.start() if is_over else self._last_look.stop()

    def _show(self, *, prompt_aloud: bool = False) -> None:
        sitting, staging = self.sitting, self.staging
        if self.lingers:
            staging.change(choosing=False, asks_rating=False)
            self._show_try()
        elif turn := sitting.turn:
            self._present(turn, prompt_aloud)
        else:
            self.mirror.aim_at(None)
            staging.announce(tr("All done!"))
        done, planned = len(sitting.scored), sitting.progress.planned
        staging.change(
            growth=(done if sitting.turn else planned, planned) if sitting.session.plan.options.plant else None,
            whose=tr("Your turn, {0}", sitting.client.name[:30])
            if len(self.group.members) > 1 and sitting.turn
            else "",
        )
        self._await_last_look()
        self.changed.emit()

    def _present(self, turn: Turn, prompt_aloud: bool) -> None:
        sitting, staging = self.sitting, self.staging
        aim, skill, speaker = sitting.aim_of(turn), sitting.targets[turn.target_id].skill, staging.speaker

        def card(text: str) -> tuple[str, Path | None]:
            return shown_text(text), self._pictures.of_item(text, turn.level, skill)

        staging.present(aim, card(turn.text)[1])
        staging.change(
            heads=sitting.shows_heads,
            offers_rating=sitting.offers_rating,
            asks_rating=sitting.asks_rating,
            pair=tuple(sorted(map(card, (turn.text, turn.foil)))) if turn.foil else (),
            choosing=sitting.is_listening,
            cue=speaker.pack.language.how_to_make(aim.sound, retroflex=speaker.retroflex) * self.shows_mirror,
        )
        self.mirror.aim_at(aim.sound if self.shows_mirror else None)
        self._show_try()
        if prompt_aloud and sitting.plays_model(pictured=staging.shown.picture is not None):
            sitting.note_model()
            staging.hear_model()

    def _show_try(self) -> None:
        has_tried = self._judged or self._is_judging
        withheld = (
            self.sitting.withheld if has_tried else tr("a try is waiting for its score") * bool(self.sitting.waiting)
        )
        if withheld is not None or not self._judged:
            self.staging.show_try(None, note=withheld or "")
        elif self.staging.tried is not self._judged[1]:
            self.staging.show_try(self._judged[1], self._judged[0].aim)
