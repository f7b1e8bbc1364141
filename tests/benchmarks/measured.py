"""A measured reference: DPM of stem-e2va, built from texts 1-12 and tested on 13-16. Also the time to build one."""

import os
import shutil
import tempfile
import time
from pathlib import Path

import numpy as np

from articulens.audio.files import read_audio
from articulens.corpora.building import build_reference
from articulens.corpora.folder import read_folder
from articulens.enrolment.from_folder import enrol_from_folder
from articulens.hearing import FeatureSet, Hearing
from articulens.inversion.speaker import Speaker
from articulens.people import person_named
from articulens.profiles import standing_of
from cgmr_core.features import Normaliser
from cgmr_core.metrics import correlation, rmse
from tests.benchmarks.timing import DATA, Timing

CORPUS = DATA / "stem-e2va"
LAST_TRAINING_TEXT = 12


def training_copy(speaker, folder):
    folder.mkdir(parents=True)
    for path in (CORPUS / speaker).iterdir():
        if int(path.stem[-2:]) <= LAST_TRAINING_TEXT:
            shutil.copyfile(path, folder / path.name)
    return folder


def scores(speaker, invert):
    """r and RMSE over the speech of the test texts, against the CSV files as they are, drift and all."""
    estimates, truths = [], []
    for path in sorted((CORPUS / speaker).glob("*.flac")):
        if int(path.stem[-2:]) > LAST_TRAINING_TEXT:
            hearing, table = Hearing(read_audio(path)), np.loadtxt(path.with_suffix(".csv"), delimiter=",", skiprows=1)
            times = np.arange(len(hearing.power))[hearing.speech] / 100
            truths.append(np.column_stack([np.interp(times, table[:, 0], column) for column in table.T[1:]]))
            estimates.append(invert(hearing)[hearing.speech])
    estimate, truth = np.concatenate(estimates), np.concatenate(truths)
    return correlation(estimate, truth), rmse(estimate, truth)


def accuracy(scratch):
    folder = training_copy("DPM", scratch / "DPM")
    pack = build_reference("DPM", folder, skipped=print)
    heard = [Hearing(read_audio(path)) for path in folder.glob("*.flac")]
    normaliser = Normaliser.of(np.concatenate([hearing.mfcc[hearing.speech] for hearing in heard]))
    inverter = pack.reference(FeatureSet.MFCC).unadapted()
    unadapted = Speaker(pack)
    for title, invert in (
        ("DPM, MFCC by MLPG", lambda hearing: inverter.invert(normaliser(hearing.mfcc))),
        ("DPM, MFCC by MSE", lambda hearing: inverter.invert(normaliser(hearing.mfcc), smooth=False)),
        ("DPM, `invert --reference`", lambda hearing: unadapted.invert(hearing.audio).positions),
    ):
        print("| {} | {:.3f} | {:.2f} |".format(title, *scores("DPM", invert)))
    hers, speakers = training_copy("CXYF", scratch / "CXYF"), {"CXYF, `invert --reference`": unadapted}
    for method in ("paper", "prior"):
        enrol_from_folder(person_named(method).saved(reference="DPM", method=method), hers, skipped=print)
        speakers[f"CXYF, `enrol --method {method}`"] = standing_of(person_named(method)).speaker
    # Her mouth is not his, so only the correlation means anything.
    for title, speaker in speakers.items():
        print(f"| {title} | {scores('CXYF', lambda hearing, s=speaker: s.invert(hearing.audio).positions)[0]:.3f} | |")


def run():
    timings = []
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["ARTICULENS_HOME"] = f"{scratch}/home"
        for copies in (1, 10):
            folder = Path(scratch, str(copies))
            for copy in range(copies):
                training_copy("DPM", folder / str(copy))
            start = time.perf_counter()
            minutes = sum(len(part.audio) for part in read_folder(folder, skipped=print).recordings) / 16_000 / 60
            read = time.perf_counter()
            build_reference("DPM", folder, skipped=print)
            timings += [
                Timing("Read a measured corpus", "library", f"{minutes:.0f} minutes", read - start),
                Timing("Build a measured reference", "library", f"{minutes:.0f} minutes", time.perf_counter() - read),
            ]
    return timings


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        os.environ["ARTICULENS_HOME"] = f"{temporary}/home"
        print("| Voice and method | r | RMSE (mm) |\n|---|---|---|")
        accuracy(Path(temporary))
