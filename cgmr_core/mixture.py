"""Full-covariance Gaussian mixtures (equation 1), and their training by EM."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from cgmr_core.arrays import Floats, Ints
from cgmr_core.errors import InputError
from cgmr_core.expectation import Expectation
from cgmr_core.gaussian import Columns, Gaussians, normalise_logs, sums_of

Progress: TypeAlias = Callable[[float], None]
"""Called with the fraction done. It may raise to cancel the work."""

_ROUND = 8


def no_progress(fraction: float) -> None:
    """The default `Progress`."""


@dataclass(frozen=True)
class Mixture:
    weights: Floats
    components: Gaussians

    @classmethod
    def from_sums(cls, sums: Floats, floor: Floats | float) -> "Mixture":
        """The M-step. A component that has lost its frames gets a negligible weight."""
        counts = np.maximum(sums[:, 0, 0], 1e-10)
        return cls(counts / counts.sum(), Gaussians.from_sums(sums, floor))

    def marginal(self, columns: Columns) -> "Mixture":
        return Mixture(self.weights, self.components.marginal(columns))

    def posteriors(self, frames: Floats) -> tuple[Floats, Floats]:
        """p(m | frame), shape (frames, M), and log p(frame)."""
        return normalise_logs(self.components.log_densities(frames) + np.log(self.weights, dtype=frames.dtype))


def variance_floor(frames: Floats, share: Floats | float) -> Floats:
    """A `share` of each column's variance, and something even for a constant column."""
    return share * np.maximum(frames.var(axis=0, dtype=np.float64), 1e-4)


def fit_mixture(
    frames: Floats,
    components: int,
    *,
    iterations: int = 50,
    tolerance: float = 1e-3,
    floor: Floats | float = 1e-3,
    seed: int = 0,
    progress: Progress = no_progress,
) -> Mixture:
    """EM from a k-means start, until the log-likelihood per frame gains less than `tolerance` an iteration.

    `floor` is the share of each column's overall variance that is added to every component's.
    """
    if len(frames) < components or not np.isfinite(frames).all():
        raise InputError("a mixture of {0} needs at least as many frames, all finite.", components)
    floors = variance_floor(frames, floor)
    labels = _k_means(frames, components, np.random.default_rng(seed))
    mixture = Mixture.from_sums(np.concatenate([sums_of(frames[labels == m]) for m in range(components)]), floors)
    expectation, previous = Expectation(frames), -np.inf
    for iteration in range(iterations):
        progress(iteration / iterations)
        sums, log_likelihood = expectation(mixture)
        mixture = Mixture.from_sums(sums, floors)
        # Gains come in bursts, when the reach is wide, so they are judged over a whole round of it.
        if iteration % _ROUND == 0:
            if abs(log_likelihood - previous) < _ROUND * tolerance * len(frames):
                break
            previous = log_likelihood
    return mixture


def _k_means(frames: Floats, count: int, random: np.random.Generator) -> Ints:
    """Labels from k-means++ and ten of Lloyd's iterations, on a sample of the standardised frames."""
    points = ((frames - frames.mean(axis=0)) / np.sqrt(variance_floor(frames, 1))).astype(np.float32)
    sample = points[random.permutation(len(points))[: 200 * count]]
    centres, squared = np.empty((count, points.shape[1]), np.float32), np.full(len(sample), 1e12)
    for m in range(count):
        centres[m] = sample[random.choice(len(sample), p=squared / squared.sum())]
        squared = np.minimum(squared, ((sample - centres[m]) ** 2).sum(axis=1) + 1e-12)

    def nearest(among: Floats) -> Ints:
        return (among @ centres.T - (centres**2).sum(axis=1) / 2).argmax(axis=1)

    for _ in range(10):
        members = (nearest(sample) == np.arange(count)[:, None]).astype(np.float32)
        centres = (members @ sample + 1e-3 * centres) / (members.sum(axis=1, keepdims=True) + 1e-3)
    return nearest(points)
