"""The day's practice: about ten minutes, chosen from placement and from the days before."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from articulens.course.learner import Learner, learner_of
from articulens.course.lessons import Lesson, Stage, Step
from articulens.course.placement import Placement, placement_of
from articulens.course.planning import plan_lesson, plan_topic
from articulens.course.progress import progress_by_sound, weak_sounds
from articulens.course.review import due_on
from articulens.language import material
from articulens.language.base import Focus
from articulens.packs.pack import Pack
from articulens.people import Person
from articulens.practice.history import History, KeptTake
from articulens.takes.tracks import Aim
from cgmr_core.messages import tr

SECONDS = 600
CHECK_EVERY = 4
"""Days of practice."""
_CHECK_WORDS, _MOST_PHRASES, _REVIEW_SECONDS = 8, 3, 170
_IN_TURN = 3
"""So many of the weakest sounds share the days."""


@dataclass(frozen=True)
class Course:
    """All that is known of one learner."""

    pack: Pack
    learner: Learner
    placement: Placement | None
    takes: Sequence[KeptTake]
    named: tuple[str, ...] = ()
    """The sounds that they said they find hard."""

    def weak(self) -> list[str]:
        found = weak_sounds(progress_by_sound(self.takes), self.placement, self.named)
        return [sound for sound in found if sound in self.pack.language.sounds]

    def contrast_for(self, sound: str) -> str | None:
        """What placement heard in its place, if there is a lesson on the two."""
        said = (weak.usually for weak in (self.placement.sounds if self.placement else ()) if weak.sound == sound)
        return next((other for other in said if other in self.pack.language.contrasts(sound)), None)

    def lesson_on(self, sound: str) -> str:
        """Its key."""
        return " ".join(filter(None, (sound, self.contrast_for(sound))))

    def days_practised(self, since: date = date.min) -> list[date]:
        start = datetime.combine(max(since, date(1971, 1, 1)), time.min).timestamp()
        quarter_hours = {take.saved // 900 for take in self.takes if take.saved >= start}
        return sorted({date.fromtimestamp(900 * quarter) for quarter in quarter_hours})


@dataclass(frozen=True)
class Activity:
    """`why` says why it is in the plan."""

    lesson: Lesson
    why: str
    is_done: bool = False

    @property
    def minutes(self) -> int:
        return max(round(self.lesson.seconds / 60), 1)


def course_of(person: Person | None, pack: Pack, audience: str, skipped: Callable[[str], None]) -> Course:
    """Not for the window's thread: placement may have to be worked out."""
    takes = History(person).takes(skipped)
    return Course(
        pack,
        learner_of(person, audience, skipped),
        placement_of(person),
        takes,
        person.problem_sounds if person else (),
    )


def plan_for(day: date, course: Course) -> list[Activity]:
    """What is said on `day` changes only the next day's plan, so this one holds still while it is followed."""
    dawn = datetime.combine(day, time.min).timestamp()
    before = replace(course, takes=[take for take in course.takes if take.saved < dawn])
    if not course.pack.language.sounds:
        return []
    weak = before.weak()
    sounds = _in_turn(weak[:_IN_TURN] or _untested(before), day, course.learner)
    why = tr("One of your weakest sounds") if weak else tr("Often hard for learners")
    first = [Activity(_lesson_on(sound, before, day, brief=False), why) for sound in sounds[:1]]
    own = [found for found in (_review(before, weak, day), _phrases(before), _check(before, weak, day)) if found]
    spare = [Activity(_lesson_on(sound, before, day, brief=True), why) for sound in sounds[1:2]]
    adult = not course.learner.is_child
    for name, reason in _topics(before, day):
        spare.append(Activity(plan_topic(name, adult=adult, brief=bool(sounds), seed=day), reason))
    more: list[Activity] = []
    for activity in spare:
        if sum(each.lesson.seconds for each in (*first, *own, *more, activity)) <= 1.1 * SECONDS:
            more.append(activity)
    done = {finished.key for finished in course.learner.finished if finished.day == day}
    # The check comes first, or today's lesson might teach its words.
    planned = sorted((*first, *own, *more), key=lambda activity: activity.lesson.key != "check")
    return [Activity(each.lesson, each.why, each.lesson.key in done) for each in planned]


def _untested(course: Course) -> list[str]:
    """Before placement, a guess from the first language. A child who was clear goes on with those sounds too."""
    if (course.placement and not course.learner.is_child) or not course.pack.language.fits_network:
        return []
    return course.learner.background.sounds.split() or list(course.pack.language.often_trained()[:_IN_TURN])


