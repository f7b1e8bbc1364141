"""The 2012 paper's models of one speaker, and their training."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cgmr_core.arrays import Floats
from cgmr_core.errors import InputError
from cgmr_core.features import with_deltas
from cgmr_core.hmm.contexts import STATES, Contexts
from cgmr_core.hmm.continuous import ContinuousHmm
from cgmr_core.hmm.emissions import log_coefficients, powers, single_gaussians
from cgmr_core.hmm.phone_hmm import PhoneHmm, mean_durations
from cgmr_core.hmm.synthesis import TrajectoryHmm
from cgmr_core.hmm.tying import context_free, tie_states
from cgmr_core.mixture import Progress, no_progress
from cgmr_core.phones import SILENCE, Segment


@dataclass(frozen=True)
class Labelled:
    """One utterance: acoustic `features` and `positions` (without Δ), frame for frame, and its timed phones."""

    features: Floats
    positions: Floats
    phones: Sequence[Segment]


@dataclass(frozen=True)
class PhoneModels:
    """The two streams of the baseline, split apart, and the full-covariance HMMs of continuous mapping."""

    acoustic: PhoneHmm
    articulatory: TrajectoryHmm
    continuous: ContinuousHmm

    def trajectory(self, phones: Sequence[Segment], frame_count: int) -> Floats:
        """The speaker's positions (frame_count, channels) for any phones at any timing. Gaps are pauses."""
        contexts, model = Contexts.of(phones, frame_count, self.acoustic.phone_set), self.articulatory
        durations = model.durations[model.tying[contexts.phone, contexts.following]]
        return model.generate(contexts.spread(durations, self.acoustic.phone_set.index(SILENCE)))

    def invert_baseline(self, features: Floats) -> Floats:
        """Section 2.1: recognise the phones, and generate the positions from their states alone."""
        return self.articulatory.generate(self.acoustic.recognise(features).contexts)

    def invert_continuous(self, features: Floats) -> Floats:
        """Section 2.2: recognise the phones, and generate the positions from their states and the sound."""
        return self.continuous.invert(features, self.acoustic.recognise(features).labels)


def train_phone_models(
    utterances: Sequence[Labelled], phone_set: Sequence[str], *, progress: Progress = no_progress
) -> PhoneModels:
    """Train all three, as in section 3.2. `phone_set` holds silence, and may hold phones that nobody said."""
    frames, contexts = align_states(utterances, phone_set)
    size = utterances[0].features.shape[1]
    progress(0.35)
    acoustic = PhoneHmm.train(frames[:, :size], contexts, phone_set, gaussians=8, fewest_frames=150)
    progress(0.6)
    articulatory = TrajectoryHmm.train(frames[:, size:], contexts, len(phone_set))
    progress(0.95)
    return PhoneModels(acoustic, articulatory, ContinuousHmm.train(frames, size, contexts, phone_set))


def align_states(utterances: Sequence[Labelled], phone_set: Sequence[str]) -> tuple[Floats, Contexts]:
    """All the frames [x, y, Δy] and their states, by Viterbi training of two-stream HMMs inside the labelled phones.

    States start as equal thirds, and are realigned twice as plain phones and once as tied biphones.
    """
    if SILENCE not in phone_set:
        raise InputError("the phone set must hold “{0}”, for pauses.", SILENCE)
    if not utterances or not all(0 < len(each.features) == len(each.positions) for each in utterances):
        raise InputError("phone models need utterances whose features and positions have the same number of frames.")
    frames = np.concatenate([np.hstack([each.features, with_deltas(each.positions)]) for each in utterances])
    if not np.isfinite(frames).all():
        raise InputError("phone models need features and positions without missing values.")
    silence = phone_set.index(SILENCE)
    contexts = Contexts.joined([Contexts.of(each.phones, len(each.features), phone_set) for each in utterances])
    contexts = contexts.spread(np.ones((len(frames), STATES)), silence)
    terms = powers(frames.astype(np.float64))
    for tied in (False, False, True):
        tying = tie_states(frames, contexts, len(phone_set), fewest_frames=50) if tied else context_free(len(phone_set))
        durations = mean_durations(contexts, tying)
        coefficients = log_coefficients(*single_gaussians(frames, contexts.states(tying), len(durations)))
        coefficients[:, 0] += np.log1p(-1 / durations)
        scores = [np.vecdot(coefficients[states], terms) for states in tying[contexts.phone, contexts.following].T]
        contexts = contexts.realigned(np.stack(scores, axis=1), silence)
    return frames, contexts
