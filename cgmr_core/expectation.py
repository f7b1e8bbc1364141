"""The E-step of a Gaussian mixture, which spends its time on the frames whose component is in doubt."""

from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from cgmr_core.arrays import Floats, Ints
from cgmr_core.gaussian import transposed, with_one
from cgmr_core.parallel import blocks, parallel_map

if TYPE_CHECKING:
    from cgmr_core.mixture import Mixture

_FAINTEST = 50.0
"""Beyond this many nats a responsibility counts for nothing, and would make subnormal numbers, which are slow."""


@dataclass(frozen=True)
class _Scorer:
    """log p(frame, m), for frames [1, v − centre] at their own precision."""

    whiteners: Floats
    peaks: Floats

    @classmethod
    def of(cls, mixture: "Mixture", centre: Floats, dtype: np.dtype) -> "_Scorer":
        weights, components = mixture.weights, mixture.components
        # A triangular whitener's first rows are those of the marginal of the first columns.
        size = min(components.means.shape[1], len(centre))
        matrix = components.whitener.matrix[:, :size, :size]
        whiteners = np.empty((len(weights), 1 + size, size), dtype)
        whiteners[:, 0] = np.vecdot(matrix, (centre[:size] - components.means[:, :size])[:, None])
        whiteners[:, 1:] = transposed(matrix)
        peaks = np.log(np.diagonal(matrix, axis1=1, axis2=2)).sum(axis=1) - size / 2 * np.log(2 * np.pi)
        return cls(whiteners, (peaks + np.log(weights)).astype(dtype))

    def __call__(self, frames: Floats, m: int) -> Floats:
        white = frames[:, : self.whiteners.shape[1]] @ self.whiteners[m]
        return self.peaks[m] - np.einsum("nd,nd->n", white, white) / 2


@dataclass(frozen=True)
class _Review:
    """What a look at every frame found: the sums and likelihood of the settled ones, and the pairs still in doubt.

    A component's sums are taken about its origin, one of its frames, so that single precision serves a narrow one.
    """

    origins: Floats
    settled_sums: Floats
    settled_likelihood: float
    rows: list[Ints]
    frames: list[Floats]
    moved: list[Floats]
    """The same `frames`, less their component's origin."""


