"""MAP and MLLR (section III-B of the 2015 paper): only the acoustic part of the reference's mixture moves.

Both listen to the source speaker's frames alone, and make no use of which reference frames they were paired with.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from cgmr_core.adaptation.data import Pairs, Reference
from cgmr_core.arrays import Floats
from cgmr_core.expectation import Expectation
from cgmr_core.gaussian import Gaussians, with_one
from cgmr_core.gmr import Inverter, Regressor
from cgmr_core.mixture import Mixture, Progress, no_progress

RELEVANCE = 100.0
"""τ of equation 10: the number of frames that each of the reference's components counts for."""
ITERATIONS = 5


def maximum_a_posteriori(
    reference: Reference, pairs: Pairs, *, relevance: float = RELEVANCE, progress: Progress = no_progress
) -> Inverter:
    """Each component's acoustic mean (equation 10) and covariance adapt; its weight stays (section VII-D)."""
    prior = relevance * reference.mixture.components.marginal(reference.acoustic).sums()
    return _adapt(reference, pairs, lambda sums: Gaussians.from_sums(prior + sums), progress)


def mllr(reference: Reference, pairs: Pairs, *, progress: Progress = no_progress) -> Inverter:
    """One affine transform moves all the acoustic means; covariances and weights stay (section VII-D)."""
    acoustic = reference.mixture.components.marginal(reference.acoustic)
    precisions = np.linalg.inv(acoustic.covariances)

    def maximise(sums: Floats) -> Gaussians:
        return replace(acoustic, means=mllr_means(acoustic.means, precisions, sums[:, 0]))

    return _adapt(reference, pairs, maximise, progress)


def mllr_means(means: Floats, precisions: Floats, sums: Floats) -> Floats:
    """G μ + q for each of `means` (M, D), with the G and q that make the adaptation frames most likely.

    `sums` (M, 1 + D) are Σₙ γₙₘ [1, z]. With ξ = [1, μ] and W = [q, G], the derivative is zero where
    Σₘ nₘ Pₘ W ξ ξᵀ = Σₘ Pₘ (Σₙ γ z) ξᵀ, which is linear in W. It is solved for the change from the identity, with a
    slight ridge, so that whatever the frames leave undetermined stays as it was.
    """
    count, size = means.shape
    extended, counts = with_one(means.astype(np.float64)), sums[:, :1]
    spreads = (counts * extended)[:, :, None] * extended[:, None, :]
    system = precisions.reshape(count, -1).T @ spreads.reshape(count, -1)
    system = system.reshape(size, size, 1 + size, 1 + size).swapaxes(1, 2).reshape(size * (1 + size), -1)
    pull = np.einsum("mij,mj->mi", precisions, sums[:, 1:] - counts * means).T @ extended
    change = np.linalg.solve(system + 10 * np.eye(len(system)), pull.ravel()).reshape(pull.shape)
    return (means + extended @ change.T).astype(means.dtype)


def _adapt(reference: Reference, pairs: Pairs, maximise: Callable[[Floats], Gaussians], progress: Progress) -> Inverter:
    """EM on the acoustic marginal, then equation 4 with the new acoustic part beside the old articulatory one."""
    joint, x = reference.mixture.components, reference.acoustic
    gate, expectation = reference.mixture.marginal(x), Expectation(pairs.source, pairs.weights)
    for iteration in range(ITERATIONS):
        gate = Mixture(gate.weights, maximise(expectation(gate)[0]))
        progress((iteration + 1) / ITERATIONS)
    means, covariances = joint.means.copy(), joint.covariances.copy()
    means[:, x], covariances[:, x, x] = gate.components.means, gate.components.covariances
    experts = Gaussians(means, covariances).conditional(x, reference.articulatory)
    # Blocks from two speakers need not make a covariance matrix, so equation 5 could give negative variances.
    unadapted = joint.conditional(x, reference.articulatory)
    return Inverter((Regressor(gate, replace(experts, covariance=unadapted.covariance)),))
