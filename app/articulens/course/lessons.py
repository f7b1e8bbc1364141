"""A lesson under way: its steps, how each went, and what its one key does next."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from enum import Enum

from articulens.course.ear import Question
from articulens.course.learner import Finished
from articulens.takes.attempts import Attempt
from articulens.takes.tracks import Aim
from cgmr_core.messages import to_translate, tr

PATIENCE = 3
"""After this many tries of one step, the lesson offers the next, so that nobody is stuck on a verdict."""


class Stage(Enum):
    """In the order in which they come."""

    EAR = to_translate("Listen")
    WATCH = to_translate("Watch")
    SYLLABLES = to_translate("Syllables")
    WORDS = to_translate("Words")
    PAIRS = to_translate("Pairs")
    SENTENCES = to_translate("Sentences")
    CHECK = to_translate("Check")
    """Each word is read once, without hearing the model first."""

    @property
    def title(self) -> str:
        return tr(self.value)


class NextMove(Enum):
    ANSWER = 0
    TRY = 1
    TRY_AGAIN = 2
    GO_ON = 3


@dataclass(frozen=True)
class Step:
    """Something to say, with `advice` beside it; or in ear training, a `question`."""

    stage: Stage
    aim: Aim
    advice: str = ""
    question: Question | None = None

    @property
    def texts(self) -> list[str]:
        return [word.text for word in self.question.words] if self.question else [self.aim.text]

    @property
    def seconds(self) -> int:
        """Roughly how long it takes, with a second try now and then."""
        return 7 if self.question else 28 if " " in self.aim.shown else 14


@dataclass
class Lesson:
    """A walk through `steps`. `tries` holds, for each step that was tried, whether each try or answer was right.

    `key` names it in a learner's record: the same for the same lesson with other words.
    """

    key: str
    title: str
    steps: tuple[Step, ...]
    index: int = 0
    tries: dict[int, list[bool]] = field(default_factory=dict)

    @property
    def step(self) -> Step:
        return self.steps[self.index]

    @property
    def is_over(self) -> bool:
        return self.index == len(self.steps)

    @property
    def stages(self) -> list[Stage]:
        return list(dict.fromkeys(step.stage for step in self.steps))

    @property
    def seconds(self) -> int:
        return sum(step.seconds for step in self.steps)

    @property
    def next_move(self) -> NextMove:
        """What the lesson's one key does."""
        tries, stage = self.tries.get(self.index, []), self.step.stage
        if stage in (Stage.EAR, Stage.CHECK) and tries:
            return NextMove.GO_ON
        if stage is Stage.WATCH or tries[-1:] == [True] or len(tries) >= PATIENCE:
            return NextMove.GO_ON
        return NextMove.ANSWER if stage is Stage.EAR else NextMove.TRY_AGAIN if tries else NextMove.TRY

    def without(self, leave_out: Callable[[str], bool]) -> "Lesson":
        """From its start, less the steps that have such a text to say or to hear."""
        steps = (step for step in self.steps if not any(map(leave_out, step.texts)))
        return Lesson(self.key, self.title, tuple(steps))

    def tally(self, *, by_ear: bool = False) -> tuple[int, int]:
        """How many steps were said right at least once, or answered right, and how many were tried."""
        tried = [tries for index, tries in self.tries.items() if (self.steps[index].stage is Stage.EAR) == by_ear]
        return sum(map(any, tried)), len(tried)

    def record(self) -> Finished | None:
        """None if it was only skipped through."""
        return Finished(date.today(), self.key, *self.tally(by_ear=True)) if self.tries else None

    def answer(self, which: int) -> bool:
        """Whether that word was the one said. Only the first answer to a question counts."""
        assert self.step.question
        return self.tries.setdefault(self.index, [which == self.step.question.answer])[0]

    def note(self, attempt: Attempt, *, again: bool = False) -> None:
        """Count a try, or with `again` judge the last anew. Only what the step aims at is the point."""
        if attempt.track and not self.is_over and attempt.aim == self.step.aim:
            tries = self.tries.setdefault(self.index, [])
            if again or not (tries and self.step.stage is Stage.CHECK):
                tries[len(tries) - again :] = [attempt.track.meets(attempt.aim)]

    def move(self, steps: int) -> None:
        self.index = min(max(self.index + steps, 0), len(self.steps))

    def jump_to(self, stage: Stage) -> None:
        self.index = next(index for index, step in enumerate(self.steps) if step.stage is stage)
