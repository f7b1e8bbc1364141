import random
from dataclasses import replace
from datetime import date
from itertools import pairwise

import pytest

from articulens.audio.files import read_audio
from articulens.clinic.caseload import caseload, save_client
from articulens.clinic.model import Feedback, Level, Opinion, Phase, Rule, Score
from articulens.clinic.report import app_agreement
from articulens.clinic.review import BlindScoring, probes_to_rescore
from articulens.clinic.sitting import Sitting
from cgmr_core.errors import InputError
from tests.app.clinic.cases import SCORES, add_client, play, put, sound, start


@pytest.mark.parametrize(
    ("marks", "level"),
    [
        ("++++++++--", Level.PHRASE),
        ("+++++++~~~", Level.WORD),
        ("++++++----", Level.WORD),
        ("+++++-----", Level.SYLLABLE),
        ("+++++++++", Level.WORD),
        ("+" * 30, Level.SENTENCE),
        ("-" * 30, Level.SOUND),
    ],
)
def test_the_default_rule_steps_up_at_8_of_10_and_down_at_5(records, marks, level):
    sitting = start(records, add_client(records))
    play(sitting, marks)
    assert sitting.turn.level is level


def test_the_rule_can_be_edited_or_turned_off(records):
    client = add_client(records)
    for rule, level in ((Rule(3, 0, 4, different=2), Level.PHRASE), (Rule(3, 0, 4, applies=False), Level.WORD)):
        sitting = start(records, client, rule=rule)
        play(sitting, "++-+")
        assert sitting.turn.level is level
    with pytest.raises(InputError, match="Stepping up"):
        Rule(5, 5, 10)


def test_undo_takes_back_a_step_up_and_keeps_the_recordings(records):
    sitting = start(records, add_client(records))
    trials = play(sitting, "--++++++++", recorded=True)
    sitting.undo()
    sitting.undo()
    assert sitting.waiting.id == trials[8].id and sitting.accuracy == (6, 8)
    assert [trial.id for trial in play(sitting, "+-")] == [trial.id for trial in trials[8:]]
    assert sitting.turn.level is Level.WORD
    assert all(records.trial_path(sitting.client.id, trial.id).exists() for trial in trials)


def test_recording_again_replaces_the_try(records):
    sitting = start(records, add_client(records))
    sitting.record(sound(1))
    sitting.record(sound(2))
    [path] = records.client_folder(sitting.client.id).glob("trials/*")
    assert read_audio(path) == pytest.approx(sound(2), abs=1e-4)
    assert len(records.results(sitting.client.id)) == 1


def test_no_sound_is_kept_without_consent(records):
    sitting = start(records, add_client(records, consent=False))
    [trial] = play(sitting, "+", recorded=True)
    assert not trial.recorded and not list(records.folder.rglob("*.flac"))


def test_blocked_order_repeats_and_random_order_mixes(records):
    client = add_client(records, sounds=("R", "S"))
    blocked = play(start(records, client, trials=20, repeats=5), "++-" * 6 + "++")
    assert sum(a.target_id != b.target_id for a, b in pairwise(blocked)) == 1
    assert [a.text != b.text for a, b in pairwise(blocked)] == [index % 5 == 4 for index in range(19)]
    mixed = play(start(records, client, trials=40, random_order=True, rule=Rule(applies=False)), "+" * 40)
    assert sum(a.target_id != b.target_id for a, b in pairwise(mixed)) >= 20
    for target in records.targets(client.id):
        texts = [trial.text for trial in mixed if trial.target_id == target.id]
        assert len(texts) == 20 and len(set(texts[:15])) == 15 and all(a != b for a, b in pairwise(texts))


def test_feedback_fades_from_every_trial_to_half_to_none(records):
    sitting = start(records, add_client(records), trials=30)
    shown = [trial.feedback for trial in play(sitting, "+" * 30)]
    assert [sum(shown[first : first + 10]) for first in (0, 10, 20)] == [10, 5, 0]
    assert sitting.turn is None


