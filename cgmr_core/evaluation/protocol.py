"""Section VII-B of the 2015 paper: cross-validation, with enrolments of several sizes drawn from the training folds."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from cgmr_core.adaptation.methods import METHODS
from cgmr_core.arrays import FRAME_RATE
from cgmr_core.errors import InputError
from cgmr_core.evaluation.corpus import Case, Corpus, Take
from cgmr_core.evaluation.fold import Fold, train_fold
from cgmr_core.evaluation.scores import Result, Scores
from cgmr_core.evaluation.systems import HMM_METHODS, System, adapted, own_voice
from cgmr_core.mixture import Progress, no_progress

ALL_METHODS = (*METHODS, *HMM_METHODS)
SHARES = tuple(k / 20 for k in range(1, 11))
"""The paper's sizes of enrolment, as shares of the training folds."""
MOST_SIZES = 50


@dataclass(frozen=True)
class Run:
    """One fold of one experiment. Without a `source`, it is on the reference's own voice."""

    source: str | None
    size: int
    fold: Fold
    enrolment: list[Case]
    tests: list[Case]


def run_protocol(
    corpus: Corpus,
    sources: Mapping[str, Sequence[Take]],
    *,
    methods: Collection[str] = tuple(METHODS),
    minutes: Sequence[float] = (),
    folds: int = 5,
    seed: int = 0,
    spread: Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]] = map,
    progress: Progress = no_progress,
) -> list[Result]:
    """The bounds and `methods` for each source speaker, at each of `minutes` of enrolment, or else the paper's sizes.

    `spread` maps a function over independent jobs: a process pool's `map` uses more cores, with the same results.
    """
    check_settings(corpus, methods, minutes, folds)
    with_hmms = any(name in HMM_METHODS for name in methods)
    fold_of = corpus.folds(folds, np.random.default_rng(seed))
    for name, takes in sources.items():
        if len({fold_of[take.utterance] for take in takes}) < 2:
            raise InputError("too few of the reference's prompts to enrol on some and test on others.", file=name)
    progress(0)
    speakers = {name: corpus.cases(takes) for name, takes in sources.items()}

    trials, own = [], corpus.own_cases()
    training = [np.flatnonzero(fold_of != fold).tolist() for fold in range(folds)]
    for done, fold in enumerate(spread(partial(train_fold, corpus, with_hmms=with_hmms), training), 1):
        trials.append(Run(None, 0, fold, [], [case for case in own if case.utterance not in fold.spans]))
        for name, cases in speakers.items():
            trials += _trials(name, cases, fold, sorted(minutes), np.random.default_rng([seed, done]))
        progress(0.1 * done / folds)

    outcomes = []
    for outcome in spread(partial(_run, methods=tuple(methods)), trials):
        outcomes.append(outcome)
        progress(0.1 + 0.9 * len(outcomes) / len(trials))
    return _gathered(trials, outcomes)


def check_settings(corpus: Corpus, methods: Collection[str], minutes: Sequence[float], folds: int) -> None:
    if unknown := [name for name in methods if name not in ALL_METHODS]:
        raise InputError("“{0}” is not one of {1}.", unknown[0], ", ".join(ALL_METHODS))
    if any(name in HMM_METHODS for name in methods) and not corpus.phone_set:
        raise InputError("the HMM methods need a reference with phone labels.")
    if len(minutes) > MOST_SIZES or not all(0 < size < np.inf for size in minutes):
        raise InputError(
            "sizes of enrolment must be numbers of minutes above zero, and at most {0} of them.", MOST_SIZES
        )
    if not 2 <= folds <= (texts := len({each.text for each in corpus.utterances})):
        raise InputError("the reference's {0} different texts cannot make {1} folds.", texts, folds)


def _trials(
    source: str, cases: list[Case], fold: Fold, minutes: Sequence[float], random: np.random.Generator
) -> Iterator[Run]:
    """Enrolments are whole takes in a random order, so that each holds the smaller ones."""
    tests = [case for case in cases if case.utterance not in fold.spans]
    pool = [cases[index] for index in random.permutation(len(cases)) if cases[index].utterance in fold.spans]
    so_far = np.cumsum([_minutes([case]) for case in pool])
    for size, wanted in enumerate((minutes or so_far[-1] * np.array(SHARES)) if tests else ()):
        yield Run(source, size, fold, pool[: np.abs(so_far - wanted).argmin() + 1], tests)


def _minutes(cases: list[Case]) -> float:
    return sum(len(case.cepstra) for case in cases) / FRAME_RATE / 60


def _run(trial: Run, methods: Collection[str]) -> dict[System, Scores]:
    fold, tests = trial.fold, trial.tests
    systems = own_voice(fold, tests) if trial.source is None else adapted(fold, trial.enrolment, tests, methods)
    return {estimates.system: Scores.of(estimates, tests, fold.recogniser) for estimates in systems}


def _gathered(trials: list[Run], outcomes: list[dict[System, Scores]]) -> list[Result]:
    """Join the folds. Sizes that came to the same takes, as on little speech, are reported once."""
    experiments = defaultdict(list)
    for trial, outcome in zip(trials, outcomes, strict=True):
        experiments[trial.source, trial.size].append((_minutes(trial.enrolment), outcome))
    results = {}
    for (source, _), parts in experiments.items():
        minutes = None if source is None else float(np.mean([length for length, _ in parts]))
        for system in parts[0][1]:
            scores = Scores.joined([outcome[system] for _, outcome in parts])
            results[source, minutes, system] = Result(source, minutes, system, scores)
    return list(results.values())
