"""A session under way. Every change is on the disk before its method returns, and a failed one changes nothing."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace

from articulens.clinic.model import (
    Client,
    Feedback,
    Move,
    MoveKind,
    Opinion,
    Phase,
    Plan,
    Score,
    Session,
    Support,
    Trial,
)
from articulens.clinic.progress import SessionState, Turn
from articulens.clinic.records import Records
from articulens.clinic.reserved import reserved_words
from articulens.clinic.skill import Kind
from articulens.takes.attempts import Attempt, Conclude, Keep
from articulens.takes.tracks import Aim
from cgmr_core.arrays import Floats
from cgmr_core.errors import InputError
from cgmr_core.messages import tr


class Sitting:
    def __init__(self, records: Records, session_id: str) -> None:
        """Take up a session where it was left."""
        self.records = records
        self.session = records.get(Session, session_id)
        self.client = records.get(Client, self.session.client_id)
        self.targets = {target.id: target for target in records.targets(self.client.id)}
        results = records.results(self.client.id, session_id)
        self.trials = [result.trial for result in results]
        self.opinions = {result.trial.id: result.opinion for result in results if result.opinion}
        self.latest: tuple[Trial, Floats] | None = None
        """The newest take, which is at hand even where there is no consent to keep it."""
        practice = [trial for trial in self.trials if trial.phase is Phase.PRACTICE]
        self._chosen_support = (practice[-1].support if practice else None) or Support.INDEPENDENT
        self._modelled: str | None = None
        self._has_target = functools.cache(self._has)
        self.progress = SessionState(self.session, self._freedom(), self._has_target)
        self.progress.replay(self.scored, self.session.moves)

    @classmethod
    def start(cls, records: Records, client: Client, plan: Plan) -> "Sitting":
        return begin_sessions(records, [Session(client.id, plan=plan)])[0]

    @property
    def scored(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.score]

    @property
    def waiting(self) -> Trial | None:
        """The try that has been recorded, or whose score was undone, and is to be scored next."""
        return next((trial for trial in self.trials if not trial.score), None)

    @property
    def turn(self) -> Turn | None:
        if trial := self.waiting:
            return Turn.of(trial)
        return self.progress.turn

    @property
    def is_probing(self) -> bool:
        return self.turn is not None and self.turn.phase.is_probe

    @property
    def is_practising(self) -> bool:
        return self.turn is not None and self.turn.phase is Phase.PRACTICE

    @property
    def is_listening(self) -> bool:
        return self.turn is not None and self.turn.phase is Phase.LISTENING

    @property
    def shows_heads(self) -> bool:
        turn = self.turn
        return bool(turn and self.is_practising and (turn.feedback or self.progress.feedback is not Feedback.NONE))

    @property
    def support(self) -> Support | None:
        """The help that the present try has: what the clinician chose, and at least imitation after a model."""
        if (turn := self.turn) is None or self.is_listening:
            return None
        if self.waiting and self.waiting.support:
            return self.waiting.support
        chosen = self._chosen_support if self.is_practising else Support.INDEPENDENT
        return Support.IMITATED if chosen is Support.INDEPENDENT and self._modelled == turn.text else chosen

    def choose_support(self, support: Support) -> None:
        """In practice it holds until it is changed. A probe word can only be marked as imitated."""
        if self.is_probing:
            support = min(support, Support.IMITATED, key=lambda each: each.rank)
        if self.waiting:
            self._save(self.session, put=[replace(self.waiting, support=support)])
        if self.is_practising:
            self._chosen_support = support
        self._modelled = self.turn.text if self.turn and support is Support.IMITATED else None

    def note_model(self) -> None:
        """The present item has been played. A try that is already recorded was made without that."""
        self._modelled = self.turn.text if self.turn else None

    @property
    def offers_rating(self) -> bool:
        return self.is_practising and self.session.plan.options.self_rating

    @property
    def asks_rating(self) -> bool:
        return bool(self.offers_rating and self.waiting and not self.waiting.self_rating)

    @property
    def withheld(self) -> str | None:
        """None if the picture of the latest take is due; and if not, what the client is told in its place."""
        trial = self.latest[0] if self.latest else None
        if not trial or trial.phase is not Phase.PRACTICE:
            return ""
        if self.asks_rating:
            return tr("first, say how it sounded")
        return None if trial.feedback else tr("no picture this time: use your ears")

    def aim_of(self, turn: Turn | Trial) -> Aim:
        return self.targets[turn.target_id].aim(turn.text, turn.level)

    def plays_model(self, *, pictured: bool) -> bool:
        """Whether a new item is said aloud. A probe word that has a picture is named, not imitated."""
        if self.is_listening or not (pictured or self.client.reads):
            return True
        return self.session.plan.options.play_model and not (self.is_probing and pictured)

    def audio_of(self, trial: Trial) -> Floats | None:
        if self.latest and self.latest[0].id == trial.id:
            return self.latest[1]
        return self.records.trial_audio(self.client.id, trial) if trial.recorded else None

    @property
    def accuracy(self) -> tuple[int, int]:
        """Correct and scored practice trials. Probes are left out, since their scores stay hidden."""
        practice = (trial for trial in self.scored if trial.phase is Phase.PRACTICE)
        scores = [trial.score for trial in practice if self._has_target(trial.target_id, trial.text)]
        return scores.count(Score.CORRECT), len(scores)

    @property
    def can_undo(self) -> bool:
        return bool(self.scored or self.session.moves)

    def record(self, audio: Floats) -> Trial:
        """Keep a try at the present turn, in place of one that is waiting. Its sound is kept only with consent."""
        earlier = self.waiting
        trial = replace(self._new_trial(), recorded=self.client.consent.recordings)
        if trial.support is Support.INDEPENDENT and self._modelled == trial.text:
            trial = replace(trial, support=Support.IMITATED)
        with self.records.keeping(self.client.id, trial.id, audio if trial.recorded else None):
            self._save(self.session, put=[trial], remove=earlier)
        self.latest = trial, audio
        return trial

    def keeper(self) -> Keep:
        """Saves a take for the present turn, for as long as that lasts. The app's opinion of it follows."""
        now = len(self.scored), self.turn

        def keep(audio: Floats) -> Conclude:
            if now != (len(self.scored), self.turn):
                raise InputError("the session has moved on from that try.")
            return functools.partial(self._add_opinion, self.record(audio))

        return keep

    def rate(self, rating: Score) -> None:
        """The client's own rating of the present try."""
        self._save(self.session, put=[replace(self.waiting or self._new_trial(), self_rating=rating)])

    def score(self, score: Score) -> Trial:
        """The clinician's verdict on the present try, recorded or not."""
        trial = replace(self.waiting or self._new_trial(), score=score)
        self._save(self.session, put=[trial])
        return trial

    def move(self, kind: MoveKind) -> None:
        """Skipping drops a try that is waiting."""
        if self.waiting and kind != "skip":
            raise InputError("Score or skip the try that is waiting first.")
        moves = (*self.session.moves, Move(len(self.scored), kind))
        self._save(replace(self.session, moves=moves), remove=self.waiting)

    def undo(self) -> None:
        """Take back the last score or move. The recording stays, and waits for a new score."""
        scored, moves = self.scored, self.session.moves
        if moves and moves[-1].after >= len(scored):
            self._save(replace(self.session, moves=moves[:-1]))
        elif scored:
            self._save(self.session, put=[replace(scored[-1], score=None)])

    def finish(self) -> None:
        self._save(replace(self.session, finished=True))

    def _freedom(self) -> Callable[[str], bool]:
        reserved = reserved_words(self.targets.values())
        return functools.cache(lambda text: not reserved.occurs_in(text))

    def _has(self, target_id: str, text: str) -> bool:
        """Only a plan of version 1 can hold an item that lacks its target."""
        target = self.targets[target_id]
        return target.kind is not Kind.PLACE or not target.skill.is_lacking_in(text)

    def _add_opinion(self, trial: Trial, attempt: Attempt) -> None:
        opinion = self.opinions[trial.id] = Opinion.of(
            trial.id, attempt, self.targets[trial.target_id].skill.aims(trial.text)
        )
        with self.records.writing() as rows:
            if rows.has(Trial, trial.id):  # A later take may have replaced it.
                rows.put(opinion)

    def _new_trial(self) -> Trial:
        if not (turn := self.turn):
            raise InputError("This session has no trials left.")
        last = self.trials[-1].number if self.trials else 0
        return Trial(
            self.session.id, self.waiting.number if self.waiting else last + 1, **vars(turn), support=self.support
        )

    def _save(self, session: Session, *, put: Sequence[Trial] = (), remove: Trial | None = None) -> None:
        """A level is stored with the trial that earns it, so the next session starts there however this one ends."""
        session = replace(session, revision=session.revision + 1)
        by_number = {trial.number: trial for trial in (*self.trials, *put) if trial is not remove}
        trials, before = [by_number[number] for number in sorted(by_number)], self.progress.levels
        self.progress.replay([trial for trial in trials if trial.score], session.moves)
        try:
            with self.records.writing() as rows:
                if rows.revision(session.id) != self.session.revision:
                    raise InputError(
                        "This session has changed in another copy of Articulens. Pause it, then resume it."
                    )
                if remove:
                    rows.delete(Trial, remove.id)
                rows.put(session, *put)
                for target_id, level in self.progress.levels.items():
                    if session.finished or level is not before[target_id]:
                        rows.set_level(target_id, level)
        except InputError:
            self.progress.replay(self.scored, self.session.moves)
            raise
        self.session, self.trials = session, trials
        if self._modelled and self._modelled != (self.turn and self.turn.text):
            self._modelled = None
        if remove:
            self.records.trial_path(self.client.id, remove.id).unlink(missing_ok=True)


def begin_sessions(records: Records, sessions: Sequence[Session]) -> list[Sitting]:
    """All or none. One that a client has left interrupted is closed as it stands."""
    with records.writing() as rows:
        for session in sessions:
            rows.finish_sessions(session.client_id)
            rows.add(session)
    return [Sitting(records, session.id) for session in sessions]
