"""The integrated cascaded GMR (sections V and VI of the 2015 paper), and J-GMR, a variant that is not in the paper.

The model is kept as the joint mixture of [x, y] (equation 29), which holds π, e, R, A, b and U, and the
regression of z on x, which holds C, d and V. J-GMR regresses z on both x and y, and is otherwise the same.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from cgmr_core.adaptation.data import Pairs, Reference, global_map
from cgmr_core.arrays import Floats
from cgmr_core.expectation import Expectation
from cgmr_core.gaussian import Gaussians, Regression, sums_of
from cgmr_core.gmr import Inverter, Regressor
from cgmr_core.mixture import Mixture, Progress, no_progress, variance_floor

PRIOR_FRAMES = 100.0
_ANCHOR_SCATTER = 0.05


@dataclass(frozen=True)
class Cascade:
    reference: Mixture
    source_given_reference: Regression

    def joint(self) -> Mixture:
        """The mixture of [x, y, z] (equation 11)."""
        return Mixture(self.reference.weights, self.reference.components.extend(self.source_given_reference))

    def inverter(self, acoustic_size: int) -> Inverter:
        """The regression of y on z, which is equations 25 to 27."""
        size = self.reference.components.means.shape[1]
        return Inverter((Regressor.of(self.joint(), slice(size, None), slice(acoustic_size, size)),))


def missing_data_em(
    model: Cascade, paired: Expectation, unpaired: Expectation, floor: Floats
) -> Iterator[tuple[Cascade, float]]:
    """The loop of Algorithm 1, on frames [x, y, z] and frames [x, y] that lack z. `floor` is added to variances.

    Yields each new model, with the log-likelihood of the one before it.
    """
    size, inputs = model.reference.components.means.shape[1], model.source_given_reference.matrix.shape[2]
    # A whole floor under the regression's inputs would shrink C a little more at every iteration.
    ridge = np.r_[floor[:size] / 100, floor[size:]]
    while True:
        joint = model.joint()
        paired_sums, paired_likelihood = paired(joint)  # (31)
        unpaired_sums, unpaired_likelihood = unpaired(joint)  # (32)
        # (35), with the sums of z′ and the trace term of (42) in closed form
        sums = paired_sums + model.source_given_reference.extend_sums(unpaired_sums)
        model = Cascade(
            Mixture.from_sums(sums[:, : 1 + size, : 1 + size], floor[:size]),  # (36) to (38), (40), (41)
            Gaussians.from_sums(sums, ridge).conditional(slice(0, inputs), slice(size, None)),  # (39), (42)
        )
        yield model, paired_likelihood + unpaired_likelihood


def algorithm_1(
    reference: Reference,
    pairs: Pairs,
    *,
    joint: bool = False,
    iterations: int = 50,
    reach: float = 8.0,
    progress: Progress = no_progress,
) -> Inverter:
    """IC-GMR as published, or J-GMR if `joint`: every parameter is updated, from all the reference's frames."""
    frames = pairs.frames(reference)
    # As much as the reference was trained with. Of z, the floor is added anew at each iteration to what the
    # missing frames carry over, so it must be smaller.
    floor = np.r_[variance_floor(reference.frames, 1e-3), variance_floor(pairs.source, 1e-4)]
    inputs = reference.frames.shape[1] if joint else reference.acoustic_size
    # A single imaginary frame keeps a component that the enrolment never reached from being singular.
    prior = _global_prior(reference, pairs, inputs, 0.0)
    model = _with_prior(reference, Expectation(frames, pairs.weights)(reference.mixture)[0], prior, 1.0)
    # The components start close to where they end, so they need fewer and narrower reviews than in training.
    paired = Expectation(frames, pairs.weights, reach=reach, growth=1.25, period=8)
    unpaired = Expectation(np.delete(reference.frames, pairs.rows, axis=0), reach=reach, growth=1.25, period=8)
    steps = missing_data_em(model, paired, unpaired, floor)
    for done, step in enumerate(islice(steps, iterations), 1):
        model = step[0]
        progress(done / iterations)
    return model.inverter(reference.acoustic_size)


def with_prior(
    reference: Reference,
    pairs: Pairs,
    *,
    strength: float = PRIOR_FRAMES,
    anchor: float = 0.0,
    iterations: int = 2,
    progress: Progress = no_progress,
) -> Inverter:
    """IC-GMR with a prior: each component also sees `strength` imaginary frames that follow one global map.

    The reference's mixture is already at its best fit, so it stays, and only the paired frames are visited.
    For features that mean the same in every voice, `anchor` imaginary frames on which z is x, give or take,
    hold the global map itself steady when there is very little speech.
    """
    prior = _global_prior(reference, pairs, reference.acoustic_size, anchor)
    expectation = Expectation(pairs.frames(reference), pairs.weights)
    mixture = reference.mixture  # the first responsibilities are those of (32)
    for iteration in range(iterations + 1):
        model = _with_prior(reference, expectation(mixture)[0], prior, strength)
        mixture = model.joint()
        progress((iteration + 1) / (iterations + 1))
    return model.inverter(reference.acoustic_size)


def _global_prior(reference: Reference, pairs: Pairs, inputs: int, anchor: float) -> Regression:
    """One affine map from the reference's first `inputs` columns to z."""
    sums = sums_of(np.hstack([reference.frames[pairs.rows, :inputs], pairs.source]), pairs.weights)
    if anchor:
        mixture = reference.mixture.marginal(slice(0, inputs))
        overall = np.tensordot(mixture.weights, mixture.components.sums(), 1)[None]
        scatter = _ANCHOR_SCATTER * Gaussians.from_sums(overall).covariances
        sums += anchor * Regression(np.eye(inputs)[None], np.zeros((1, inputs)), scatter).extend_sums(overall)
    return global_map(sums, inputs)


def _with_prior(reference: Reference, sums: Floats, prior: Regression, strength: float) -> Cascade:
    """Equations 39 and 42 on the `sums` of the paired frames, and of `strength` imaginary ones that follow `prior`."""
    sums = sums + strength * prior.extend_sums(reference.mixture.components.sums())
    inputs, source = slice(0, prior.matrix.shape[2]), slice(reference.frames.shape[1], None)
    return Cascade(reference.mixture, Gaussians.from_sums(sums, 1e-5).conditional(inputs, source))
