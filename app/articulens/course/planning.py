"""What goes into a lesson: on one sound, on a contrast between two, or on a topic."""

import random
from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import TypeVar

from articulens.course.ear import questions
from articulens.course.learner import Learner
from articulens.course.lessons import Lesson, Stage, Step
from articulens.language import material, wordbank
from articulens.language.base import Example, Focus, Language, Position
from articulens.language.examples import entries
from articulens.packs.catalogue import BUILT_IN
from articulens.packs.pack import Pack
from articulens.takes.tracks import Aim
from cgmr_core.errors import InputError
from cgmr_core.messages import tr

Item = TypeVar("Item")
QUESTIONS = 8
_CHOSEN_FROM = 5
"""Items are drawn from this many of the easiest, so that a repeated lesson differs."""
_TOPIC_ITEMS = 10


def plan_lesson(
    pack: Pack, sound: str, contrast: str | None = None, *, adult: bool = True, brief: bool = False, seed: object = None
) -> Lesson:
    """A stage takes the language's own material, or where it has none, the pack's prompts.

    The ear is trained on `contrast`, or else on what the sound is most often said as. A `brief` lesson has about half.
    """
    chance, language = _chance(seed), pack.language
    sounds = (sound, contrast) if contrast else (sound,)
    other = contrast or next(iter(language.contrasts(sound)), None)
    steps: list[Step] = []
    for one in sounds[: 1 if brief else 2]:
        steps += _on_one_sound(pack, one, 1 if contrast or brief else 2, adult, chance)
    if other:
        asked = questions(sound, other, QUESTIONS - 2 * brief, chance) if language.fits_network else []
        steps += [Step(Stage.EAR, Aim(question.words[question.answer].text), "", question) for question in asked]
        steps += _pairs(language, sound, other, 1 if brief else 3 if contrast else 2, chance)
    if not steps:
        raise InputError("the reference “{0}” has nothing to practise this sound with. Choose another.", pack.name)
    title = " – ".join(map(language.title, sounds))
    return Lesson(" ".join(sounds), title, tuple(sorted(steps, key=lambda step: list(Stage).index(step.stage))))


def plan_topic(name: str, *, adult: bool = True, brief: bool = False, seed: object = None) -> Lesson:
    """Its sentences are about grown-up life, so a child gets its words alone."""
    chance, topic = _chance(seed), material.topics()[name]
    each = -(-_TOPIC_ITEMS // len(topic.groups) // (1 + brief))
    steps = tuple(
        Step(Stage.SENTENCES if " " in entry.shown else Stage.WORDS, Aim(entry.text, focus=topic.focus), tr(rule))
        for rule, found in topic.groups
        for entry in _some(found, each, chance, among=len(found))
        if adult or " " not in entry.shown
    )
    return Lesson(name, tr(topic.title), steps)


def plan_again(pack: Pack, key: str, *, adult: bool) -> Lesson | None:
    """The lesson that has this key, with other words; None for one that is made from a learner's history."""
    if key in material.topics():
        return plan_topic(key, adult=adult)
    sounds = key.split()
    return plan_lesson(pack, *sounds, adult=adult) if set(sounds) <= set(pack.language.sounds) else None


def practice_prompts(
    pack: Pack, learner: Learner, leave_out: Callable[[str], bool] = lambda text: False
) -> dict[str, str]:
    """What Practice lists, as text by title: saved phrases, and then the pack's prompts that suit the learner."""
    if pack.name != BUILT_IN:
        texts = [prompt.name for prompt in sorted(pack.prompts, key=lambda prompt: prompt.kind != "word")]
    elif learner.is_child:
        words = sorted(entries("word", False), key=lambda entry: not wordbank.picture(entry.text))
        texts = [entry.text for entry in (*words, *entries("sentence", False))]
    else:
        topics = (topic for topic in material.topics().values() if topic.focus is Focus.WHOLE)
        phrases = [entry for topic in topics for _, found in topic.groups for entry in found]
        texts = [entry.text for entry in (*phrases, *material.recorded())]
    return {Aim(text).shown: text for text in (*learner.phrases[::-1], *texts) if not leave_out(text)}


def _chance(seed: object) -> random.Random:
    return random.Random(repr(random.random() if seed is None else seed))


def _on_one_sound(pack: Pack, sound: str, each: int, adult: bool, chance: random.Random) -> list[Step]:
    language = pack.language
    advice = tr("Take care with {0}.", language.title(sound))
    syllables = language.examples(sound, "syllable", adult=adult)
    words, sentences = (language.examples(sound, kind, adult=adult) for kind in ("word", "sentence"))
    texts = {
        Stage.SYLLABLES: _in_each_position(syllables, 1 + each, chance),
        Stage.WORDS: _in_each_position(words, 1 + 2 * each, chance),
        Stage.SENTENCES: [example.entry.text for example in _some(sentences, each, chance)],
    }
    if not words:
        kinds = {Stage.SYLLABLES: ("syllable",), Stage.WORDS: ("word", "recording"), Stage.SENTENCES: ("sentence",)}
        texts = {stage: _some(_richest(pack, sound, own), 1 + each, chance) for stage, own in kinds.items()}
    between = [example.entry.text for example in syllables if Position.MIDDLE in example.positions]
    watched = (between or [text for own in texts.values() for text in own])[:1]
    return [Step(Stage.WATCH, Aim(text, sound)) for text in watched] + [
        Step(stage, Aim(text, sound), advice) for stage, own in texts.items() for text in own
    ]


def _in_each_position(examples: Sequence[Example], count: int, chance: random.Random) -> list[str]:
    """At the start first, which is the easiest; then each position in turn."""
    groups = [[one.entry.text for one in examples if position is one.positions[0]] for position in Position]
    drawn = (chance.sample(group[:_CHOSEN_FROM], len(group[:_CHOSEN_FROM])) for group in groups)
    return [text for turn in zip_longest(*drawn) for text in turn if text][:count]


def _pairs(language: Language, sound: str, other: str, count: int, chance: random.Random) -> list[Step]:
    steps = []
    for pair in _some(language.minimal_pairs(sound, other), count, chance):
        for own, word, partner in ((sound, pair.first, pair.second), (other, pair.second, pair.first)):
            steps.append(Step(Stage.PAIRS, Aim(word.text, own), tr("Make it different from “{0}”.", partner.shown)))
    return steps


def _richest(pack: Pack, sound: str, kinds: Sequence[str]) -> list[str]:
    """The pack's prompts of these kinds, by how much of each is `sound`."""
    shares = {
        prompt.name: sum(phone.label == sound for phone in prompt.phones) / len(prompt.phones)
        for prompt in pack.prompts
        if prompt.kind in kinds and any(phone.label == sound for phone in prompt.phones)
    }
    return sorted(shares, key=lambda text: -shares[text])


def _some(items: Sequence[Item], count: int, chance: random.Random, among: int = _CHOSEN_FROM) -> list[Item]:
    """`count` of the first `among` at random, in their order."""
    among = min(among, len(items))
    return [items[index] for index in sorted(chance.sample(range(among), min(count, among)))]
