"""Lessons, placement, review, the day's plan and progress, without a window."""

import random
from collections import Counter
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from pathlib import Path

import pytest

from articulens.course import ear
from articulens.course.learner import Finished, Learner, learner_of
from articulens.course.lessons import PATIENCE, Lesson, NextMove, Stage, Step
from articulens.course.placement import HARD_CHANCES, Placement, WeakSound
from articulens.course.planning import plan_lesson, plan_topic, practice_prompts
from articulens.course.progress import checks_by_day, progress_by_sound, told, weak_sounds
from articulens.course.review import INTERVALS, misses
from articulens.course.today import Course, course_of, plan_for
from articulens.enrolment.session import EnrolmentSession, Review
from articulens.language import material, wordbank
from articulens.language.base import Focus
from articulens.language.english import ENGLISH
from articulens.language.examples import plain_sounds
from articulens.language.text import parse_text
from articulens.people import person_named
from articulens.practice.history import KeptTake
from articulens.takes.attempts import Attempt
from articulens.takes.tracks import Aim, Origin, find_prompt, reference_track, take_track
from articulens.tally import Tally
from cgmr_core.phones import VOWELS

pytestmark = pytest.mark.studio
DAY = date(2026, 3, 10)
LESSONS = [(sound, other) for sound in ENGLISH.sounds for other in (None, *ENGLISH.contrasts(sound))]


def take(text, days_ago, verdicts, **more):
    saved = datetime.combine(DAY - timedelta(days_ago), time(12)).timestamp()
    return KeptTake(Path(), text, saved, tuple(tuple(pair.split(":")) for pair in verdicts.split()), **more)


def placed(*errors, topic=""):
    sounds = tuple(WeakSound(*error.split("/"), 5, 8, topic, "", "", 0, 0) for error in errors)
    return Placement(DAY, sounds, not sounds, 14, 0.0, "")


def course(speaker, placement=None, takes=(), **learner):
    return Course(speaker.pack, Learner(Path(), **learner), placement, sorted(takes, key=lambda one: one.saved))


def keys(plan):
    return [activity.lesson.key for activity in plan]


@pytest.mark.parametrize("adult", [True, False])
def test_every_lesson_shows_its_sounds_plainly_at_every_stage(speaker, adult):
    faults = []
    for (sound, other), seed in ((lesson, seed) for lesson in LESSONS for seed in range(3)):
        steps = plan_lesson(speaker.pack, sound, other, adult=adult, seed=seed).steps
        for one in filter(None, (sound, other)):
            stages = {step.stage for step in steps if step.aim.sound == one}
            if not stages >= {Stage.WATCH, Stage.SYLLABLES, Stage.WORDS, Stage.SENTENCES}:
                faults.append((one, stages))
        for step in (step for step in steps if step.aim.sound):
            prompt, labels = find_prompt(speaker.pack, step.aim.text), parse_text(step.aim.text)
            pairs = [
                pair for word in labels for pair in zip(word.stressed[0], (*word.stressed[0][1:], ""), strict=True)
            ]
            # A vowel must be stressed; and outside the pairs, in which the partner has the same, not coloured.
            colouring = ("R", "NG") if step.stage is Stage.PAIRS else ("R", "NG", "L")
            is_vowel = step.aim.sound in VOWELS
            is_plain = not is_vowel or any(a == f"{step.aim.sound}1" and b not in colouring for a, b in pairs)
            if not (prompt and is_plain and any(phone.label == step.aim.sound for phone in prompt.phones)):
                faults.append((step.aim.sound, step.aim.text))
    assert not faults


@pytest.mark.parametrize(
    ("text", "sound", "is_plain"),
    [("ear", "IH", False), ("enjoy", "IH", False), ("ship", "IH", True), ("water", "T", False), ("top", "T", True)],
)
def test_a_weak_coloured_or_flapped_sound_is_no_example(text, sound, is_plain):
    assert (sound in dict(plain_sounds(text))) == is_plain


def test_each_pair_differs_in_its_contrast_alone():
    for sounds, pairs in material.taught_pairs().items():
        for pair in pairs:
            assert [both for both in zip(pair.first.phones, pair.second.phones, strict=True) if len({*both}) > 1] == [
                sounds
            ]


@pytest.mark.parametrize("sounds", material.taught_pairs())
def test_each_contrast_is_heard_first_in_six_voices_of_men_and_women(speaker, sounds):
    lesson = plan_lesson(speaker.pack, *sounds[::-1], seed=0)
    asked = [step.question for step in lesson.steps if step.question]
    voices = {question.voice for question in asked}
    assert lesson.stages[0] is Stage.EAR and len(voices) >= 6
    assert min(Counter(voice[:2] for voice in voices)[kind] for kind in ("af", "am")) >= 2
    assert abs(sum(2 * question.answer - 1 for question in asked)) <= 1


