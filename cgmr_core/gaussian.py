"""Stacks of Gaussians and of linear-Gaussian regressions. The first axis is always the component, M.

"Sums" are the auxiliary variables of equation 35 in one array: Σₙ γₙₘ [1, v][1, v]ᵀ, shape (M, 1 + D, 1 + D).
"""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np

from cgmr_core.arrays import Floats, Ints

Columns: TypeAlias = slice | Ints
_EMPTY = 1e-10


def with_one(frames: Floats) -> Floats:
    """[1, v] for each frame."""
    return np.concatenate([np.ones((*frames.shape[:-1], 1), frames.dtype), frames], axis=-1)


def transposed(matrices: Floats) -> Floats:
    return matrices.swapaxes(-1, -2)


@dataclass(frozen=True)
class Regression:
    """p(output | input, m) = N(matrix · input + offset, covariance); shapes (M, O, I), (M, O), (M, O, O)."""

    matrix: Floats
    offset: Floats
    covariance: Floats

    def means(self, inputs: Floats) -> Floats:
        """Each component's prediction (frames, M, O)."""
        affine = self._single_affine if inputs.dtype == np.float32 else self.affine
        flat = with_one(inputs) @ affine.reshape(-1, affine.shape[2]).T
        return flat.reshape(len(inputs), *self.offset.shape)

    @cached_property
    def affine(self) -> Floats:
        """[offset, matrix], shape (M, O, 1 + I): the map from [1, input]."""
        return np.ascontiguousarray(np.concatenate([self.offset[:, :, None], self.matrix], axis=2))

    @cached_property
    def _single_affine(self) -> Floats:
        return self.affine.astype(np.float32)

    def extend_sums(self, sums: Floats) -> Floats:
        """The expected sums of [v, output], given those of v, whose first columns are the input."""
        size, inputs, affine = sums.shape[1], self.matrix.shape[2], self.affine
        cross = affine @ sums[:, : 1 + inputs]
        extended = np.empty((len(sums), size + cross.shape[1], size + cross.shape[1]))
        extended[:, :size, :size] = sums
        extended[:, size:, :size] = cross
        extended[:, :size, size:] = transposed(cross)
        extended[:, size:, size:] = cross[:, :, : 1 + inputs] @ transposed(affine) + sums[:, :1, :1] * self.covariance
        return extended


@dataclass(frozen=True)
class Gaussians:
    """Means (M, D) and full covariances (M, D, D)."""

    means: Floats
    covariances: Floats

    @classmethod
    def from_sums(cls, sums: Floats, floor: Floats | float = 0.0) -> "Gaussians":
        """The maximum-likelihood Gaussians (equations 37 and 40), with `floor` added to their variances."""
        counts = np.maximum(sums[:, :1, :1], _EMPTY)
        means, covariances = sums[:, 0, 1:] / counts[:, 0], sums[:, 1:, 1:] / counts
        covariances -= means[:, :, None] * means[:, None, :]
        diagonal = np.arange(means.shape[1])
        covariances[:, diagonal, diagonal] += floor
        return cls(means, covariances)

    def sums(self) -> Floats:
        """The expected sums of one frame from each Gaussian."""
        centre = with_one(self.means)
        sums = centre[:, :, None] * centre[:, None, :]
        sums[:, 1:, 1:] += self.covariances
        return sums

    def marginal(self, columns: Columns) -> "Gaussians":
        return Gaussians(self.means[:, columns], self.covariances[:, columns][:, :, columns])

    def conditional(self, inputs: Columns, outputs: Columns) -> Regression:
        """The regression of `outputs` on `inputs` (equations 4 and 5)."""
        given, wanted = self.marginal(inputs), self.marginal(outputs)
        cross = self.covariances[:, inputs][:, :, outputs]
        matrix = transposed(np.linalg.solve(given.covariances, cross))
        residual = wanted.covariances - matrix @ cross
        return Regression(
            matrix,
            wanted.means - np.einsum("moi,mi->mo", matrix, given.means),
            (residual + transposed(residual)) / 2,
        )

    def extend(self, regression: Regression) -> "Gaussians":
        """The joint Gaussians of [v, output], where the regression's input is the first columns of v."""
        size, inputs, matrix = self.means.shape[1], regression.matrix.shape[2], regression.matrix
        means = np.hstack([self.means, np.vecdot(matrix, self.means[:, None, :inputs]) + regression.offset])
        cross = matrix @ self.covariances[:, :inputs]
        covariances = np.empty((*means.shape, means.shape[1]))
        covariances[:, :size, :size] = self.covariances
        covariances[:, size:, :size] = cross
        covariances[:, :size, size:] = transposed(cross)
        covariances[:, size:, size:] = cross[:, :, :inputs] @ transposed(matrix) + regression.covariance
        return Gaussians(means, covariances)

    @cached_property
    def whitener(self) -> Regression:
        """The map that takes each component's frames to N(0, I): the inverse of its Cholesky factor."""
        from scipy.linalg.lapack import dtrtri

        matrix = np.linalg.cholesky(self.covariances)
        for factor in matrix:
            factor[:] = dtrtri(factor.T, overwrite_c=True)[0].T
        identity = np.broadcast_to(np.eye(matrix.shape[1]), matrix.shape)
        return Regression(matrix, -np.einsum("moi,mi->mo", matrix, self.means), identity)

    @cached_property
    def log_peaks(self) -> Floats:
        """The log density (M,) at each mean."""
        diagonal = np.diagonal(self.whitener.matrix, axis1=1, axis2=2)
        return np.log(diagonal).sum(axis=1) - diagonal.shape[1] / 2 * np.log(2 * np.pi)

    def log_densities(self, frames: Floats) -> Floats:
        """log N(frame | m), shape (frames, M), at the precision of `frames`."""
        white = self.whitener.means(frames)
        return self.log_peaks.astype(frames.dtype) - np.einsum("nmd,nmd->nm", white, white) / 2


def sums_of(frames: Floats, weights: Floats | None = None) -> Floats:
    """The sums (1, 1 + D, 1 + D) of frames that all belong to one component."""
    augmented = with_one(frames.astype(np.float64))
    return ((augmented if weights is None else augmented * weights[:, None]).T @ augmented)[None]


def normalise_logs(log_joint: Floats) -> tuple[Floats, Floats]:
    """From log p(frame, m) of shape (frames, M): p(m | frame) (equation 6) and log p(frame)."""
    peak = log_joint.max(axis=1, keepdims=True)
    # Below e⁻⁵⁰ a posterior counts for nothing, and would make subnormal numbers, which are slow.
    joint = np.exp(np.maximum(log_joint - peak, -50))
    total = joint.sum(axis=1, keepdims=True)
    return joint / total, (peak + np.log(total))[:, 0]
