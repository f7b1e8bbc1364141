"""Fit scores, verdicts and stress: python -m recipes.network.calibrate DATA

Writes resources/network/calibration.json. The verdicts are fitted only on speakers kept out of training. An error is
planted by changing the text under a right recording.
"""

import argparse
import dataclasses
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.signal import ShortTimeFFT
from scipy.special import expit, log_softmax

from articulens.audio.files import read_audio
from articulens.feedback.scoring import FOR_TRUST, OFFSETS, Calibration, evidence, judge
from articulens.feedback.surroundings import spoiling
from articulens.feedback.transcription import Transcriber, likeness
from articulens.hearing import Hearing
from articulens.language.text import Word
from articulens.places import RESOURCES
from articulens.storage import write_json
from cgmr_core.arrays import HOP, SAMPLE_RATE, Floats
from cgmr_core.network.hearing import WINDOW
from cgmr_core.phones import SOUNDS, WEAK_VOWELS, sound_of
from recipes.network import acoustics
from recipes.network.corpus import RIGHT
from recipes.network.sources import READERS, Reading, speechocean
from recipes.network.stress_cases import StressCase, stress_cases, synthetic_cases

KINDS = ("learner", "native", "planted")
MOST_READINGS = {"readers": 25, "spellers": 8, "commands": 20, "rhymes": 300}
"""Of one speaker."""
NATIVES_WRONG, NATIVES_NOT_RIGHT = 0.016, 0.047
"""The shares of natives' sounds, in good recordings, at which the two thresholds are put."""
_NEAREST, _DROPPED_SHARE = 3, 0.3
_TRAINED_ON = 0.17
"""The weight, in the score alone, of a learner whom the network was trained on. There are six times as many."""
_TRANSFORM = ShortTimeFFT.from_window("hann", SAMPLE_RATE, WINDOW, WINDOW - HOP)


@dataclass(frozen=True)
class Case:
    """One sound. `kind` is one of `KINDS`, and `mark` runs from 0, wrong, to 1."""

    kind: str
    source: str
    speaker: str
    is_spoilt: bool
    mark: float
    evidence: Floats


def heard(hearing: Hearing, words: Sequence[Word]) -> dict[int, Floats]:
    """The evidence on each sound that was said, by its index. Empty for no try."""
    timed = Transcriber(hearing.percept, words).within(slice(0, len(hearing.power)))
    rows = evidence(judge(timed), timed, spoiling(hearing, *timed.span).degree) if timed.is_a_try else ()
    return {index: row for index, row in enumerate(rows) if timed.sounds[index].fate != "skipped"}


