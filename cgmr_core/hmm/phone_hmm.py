"""Right-biphone HMMs of one stream: forced alignment, recognition through a phone loop, and MLLR."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from cgmr_core.adaptation.acoustic import mllr_means
from cgmr_core.arrays import Bools, Floats, Ints
from cgmr_core.errors import InputError
from cgmr_core.gaussian import with_one
from cgmr_core.hmm.alignment import Alignment, Word, align_words, phone_index, timed
from cgmr_core.hmm.contexts import STATES, Contexts
from cgmr_core.hmm.emissions import StateMixtures, sums_by_group
from cgmr_core.hmm.tying import tie_states
from cgmr_core.hmm.viterbi import Network, NetworkBuilder, viterbi
from cgmr_core.phones import SILENCE, Segment

INSERTION_PENALTY = 20.0
"""Taken from the log score for each phone recognised: the 2012 paper's value."""


def mean_durations(contexts: Contexts, tying: Ints) -> Floats:
    """The mean number of frames in each tied state, counting one imaginary visit of three frames."""
    states, count = contexts.states(tying), int(tying.max()) + 1
    visits = np.bincount(states, contexts.begins | (np.diff(states, prepend=-1) != 0), count)
    return (np.bincount(states, minlength=count) + 3) / (visits + 1)


@dataclass(frozen=True)
class Recognition:
    phones: tuple[Segment, ...]
    contexts: Contexts

    @property
    def labels(self) -> list[str]:
        return [phone.label for phone in self.phones]


@dataclass(frozen=True)
class PhoneHmm:
    phone_set: tuple[str, ...]
    heard: Bools
    """(phones,) which ones training met. The others are aligned as speech in general, and never recognised."""
    tying: Ints
    """(phone, following phone, position) → tied state."""
    stay: Floats
    """For each tied state, the probability of another frame in it."""
    emissions: StateMixtures
    insertion_penalty: float

    @classmethod
    def train(
        cls, frames: Floats, contexts: Contexts, phone_set: Sequence[str], *, gaussians: int, fewest_frames: int
    ) -> "PhoneHmm":
        """Tie the states, each with at least `fewest_frames`, and split them into at most `gaussians`."""
        tying = tie_states(
            frames, contexts, len(phone_set), fewest_frames=fewest_frames, whole=phone_set.index(SILENCE)
        )
        durations = mean_durations(contexts, tying)
        heard = np.bincount(contexts.phone, minlength=len(phone_set)) > 0
        emissions = StateMixtures.train(frames, contexts.states(tying), len(durations), gaussians)
        return cls(tuple(phone_set), heard, tying, np.maximum(1 - 1 / durations, 0.1), emissions, INSERTION_PENALTY)

    def states_of(self, phone: str, following: str) -> list[int]:
        return self.tying[phone_index(self.phone_set, phone), phone_index(self.phone_set, following)].tolist()

    def scores(self, frames: Floats) -> Floats:
        """log p(frame | tied state), shape (frames, states)."""
        size = self.emissions.means.shape[2]
        if frames.ndim != 2 or frames.shape[1] != size or not np.isfinite(frames).all():
            raise InputError("this model takes finite numbers in an array of shape (frames, {0}).", size)
        return self.emissions.scores(frames)

    def align(self, words: Sequence[Word], frames: Floats) -> Alignment:
        """When each phone of `words` is said. The alignment's columns are the tied states."""
        return align_words(words, self.scores(frames), self.states_of, stay=self.stay)

    def recognise(self, frames: Floats, *, count: int | None = None) -> Recognition:
        """The most likely phones, when any may follow any. With `count`, exactly so many, not counting pauses."""
        if count not in self._networks:
            self._networks[count] = self._network(count)
        network, phone_of = self._networks[count]
        states = viterbi(network, self.scores(frames)).states
        position = states % STATES
        first_frames = np.flatnonzero((position == 0) & (np.diff(states, prepend=-1) != 0))
        labels = [self.phone_set[phone] for phone in phone_of[states[first_frames] // STATES]]
        phones = timed(labels, first_frames.tolist(), len(frames))
        return Recognition(phones, replace(Contexts.of(phones, len(frames), self.phone_set), position=position))

    def adapted(self, frames: Floats, states: Ints, *, iterations: int = 2) -> "PhoneHmm":
        """MLLR: one affine transform of all the means, to suit another speaker's `frames`, aligned to tied `states`."""
        emissions, terms = self.emissions, with_one(frames)
        size = frames.shape[1]
        precisions = np.eye(size, dtype=np.float32) / emissions.variances.reshape(-1, 1, size)
        for _ in range(iterations):
            shares = emissions.posteriors(frames, states).T
            sums = np.concatenate([sums_by_group(share[:, None] * terms, states, len(self.stay)) for share in shares])
            means = mllr_means(self.emissions.means.reshape(-1, size), precisions, sums)
            emissions = replace(emissions, means=means.reshape(emissions.means.shape))
        return replace(self, emissions=emissions)

    @cached_property
    def _networks(self) -> dict[int | None, tuple[Network, Ints]]:
        return {}

    def _network(self, count: int | None) -> tuple[Network, Ints]:
        """The phone loop, or `count` phones between optional pauses; and the phone of each of its chains."""
        builder, silence = NetworkBuilder(self.stay), self.phone_set.index(SILENCE)
        speech = [phone for phone in np.flatnonzero(self.heard).tolist() if phone != silence]
        choices = [[silence, *speech]] if count is None else [[silence], *[speech] * count, [silence], [silence]]
        # A slot has a junction before each phone that it allows.
        slots = [{phone: builder.junction() for phone in phones} for phones in choices]
        phone_of = []
        for slot, onward in pairwise(slots * 2 if count is None else slots):
            for phone, source in slot.items():
                variants = defaultdict(list)
                for following, target in onward.items():
                    variants[tuple(self.tying[phone, following].tolist())].append(target)
                for states, targets in variants.items():
                    builder.chain(states, source, targets, -self.insertion_penalty * (count is None))
                    phone_of.append(phone)
        starts = [junction for slot in slots[:2] for junction in slot.values()]
        return builder.build(starts, [slot[silence] for slot in slots[-2:]]), np.array(phone_of)
