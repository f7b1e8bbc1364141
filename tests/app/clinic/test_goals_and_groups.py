"""Earning a level, support, goals, the note, and groups."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from articulens.clinic.caseload import caseload
from articulens.clinic.corrections import delete_client
from articulens.clinic.goals import GoalProgress
from articulens.clinic.group import Group, plan_group
from articulens.clinic.model import Goal, Level, Support
from articulens.clinic.notes import session_note
from articulens.clinic.planning import usual_choices, usual_options
from articulens.clinic.report import target_reports
from articulens.clinic.reserved import reserved_words
from articulens.clinic.sitting import Sitting
from articulens.clinic.skill import Skill
from articulens.tally import Tally
from cgmr_core.errors import InputError
from tests.app.clinic.cases import add_client, play, put, sound, start, with_target


def test_two_words_five_times_each_earn_no_promotion(records):
    client = add_client(records)
    sitting = start(records, client, repeats=5)
    play(sitting, "+" * 20)
    assert sitting.turn.level is Level.WORD
    play(sitting, "+")
    assert sitting.turn.level is Level.PHRASE and sitting.progress.step.trials == 21
    short = start(records, client, words=("rope", "rug"), repeats=5)
    play(short, "+" * 60)
    assert short.turn.level is Level.WORD


def test_cued_tries_neither_earn_a_step_up_nor_cost_a_step_down(records):
    sitting = start(records, add_client(records))
    sitting.choose_support(Support.CUED)
    play(sitting, "+" * 20)
    assert sitting.turn.level is Level.WORD


def test_a_level_earned_before_a_pause_starts_the_next_session_unless_it_is_undone(records):
    client = add_client(records)
    sitting = start(records, client)
    play(sitting, "+" * 10)
    assert [choice.level for choice in usual_choices(records, client)] == [Level.PHRASE]
    sitting.undo()
    assert [choice.level for choice in usual_choices(records, client)] == [Level.WORD]


def test_the_sound_alone_leads_to_syllables(records):
    sitting = start(records, add_client(records, sounds=("S",)), Level.SOUND)
    assert (sitting.turn.text, sitting.aim_of(sitting.turn).sound) == ("sss[S]", "S")
    play(sitting, "+" * 10)
    assert sitting.turn.level is Level.SYLLABLE


def test_a_try_after_the_model_is_imitated_and_one_before_it_is_not(records):
    sitting = start(records, add_client(records), repeats=2)
    sitting.note_model()
    trials = play(sitting, "+++")
    sitting.record(sound())
    sitting.note_model()
    trials += play(sitting, "+")
    sitting.choose_support(Support.CUED)
    trials += play(sitting, "+") + play(Sitting(records, sitting.session.id), "+")
    assert " ".join(trial.support for trial in trials) == "imitated imitated independent independent cued cued"


def test_a_goal_is_met_by_days_running_with_enough_trials():
    first, scores = date(2026, 1, 5), [(9, 10), (7, 10), (8, 10), (2, 2), (16, 20), (10, 10), (1, 10)]
    days = {first + timedelta(week * 7): Tally(right, 0, total) for week, (right, total) in enumerate(scores)}
    progress = GoalProgress(Goal(80, sessions=3), pooled=days)
    assert (progress.met_on, progress.run) == (first + timedelta(35), 0)
    earlier = progress.until(first + timedelta(28))
    assert (earlier.met_on, earlier.run) == (None, 2)


def test_a_step_up_does_not_cost_the_day_that_earned_it(records):
    client = with_target(records, Skill("K"), goal=Goal(80, sessions=1))
    play(start(records, client), "+" * 9 + "-" + "++++---")
    [report] = target_reports(records, client.id)
    assert report.goal.met_on == date.today() and report.goal.latest[1] == Tally(9, 0, 10)


def test_the_note_gives_minutes_support_and_the_goal(records):
    client = with_target(records, Skill.cluster("S"), goal=Goal(80, Level.WORD, Support.IMITATED, 2, date(2030, 1, 1)))
    sitting = start(records, client)
    play(sitting, "++++++----++")
    sitting.choose_support(Support.CUED)
    play(sitting, "+-")
    sitting.move("down")
    began = sitting.session.started.replace(hour=9)
    # A minute for each trial, and a long break after the fifth.
    put(records, *(replace(t, at=began + timedelta(minutes=t.number + 60 * (t.number > 5))) for t in sitting.trials))
    note = session_note(records, replace(sitting.session, started=began))
    assert "13 min; trials scored: 14" in note and "Support: independent 8/12 (67%), cued 1/2 (50%)." in note
    assert "Goal: 80% in words, after a model at most, in 2 sessions running, by 2030-01-01. Latest: 8/12 (67%)" in note
    assert target_reports(records, client.id)[0].goal.run == 0


@pytest.fixture
def clients(records):
    return [add_client(records, f"Sample client {index}", (sound,)) for index, sound in enumerate("RRS")]


def test_each_member_has_their_own_targets_record_and_turn(records, clients):
    group = Group.start(records, plan_group(records, clients, {}))
    for marks in ("++", "-", "+~-", "+"):
        play(group.sitting, marks, recorded=True)
        group.pass_turn()
    assert [len(records.results(client.id)) for client in clients] == [3, 1, 3]
    resumed = Group.resume(records, records.last_visit(clients[2].id))
    assert [each.accuracy for each in resumed.members] == [
        (3, 3),
        (0, 1),
        (1, 3),
    ] and resumed.sitting.client == clients[0]
    assert "in a group" in (note := session_note(records, group.members[1].session)) and "Sample" not in note
    resumed.members[1].move("next phase")
    resumed.pass_turn()
    assert resumed.sitting.client == clients[2]
    resumed.finish()
    assert not any(case.interrupted for case in caseload(records))
    assert usual_options(records, clients[0]).probe_before


def test_nobody_in_a_group_practises_anothers_probe_words(records, clients):
    [target] = records.targets(clients[1].id)
    put(records, replace(target, probe_words=("ring", "rain")))
    reserved = reserved_words(target for client in clients for target in records.targets(client.id))
    for plan in plan_group(records, clients, {}).values():
        assert not (plan.options.probe_before or plan.options.probe_after)
        assert not [text for texts in plan.courses[0].items.values() for text in texts if reserved.occurs_in(text)]


def test_a_group_goes_on_without_a_member_who_has_left_it(records, clients):
    session = Group.start(records, plan_group(records, clients, {})).sitting.session
    start(records, clients[1])
    assert [each.client for each in Group.resume(records, session).members] == [clients[0], clients[2]]
    delete_client(records, clients[2])
    assert len(Group.resume(records, session).members) == 1
    with pytest.raises(InputError, match="from 2 to 4"):
        Group.start(records, plan_group(records, clients[:1], {}))