def test_a_questions_two_words_have_their_own_sounds(speaker):
    (question,) = ear.questions("IH", "IY", 1, random.Random(0))
    said, other = question.tracks(speaker)[:: 1 - 2 * question.answer]
    assert (said.text, said.origin) == (question.words[question.answer].text, Origin.VOICE)
    assert question.sounds[question.answer] in {phone.label for phone in said.phones}
    assert not take_track(other.audio, said.text, speaker).meets(Aim(said.text, question.sounds[question.answer]))


@pytest.mark.parametrize("name", material.topics())
def test_a_topics_models_are_recorded_and_have_what_it_is_about(speaker, name):
    focus = material.topics()[name].focus
    for entry in (entry for _, entries in material.topics()[name].groups for entry in entries):
        model = reference_track(entry.text, speaker)
        assert model.origin is Origin.REFERENCE, entry.text
        if focus is not Focus.WHOLE:
            said = take_track(model.audio, entry.text, speaker)
            assert said.stresses if focus is Focus.STRESS else said.places_of(Aim(entry.text, focus=focus)), entry.text
    assert 8 <= len(plan_topic(name).steps) <= 12


@pytest.mark.parametrize(
    ("said", "meant", "focus", "is_met"),
    [
        ("cups", "cups", Focus.ENDING, True),
        ("cup", "cups", Focus.ENDING, False),
        ("cups", "caps", Focus.ENDING, True),
        ("cups", "caps", Focus.WHOLE, False),
        ("top", "stop", Focus.CLUSTER, False),
        ("stop", "step", Focus.CLUSTER, True),
    ],
)
def test_a_try_is_judged_by_what_its_lesson_is_about(speaker, said, meant, focus, is_met):
    assert take_track(reference_track(said, speaker).audio, meant, speaker).meets(Aim(meant, focus=focus)) == is_met


def test_a_lesson_never_traps_the_learner_and_a_check_counts_only_the_first_try(speaker, demo):
    wrong, right, aim = *(take_track(demo(number), "key", speaker) for number in (4, 3)), Aim("key", "K")
    lesson = Lesson("K", "", (Step(Stage.WORDS, aim), Step(Stage.WORDS, aim), Step(Stage.CHECK, aim)))
    assert lesson.record() is None
    for _ in range(PATIENCE):
        assert lesson.next_move is not NextMove.GO_ON
        lesson.note(Attempt(aim, wrong))
    assert lesson.next_move is NextMove.GO_ON
    for tracks in ([right], [wrong, right]):
        lesson.move(1)
        for track in tracks:
            lesson.note(Attempt(aim, track))
        assert lesson.next_move is NextMove.GO_ON
    assert lesson.tally() == (1, 3)


def test_adults_get_adult_material_and_children_pictures(speaker):
    adult, child = (list(practice_prompts(speaker.pack, Learner(Path(), is_child=kind))) for kind in (False, True))
    assert adult[0] == "Could we move the meeting to Friday?" and not {"dinosaur", "lollipop"} & {*adult}
    assert all(map(wordbank.picture, child[:100])) and "budget" not in child


@pytest.mark.parametrize("code", ["", *material.first_languages()])
def test_placement_gives_each_hard_sound_its_chances_in_about_a_minute(demo, code, monkeypatch):
    person = person_named("Ana")
    session, read = EnrolmentSession(person, learner := Learner(person.folder, code)), []
    monkeypatch.setattr(type(person), "save_take", lambda *_: None)
    while session.fraction < 1:
        read.append(session.prompt.text)
        session.keep(Review(demo(3), None, False), "")
    chances = Counter(sound for text in read for sound, _ in plain_sounds(text))
    available = Counter(sound for entry in material.adult_sentences() for sound, _ in plain_sounds(entry.text))
    assert all(
        chances[sound] >= min(HARD_CHANCES, available[sound]) >= 4 for sound in learner.background.sounds.split()
    )
    assert all(chances[sound] >= 2 for sound in ENGLISH.sounds)
    assert {*read} <= {entry.text for entry in material.adult_sentences()} and session.seconds < 50


def test_a_miss_comes_back_at_widening_intervals_and_then_is_done():
    takes, gaps = [take("think", 100, "TH:wrong IH:right"), take("think", 100, "TH:right IH:right")], []
    while found := misses(takes):
        gaps.append((found[0].due - found[0].day).days)
        takes.append(take("think", (DAY - found[0].due).days, "TH:right IH:wrong"))
    assert tuple(gaps) == INTERVALS and sorted(set(gaps)) == gaps
    takes[4:] = [take("think", 80, "TH:wrong")]
    assert [(miss.aim, miss.due) for miss in misses(takes)] == [(Aim("think", "TH"), DAY - timedelta(79))]


