"""Mend pocketsphinx's alignments with the present network: python -m recipes.network.realign CORPUS

pocketsphinx knows adults reading sentences. On children, accents and lone words it often slips by a phone.
"""

import argparse
from pathlib import Path

import numpy as np

from articulens.places import RESOURCES
from cgmr_core.hmm.alignment import align_words, phone_columns
from cgmr_core.network import ReplayNetwork
from cgmr_core.phones import PHONES, SILENCE, VOWELS, Segment, frame_labels, relabelled, unstressed
from recipes.network.corpus import MISALIGNED, Utterance, load_speaker, save_speaker

SOURCES = ("rhymes", "commands", "spellers", "synthetic", "learners", "children")
UNCHECKED = ("commands", "synthetic")
"""These may not say what they were asked to: some clips are cut short, and a synthetic voice mends nonsense."""
FIRST_OPINION = 0.7
"""Added to the log score of the phone that pocketsphinx chose, so that a boundary moves only for a reason."""
FLOOR = 0.015
"""Under this floor a mispronounced phone keeps its frames, which would otherwise go to its neighbours."""
PAUSE_PENALTY = 8.0


def realigned(utterance: Utterance, network: ReplayNetwork, *, unchecked: bool) -> Utterance:
    heard = network.perceive(utterance.audio).log_posteriors
    scores = np.logaddexp(heard, np.log(FLOOR))
    scores += FIRST_OPINION * np.eye(len(PHONES))[frame_labels(relabelled(utterance.phones, unstressed), len(scores))]
    spoken = [pair for pair in zip(utterance.phones, utterance.scores, strict=True) if pair[0].label != SILENCE]
    words = [[(unstressed(phone.label),)] for phone, _ in spoken]
    alignment = align_words(words, scores, phone_columns(), pause_penalty=PAUSE_PENALTY)
    phones, marks = [], []
    for phone, number in zip(alignment.phones, alignment.words, strict=True):
        label, score = (spoken[number][0].label, spoken[number][1]) if number >= 0 else (SILENCE, 1.0)
        absent = heard[phone.frames, PHONES.index(phone.label)].max() < np.log(
            0.003 if phone.label in VOWELS else FLOOR
        )
        phones.append(Segment(label, phone.start, phone.end))
        marks.append(MISALIGNED if unchecked and absent else score)
    return Utterance(utterance.audio, tuple(phones), tuple(marks))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("sources", nargs="*", default=SOURCES)
    parser.add_argument("--weights", type=Path, default=RESOURCES / "network")
    arguments = parser.parse_args()
    replay = ReplayNetwork.load(arguments.weights / "replay.npz")
    for source in arguments.sources:
        for path in sorted(arguments.corpus.glob(f"*/{source}/*.npz")):
            save_speaker(path, [realigned(said, replay, unchecked=source in UNCHECKED) for said in load_speaker(path)])
