"""Maximum-likelihood parameter generation (equation 9), for the deltas of `features.with_deltas`."""

import numpy as np

from cgmr_core.arrays import Floats, windows_of
from cgmr_core.parallel import blocks


def mlpg(means: Floats, variances: Floats) -> Floats:
    """The trajectory (T, D) most likely under Gaussians on [y, Δy] with diagonal covariances, each (T, 2D)."""
    size = means.shape[1] // 2
    if len(means) < 2:
        return means[:, :size].copy()
    trajectory = np.empty((len(means), size), means.dtype)
    for part in blocks(size, max(1, 200_000 // len(means))):
        static, delta = part, slice(size + part.start, size + part.stop)
        trajectory[:, part] = _solve(
            means[:, static].T, variances[:, static].T, means[:, delta].T, variances[:, delta].T
        ).T
    return trajectory


def _solve(static: Floats, static_variance: Floats, delta: Floats, delta_variance: Floats) -> Floats:
    """Solve (Wᵀ D⁻¹ W) y = Wᵀ D⁻¹ E for channels (C, T), laid end to end as one banded system."""
    from scipy.linalg import solveh_banded

    bands = np.zeros((3, *static.shape))
    bands[0] = 1 / static_variance
    target = bands[0] * static
    stiffness, pull = 0.25 / delta_variance, 0.5 * delta / delta_variance
    # Δ[t] joins frames t - 1 and t + 1; at either end, the frame itself stands in for the missing one.
    for deltas, earlier, later, distance in (
        (slice(1, -1), slice(0, -2), slice(2, None), 2),
        (0, 0, 1, 1),
        (-1, -2, -1, 1),
    ):
        bands[0, :, earlier] += stiffness[:, deltas]
        bands[0, :, later] += stiffness[:, deltas]
        bands[distance, :, earlier] -= stiffness[:, deltas]
        target[:, earlier] -= pull[:, deltas]
        target[:, later] += pull[:, deltas]
    return solveh_banded(bands.reshape(3, -1), target.ravel(), lower=True, check_finite=False).reshape(static.shape)


class LowDelayMlpg:
    """MLPG without delay: each frame is the last of the trajectory solved over the `memory` frames up to it.

    With no future to pull the other way, smoothing turns into lag, so the variances of Δy are multiplied by `slack`.
    """

    def __init__(self, memory: int = 12, slack: float = 8.0) -> None:
        self._memory, self._slack = memory, slack
        self._past: Floats | None = None

    def push(self, means: Floats, variances: Floats) -> Floats:
        """The trajectory (T, D) for the next T frames."""
        size = means.shape[1] // 2
        if not len(means):
            return means[:, :size]
        new = np.array([means, variances])
        new[1, :, size:] *= self._slack
        past = np.repeat(new[:, :1], self._memory - 1, axis=1) if self._past is None else self._past
        known = np.concatenate([past, new], axis=1)
        self._past = known[:, len(means) :]
        # Every window is an independent problem, so all are solved at once, as extra channels.
        windows = known[:, windows_of(np.arange(known.shape[1]), self._memory)].swapaxes(2, 3)
        mean, variance = windows
        halves = (mean[:, :size], variance[:, :size], mean[:, size:], variance[:, size:])
        last = _solve(*(half.reshape(-1, self._memory) for half in halves))[:, -1]
        return last.reshape(len(means), size).astype(means.dtype)
