"""Guided lessons: one sound, or a contrast between two, from watching it to sentences."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import zip_longest

from articulens.inversion.speaker import Speaker
from articulens.language import wordbank
from articulens.language.base import Language, Position
from articulens.packs.pack import Pack
from articulens.people import Person
from articulens.takes.attempts import Attempt
from articulens.takes.tracks import Aim
from cgmr_core.errors import InputError

PATIENCE = 3
"""After this many tries of one step, the lesson offers the next, so that nobody is stuck on a verdict."""
_CHOSEN_FROM = 6
"""Words are drawn from this many of the easiest at each position, so that a repeated lesson differs."""


class Stage(Enum):
    WATCH = auto()
    SYLLABLES = auto()
    WORDS = auto()
    PAIRS = auto()
    SENTENCES = auto()


class NextMove(Enum):
    TRY = auto()
    TRY_AGAIN = auto()
    GO_ON = auto()


@dataclass(frozen=True)
class Step:
    """`text` is said for the sake of `sound`. In a minimal pair, `partner` is the other word."""

    stage: Stage
    text: str
    sound: str
    partner: str = ""


@dataclass
class Lesson:
    """A walk through `steps`. `tries` holds, for each step that was tried, whether each try was right."""

    sounds: tuple[str, ...]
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
    def aim(self) -> Aim:
        return Aim(self.step.text, self.step.sound)

    @property
    def next_move(self) -> NextMove:
        """What the lesson's one key does."""
        tries = self.tries.get(self.index, [])
        if self.step.stage is Stage.WATCH or tries[-1:] == [True] or len(tries) >= PATIENCE:
            return NextMove.GO_ON
        return NextMove.TRY_AGAIN if tries else NextMove.TRY

    @property
    def tally(self) -> tuple[int, int]:
        """How many steps were said right at least once, and how many were tried."""
        return sum(map(any, self.tries.values())), len(self.tries)

    def note(self, attempt: Attempt, *, again: bool = False) -> None:
        """Count a try, or with `again` judge the last anew. Other sounds than the step's own are not the point."""
        if attempt.track and not self.is_over and attempt.aim == self.aim:
            tries = self.tries.setdefault(self.index, [])
            tries[len(tries) - again :] = [bool(attempt.sound and attempt.sound.verdict == "right")]

    def move(self, steps: int) -> None:
        self.index = min(max(self.index + steps, 0), len(self.steps))

    def jump_to(self, stage: Stage) -> None:
        self.index = next(index for index, step in enumerate(self.steps) if step.stage is stage)


def practice_prompts(pack: Pack) -> dict[str, str]:
    """The pack's prompts as text by title: words, those with a picture first, then sentences, then the rest."""
    order = ("word", "sentence", "syllable", "recording")
    prompts = sorted(pack.prompts, key=lambda prompt: (order.index(prompt.kind), not wordbank.picture(prompt.text)))
    return {prompt.title: prompt.name for prompt in prompts}


def suggested_sounds(speaker: Speaker, person: Person | None) -> list[str]:
    """The sounds that the person named at enrolment, then those that enrolment heard least clearly."""
    named = person.problem_sounds if person else ()
    heard = speaker.profile.suggested_sounds if speaker.profile else ()
    return [sound for sound in dict.fromkeys((*named, *heard)) if sound in speaker.pack.language.sounds]


def plan_lesson(pack: Pack, sound: str, contrast: str | None = None, *, seed: int | None = None) -> Lesson:
    """A stage takes the language's own material, or where it has none, the pack's prompts."""
    chance, sounds, language = random.Random(seed), (sound, contrast) if contrast else (sound,), pack.language
    each = 1 if contrast else 2
    steps = []
    for one in sounds:
        own = [Step(Stage.SYLLABLES, text, one) for text in _syllables(language, one)[: 2 * each]]
        for position in Position:
            easiest = [entry.text for entry in language.words_with(one, position)[:_CHOSEN_FROM]]
            own += [Step(Stage.WORDS, text, one) for text in _some(easiest, each, chance)]
        own += _from_prompts(pack, one, 1 + each, chance, sentences_only=bool(own))
        shown = [entry.text for entry in language.syllables(one, Position.MIDDLE) or language.words_with(one)]
        steps += [Step(Stage.WATCH, text, one) for text in (shown or [step.text for step in own[::-1]])[:1]] + own
    for other in [contrast] if contrast else language.contrasts(sound)[:1]:
        steps += _pairs(language, sound, other, 4 if contrast else 2, chance)
    if not steps:
        raise InputError("the reference “{0}” has nothing to practise this sound with. Choose another.", pack.name)
    return Lesson(sounds, tuple(sorted(steps, key=lambda step: step.stage.value)))


def _syllables(language: Language, sound: str) -> list[str]:
    """Before a vowel first, which is the easiest; then each position in turn."""
    groups = [[entry.text for entry in language.syllables(sound, position)] for position in Position]
    taken_in_turn = [text for turn in zip_longest(*groups) for text in turn if text]
    return list(dict.fromkeys([*groups[0][:2], *taken_in_turn]))


def _pairs(language: Language, sound: str, other: str, count: int, chance: random.Random) -> list[Step]:
    pairs = language.minimal_pairs(sound, other)
    steps = []
    for pair in chance.sample(pairs, min(count, len(pairs))):
        steps.append(Step(Stage.PAIRS, pair.first.text, sound, pair.second.shown))
        steps.append(Step(Stage.PAIRS, pair.second.text, other, pair.first.shown))
    return steps


def _from_prompts(pack: Pack, sound: str, count: int, chance: random.Random, *, sentences_only: bool) -> list[Step]:
    """The pack's prompts of each kind that are richest in `sound`."""
    stages = {"sentence": Stage.SENTENCES}
    if not sentences_only:
        stages |= {"word": Stage.WORDS, "syllable": Stage.SYLLABLES, "recording": Stage.WORDS}
    steps = []
    for kind, stage in stages.items():
        shares = {
            prompt.name: sum(phone.label == sound for phone in prompt.phones) / len(prompt.phones)
            for prompt in pack.prompts
            if prompt.kind == kind and any(phone.label == sound for phone in prompt.phones)
        }
        richest = sorted(shares, key=lambda text: -shares[text])[:_CHOSEN_FROM]
        steps += [Step(stage, text, sound) for text in _some(richest, count, chance)]
    return steps


def _some(texts: Sequence[str], count: int, chance: random.Random) -> list[str]:
    """`count` of `texts` at random, in their order."""
    return [texts[index] for index in sorted(chance.sample(range(len(texts)), min(count, len(texts))))]