class Expectation:
    """The E-step on one set of frames, over successive iterations, at the precision of the frames.

    Most frames have only one component within `reach` nats. Their share of the sums stays as it is between
    reviews, which come in the first iterations and then once in each `period`; so does their share of the likelihood.
    A review scores the pairs of frame and component that were within a wider reach when last scored: `growth`
    times as wide for each time that the iteration divides by two. An infinite reach prunes nothing.
    """

    def __init__(
        self,
        frames: Floats,
        weights: Floats | None = None,
        *,
        reach: float = 10.0,
        growth: float = 2.0,
        period: int = 2,
    ) -> None:
        self._centre = frames.sum(axis=0, dtype=np.float64) / max(len(frames), 1)
        self._frames = with_one((frames - self._centre).astype(frames.dtype))
        self._weights = np.ones(len(frames), frames.dtype) if weights is None else weights.astype(frames.dtype)
        self._reach, self._growth, self._period = reach, growth, period
        self._iteration = 0

    def __call__(self, mixture: "Mixture") -> tuple[Floats, float]:
        """The sums (equation 35) and the log-likelihood, from the first columns that frames and mixture share."""
        scorer = _Scorer.of(mixture, self._centre, self._frames.dtype)
        iteration, self._iteration = self._iteration, self._iteration + 1
        if not iteration:
            self._gaps = np.zeros((len(mixture.weights), len(self._frames)), self._frames.dtype)
            self._last = self._review(scorer, np.inf)
        elif iteration in (1, 2, 4) or iteration % self._period == 0 or self._reach == np.inf:
            # Components move furthest in the first iterations.
            widening = self._growth ** np.log2(max(iteration & -iteration, 4 / iteration))
            self._last = self._review(scorer, self._reach * widening)
        sums, likelihood = self._in_doubt(scorer, self._last)
        sums += self._last.settled_sums
        # Rounding can leave the sums of collinear columns slightly indefinite. This outweighs it.
        squares = np.arange(1, sums.shape[1])
        sums[:, squares, squares] *= 1 + 500 * np.finfo(sums.dtype).eps
        return _shifted(sums, self._centre + self._last.origins[:, 1:]), likelihood + self._last.settled_likelihood

    def _review(self, scorer: _Scorer, reach: float) -> _Review:
        frames, gaps, components = self._frames, self._gaps, range(len(self._gaps))

        def score_all(m: int) -> None:
            for part in blocks(len(frames), 2048):
                gaps[m, part] = scorer(frames[part], m)

        def score(m: int) -> tuple[Ints, Floats]:
            rows = np.flatnonzero(gaps[m] < reach)
            log_joint = np.empty(len(rows), frames.dtype)
            for part in blocks(len(rows), 2048):
                log_joint[part] = scorer(frames.take(rows[part], 0), m)
            return rows, log_joint

        def near(m: int) -> Ints:
            rows, log_joint = scored[m]
            gap = gaps[m, rows] = best[rows] - log_joint
            return rows[gap < nearest]

        candidates: list[Ints]
        nearest = min(self._reach, _FAINTEST)
        if reach == np.inf:
            parallel_map(score_all, components)
            best = gaps.max(axis=0)
            candidates = list(map(np.flatnonzero, np.subtract(best, gaps, out=gaps) < nearest))
        else:
            scored, best = parallel_map(score, components), np.full(len(frames), -np.inf, frames.dtype)
            for rows, log_joint in scored:
                np.maximum.at(best, rows, log_joint)
            candidates = parallel_map(near, components)
        settled = np.bincount(np.concatenate(candidates), minlength=len(frames)) == 1
        origins = np.zeros((len(gaps), frames.shape[1]), frames.dtype)

        def split(m: int) -> tuple[Floats, Ints, Floats]:
            rows = candidates[m]
            if len(rows):
                origins[m, 1:] = frames[rows[gaps[m, rows].argmin()], 1:]
            own, shared = rows[settled[rows]], rows[~settled[rows]]
            weighted = frames.take(own, 0)
            weighted -= origins[m]
            weighted *= np.sqrt(self._weights[own])[:, None]
            return weighted.T @ weighted, shared, frames.take(shared, 0)

        sums, shared_rows, shared_frames = zip(*parallel_map(split, components), strict=True)
        likelihood = float(np.sum(best * self._weights, dtype=np.float64, where=settled))
        moved = [shared - origin for shared, origin in zip(shared_frames, origins, strict=True)]
        return _Review(origins, np.stack(sums), likelihood, list(shared_rows), list(shared_frames), moved)

    def _in_doubt(self, scorer: _Scorer, review: _Review) -> tuple[Floats, float]:
        """The sums and the log-likelihood of the frames that several components share."""
        rows = np.concatenate(review.rows)
        log_joint = np.concatenate([scorer(frames, m) for m, frames in enumerate(review.frames)])
        peak = np.full(len(self._frames), -np.inf, log_joint.dtype)
        np.maximum.at(peak, rows, log_joint)
        joint = np.exp(np.maximum(log_joint - peak[rows], -_FAINTEST))
        total = np.bincount(rows, joint)[rows]
        shares = joint / total * self._weights[rows]
        edges = pairwise(np.cumsum([0, *map(len, review.rows)]))
        roots = np.sqrt(shares, dtype=log_joint.dtype)[:, None]
        weighted = (frames * roots[start:end] for frames, (start, end) in zip(review.moved, edges, strict=True))
        return np.stack([part.T @ part for part in weighted]), float(np.sum(shares * (peak[rows] + np.log(total))))


def _shifted(sums: Floats, offsets: Floats) -> Floats:
    """From the sums of [1, v] to those of [1, v + offset], in double precision."""
    step = np.pad(offsets, ((0, 0), (1, 0)))
    first = sums[:, 0] + sums[:, :1, 0] * step / 2
    shifted = np.stack([step, first], axis=2) @ np.stack([first, step], axis=1)
    shifted += sums
    return shifted
