"""How one system did: take by take, then summed up with intervals, and against each other system."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from itertools import combinations

import numpy as np

from cgmr_core.arrays import Floats
from cgmr_core.evaluation import statistics
from cgmr_core.evaluation.corpus import Case
from cgmr_core.evaluation.fold import phone_errors
from cgmr_core.evaluation.systems import Estimates, System
from cgmr_core.features import with_deltas
from cgmr_core.hmm.phone_hmm import PhoneHmm
from cgmr_core.metrics import correlation, rmse

LONGEST_SYLLABLE = 3
"""For the phone error rate, an item of up to this many phones (VCV, CVC) is decoded as exactly that many."""


@dataclass(frozen=True)
class Scores:
    """One value for each test take, or none where a measure does not apply; `correlations` has one for each fold."""

    rmse: Floats
    correlations: Floats
    phones: Floats
    errors: Floats
    """In articulatory recognition, with short items held to their length."""
    loop_errors: Floats
    audio_errors: Floats

    @classmethod
    def of(cls, estimates: Estimates, tests: Sequence[Case], recogniser: PhoneHmm | None) -> "Scores":
        found = [positions[case.speech] for positions, case in zip(estimates.positions, tests, strict=True)]
        truths, said = [case.truth[case.speech] for case in tests], [case.said for case in tests]
        errors, loop_errors = [], []
        if recogniser:
            for frames, phones in zip(map(with_deltas, estimates.positions), said, strict=True):
                loop_errors.append(phone_errors(recogniser.recognise(frames).labels, phones))
                short = 0 < len(phones) <= LONGEST_SYLLABLE
                held = recogniser.recognise(frames, count=len(phones)) if short else None
                errors.append(phone_errors(held.labels, phones) if held else loop_errors[-1])
        measures = (
            list(map(rmse, found, truths)),
            [correlation(np.concatenate(found), np.concatenate(truths))],
            list(map(len, said)),
            errors,
            loop_errors,
            list(map(phone_errors, (each.labels for each in estimates.heard or ()), said)),
        )
        return cls(*(np.array(values, float) for values in measures))

    @classmethod
    def joined(cls, folds: Sequence["Scores"]) -> "Scores":
        return cls(*(np.concatenate([getattr(fold, field.name) for fold in folds]) for field in fields(cls)))


@dataclass(frozen=True)
class Measure:
    """A value, and its 95 % interval where it has one."""

    value: float
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Result:
    """One system, for one source speaker and one size of enrolment. The reference's own voice has neither."""

    source: str | None
    minutes: float | None
    system: System
    scores: Scores

    def measures(self) -> dict[str, Measure]:
        """Those that apply, of rmse (mm), r, and per, acc_art and acc_audio (per cent)."""
        scores, phones = self.scores, int(self.scores.phones.sum())
        measures = {
            "rmse": Measure(float(scores.rmse.mean()), *statistics.mean_interval(scores.rmse)),
            "r": Measure(float(scores.correlations.mean())),
        }
        for name, errors in (
            ("per", scores.errors),
            ("acc_art", scores.loop_errors),
            ("acc_audio", scores.audio_errors),
        ):
            if len(errors) and phones:
                wrong = int(errors.sum())
                rate, low, high = (100 * part for part in (wrong / phones, *statistics.wilson_interval(wrong, phones)))
                measures[name] = (
                    Measure(rate, low, high) if name == "per" else Measure(100 - rate, 100 - high, 100 - low)
                )
        return measures


@dataclass(frozen=True)
class Contrast:
    """`first` less `second` on the same takes, with the p-values of a paired t-test (RMSE) and Wilcoxon's (PER)."""

    first: Result
    second: Result
    rmse_difference: float
    rmse_p: float
    per_difference: float | None
    per_p: float | None


def compare(results: Sequence[Result]) -> Iterator[Contrast]:
    """Every pair of systems that had the same speaker and the same enrolment."""
    for first, second in combinations(results, 2):
        if (first.source, first.minutes) == (second.source, second.minutes):
            distance, errors = first.scores.rmse - second.scores.rmse, first.scores.errors - second.scores.errors
            phones = first.scores.phones
            yield Contrast(
                first,
                second,
                float(distance.mean()),
                statistics.paired_t_test(distance),
                float(100 * errors.sum() / phones.sum()) if phones.any() else None,
                statistics.wilcoxon_test(errors / np.maximum(phones, 1)) if phones.any() else None,
            )
