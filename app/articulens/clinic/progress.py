"""Where a session stands. It follows from the plan, the scored trials and the clinician's moves alone.

That is what makes undo and resuming exact: both replay the record.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from articulens.clinic.model import Feedback, Level, Move, Phase, Score, Session, Trial
from articulens.clinic.reserved import WordSet

Item = TypeVar("Item")
_FADING = (Feedback.EVERY, Feedback.HALF, Feedback.NONE)


@dataclass(frozen=True)
class Turn:
    """What the client is to say."""

    target_id: str
    phase: Phase
    level: Level
    text: str
    treated: bool = True
    feedback: bool = False


@dataclass(frozen=True)
class LevelChange:
    """A change of level that the rule made, after a block with `correct` trials right."""

    target_id: str
    level: Level
    up: bool
    correct: int


class SessionState:
    def __init__(self, session: Session, reserved: WordSet) -> None:
        self.options = session.plan.options
        self._seed = session.id
        courses = session.plan.courses
        # A word may have been reserved since the plan was made.
        self._items = {
            (course.target_id, level): reserved.removed_from(course.items.get(level, ()))
            for course in courses
            for level in Level
        }
        self._first_levels = {course.target_id: course.level for course in courses}
        self._probe = [
            (course.target_id, text, treated)
            for course in courses
            for treated, texts in ((False, course.untreated), (True, reserved.removed_from(course.treated)))
            for text in texts
        ]
        self.replay((), ())

    def replay(self, trials: Iterable[Trial], moves: Sequence[Move]) -> None:
        """Start again, and go through the scored `trials` with the `moves` between them."""
        self.levels = {
            target_id: level if self._items[target_id, level] else usable[0]
            for target_id, level in self._first_levels.items()
            if (usable := self._usable_levels(target_id))
        }
        self.blocks: dict[str, list[Score]] = defaultdict(list)
        self.practised = 0
        self.step: LevelChange | None = None
        self._served: Counter[tuple[str, Level]] = Counter()
        self._probed: set[tuple[Phase, str, str]] = set()
        self._chosen_feedback = self.options.feedback
        asked = {Phase.BEFORE: self.options.probe_before, Phase.PRACTICE: True, Phase.AFTER: self.options.probe_after}
        self._phases = [phase for phase, wanted in asked.items() if wanted]
        waiting = list(moves)
        for scored, trial in enumerate(trials):
            while waiting and waiting[0].after <= scored:
                self._apply(waiting.pop(0))
            self._count(trial)
        for move in waiting:
            self._apply(move)

    @property
    def turn(self) -> Turn | None:
        """The next trial; None once the plan is done."""
        turns = (self._probe_turn(phase) if phase.is_probe else self._practice_turn() for phase in self._phases)
        return next(filter(None, turns), None)

    @property
    def feedback(self) -> Feedback:
        """How often the picture is shown at this point."""
        if self._chosen_feedback is Feedback.FADE:
            return _FADING[min(3 * self.practised // max(self.options.trials, 1), 2)]
        return self._chosen_feedback

    def position(self, phase: Phase) -> tuple[int, int]:
        """How many trials of `phase` are done, and how many it has."""
        if phase.is_probe:
            return sum(done is phase for done, _, _ in self._probed), len(self._probe)
        return self.practised, self.options.trials

    def _probe_turn(self, phase: Phase) -> Turn | None:
        for target_id, text, treated in self._shuffled(self._probe, phase):
            if (phase, target_id, text) not in self._probed:
                return Turn(target_id, phase, Level.WORD, text, treated)
        return None

    def _practice_turn(self) -> Turn | None:
        targets = list(self.levels)
        if self.practised >= self.options.trials or not targets:
            return None
        if self.options.random_order:
            target_id = self._shuffled(targets, self.practised // len(targets))[self.practised % len(targets)]
        else:
            target_id = targets[self.practised * len(targets) // self.options.trials]
        level = self.levels[target_id]
        # At half, one trial of each pair has the picture, and the client cannot foresee which.
        shown = self._shuffled((True, False), "pair", self.practised // 2)[self.practised % 2]
        feedback = shown if self.feedback is Feedback.HALF else self.feedback is Feedback.EVERY
        return Turn(target_id, Phase.PRACTICE, level, self._item(target_id, level), feedback=feedback)

    def _item(self, target_id: str, level: Level) -> str:
        items, served = self._items[target_id, level], self._served[target_id, level]
        if not self.options.random_order:
            return items[served // self.options.repeats % len(items)]
        cycle, index = divmod(served, len(items))
        order = self._shuffled(items, target_id, level, cycle)
        if len(items) > 2 and order[0] == self._shuffled(items, target_id, level, cycle - 1)[-1]:
            order[:2] = order[1], order[0]
        return order[index]

    def _shuffled(self, items: Sequence[Item], *occasion: object) -> list[Item]:
        return random.Random(" ".join(map(str, (self._seed, *occasion)))).sample(items, len(items))

    def _count(self, trial: Trial) -> None:
        self.step = None
        if trial.phase.is_probe:
            self._probed.add((trial.phase, trial.target_id, trial.text))
            return
        self.practised += 1
        self._served[trial.target_id, trial.level] += 1
        if trial.score is None or trial.level is not self.levels.get(trial.target_id):
            return
        rule, block = self.options.rule, self.blocks[trial.target_id]
        block.append(trial.score)
        if len(block) == rule.out_of:
            correct = block.count(Score.CORRECT)
            block.clear()
            up = correct >= rule.up
            if rule.applies and (up or correct <= rule.down) and self._change_level(trial.target_id, up):
                self.step = LevelChange(trial.target_id, self.levels[trial.target_id], up, correct)

    def _apply(self, move: Move) -> None:
        self.step = None
        if not (turn := self.turn):
            return
        if move.kind == "next phase":
            self._phases.remove(turn.phase)
        elif turn.phase.is_probe:
            if move.kind == "skip":
                self._probed.add((turn.phase, turn.target_id, turn.text))
        elif move.kind == "skip":
            run = 1 if self.options.random_order else self.options.repeats
            self._served[turn.target_id, turn.level] += run - self._served[turn.target_id, turn.level] % run
        elif move.kind == "feedback":
            self._chosen_feedback = _FADING[(_FADING.index(self.feedback) + 1) % len(_FADING)]
        else:
            self._change_level(turn.target_id, move.kind == "up")

    def _change_level(self, target_id: str, up: bool) -> bool:
        usable = self._usable_levels(target_id)
        index = usable.index(self.levels[target_id]) + (1 if up else -1)
        if not 0 <= index < len(usable):
            return False
        self.levels[target_id] = usable[index]
        self.blocks[target_id].clear()
        return True

    def _usable_levels(self, target_id: str) -> list[Level]:
        return [level for level in Level if self._items[target_id, level]]
