"""Full-covariance Gaussian mixtures (equation 1), and their training by EM."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from cgmr_core.arrays import Floats, Ints
from cgmr_core.errors import InputError
from cgmr_core.gaussian import Columns, Gaussians, normalise_logs, sums_of, transposed, with_one
from cgmr_core.parallel import blocks, parallel_map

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


class Expectation:
    """The E-step on one set of frames, over successive iterations, at the precision of the frames.

    A frame lies within reach of only two or three components, so after the first iteration a pair of frame
    and component is scored again only if it was within `reach` nats of the frame's likelihood when last
    scored. The reach is multiplied by `growth` on every second iteration, again on every fourth, and so on, so
    that distant pairs are still revisited. An infinite reach prunes nothing.
    """

    def __init__(
        self, frames: Floats, weights: Floats | None = None, *, reach: float = 10.0, growth: float = 2.0
    ) -> None:
        self._centre = frames.sum(axis=0, dtype=np.float64) / max(len(frames), 1)
        self._frames = with_one((frames - self._centre).astype(frames.dtype))
        self._weights = np.ones(len(frames), frames.dtype) if weights is None else weights.astype(frames.dtype)
        self._reach, self._growth = reach, growth
        self._iteration = 0
        self._gaps: Floats | None = None

    def __call__(self, mixture: Mixture) -> tuple[Floats, float]:
        """The sums (equation 35) and the log-likelihood. `mixture` may cover only the first columns."""
        frames, count = self._frames, len(mixture.weights)
        if self._gaps is None:
            self._gaps = np.zeros((count, len(frames)), frames.dtype)
        gaps, reach = self._gaps, self._next_reach()
        size = 1 + mixture.components.means.shape[1]
        whiteners = (mixture.components.whitener.affine @ _shifts(self._centre)[:size, :size]).astype(frames.dtype)
        # Each component's sums are taken about one of its frames, so that single precision serves a narrow one.
        origins = np.zeros((count, frames.shape[1]), frames.dtype)
        peaks = (mixture.components.log_peaks + np.log(mixture.weights)).astype(frames.dtype)

        def score(m: int) -> tuple[Ints, Floats]:
            rows = np.flatnonzero(gaps[m] < reach)
            log_joint = np.empty(len(rows), frames.dtype)
            for part in blocks(len(rows), 2048):
                white = frames.take(rows[part], axis=0)[:, :size] @ whiteners[m].T
                log_joint[part] = peaks[m] - np.einsum("nd,nd->n", white, white) / 2
            return rows, log_joint

        scored = parallel_map(score, range(count))
        evidence = _log_sum_by_frame(scored, len(frames), frames.dtype)

        def accumulate(m: int) -> Floats:
            rows, log_joint = scored[m]
            gap = gaps[m, rows] = evidence[rows] - log_joint
            near = gap < min(self._reach, 50)
            if near.any():
                origins[m, 1:] = frames[rows[gap.argmin()], 1:]
            rows = rows[near]
            weighted = frames.take(rows, axis=0)
            weighted -= origins[m]
            weighted *= np.sqrt(np.exp(-gap[near]) * self._weights[rows])[:, None]
            return weighted.T @ weighted

        sums = np.stack(parallel_map(accumulate, range(count)))
        # Rounding can leave the sums of collinear columns slightly indefinite. This outweighs it.
        squares = np.arange(1, frames.shape[1])
        sums[:, squares, squares] *= 1 + 500 * np.finfo(frames.dtype).eps
        shifts = _shifts(self._centre + origins[:, 1:])
        return shifts @ sums @ transposed(shifts), float(np.sum(evidence * self._weights, dtype=np.float64))

    def _next_reach(self) -> float:
        iteration, self._iteration = self._iteration, self._iteration + 1
        # Components move furthest in the first iterations.
        return (
            self._reach * self._growth ** np.log2(max(iteration & -iteration, 4 / iteration)) if iteration else np.inf
        )


def _shifts(offsets: Floats) -> Floats:
    """For each of `offsets`, the matrix that takes [1, v] to [1, v + offset]."""
    matrices = np.tile(np.eye(offsets.shape[-1] + 1), (*offsets.shape[:-1], 1, 1))
    matrices[..., 1:, 0] = offsets
    return matrices


def _log_sum_by_frame(scored: list[tuple[Ints, Floats]], frame_count: int, dtype: np.dtype) -> Floats:
    rows, log_joint = (np.concatenate(parts) for parts in zip(*scored, strict=True))
    peak = np.full(frame_count, -np.inf, dtype)
    np.maximum.at(peak, rows, log_joint)
    total = np.bincount(rows, np.exp(np.maximum(log_joint - peak[rows], -50)), frame_count)
    return peak + np.log(total).astype(dtype)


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
