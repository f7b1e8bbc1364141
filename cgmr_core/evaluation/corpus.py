"""What the protocol runs on: a reference speaker's utterances, and other speakers' takes of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from cgmr_core.adaptation.data import Reference, pair_by_dtw
from cgmr_core.arrays import Bools, Floats, Ints
from cgmr_core.features import Normaliser, with_deltas
from cgmr_core.phones import SILENCE, Segment, frame_labels


@dataclass(frozen=True)
class Utterance:
    """The reference's `cepstra` (without Δ) and `positions`, frame for frame, trimmed of silence.

    Utterances with the same `text` always fall in the same fold.
    """

    text: str
    cepstra: Floats
    positions: Floats
    phones: tuple[Segment, ...] = ()

    @property
    def said(self) -> list[str]:
        return [phone.label for phone in self.phones if phone.label != SILENCE]


@dataclass(frozen=True)
class Take:
    """A source speaker's `cepstra`, trimmed of silence, for the reference's utterance of that index."""

    utterance: int
    cepstra: Floats


@dataclass(frozen=True)
class Case:
    """A take, with the reference's movement at its timing as the `truth`, and which of its frames are `speech`."""

    utterance: int
    cepstra: Floats
    truth: Floats
    speech: Bools
    said: list[str]


def normaliser_of(speech: Sequence[Utterance | Take | Case]) -> Normaliser:
    """The normalisation of one speaker's cepstra + Δ."""
    return Normaliser.of(np.concatenate([with_deltas(each.cepstra) for each in speech]))


def features_of(speech: Sequence[Utterance | Take | Case], normaliser: Normaliser) -> list[Floats]:
    return [normaliser(with_deltas(each.cepstra)) for each in speech]


@dataclass(frozen=True)
class Corpus:
    """`phone_set` is empty if the utterances have no phones, and otherwise holds silence."""

    utterances: tuple[Utterance, ...]
    phone_set: tuple[str, ...] = ()

    def reference(self, chosen: Sequence[int], components: int) -> tuple[Reference, Normaliser, dict[int, slice]]:
        """A reference model of the `chosen` utterances, its normalisation, and each utterance's rows in it."""
        utterances = [self.utterances[index] for index in chosen]
        normaliser = normaliser_of(utterances)
        acoustic = np.concatenate(features_of(utterances, normaliser))
        articulatory = np.concatenate([with_deltas(each.positions) for each in utterances])
        edges = pairwise(accumulate((len(each.cepstra) for each in utterances), initial=0))
        spans = {index: slice(*edge) for index, edge in zip(chosen, edges, strict=True)}
        return Reference.train(acoustic, articulatory, components=components), normaliser, spans

    def own_cases(self) -> list[Case]:
        """The reference speaker's own voice."""
        return [
            self._case(Take(index, each.cepstra), np.arange(len(each.cepstra)))
            for index, each in enumerate(self.utterances)
        ]

    def cases(self, takes: Sequence[Take]) -> list[Case]:
        """Warp the reference's movement onto each take, by DTW on the sound: the opposite of training (VII-C)."""
        reference, _, spans = self.reference(range(len(self.utterances)), 1)
        wanted = [spans[take.utterance] for take in takes]
        rows = pair_by_dtw(reference, features_of(takes, normaliser_of(takes)), wanted).rows
        parts = np.split(rows, np.cumsum([len(take.cepstra) for take in takes[:-1]], dtype=np.intp))
        return [self._case(take, part - span.start) for take, part, span in zip(takes, parts, wanted, strict=True)]

    def _case(self, take: Take, frames: Ints) -> Case:
        utterance, speech = self.utterances[take.utterance], np.ones(len(frames), bool)
        if self.phone_set:
            labels = frame_labels(utterance.phones, len(utterance.cepstra), self.phone_set)
            spoken = labels[frames] != self.phone_set.index(SILENCE)
            speech = spoken if spoken.any() else speech
        return Case(take.utterance, take.cepstra, utterance.positions[frames], speech, utterance.said)

    def folds(self, count: int, random: np.random.Generator) -> Ints:
        """Each utterance's fold: the texts are shuffled and dealt out in turn."""
        texts, text_of = np.unique([each.text for each in self.utterances], return_inverse=True)
        return random.permutation(len(texts))[text_of] % count