def spoilt(audio: Floats, chance: np.random.Generator) -> Floats:
    """In a room, in noise, or through noise suppression."""
    audio, way = np.pad(audio, SAMPLE_RATE // 3), chance.integers(3)
    spectra = _TRANSFORM.stft(acoustics.any_room(chance)(audio) if way == 0 else audio).T
    powers = acoustics.power_of(spectra).sum(axis=1)
    below = 45 if way == 0 else chance.uniform(8, 20)
    noise = acoustics.noise_spectra(len(spectra), chance)
    noise = noise * np.sqrt(powers[powers > powers.max() / 1000].mean() * 10 ** (-below / 10))
    spectra = spectra + noise
    if way == 2:
        noisy = acoustics.power_of(spectra)
        spectra *= np.sqrt(acoustics.suppressed(noisy, acoustics.power_of(noise).mean(axis=0), chance) / noisy)
    return _TRANSFORM.istft(spectra.T).astype(np.float32)


def with_an_error(words: Sequence[Word], chance: np.random.Generator) -> tuple[int, list[Word]]:
    """The index of one sound, and `words` in their first pronunciations with a like sound in its place.

    Or, for a dropped sound, with a consonant that was not said at the start or end of a word.
    """
    ways = [list(word.stressed[0]) for word in words]
    places = [(way, place) for way in ways for place in range(len(way))]
    index = int(chance.integers(len(places)))
    way, place = places[index]
    if place in (0, len(way) - 1) and chance.random() < _DROPPED_SHARE:
        way.insert(place + bool(place), str(chance.choice(list("SZTD" if place else "SKP"))))
        return index + bool(place), _spelt_out(words, ways)
    said = sound_of(way[place])
    alike = (SOUNDS[column] for column in np.argsort(-likeness()[SOUNDS.index(said), 1:]) + 1)
    others = [sound for sound in alike if sound not in (said, WEAK_VOWELS.get(said), *WEAK_VOWELS)]
    way[place] = str(chance.choice(others[:_NEAREST])) + "1" * way[place][-1].isdigit()
    return index, _spelt_out(words, ways)


def _spelt_out(words: Sequence[Word], ways: Sequence[Sequence[str]]) -> list[Word]:
    return [Word(word.spelling, (tuple(way),), True) for word, way in zip(words, ways, strict=True)]


def cases_of(reading: Reading, chance: np.random.Generator) -> Iterator[Case]:
    audio, who = read_audio(reading.path), (reading.source, reading.speaker)
    if reading.scores:
        found = heard(Hearing(audio), [dataclasses.replace(word, is_spelt_out=True) for word in reading.words])
        yield from (Case("learner", *who, False, reading.scores[index], row) for index, row in found.items())
        return
    if reading.source == "rhymes":  # Every one has the same words before its own.
        timed = Transcriber(Hearing(audio).percept, reading.words).within(slice(0, len(audio) // HOP))
        audio = np.pad(audio[round(timed.word_segments()[-1].start * SAMPLE_RATE) :], (SAMPLE_RATE // 4, 0))
        reading = dataclasses.replace(reading, words=reading.words[-1:])
    for is_spoilt in (False, True):
        hearing = Hearing(spoilt(audio, chance) if is_spoilt else audio)
        yield from (Case("native", *who, is_spoilt, 1, row) for row in heard(hearing, reading.words).values())
        for _ in range(max(sum(len(word.stressed[0]) for word in reading.words) // 4, 2)):
            index, words = with_an_error(reading.words, chance)
            if (row := heard(hearing, words).get(index)) is not None:
                yield Case("planted", *who, is_spoilt, 0, row)


def tuning_readings(data: Path) -> Iterator[Reading]:
    counts = Counter[str]()
    for reading in (reading for reader in READERS for reading in reader(data)):
        counts[reading.speaker] += 1
        is_wanted = counts[reading.speaker] <= MOST_READINGS.get(reading.source, 100)
        if reading.part == "tune" and is_wanted and not reading.unknown:
            yield reading


def tuning_cases(data: Path) -> Iterator[Case]:
    chance = np.random.default_rng(0)
    return (case for reading in tuning_readings(data) for case in cases_of(reading, chance))


def trained_learners(data: Path) -> Iterator[Case]:
    chance = np.random.default_rng(0)
    return (case for each in speechocean(data) if each.part == "train" for case in cases_of(each, chance))


def known_stresses(data: Path) -> list[StressCase]:
    readings = (reading for reading in tuning_readings(data) if reading.source in ("readers", "spellers"))
    natives = (case for each in readings for case in stress_cases(Hearing(read_audio(each.path)), each.words))
    return [*natives, *synthetic_cases()]


def stress_weights(cases: Sequence[StressCase]) -> list[float]:
    def loss(weights: Floats) -> float:
        return weights @ weights / 2 - sum(log_softmax(signs @ weights)[place] for signs, place in cases)

    return minimize(loss, np.zeros(cases[0][0].shape[1])).x.round(4).tolist()


def regression(inputs: Floats, marks: Floats, weights: Floats) -> list[float]:
    """Logistic, to marks from 0 to 1, and bounded so that a better sound never comes out lower."""

    def loss(found: Floats) -> tuple[float, Floats]:
        odds = inputs @ found
        misfit = weights @ (np.logaddexp(0, odds) - marks * odds) + found @ found / 2
        return misfit, inputs.T @ (weights * (expit(odds) - marks)) + found

    bounds = [(None if term < OFFSETS else 0, None) for term in range(inputs.shape[1])]
    return minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds, options={"ftol": 1e-14}).x.round(4).tolist()


def calibrated(cases: Sequence[Case], trained_on: Sequence[Case], stress: list[float]) -> Calibration:
    inputs, marks = np.array([case.evidence[:FOR_TRUST] for case in cases]), np.array([case.mark for case in cases])
    learner, native, planted = (np.array([case.kind == kind for case in cases]) for kind in KINDS)
    clean = np.array([not case.is_spoilt for case in cases])
    grade = regression(
        np.array([case.evidence for case in (*cases, *trained_on)]),
        np.array([case.mark for case in (*cases, *trained_on)]),
        np.append(np.where(learner, 1, 0.08), np.full(len(trained_on), _TRAINED_ON)),
    )
    # A learner's full marks are weak evidence that the sound was the one meant, and middling marks are none.
    weights = learner * (0.3 * (marks >= RIGHT) + 2 * (marks < 0.5)) + (native + planted) * np.where(clean, 1, 0.4)
    trust = regression(inputs, marks >= RIGHT, weights)
    thresholds = np.quantile(expit(inputs[native & clean] @ trust), [NATIVES_WRONG, NATIVES_NOT_RIGHT])
    return Calibration(grade, trust, *thresholds.round(3).tolist(), stress)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    fitted = calibrated(list(tuning_cases(data)), list(trained_learners(data)), stress_weights(known_stresses(data)))
    write_json(RESOURCES / "network/calibration.json", dataclasses.asdict(fitted))
    print(fitted)
