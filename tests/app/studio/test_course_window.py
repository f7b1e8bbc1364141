"""A learner's first two days in the real window, with sound through the virtual microphone."""

import json
import subprocess
from datetime import date, timedelta
from functools import partial

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt

from articulens.course import today
from articulens.course.learner import learner_of
from articulens.course.lessons import Stage
from articulens.people import person_named
from articulens.practice.history import History
from articulens.takes.tracks import take_track
from tests.app.voices import reading

pytestmark = pytest.mark.studio
Key = Qt.Key
accented = partial(reading, s_for_th=True)


def a_day_passes(person):
    for path in History(person).folder.glob("*.json"):
        record = json.loads(path.read_bytes())
        path.with_suffix(".new").write_text(json.dumps(record | {"saved": record["saved"] - 86_400}))
        path.with_suffix(".new").replace(path)
    learner, yesterday = learner_of(person), date.today() - timedelta(1)
    learner.saved(finished=[type(done)(yesterday, done.key, done.heard, done.asked) for done in learner.finished])


@pytest.fixture(autouse=True)
def same_words_on_any_day(monkeypatch):
    for plan in (today.plan_lesson, today.plan_topic):
        monkeypatch.setattr(today, plan.__name__, lambda *what, plan=plan, **how: plan(*what, **how | {"seed": 1}))


def test_from_the_first_start_to_the_next_days_plan(window, qtbot, shown, press, speak, wait, tmp_path):
    state = window.state
    state.change_settings(pause=0.6)
    shown().shown.choices["myself"].click()
    step = shown().step
    assert not window.sidebar.buttons["clinic"].isVisible()
    qtbot.keyClicks(step.name, "Ana")
    step.first_language.choose("ja")
    step.next.click()
    shown().step.next.click()

    step = shown().step
    while step.session.fraction < 1:
        count, audio = step.session.count, accented(step.session.prompt.text)
        if count < 2:
            step.record.start()
            speak(audio)
        else:
            step.record.recorded.emit(audio)
        wait(lambda: not step.checking)
        assert step.session.count == count + 1, step.notice.text
    step.finish.click()
    wait(lambda: window.current == "placement" and window.page().cards)
    card = shown().cards[0]
    assert (card.weak.sound, card.weak.usually) == ("TH", "S") and "It came out as “s” as in “sun”" in card.text.text()
    assert [clip.text() for clip in card.clips] == [f"You: {card.weak.word}", f"Model: {card.weak.word}"]
    for clip in card.clips:
        clip.click()
        assert state.player.active

    shown().plan.click()
    assert shown().shown.plan[0].lesson.key == "TH S"
    shown().shown.start.click()
    page = shown()
    question = page.lesson.step.question
    press((Key.Key_2, Key.Key_1)[question.answer])
    heard = set()
    page.ear.transport.moved.connect(lambda: heard.add(page.ear.transport.heard_side))
    wait(lambda: heard >= {0, 1})
    assert page.ear.heads.isVisible() and page.ear.transport.hear[0] == question.answer
    assert list(page.ear.transport.titles) == [choice.text().strip() for choice in page.ear.choices]
    while page.lesson.step.question:
        page.ear.go_on.click() if page.ear.go_on.isEnabled() else page.ear.answer(page.lesson.step.question.answer)
    assert page.lesson.tally(by_ear=True) == (7, 8) and shown().lesson.step.stage is Stage.WATCH

    page.stages.setCurrentIndex(page.lesson.stages.index(Stage.WORDS))
    missed = shown().lesson.step.aim
    press(Key.Key_Space)
    speak(accented(missed.text))
    assert shown().go_on.text().startswith("Again")
    spelling = page.bench.coach.prompt.spelling
    assert "th" in [spelling.text[slice(*mark.span)].lower() for mark in spelling.marks if mark.verdict == "wrong"]
    while not page.lesson.is_over:
        page.skip.click()
    assert "7 of 8" in page.ending.text.text() and page.carry_on.text().startswith("Next")
    state.go("home")
    assert [activity.is_done for activity in shown().shown.plan][:2] == [True, False]

    a_day_passes(state.person)
    state.go("home")
    plan = {activity.lesson.key: activity for activity in shown().shown.plan}
    assert [step.aim for step in plan["review"].lesson.steps] == [missed]
    assert "TH S" in plan and not any(activity.is_done for activity in plan.values())

    state.go("history")
    shown().save_report(tmp_path / "report.pdf")
    text = subprocess.run(["pdftotext", "-layout", tmp_path / "report.pdf", "-"], capture_output=True, text=True).stdout
    assert text.count("\f") == 1 and "7 of 8 right" in text and "%" not in text and "/θ/ thin" in text


def test_a_click_on_a_word_drills_it_and_comes_back(window, qtbot, shown, press, demo):
    window.state.go("practice", text="The sat is licking the shake.")
    bench = shown().bench
    bench.coach.record.recorded.emit(demo(7))
    take, prompt = shown().bench.pairing.second, bench.coach.prompt
    errors = [row for row in bench.coach.errors if row.isVisible()]
    assert [take.sounds[row.index].word for row in errors] == ["sat", "shake"]
    errors[1].show_it.click()
    assert bench.pairing.sound_at(bench.transport.playhead) == errors[1].index
    points = (QPointF(x, 12) for x in range(prompt.width()))
    on_sat = next(point for point in points if prompt.word_at(point) == errors[0].index)
    qtbot.mouseClick(prompt, Qt.MouseButton.LeftButton, pos=on_sat.toPoint())
    assert (shown().bench.aim.text, bench.aim.sound, bench.pairing.second) == ("sat", "S", None)
    press(Key.Key_Escape)
    assert shown().bench.pairing.second is take and not bench.coach.back.isVisible()


def test_one_error_in_one_word_is_not_listed_again(window, shown, demo):
    window.state.go("practice", text="key")
    shown().bench.coach.record.recorded.emit(demo(4))
    coach = shown().bench.coach
    assert coach.remarks.remark.verdict == "wrong" and not any(row.isVisible() for row in coach.errors)


def test_two_takes_show_the_verdicts_of_both(window, shown, speaker, demo):
    for number in (4, 3):
        History(None).adopt(take_track(demo(number), "key", speaker))
    window.state.go("practice", takes=History(None).takes(print))
    coach = shown().bench.coach
    assert coach.earlier.isVisible() and [mark.span for mark in coach.earlier.spelling.marks] == [(0, 1)]
    assert not coach.prompt.spelling.marks and "Better now" in coach.remarks.remark.advice


def test_a_starred_phrase_is_in_the_days_plan(window, shown):
    window.state.change_settings(audience="myself")
    window.state.set_person(person_named("Ana").saved())
    window.state.go("practice", text="See you on Monday")
    shown().star.click()
    window.state.go("home")
    plan = {activity.lesson.key: activity.lesson for activity in shown().shown.plan}
    assert [step.aim.text for step in plan["phrases"].steps] == ["See you on Monday"]


def test_the_mirror_plays_its_target_and_does_not_take_it_for_the_person(window, shown, wait, held_sh):
    window.state.go("mirror", sound="SH")
    page = shown()
    page.listen.click()
    assert page.transport.playing and "SH" in {phone.label for phone in page.transport.pairing.first.phones}
    for block in np.array_split(held_sh, 50):
        window.state.recorder.heard.emit(block)
    assert page.shown is None
    wait(lambda: not page.transport.playing)
