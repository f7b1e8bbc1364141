"""Choosing the material for a session or for homework."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import Enum

from articulens.clinic.material import chain_for, items_for, minimal_pairs, phrases_for
from articulens.clinic.model import Activity, Client, Course, Level, Options, Plan, Target, WordList
from articulens.clinic.pictures import Pictures
from articulens.clinic.records import Records
from articulens.clinic.reserved import WordSet
from cgmr_core.errors import InputError
from cgmr_core.messages import to_translate, tr

BUILT_IN_ITEMS = 15
"""Practice takes this many of a built-in list's easiest items."""
TREATED_PROBE_WORDS = 5
MOST_PAIRS, MOST_CHAINS = 8, 10
_TRIALS_BY_AGE = {4: 20, 6: 40, 9: 60, 13: 80}
"""For a client who is younger than each number of years."""


class Reason(Enum):
    """Why an item of the clinician's is left out."""

    LACKS_TARGET = to_translate("It does not have the target")
    PROBE_WORD = to_translate("It is kept for a probe")
    NO_PICTURE = to_translate("It has no picture that a child who cannot read could name")

    @property
    def shown(self) -> str:
        return tr(self.value)


@dataclass(frozen=True)
class Choice:
    """A target, the level to start at, and the clinician's own list to use in place of a built-in one."""

    target: Target
    level: Level
    word_list: WordList | None = None
    activity: Activity = Activity.LEVELS


@dataclass(frozen=True)
class LeftOut:
    target: Target
    text: str
    reason: Reason


def usual_trials(client: Client) -> int:
    """A starting point for their age, not a prescription. A client who cannot read is taken to be five."""
    months = client.age_in_months(date.today())
    years = (99 if client.reads else 5) if months is None else months // 12
    return next((trials for age, trials in _TRIALS_BY_AGE.items() if years < age), Options.trials)


def is_too_young_to_read(born: date | None) -> bool:
    return born is not None and (date.today() - born).days < 6 * 365


def usual_options(records: Records, client: Client) -> Options:
    """Last time's; but not the number of trials once their age asks for another, nor a group's lack of probes."""
    last, trials = records.last_visit(client.id), usual_trials(client)
    is_child = trials < Options.trials or not client.born
    first = Options(trials, play_model=not client.reads, probe_after=trials > _TRIALS_BY_AGE[9], plant=is_child)
    if not last:
        return first
    options = last.plan.options if last.plan.usual_trials == trials else replace(last.plan.options, trials=trials)
    return replace(options, probe_before=True, probe_after=first.probe_after) if last.group_id else options


def usual_choices(records: Records, client: Client) -> list[Choice]:
    """Each active target at the level that it has reached, with last time's list and activity."""
    last, lists = records.last_visit(client.id), {each.id: each for each in records.word_lists()}
    used = {c.target_id: (lists.get(c.list_id or ""), c.activity) for c in (last.plan.courses if last else ())}
    return [Choice(each, each.level, *used.get(each.id, ())) for each in records.targets(client.id) if each.active]


def lists_for(target: Target, lists: Iterable[WordList]) -> list[WordList]:
    phones = target.detail.split() if target.detail.isupper() else target.skill.phones
    return [each for each in lists if not phones or each.sound in phones]


def practice_items(choice: Choice, level: Level, reserved: WordSet, *, reads: bool = True) -> tuple[str, ...]:
    """What to practise at `level`. Phrases are made from the words, unless the clinician's list has phrases."""
    target, own, pictures = choice.target, choice.word_list, Pictures()
    if own and own.level is level:
        return tuple(text for text in own.items if not _reason(target, text, level, reserved, pictures, reads))
    if level is Level.PHRASE:
        words = practice_items(choice, Level.WORD, reserved, reads=reads)
        return reserved.removed_from(phrases_for(words, target.skill))
    found: list[str] = []
    for text in items_for(target.skill, level):
        if len(found) < BUILT_IN_ITEMS and not _reason(target, text, level, reserved, pictures, reads):
            found.append(text)
    return tuple(found)


def left_out(choice: Choice, reserved: WordSet, *, reads: bool = True, probes: bool = True) -> list[LeftOut]:
    """The items of the clinician's list, and the probe words, that a session will not use."""
    target, own, pictures = choice.target, choice.word_list, Pictures()
    listed = [(text, own.level, reserved) for text in own.items] if own and choice.activity != Activity.PAIRS else []
    listed += [(word, Level.WORD, WordSet(())) for word in target.probe_words if probes]
    reasons = ((text, _reason(target, text, level, barred, pictures, reads)) for text, level, barred in listed)
    return list(dict.fromkeys(LeftOut(target, text, reason) for text, reason in reasons if reason))


def plan_session(
    choices: Sequence[Choice], options: Options, reserved: WordSet, *, reads: bool = True, usual: int = 0
) -> Plan:
    if not choices:
        raise InputError("Choose at least one target.")
    if not (options.trials or options.probe_before or options.probe_after):
        raise InputError("Choose some practice trials, or a probe.")
    return Plan(tuple(_course(choice, reserved, reads) for choice in choices), options, usual)


def pairs_for(target: Target, reserved: WordSet, *, reads: bool = True) -> tuple[tuple[str, str], ...]:
    pairs = minimal_pairs(target.skill, target.error, Pictures(), to_name=not reads)
    return tuple(pair for pair in pairs if not any(map(reserved.occurs_in, pair)))[:MOST_PAIRS]


def _reason(
    target: Target, text: str, level: Level, reserved: WordSet, pictures: Pictures, reads: bool
) -> Reason | None:
    """A sound or a syllable needs no picture, since it is always heard first."""
    if level is Level.SOUND:
        return None
    if level is not Level.SYLLABLE and not (reads or pictures.of_item(text, level, target.skill, to_name=True)):
        return Reason.LACKS_TARGET if target.skill.is_lacking_in(text) else Reason.NO_PICTURE
    if target.is_lacking_in(text, level):
        return Reason.LACKS_TARGET
    return Reason.PROBE_WORD if reserved.occurs_in(text) else None


def _course(choice: Choice, reserved: WordSet, reads: bool) -> Course:
    target, own = choice.target, choice.word_list
    items = {level: practice_items(choice, level, reserved, reads=reads) for level in Level}
    unfit = {each.text for each in left_out(Choice(target, Level.WORD), reserved, reads=reads)}
    untreated = tuple(word for word in target.probe_words if word not in unfit)
    words = items[Level.WORD]
    course = Course(target.id, choice.level, {}, untreated, words[:TREATED_PROBE_WORDS], own.id if own else None)
    course = replace(course, activity=choice.activity)
    if choice.activity is Activity.PAIRS:
        if not (pairs := pairs_for(target, reserved, reads=reads)):
            raise InputError("There are no minimal pairs with pictures for {0}. Choose another activity.", target.title)
        treated = tuple(dict.fromkeys(word for word, _ in pairs))[:TREATED_PROBE_WORDS]
        return replace(course, pairs=pairs, treated=treated)
    if choice.activity is Activity.CHAINS and words:
        linked = zip(words[:MOST_CHAINS], phrases_for(words, target.skill), strict=False)
        return replace(course, chains=tuple(chain_for(word, phrase, target.skill) for word, phrase in linked))
    level = Level.WORD if choice.activity is Activity.CHAINS else choice.level
    if not items[level]:
        raise InputError(
            "There is nothing to practise for {0} at this level: {1}. Choose another level, or a list of your own.",
            target.title,
            level.plural,
        )
    for level, texts in items.items():
        if not own or own.level is not level:
            items[level] = tuple(random.sample(texts, len(texts)))
    return replace(course, items=items)