def test_the_plan_has_the_weakest_sound_first_then_misses_and_phrases_in_about_ten_minutes(speaker):
    takes = [
        take("think", 1, "TH:wrong IH:right"),
        take("hotel", 1, "OW:right", misstressed=True),
        take("red", 1, "R:right"),
    ]
    own = course(speaker, placed("IH/IY", "TH/S"), takes, phrases=("See you at school tomorrow.",))
    plan = plan_for(DAY, own)
    assert keys(plan)[:3] == ["IH IY", "review", "phrases"] and 8 <= sum(one.minutes for one in plan) <= 12
    assert {step.aim for step in plan[1].lesson.steps} == {Aim("think", "TH"), Aim("hotel", focus=Focus.STRESS)}
    later = replace(own, takes=[*takes, take("ship", 0, "IH:wrong")])
    later = replace(later, learner=replace(own.learner, finished=(Finished(DAY, "IH IY"),)))
    assert [one.lesson for one in plan_for(DAY, later)] == [one.lesson for one in plan], "it holds still all day"
    assert [one.is_done for one in plan_for(DAY, later)][:2] == [True, False]
    assert keys(plan_for(DAY + timedelta(1), later))[0] == "TH S"


@pytest.mark.parametrize(
    ("placement", "language", "first"), [(placed(), "es", "past"), (None, "ja", "R"), (None, "", "R")]
)
def test_a_clear_speaker_and_an_untested_one_get_a_plan_too(speaker, placement, language, first):
    plan = plan_for(DAY, course(speaker, placement, first_language=language))
    assert keys(plan)[0] == first and 7 <= sum(one.minutes for one in plan) <= 12


def test_a_childs_plan_has_nothing_of_the_adults(speaker):
    adults = {entry.text for entry in material.recorded() if " " in entry.shown}
    for placement in (placed(), placed("Z/SIL", topic="plurals")):
        plan = plan_for(DAY, course(speaker, placement, is_child=True))
        assert plan[0].lesson.key in ENGLISH.sounds
        assert not adults & {step.aim.text for activity in plan for step in activity.lesson.steps}


def test_now_and_then_there_is_a_check_on_words_never_practised(speaker):
    words = [example.entry.text for example in ENGLISH.examples("TH", "word", adult=True)]
    takes = [take(word, 1 + index % 4, "TH:right") for index, word in enumerate(words[:8])]
    assert "check" not in keys(plan_for(DAY, course(speaker, placed("TH/S"), takes[:3])))
    check = plan_for(DAY, course(speaker, placed("TH/S"), takes))[0].lesson
    assert check.key == "check" and len(check.steps) == 8 and not {step.aim.text for step in check.steps} & {*words[:8]}
    takes += [
        take("thumb", 0, "TH:right AH:wrong", aim="TH", is_check=True),
        take("bath", 0, "TH:wrong", aim="TH", is_check=True),
    ]
    assert "check" not in keys(plan_for(DAY + timedelta(1), course(speaker, placed("TH/S"), takes)))
    assert checks_by_day(takes) == {DAY: Tally(1, 0, 2)}


def test_practice_takes_over_from_placement():
    def weak(takes):
        return weak_sounds(progress_by_sound(takes), placed("TH/S"))

    assert weak([take("think", 1, "TH:right")] * 20) == ["TH"], "one good lesson is not a cure"
    assert weak([take("think", 1, "TH:right")] * 90 + [take("red", 1, "R:wrong")] * 5) == ["R"]


def test_progress_lists_the_weakest_first_and_gives_no_share_of_a_handful():
    takes = [take("red", 3 - index // 40, f"R:{'right' if index >= 24 else 'wrong'} EH:right") for index in range(83)]
    takes += [take("thin", 0, "TH:wrong"), take("thin", 0, "TH:wrong"), take("thin", 0, "TH:right")]
    th, r, _ = progress_by_sound(takes)
    assert (th.sound, told(th.at_first), told(th.lately), th.by_day()) == ("TH", "–", "1/3", {})
    assert (r.sound, told(r.at_first), told(r.lately)) == ("R", "20%", "100%")
    assert r.by_day() == {DAY - timedelta(3): Tally(16, 0, 40), DAY - timedelta(1): Tally(43, 0, 43)}


def test_saved_phrases_are_the_persons_own():
    ana = person_named("Ana").saved()
    learner_of(ana).with_phrase("one", True).with_phrase("two", True).with_phrase("one", False)
    assert (learner_of(ana).phrases, learner_of(None).phrases) == (("two",), ())


def test_damaged_records_leave_the_course_usable_and_lose_nothing(speaker):
    ana, told_of = person_named("Ana").saved(reference="gone"), []
    ana.profile_path.touch()
    (ana.folder / "learner.json").write_text("{ half")
    found = course_of(ana, speaker.pack, "myself", told_of.append)
    assert plan_for(DAY, found) and "learner.json: damaged" in told_of[0]
    found.learner.with_phrase("one", True)
    assert (ana.folder / "learner.damaged").read_text() == "{ half"