def test_the_clinician_can_overrule_level_and_feedback(records):
    sitting = start(records, add_client(records))
    first = sitting.turn
    for move in ("skip", "up", "feedback"):
        sitting.move(move)
    assert (sitting.turn.level, sitting.progress.feedback) == (Level.PHRASE, Feedback.HALF)
    sitting.finish()
    assert records.targets(sitting.client.id)[0].level is Level.PHRASE
    again = start(records, sitting.client)
    first = again.turn
    again.move("skip")
    assert again.turn.text != first.text
    again.undo()
    assert again.turn == first


def test_probes_come_before_and_after_without_feedback_or_scores(records):
    client = add_client(records)
    sitting = start(records, client, trials=3, probe_before=True, probe_after=True)
    trials = play(sitting, "+" * 15 + "---" + "+" * 15)
    assert [trial.phase for trial in trials] == [Phase.BEFORE] * 15 + [Phase.PRACTICE] * 3 + [Phase.AFTER] * 15
    assert sitting.accuracy == (0, 3) and sitting.turn is None
    for probe in (trials[:15], trials[18:]):
        assert {trial.text for trial in probe if not trial.treated} == set(records.targets(client.id)[0].probe_words)
        assert not any(trial.feedback for trial in probe)


def test_a_word_reserved_during_a_pause_is_not_practised(records):
    client = add_client(records)
    sitting = start(records, client, repeats=1, trials=200)
    word, [target] = sitting.turn.text, records.targets(client.id)
    save_client(records, client, [replace(target, probe_words=(*target.probe_words, word))])
    resumed = Sitting(records, sitting.session.id)
    assert not any(word in trial.text.split() for trial in play(resumed, "++-" * 6 + "+" * 25))


def test_a_resumed_session_stands_exactly_where_it_was(records):
    sitting = start(records, add_client(records, sounds=("R", "K")), random_order=True, probe_before=True)
    sitting.move("next phase")
    dice = random.Random(1)
    for _ in range(80):
        action = dice.choice(["+", "+", "+", "+", "-", "undo", "record", "skip", "up", "down", "feedback"])
        if action in SCORES:
            sitting.score(SCORES[action])
        elif action == "undo":
            sitting.undo()
        elif action == "record":
            sitting.record(sound())
        elif action == "skip" or not sitting.waiting:
            sitting.move(action)
        resumed = Sitting(records, sitting.session.id)
        assert (resumed.turn, resumed.trials) == (sitting.turn, sitting.trials)
    assert caseload(records)[0].interrupted


def test_two_copies_cannot_both_continue_a_session(records):
    first = start(records, add_client(records))
    second = Sitting(records, first.session.id)
    play(first, "+", recorded=True)
    with pytest.raises(InputError, match="another copy"):
        second.record(sound())
    assert [result.trial for result in records.results(first.client.id)] == first.trials
    assert len(list(records.folder.rglob("*.flac"))) == 1


def test_the_apps_opinion_stays_apart_from_the_score(records):
    sitting = start(records, add_client(records))
    [trial] = play(sitting, "+")
    put(records, Opinion(trial.id, 0.1, "wrong", "W", adapted=False))
    [result] = records.results(sitting.client.id)
    assert (result.trial.score, result.opinion.verdict) == (Score.CORRECT, "wrong")


def test_agreement_counts_only_sure_opinions_of_clear_scores(records):
    sitting = start(records, add_client(records))
    opinions = zip(play(sitting, "++--~+"), ("right", "wrong", "wrong", "wrong", "right", "unsure"), strict=True)
    put(records, *(Opinion(trial.id, 0.5, verdict, None, adapted=False) for trial, verdict in opinions))
    assert app_agreement(records, sitting.client.id, date.min) == (3, 4)
    assert app_agreement(records, sitting.client.id, date.max) == (0, 0)


def test_blind_scores_are_shuffled_and_leave_the_first_scores_alone(records):
    sitting = start(records, add_client(records), trials=0, probe_before=True, probe_after=True)
    trials = play(sitting, "-" * 15 + "+" * 15, recorded=True)
    review = BlindScoring(records, probes_to_rescore(records.results(sitting.client.id)))
    assert [result.trial for result in review.queue] != trials
    for _ in range(21):
        review.score(Score.CORRECT)
    review.undo()
    results = records.results(sitting.client.id)
    assert [result.trial for result in results] == trials
    assert len(probes_to_rescore(results)) == 10
    assert review.agreement == (sum(result.trial.phase is Phase.AFTER for result in results if result.rescore), 20)
