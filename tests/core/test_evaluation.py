from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import ttest_rel

from cgmr_core.adaptation.methods import METHODS
from cgmr_core.errors import InputError
from cgmr_core.evaluation import protocol, statistics
from cgmr_core.evaluation.corpus import Corpus, Take, Utterance
from cgmr_core.evaluation.fold import train_fold
from cgmr_core.evaluation.protocol import ALL_METHODS, run_protocol
from cgmr_core.evaluation.scores import Result, Scores, compare
from cgmr_core.evaluation.systems import System, adapted
from tests.core.test_hmm import SOUNDS, utterance


@pytest.fixture(scope="module")
def corpus():
    random = np.random.default_rng(2)
    said = [utterance(random, count=3 if number % 4 else 8) for number in range(48)]
    return Corpus(tuple(Utterance(str(n // 2), s.features, s.positions, s.phones) for n, s in enumerate(said)), SOUNDS)


@pytest.fixture(scope="module")
def takes(corpus):
    """Half as fast, in a voice that mixes the features."""
    mixing = (np.eye(5) + np.random.default_rng(0).normal(0, 0.3, (5, 5))).astype(np.float32)
    return [Take(n, np.repeat(each.cepstra @ mixing, 2, axis=0)) for n, each in enumerate(corpus.utterances)]


def test_statistics_match_worked_examples():
    assert statistics.edit_distance("kitten", "sitting") == 3
    assert statistics.edit_distance("", "abc") == statistics.edit_distance("abc", "") == 3
    z = 1.959964
    centre, half = (8 + z**2 / 2) / (20 + z**2), z / (20 + z**2) * np.sqrt(8 * 12 / 20 + z**2 / 4)
    assert statistics.wilson_interval(8, 20) == pytest.approx((centre - half, centre + half))
    assert statistics.wilson_interval(25, 20)[1] == 1
    # t(0.975, 4) = 2.776, and the standard error of 1 to 5 is √½.
    assert statistics.mean_interval(np.arange(1.0, 6)) == pytest.approx((3 - 1.963, 3 + 1.963), abs=1e-3)
    # Twenty differences of one sign: z = 105 / √717.5 = 3.92.
    assert statistics.wilcoxon_test(np.arange(1.0, 21)) == pytest.approx(8.86e-5, rel=0.01)
    assert statistics.wilcoxon_test(np.zeros(5)) == statistics.paired_t_test(np.zeros(5)) == 1


def test_results_are_summed_up_and_compared_take_by_take():
    first, second = np.random.default_rng(0).uniform(1, 2, (2, 4))
    scores = Scores(first, np.array([0.5, 0.7]), np.full(4, 10), np.arange(4.0), np.full(4, 2.0), np.zeros(0))
    better = Result("s", 1.0, System("a"), scores)
    worse = Result("s", 1.0, System("b"), replace(scores, rmse=second, errors=np.full(4, 5.0)))

    [pair] = compare([better, worse, replace(worse, minutes=2.0)])

    values = {name: measure.value for name, measure in better.measures().items()}
    assert values == pytest.approx({"rmse": first.mean(), "r": 0.6, "per": 15, "acc_art": 80})
    assert (pair.rmse_p, pair.per_difference) == pytest.approx((ttest_rel(first, second).pvalue, -35))


def test_the_truth_is_the_references_movement_at_the_sources_timing(corpus, takes):
    cases = corpus.cases(takes)

    wanted = np.concatenate([np.repeat(each.positions, 2, axis=0) for each in corpus.utterances])
    assert np.median(np.abs(np.concatenate([case.truth for case in cases]) - wanted)) < 0.05
    assert not any(case.speech[0] or case.speech[-1] for case in cases)


def test_no_test_text_reaches_training_or_enrolment_and_each_take_is_tested_once(corpus, takes, monkeypatch):
    trials = []
    monkeypatch.setattr(protocol, "_run", lambda trial, methods: trials.append(trial) or {})

    run_protocol(replace(corpus, phone_set=()), {"s": takes})

    def texts(indexes):
        return {corpus.utterances[index].text for index in indexes}

    trials = [trial for trial in trials if trial.source]
    assert len(trials) == 50
    for trial in trials:
        enrolled = [case.utterance for case in trial.enrolment]
        assert not texts(case.utterance for case in trial.tests) & texts([*trial.fold.spans, *enrolled])
        assert len(enrolled) / len(trial.fold.spans) == pytest.approx((trial.size + 1) / 20, abs=0.1)
    assert sorted(case.utterance for trial in trials if trial.size == 0 for case in trial.tests) == list(range(48))


def test_every_method_is_scored_between_the_bounds(corpus, takes):
    steps = []

    results = run_protocol(corpus, {"s": takes}, methods=ALL_METHODS, minutes=[5, 9], folds=2, progress=steps.append)

    found = {result.system: result.measures() for result in results}
    assert len(found) == len(results), "both sizes use all the speech, and are reported once"
    assert {system.method for system in found} >= set(ALL_METHODS)
    assert found["true-movement", ""]["rmse"].value == 0
    assert found["true-movement", ""]["per"].value < 10
    assert found["own-voice", "baseline"]["acc_audio"].value > 95
    for system in (
        ("prior", "MLPG"),
        ("hmm-mllr", "baseline"),
        ("hmm-vc", "continuous"),
        ("hmm-mllr-vc", "continuous"),
    ):
        assert found[system]["rmse"].value < found["unadapted", system[1]]["rmse"].value
        assert found[system]["rmse"].value < found["mean-position", ""]["rmse"].value
    assert steps == sorted(steps)
    assert steps[-1] == pytest.approx(1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"methods": ["best"]}, "“best” is not one of"),
        ({"methods": ["hmm-vc"]}, "phone labels"),
        ({"minutes": [np.nan]}, "above zero"),
        ({"folds": 25}, "24 different texts"),
        ({}, "s: too few"),
    ],
)
def test_settings_that_cannot_work_are_refused(corpus, takes, options, message):
    with pytest.raises(InputError, match=message):
        run_protocol(replace(corpus, phone_set=()), {"s": takes[:2]}, **options)


def test_regressions_train_at_the_references_timing_and_map_hears_the_source_as_spoken(corpus, takes, monkeypatch):
    fold, cases, given = train_fold(corpus, range(40), with_hmms=False), corpus.cases(takes), {}
    for name in ("paper", "map"):
        monkeypatch.setitem(
            METHODS, name, lambda reference, pairs, name=name: given.setdefault(name, pairs) and reference.unadapted()
        )

    list(adapted(fold, cases[:10], cases[40:], ("paper", "map")))

    np.testing.assert_array_equal(given["paper"].rows, np.arange(fold.spans[9].stop))
    assert len(given["map"].source) == 2 * fold.spans[9].stop
