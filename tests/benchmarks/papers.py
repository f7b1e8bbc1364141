"""The papers' methods on arctic (slt as reference, bdl as source): forced alignment, and the full GMM protocol.

`python -m tests.benchmarks.papers alignment` leaves out the protocol, which takes minutes.
"""

import os
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from articulens.corpora.building import build_reference
from articulens.evaluation.run import Experiment, evaluate
from cgmr_core.adaptation.methods import METHODS
from cgmr_core.arrays import FRAME_RATE
from cgmr_core.articulation import articulate
from cgmr_core.features import Normaliser
from cgmr_core.hmm.models import Labelled, train_phone_models
from cgmr_core.phones import PHONES, SILENCE
from tests.benchmarks.arctic import copied, heard, phones_of, sentences, with_phones
from tests.benchmarks.timing import Timing, median_seconds

TRAINING_SENTENCES = 200


def labelled(speaker):
    paths = with_phones(sentences(speaker))
    normalise = Normaliser.of(np.concatenate([heard(path).mfcc for path in paths[:TRAINING_SENTENCES]]))
    return [
        Labelled(normalise(heard(path).mfcc), articulate(phones_of(path), len(heard(path).mfcc)), phones_of(path))
        for path in paths
    ]


def spoken(phones):
    return [phone for phone in phones if phone.label != SILENCE]


def align(hmm, utterances):
    """The utterances as one take. Every phone is a word, so a pause may come anywhere: the hardest case."""
    words = [[(phone.label,)] for each in utterances for phone in spoken(each.phones)]
    return hmm.align(words, np.concatenate([each.features for each in utterances]))


def seconds_of(utterances):
    return sum(len(each.features) for each in utterances) / FRAME_RATE


def alignment():
    slt, bdl = labelled("slt"), labelled("bdl")
    timings = []
    for training in (slt[: TRAINING_SENTENCES // 10], slt[:TRAINING_SENTENCES]):
        seconds = median_seconds(partial(train_phone_models, training, PHONES), 1)
        timings.append(Timing("Train the phone HMMs", "library", f"{seconds_of(training) / 60:.0f} min", seconds))
    hmm = train_phone_models(slt[:TRAINING_SENTENCES], PHONES).acoustic
    for count in (1, 10, 95):
        take = bdl[TRAINING_SENTENCES:][:count]
        seconds, length = median_seconds(partial(align, hmm, take)), seconds_of(take)
        timings.append(
            Timing("Forced alignment", "library", f"{length:.0f} s", seconds, f"{length / seconds:.0f}× real time")
        )

    def agreement(model, utterances):
        gaps = [
            abs(found.start - label.start)
            for each in utterances[TRAINING_SENTENCES:]
            for found, label in zip(spoken(align(model, [each]).phones), spoken(each.phones), strict=True)
        ]
        return f"{100 * np.mean(np.array(gaps) < 0.025):.0f} %"

    states = np.concatenate([align(hmm, [each]).columns for each in bdl[:20]])
    adapted = hmm.adapted(np.concatenate([each.features for each in bdl[:20]]), states)
    print(
        f"Phone starts within 20 ms of the corpus's: slt {agreement(hmm, slt)}, bdl {agreement(hmm, bdl)}, "
        f"bdl after MLLR on {seconds_of(bdl[:20]):.0f} s {agreement(adapted, bdl)}"
    )
    return timings


def protocol():
    timings = []
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["ARTICULENS_HOME"] = f"{scratch}/home"
        for count in (30, 300):
            slt, bdl = (copied(sentences(name)[:count], Path(scratch, str(count), name)) for name in ("slt", "bdl"))
            pack = build_reference("slt", slt, skipped=print)
            job = partial(evaluate, pack, [bdl], Path(scratch, "out"), Experiment(tuple(METHODS)), skipped=print)
            size, note = f"{pack.manifest.speech_seconds / 60:.1f} min", "5 folds, 10 sizes, 7 methods, MSE and MLPG"
            timings.append(Timing("The full GMM protocol", "library", size, median_seconds(job, 1), note))
    return timings


def run():
    return alignment() + protocol()


if __name__ == "__main__":
    print(*(alignment() if sys.argv[1:] == ["alignment"] else run()), sep="\n")
