"""Where a session stands. It follows from the plan, the scored trials and the clinician's moves alone.

That is what makes undo and resuming exact: both replay the record.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from articulens.clinic.model import Activity, Course, Feedback, Level, Move, Phase, Score, Session, Support, Trial

Item = TypeVar("Item")
_FADING = (Feedback.EVERY, Feedback.HALF, Feedback.NONE)
_TRIES_AT_A_LINK = 2


@dataclass(frozen=True)
class Turn:
    """What the client is to say; or in listening, to hear and tell from the `foil`."""

    target_id: str
    phase: Phase
    level: Level
    text: str
    treated: bool = True
    feedback: bool = False
    foil: str = ""

    @classmethod
    def of(cls, trial: Trial) -> "Turn":
        return cls(trial.target_id, trial.phase, trial.level, trial.text, trial.treated, trial.feedback, trial.foil)


@dataclass(frozen=True)
class LevelChange:
    """A change of level that the rule made, after a block of `trials` with `correct` of them right."""

    target_id: str
    level: Level
    up: bool
    correct: int
    trials: int


@dataclass(frozen=True)
class _Link:
    """A place in a target's chains, and the tries that it has had."""

    chain: int = 0
    step: int = 0
    tries: int = 0


class SessionState:
    def __init__(
        self, session: Session, is_free: Callable[[str], bool], has_target: Callable[[str, str], bool]
    ) -> None:
        """A word that `is_free` has not been reserved since the plan was made. `has_target` takes an id and a text."""
        self.options = session.plan.options
        self._seed, self._has_target = session.id, has_target
        self.courses = {course.target_id: self._usable(course, is_free) for course in session.plan.courses}
        self._probe = [
            (course.target_id, text, treated)
            for course in self.courses.values()
            for treated, texts in ((False, course.untreated), (True, course.treated))
            for text in texts
        ]
        self._to_hear = [
            (course.target_id, *pair[::way])
            for course in self.courses.values()
            for pair in course.pairs
            for way in (1, -1)
        ]
        self.replay((), ())

    def replay(self, trials: Iterable[Trial], moves: Sequence[Move]) -> None:
        """Start again, and go through the scored `trials` with the `moves` between them."""
        self.levels = {
            target_id: course.level if course.level in usable else usable[0]
            for target_id, course in self.courses.items()
            if (usable := self._usable_levels(target_id))
        }
        """Only for the targets that move by levels."""
        self.blocks: dict[str, list[Trial]] = defaultdict(list)
        self.practised = self._listened = 0
        self.step: LevelChange | None = None
        self._served: Counter[tuple[str, Level]] = Counter()
        self._links: dict[str, _Link] = defaultdict(_Link)
        self._probed: set[tuple[Phase, str, str]] = set()
        self._chosen_feedback = self.options.feedback
        asked = {
            Phase.BEFORE: self.options.probe_before,
            Phase.LISTENING: bool(self._to_hear),
            Phase.PRACTICE: True,
            Phase.AFTER: self.options.probe_after,
        }
        self._phases = [phase for phase, wanted in asked.items() if wanted]
        self.planned = sum(self.position(phase)[1] for phase in self._phases)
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
        others = {Phase.LISTENING: self._listening_turn, Phase.PRACTICE: self._practice_turn}
        turns = (self._probe_turn(phase) if phase.is_probe else others[phase]() for phase in self._phases)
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
        if phase is Phase.LISTENING:
            return self._listened, self.options.listening
        return self.practised, self.options.trials

    def different_needed(self, target_id: str) -> int:
        """How many different items a step up needs. Below words, all that there are will do."""
        level, needed = self.levels[target_id], self.options.rule.different
        return min(needed, self.item_count(target_id)) if level.rank < Level.WORD.rank else needed

    def item_count(self, target_id: str) -> int:
        return len(set(self.courses[target_id].items[self.levels[target_id]]))

    def _usable(self, course: Course, is_free: Callable[[str], bool]) -> Course:
        def kept(texts: Iterable[str], *, reserved: bool = False) -> tuple[str, ...]:
            return tuple(t for t in texts if self._has_target(course.target_id, t) and (reserved or is_free(t)))

        return replace(
            course,
            items={level: kept(texts, reserved=level is Level.SOUND) for level, texts in course.items.items()},
            untreated=kept(course.untreated, reserved=True),
            treated=kept(course.treated),
            pairs=tuple(pair for pair in course.pairs if all(map(is_free, pair))),
            chains=tuple(chain for chain in course.chains if all(is_free(text) for _, text in chain)),
        )

    def _probe_turn(self, phase: Phase) -> Turn | None:
        for target_id, text, treated in self._shuffled(self._probe, phase):
            if (phase, target_id, text) not in self._probed:
                return Turn(target_id, phase, Level.WORD, text, treated)
        return None

    def _listening_turn(self) -> Turn | None:
        if self._listened >= self.options.listening:
            return None
        # Each word comes twice in a round, so that even one pair cannot be foreseen.
        cycle, index = divmod(self._listened, 2 * len(self._to_hear))
        target_id, text, foil = self._shuffled(self._to_hear * 2, "listening", cycle)[index]
        return Turn(target_id, Phase.LISTENING, Level.WORD, text, foil=foil)

    def _practice_turn(self) -> Turn | None:
        targets = [key for key, course in self.courses.items() if key in self.levels or course.pairs or course.chains]
        if self.practised >= self.options.trials or not targets:
            return None
        if self.options.random_order:
            target_id = self._shuffled(targets, self.practised // len(targets))[self.practised % len(targets)]
        else:
            target_id = targets[self.practised * len(targets) // self.options.trials]
        # At half, one trial of each pair has the picture, and the client cannot foresee which.
        shown = self._shuffled((True, False), "pair", self.practised // 2)[self.practised % 2]
        feedback = shown if self.feedback is Feedback.HALF else self.feedback is Feedback.EVERY
        course, level, foil = self.courses[target_id], self.levels.get(target_id, Level.WORD), ""
        if course.chains:
            link = self._links[target_id]
            level, text = course.chains[link.chain % len(course.chains)][link.step]
        elif course.pairs:
            text, foil = self._item(course.pairs, target_id, level)
        else:
            text = self._item(course.items[level], target_id, level)
        return Turn(target_id, Phase.PRACTICE, level, text, feedback=feedback, foil=foil)

    def _item(self, items: Sequence[Item], target_id: str, level: Level) -> Item:
        served = self._served[target_id, level]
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
        elif trial.phase is Phase.LISTENING:
            self._listened += 1
        else:
            self.practised += 1
            self._served[trial.target_id, trial.level] += 1
            course = self.courses.get(trial.target_id)
            if course and course.chains:
                self._follow_chain(course, trial.score is Score.CORRECT)
            elif trial.level is self.levels.get(trial.target_id) and self._has_target(trial.target_id, trial.text):
                self._follow_rule(trial)

    def _follow_chain(self, course: Course, is_correct: bool) -> None:
        """A right link leads to the next. One that fails twice leads to the next chain."""
        link = self._links[course.target_id]
        if is_correct and link.step + 1 < len(course.chains[link.chain % len(course.chains)]):
            link = _Link(link.chain, link.step + 1)
        elif not is_correct and link.tries + 1 < _TRIES_AT_A_LINK:
            link = replace(link, tries=link.tries + 1)
        else:
            link = _Link(link.chain + 1)
        self._links[course.target_id] = link

    def _follow_rule(self, trial: Trial) -> None:
        rule, target_id, block = self.options.rule, trial.target_id, self.blocks[trial.target_id]
        block.append(trial)
        if (trials := len(block)) < rule.out_of:
            return
        correct = [each for each in block if each.score is Score.CORRECT]
        unaided = sum(each.support is not Support.CUED for each in correct)
        up, down = unaided * rule.out_of >= rule.up * trials, len(correct) * rule.out_of <= rule.down * trials
        if up and len({each.text for each in block}) < (needed := self.different_needed(target_id)):
            if self.item_count(target_id) >= needed:
                return
            up = False
        block.clear()
        if rule.applies and (up or down) and self._change_level(target_id, up):
            self.step = LevelChange(target_id, self.levels[target_id], up, unaided if up else len(correct), trials)

    def _apply(self, move: Move) -> None:
        self.step = None
        if not (turn := self.turn):
            return
        if move.kind == "next phase":
            self._phases.remove(turn.phase)
        elif move.kind == "skip":
            self._skip(turn)
        elif turn.phase is not Phase.PRACTICE:
            return
        elif move.kind == "feedback":
            self._chosen_feedback = _FADING[(_FADING.index(self.feedback) + 1) % len(_FADING)]
        elif turn.target_id in self.levels:
            self._change_level(turn.target_id, move.kind == "up")

    def _skip(self, turn: Turn) -> None:
        if turn.phase.is_probe:
            self._probed.add((turn.phase, turn.target_id, turn.text))
        elif turn.phase is Phase.LISTENING:
            self._listened += 1
        elif self.courses[turn.target_id].chains:
            self._links[turn.target_id] = _Link(self._links[turn.target_id].chain + 1)
        else:
            run = 1 if self.options.random_order else self.options.repeats
            self._served[turn.target_id, turn.level] += run - self._served[turn.target_id, turn.level] % run

    def _change_level(self, target_id: str, up: bool) -> bool:
        usable = self._usable_levels(target_id)
        index = usable.index(self.levels[target_id]) + (1 if up else -1)
        if not 0 <= index < len(usable):
            return False
        self.levels[target_id] = usable[index]
        self.blocks[target_id].clear()
        return True

    def _usable_levels(self, target_id: str) -> list[Level]:
        course = self.courses[target_id]
        return [level for level in Level if course.activity is Activity.LEVELS and course.items.get(level)]
