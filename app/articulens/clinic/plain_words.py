"""A target, its goal and its progress, as they are told to a family."""

from collections.abc import Callable
from datetime import date

from articulens.assessment.patterns import PATTERNS
from articulens.clinic.caseload import person_of
from articulens.clinic.model import Client, Goal, Level, Support, Target
from articulens.clinic.records import Records
from articulens.clinic.report import TargetReport, example_words
from articulens.clinic.skill import Kind, Skill
from articulens.language.english import ENGLISH
from articulens.tally import Series, Tally
from cgmr_core.messages import tr

_LETTERS = {"CH": "ch", "JH": "j", "SH": "sh", "ZH": "zh", "TH": "th", "DH": "th", "HH": "h", "NG": "ng"}


def skill_words(skill: Skill, example: str) -> str:
    """`example` is a word that has it, or empty."""
    if skill.kind is Kind.PATTERN:
        aims = {
            "cluster_reduction": tr("Saying every sound where two come together"),
            "final_consonant_deletion": tr("Saying the last sound of a word"),
            "weak_syllable_deletion": tr("Saying every part of a long word"),
        }
        letters = ", ".join(list(dict.fromkeys(f"“{_letters(sound)}”" for sound in skill.phones))[:2])
        several = tr("Saying sounds such as {0}") if len(skill.phones) > 2 else tr("Saying {0} in words")
        name = aims.get(skill.detail) or several.format(letters)
        return tr("{0}: not {1}", name, tr(PATTERNS[skill.detail].example))
    if skill.kind is Kind.VOCALIC:
        name = tr("The “{0}” sound", skill.detail) if skill.detail else tr("The “r” sound after a vowel")
    elif skill.kind is Kind.CLUSTER and not skill.detail:
        name = tr("The “{0}” sound beside another consonant", _letters(skill.sound))
    else:
        name = tr("The “{0}” sound", "".join(map(_letters, skill.detail.split() or [skill.sound])))
    where = {
        "start": tr("{0} at the start of words"),
        "middle": tr("{0} in the middle of words"),
        "end": tr("{0} at the end of words"),
    }
    name = where.get(skill.position or "", "{0}").format(name)
    return tr("{0}, as in “{1}”", name, example) if example else name


def cue_words(skill: Skill, *, retroflex: bool = False) -> str:
    """How to make the sound, or what to listen for."""
    shapes = {
        "cluster_reduction": tr("Say both sounds. Stretch the first one and slide into the second, with no gap."),
        "final_consonant_deletion": tr("Finish the word. Make its last sound a little stronger than usual."),
        "weak_syllable_deletion": tr("Clap once for each part of the word, and say every part."),
    }
    classes = {
        "fronting": tr(
            "For “k” and “g”, keep the tip of your tongue down, and lift its back to the roof of your mouth."
        ),
        "backing": tr("Lift the tip of your tongue to the ridge behind your top teeth, and keep its back down."),
        "stopping": tr("Make the sound long: let the air keep flowing, and do not block it."),
        "gliding": tr("Keep your lips relaxed, not in a small circle, and let your tongue make the sound."),
        "deaffrication": tr("Press your tongue up first, then let the sound burst out, short like a sneeze."),
        "voicing": tr("Make the sound with air alone. A hand on your throat should feel no buzz."),
        "devoicing": tr("Keep your voice on through the sound. A hand on your throat should feel it buzz."),
    }
    if skill.kind is Kind.PATTERN and len(skill.phones) != 1 and (skill.detail != "fronting" or "K" in skill.phones):
        return (shapes | classes)[skill.detail]
    how = ENGLISH.how_to_make("ER" if skill.kind is Kind.VOCALIC else skill.sound, retroflex=retroflex)
    return f"{how} {shapes['cluster_reduction']}" if skill.kind is Kind.CLUSTER else how


def goal_words(goal: Goal, day_title: Callable[[date], str]) -> str:
    helps = {
        Support.INDEPENDENT: tr("To say it correctly {0} {1}, without help."),
        Support.IMITATED: tr("To say it correctly {0} {1}, after hearing it first."),
        Support.CUED: tr("To say it correctly {0} {1}, with help."),
    }
    often = (
        tr("{0} times in 10", goal.percent // 10) if goal.percent % 10 == 0 else tr("{0}% of the time", goal.percent)
    )
    aim = helps[goal.support].format(often, _level_words(goal.level))
    if goal.sessions > 1:
        aim = f"{aim} {tr('That has to hold for {0} sessions running.', goal.sessions)}"
    return f"{aim} {tr('We aim for this by {0}.', day_title(goal.by))}" if goal.by else aim


def progress_words(report: TargetReport, day_title: Callable[[date], str]) -> str:
    """Counts as they are, with no verdict on them but whether the goal is met."""

    def told(series: Series, first_and_last: str, only: str) -> str:
        def counts(day: date) -> tuple[object, ...]:
            tally: Tally = series[day]
            return tally.correct, tally.total, day_title(day)

        first, last = min(series), max(series)
        return only.format(*counts(last)) if first == last else first_and_last.format(*counts(first), *counts(last))

    parts = []
    if report.goal and report.goal.met_on:
        parts.append(tr("The goal was reached on {0}.", day_title(report.goal.met_on)))
    elif report.goal:
        parts.append(tr("The goal has not been reached yet."))
    if report.practice:
        level = max(report.practice, key=lambda level: (max(report.practice[level]), level.rank))
        parts.append(tr("We are now practising it {0}, with help where that is needed.", _level_words(level)))
        both = tr("There, {0} of {1} tries were right on {2}, and {3} of {4} on {5}.")
        parts.append(told(report.practice[level], both, tr("There, {0} of {1} tries were right on {2}.")))
    if report.goal and report.goal.latest and not report.goal.met_on:
        day, tally = report.goal.latest
        counted = tr("Of the tries that count toward the goal, {0} of {1} were right on {2}.")
        parts.append(counted.format(tally.correct, tally.total, day_title(day)))
    if untreated := report.probe_series(False):
        both = tr("In words that we never practise, {0} of {1} were right on {2}, and {3} of {4} on {5}.")
        parts.append(told(untreated, both, tr("In words that we never practise, {0} of {1} were right on {2}.")))
    return " ".join(parts) or tr("Practice has not begun yet.")


def home_words(records: Records, client: Client, target: Target) -> str:
    """A first draft, which the clinician may change."""
    words = example_words(records, client, target, 5)
    lines = [tr("For five minutes a day, say each of these and have it said back: {0}.", ", ".join(words))] * bool(
        words
    )
    return " ".join(
        [*lines, cue_words(target.skill, retroflex=person_of(records, client).retroflex), tr("Praise every try.")]
    )


def _letters(sound: str) -> str:
    return _LETTERS.get(sound) or (sound.lower() if len(sound) == 1 else ENGLISH.key_word(sound))


def _level_words(level: Level) -> str:
    return {
        Level.SOUND: tr("on its own"),
        Level.SYLLABLE: tr("in syllables"),
        Level.WORD: tr("in single words"),
        Level.PHRASE: tr("in short phrases"),
        Level.SENTENCE: tr("in sentences"),
    }[level]
