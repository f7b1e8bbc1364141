"""The systems under test: each adapts one fold's models to a speaker, and estimates movement for unseen takes."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cgmr_core.adaptation.data import pair_by_dtw
from cgmr_core.adaptation.direct import fit_regressor
from cgmr_core.adaptation.methods import METHODS, TITLES, UNWARPED
from cgmr_core.arrays import Floats
from cgmr_core.evaluation.corpus import Case, features_of, normaliser_of
from cgmr_core.evaluation.fold import Fold
from cgmr_core.gmr import Inverter
from cgmr_core.hmm.continuous import convert_voice
from cgmr_core.hmm.models import PhoneModels
from cgmr_core.hmm.phone_hmm import PhoneHmm, Recognition

HMM_METHODS = {"hmm-mllr": "HMM, MLLR", "hmm-vc": "HMM, voice conversion", "hmm-mllr-vc": "HMM, MLLR and conversion"}
OWN_VOICE, UNADAPTED, MEAN_POSITION, TRUE_MOVEMENT = "own-voice", "unadapted", "mean-position", "true-movement"
SYSTEM_TITLES = (
    TITLES
    | HMM_METHODS
    | {
        OWN_VOICE: "Own voice (upper bound)",
        UNADAPTED: "No adaptation (lower bound)",
        MEAN_POSITION: "Always the mean position",
        TRUE_MOVEMENT: "The true movement",
    }
)


class System(NamedTuple):
    """A key of `SYSTEM_TITLES`, and the way from sound to movement: MSE, MLPG, baseline or continuous."""

    method: str
    mapping: str = ""


@dataclass(frozen=True)
class Estimates:
    """For each test take: positions and, from an HMM, the phones that it recognised in the sound."""

    system: System
    positions: list[Floats]
    heard: list[Recognition] | None = None


def own_voice(fold: Fold, tests: Sequence[Case]) -> Iterator[Estimates]:
    """The upper bounds, and the movement itself, which shows the best that articulatory recognition can do."""
    yield from _without_adaptation(OWN_VOICE, fold, features_of(tests, fold.normaliser))
    yield Estimates(System(TRUE_MOVEMENT), [case.truth for case in tests])


def adapted(
    fold: Fold, enrolment: Sequence[Case], tests: Sequence[Case], methods: Collection[str]
) -> Iterator[Estimates]:
    """The lower bounds, then `methods`. All get the same normalisation, taken from the `enrolment` alone."""
    normaliser, reference = normaliser_of(enrolment), fold.reference
    enrolled, features = features_of(enrolment, normaliser), features_of(tests, normaliser)
    mean = reference.frames[:, reference.articulatory].mean(axis=0, dtype=np.float64)[: tests[0].truth.shape[1]]
    yield Estimates(System(MEAN_POSITION), [np.tile(mean, (len(take), 1)) for take in features])
    yield from _without_adaptation(UNADAPTED, fold, features)
    spans = [fold.spans[case.utterance] for case in enrolment]
    pairs = pair_by_dtw(reference, enrolled, spans, onto_reference=True)
    if UNWARPED & set(methods):
        as_spoken = pair_by_dtw(reference, enrolled, spans, realign=False)
    for name, method in METHODS.items():
        if name in methods:
            yield from _by_gmr(name, method(reference, as_spoken if name in UNWARPED else pairs), features)
    if not (models := fold.phone_models):
        return
    if {"hmm-mllr", "hmm-mllr-vc"} & set(methods):
        heard = list(map(_by_mllr(models.acoustic, enrolled, enrolment).recognise, features))
    if {"hmm-vc", "hmm-mllr-vc"} & set(methods):
        # The conversion's Δ must be those of its statics, so both are in the units from before normalisation.
        target = reference.frames[pairs.rows, reference.acoustic] * fold.normaliser.scale + fold.normaliser.mean
        conversion = fit_regressor(pairs.source, target.astype(np.float32))
        converted = [fold.normaliser(convert_voice(conversion, take)) for take in features]
    if "hmm-mllr" in methods:
        yield _by_baseline("hmm-mllr", models, heard)
    if "hmm-vc" in methods:
        yield _by_continuous("hmm-vc", models, converted, list(map(models.acoustic.recognise, converted)))
    if "hmm-mllr-vc" in methods:
        yield _by_continuous("hmm-mllr-vc", models, converted, heard)


def _without_adaptation(name: str, fold: Fold, features: list[Floats]) -> Iterator[Estimates]:
    yield from _by_gmr(name, fold.reference.unadapted(), features)
    if models := fold.phone_models:
        heard = list(map(models.acoustic.recognise, features))
        yield _by_baseline(name, models, heard)
        yield _by_continuous(name, models, features, heard)


def _by_gmr(name: str, inverter: Inverter, features: list[Floats]) -> Iterator[Estimates]:
    predictions = list(map(inverter.predict, features))
    for mapping, smooth in (("MSE", False), ("MLPG", True)):
        yield Estimates(System(name, mapping), [each.trajectory(smooth=smooth) for each in predictions])


def _by_baseline(name: str, models: PhoneModels, heard: list[Recognition]) -> Estimates:
    return Estimates(System(name, "baseline"), [models.articulatory.generate(each.contexts) for each in heard], heard)


def _by_continuous(name: str, models: PhoneModels, features: list[Floats], heard: list[Recognition]) -> Estimates:
    positions = [models.continuous.invert(take, each.labels) for take, each in zip(features, heard, strict=True)]
    return Estimates(System(name, "continuous"), positions, heard)


def _by_mllr(hmm: PhoneHmm, features: list[Floats], enrolment: Sequence[Case]) -> PhoneHmm:
    """Align the enrolment to its phones and adapt; then align with the adapted model, and adapt afresh."""
    aligner = hmm
    for _ in range(2):
        states = [
            aligner.align([[(phone,)] for phone in case.said], take).columns
            for case, take in zip(enrolment, features, strict=True)
        ]
        aligner = hmm.adapted(np.concatenate(features), np.concatenate(states))
    return aligner
