"""Score the exported weights on speakers kept out of training: python -m recipes.network.validate CORPUS/tune"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from articulens.places import RESOURCES
from cgmr_core.channels import COILS
from cgmr_core.network import LiveNetwork, ReplayNetwork
from cgmr_core.phones import PHONES, unstressed
from recipes.network.corpus import MISALIGNED, RIGHT, Utterance, load_speaker
from recipes.network.examples import targets

MOST_UTTERANCES = 40


def summary(network: ReplayNetwork | LiveNetwork, utterances: Sequence[Utterance]) -> str:
    """Raw outputs against the alignments: on right frames, on strong vowels, and on phones that experts scored."""
    errors, hits, vowels, judged = [], [], [], []
    for utterance in utterances:
        percept = network.perceive(utterance.audio)
        wanted, heard = targets(utterance.phones, utterance.scores, len(percept.voicing)), percept.log_posteriors
        spoken = wanted.labels > 0
        errors.append((percept.articulation - wanted.articulation)[spoken & (wanted.known > 0), : len(COILS)])
        hits.append((percept.log_sounds.argmax(axis=1) == wanted.labels)[spoken & (wanted.scores >= RIGHT)])
        for phone, score in zip(utterance.phones, utterance.scores, strict=True):
            column = PHONES.index(unstressed(phone.label))
            if column and len(heard[phone.frames]):
                judged.append((percept.quality[phone.frames, column].mean(), score))
                named = PHONES[heard[phone.frames].mean(axis=0).argmax()]
                vowels += [named.replace("AO", "AA") == PHONES[column].replace("AO", "AA")] * (phone.label[-1] == "1")
    rmse = np.sqrt(np.mean(np.concatenate(errors) ** 2, axis=0)).mean()
    quality, scores = np.array([pair for pair in judged if pair[1] != MISALIGNED]).T
    agreement = f", r with experts {np.corrcoef(quality, scores)[0, 1]:.3f}" if scores.std() else ""
    return f"{rmse:.3f} mm, frames right {np.concatenate(hits).mean():.1%}, vowels {np.mean(vowels):.1%}{agreement}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("speakers", type=Path)
    parser.add_argument("--weights", type=Path, default=RESOURCES / "network")
    arguments = parser.parse_args()
    replay, live = arguments.weights / "replay.npz", arguments.weights / "live.npz"
    for source in sorted(arguments.speakers.iterdir()):
        said = [
            utterance for path in sorted(source.glob("*.npz")) for utterance in load_speaker(path)[:MOST_UTTERANCES]
        ]
        print(source.name, "replay:", summary(ReplayNetwork.load(replay), said), flush=True)
        print(source.name, "live:", summary(LiveNetwork.load(live), said), flush=True)