def _in_turn(keys: Sequence[str], day: date, learner: Learner) -> list[str]:
    """In their order, but one that was done lately gives way to the next."""
    lately = [done.key.split()[0] for done in learner.finished if day - timedelta(len(keys)) <= done.day < day]
    return sorted(keys, key=lambda key: lately.count(key) + 0.6 * keys.index(key) / len(keys) ** 0.5)


def _lesson_on(sound: str, course: Course, day: date, *, brief: bool) -> Lesson:
    adult = not course.learner.is_child
    return plan_lesson(course.pack, sound, course.contrast_for(sound), adult=adult, brief=brief, seed=day)


def _topics(course: Course, day: date) -> list[tuple[str, str]]:
    """With the reason for each. Those that placement or the first language points to come round first.

    A child gets only those that their own speech showed.
    """
    if not course.pack.language.fits_network:
        return []
    shown = [weak.topic for weak in course.placement.sounds if weak.topic] if course.placement else []
    others = () if course.learner.is_child else (*course.learner.background.topics.split(), *material.topics())
    names = list(dict.fromkeys((*shown, *others)))
    last = {done.key: done.day for done in course.learner.finished if done.day < day}
    names.sort(key=lambda name: last.get(name, date.min))
    phrases = [name for name in names if material.topics()[name].focus is Focus.WHOLE]
    drills = [name for name in names if name not in phrases]
    return [
        (name, tr("Your reading showed this") if name in shown else tr(material.topics()[name].summary))
        for name in (*drills[:1], *phrases[:1], *drills[1:3])
    ]


def _review(course: Course, weak: Sequence[str], day: date) -> Activity | None:
    steps: list[Step] = []
    for miss in due_on(day, course.takes, weak):
        if sum(step.seconds for step in steps) >= _REVIEW_SECONDS:
            break
        if miss.aim.focus is Focus.STRESS:
            steps.append(_step(miss.aim, tr("Take care with the stress.")))
        elif miss.aim.sound in course.pack.language.sounds:
            steps.append(_step(miss.aim, tr("Take care with {0}.", course.pack.language.title(miss.aim.sound))))
    lesson = Lesson("review", tr("Earlier misses"), tuple(sorted(steps, key=lambda step: step.seconds)))
    return Activity(lesson, tr("They come back less often as you get them right")) if steps else None


def _phrases(course: Course) -> Activity | None:
    last = {take.text: take.saved for take in course.takes}
    texts = sorted(course.learner.phrases, key=lambda text: last.get(text, 0))[:_MOST_PHRASES]
    steps = sorted(
        (_step(Aim(text), tr("Say the whole phrase in one breath.")) for text in texts), key=lambda s: s.seconds
    )
    return Activity(Lesson("phrases", tr("Your phrases"), tuple(steps)), tr("You saved these")) if steps else None


def _check(course: Course, weak: Sequence[str], day: date) -> Activity | None:
    """Words that the learner has never said to the app, with their weak sounds."""
    last = max((take.saved for take in course.takes if take.is_check), default=0)
    if len(course.days_practised(date.fromtimestamp(last + 86_400) if last else date.min)) < CHECK_EVERY - bool(last):
        return None
    language, chance = course.pack.language, random.Random(day.toordinal())
    said = {word for text in {take.text for take in course.takes} for word in text.lower().strip(".?!").split()}
    sounds = list(weak[:_IN_TURN]) or sorted({take.aim for take in course.takes} & set(language.sounds))[:_IN_TURN]
    steps: dict[str, Step] = {}
    for sound in sounds:
        for adult in (False,) if course.learner.is_child else (True, False):
            texts = [example.entry.text for example in language.examples(sound, "word", adult=adult)]
            fresh = [text for text in texts if text.lower() not in said and text not in steps]
            room = -(-_CHECK_WORDS // len(sounds)) - sum(step.aim.sound == sound for step in steps.values())
            for text in chance.sample(fresh, min(room, len(fresh))):
                steps[text] = Step(Stage.CHECK, Aim(text, sound), tr("Read it once, without hearing the model first."))
    lesson = Lesson("check", tr("A check on new words"), tuple(chance.sample(list(steps.values()), len(steps))))
    return Activity(lesson, tr("Words that you have not practised")) if steps else None


def _step(aim: Aim, advice: str) -> Step:
    return Step(Stage.SENTENCES if " " in aim.shown else Stage.WORDS, aim, advice)
