"""Choosing the material for a session or for homework."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from articulens.clinic.model import Course, Level, Options, Plan, Target, WordList
from articulens.clinic.reserved import WordSet
from articulens.clinic.word_lists import built_in_items, phrases
from articulens.language.wordbank import picture
from cgmr_core.errors import InputError

BUILT_IN_ITEMS = 15
"""Practice takes this many of a built-in list's easiest items."""
TREATED_PROBE_WORDS = 5


@dataclass(frozen=True)
class Choice:
    """A target, the level to start at, and the clinician's own list to use in place of a built-in one."""

    target: Target
    level: Level
    word_list: WordList | None = None


def practice_items(choice: Choice, level: Level, reserved: WordSet, *, reads: bool = True) -> tuple[str, ...]:
    """What to practise at `level`. Phrases are made from the words, unless the clinician's list has phrases."""
    target, own = choice.target, choice.word_list
    if own and own.level is level:
        return reserved.removed_from(own.items)
    if level is Level.PHRASE:
        return reserved.removed_from(phrases(practice_items(choice, Level.WORD, reserved, reads=reads), target.sound))
    items = reserved.removed_from(built_in_items(target.sound, target.position, level))
    if not reads and level is Level.WORD:
        items = tuple(sorted(items, key=lambda word: not picture(word)))
    return items[:BUILT_IN_ITEMS]


def plan_session(choices: Sequence[Choice], options: Options, reserved: WordSet, *, reads: bool = True) -> Plan:
    if not choices:
        raise InputError("Choose at least one target.")
    if not (options.trials or options.probe_before or options.probe_after):
        raise InputError("Choose some practice trials, or a probe.")
    return Plan(tuple(_course(choice, reserved, reads) for choice in choices), options)


def _course(choice: Choice, reserved: WordSet, reads: bool) -> Course:
    items = {level: practice_items(choice, level, reserved, reads=reads) for level in Level}
    if not items[choice.level]:
        raise InputError(
            "There are no {0} to practise for {1}. Choose another level, or a list of your own.",
            choice.level.plural,
            choice.target.title,
        )
    treated = items[Level.WORD][:TREATED_PROBE_WORDS]
    own = choice.word_list
    for level, texts in items.items():
        if not own or own.level is not level:
            items[level] = tuple(random.sample(texts, len(texts)))
    return Course(choice.target.id, choice.level, items, choice.target.probe_words, treated, own.id if own else None)
