"""What every adaptation method starts from."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from cgmr_core.arrays import Floats, Ints
from cgmr_core.dtw import dtw
from cgmr_core.gaussian import Gaussians, Regression, sums_of
from cgmr_core.gmr import Inverter, Regressor
from cgmr_core.mixture import Mixture, Progress, fit_mixture, no_progress

FRAMES_PER_COMPONENT = 300


@dataclass(frozen=True)
class Reference:
    """The reference speaker's `frames` [x, y], with `acoustic_size` columns of x, and their joint `mixture`."""

    frames: Floats
    acoustic_size: int
    mixture: Mixture

    @classmethod
    def train(
        cls,
        acoustic: Floats,
        articulatory: Floats,
        *,
        components: int = 64,
        floor: float = 1e-3,
        progress: Progress = no_progress,
    ) -> "Reference":
        """`articulatory` is [y, Δy]. A short corpus gets fewer components, so that each has enough frames."""
        frames = np.hstack([acoustic, articulatory]).astype(np.float32)
        count = int(np.clip(len(frames) // FRAMES_PER_COMPONENT, 1, components))
        return cls(frames, acoustic.shape[1], fit_mixture(frames, count, floor=floor, progress=progress))

    @property
    def acoustic(self) -> slice:
        """The columns of x."""
        return slice(0, self.acoustic_size)

    @property
    def articulatory(self) -> slice:
        """The columns of y."""
        return slice(self.acoustic_size, self.frames.shape[1])

    def unadapted(self) -> Inverter:
        return Inverter((Regressor.of(self.mixture, self.acoustic, self.articulatory),))


@dataclass(frozen=True)
class Pairs:
    """The source speaker's frames z, the row of `Reference.frames` that each matches, and how much each counts."""

    source: Floats
    rows: Ints
    weights: Floats

    def frames(self, reference: Reference) -> Floats:
        """[x, y, z] for each pair."""
        return np.hstack([reference.frames[self.rows], self.source])


class Method(Protocol):
    def __call__(self, reference: Reference, pairs: Pairs, *, progress: Progress = no_progress) -> Inverter: ...


def global_map(sums: Floats, inputs: int) -> Regression:
    """One affine map from the first `inputs` columns to the rest, by least squares with a slight ridge."""
    return Gaussians.from_sums(sums, 1e-3).conditional(slice(0, inputs), slice(inputs, None))


def pair_by_dtw(
    reference: Reference, takes: list[Floats], spans: list[slice], *, realign: bool = True, onto_reference: bool = False
) -> Pairs:
    """Pair each take's features with its `span` of reference rows: the same words, both trimmed of silence.

    There is a pair for each frame of the takes. With `onto_reference` there is one for each row of the spans, which
    is how the 2015 paper trains (sections III-C and VII-C). With `realign`, which it does not have, a second pass
    aligns the takes after a global map has moved them toward the reference's voice.
    """
    frames, rows = matches_by_dtw(reference, takes, spans, realign=realign, onto_reference=onto_reference)
    return Pairs(np.concatenate(takes)[frames], rows, np.ones(len(rows), np.float32))


def matches_by_dtw(
    reference: Reference, takes: list[Floats], spans: list[slice], *, realign: bool, onto_reference: bool
) -> tuple[Ints, Ints]:
    """The pairs of `pair_by_dtw` as indices: into the takes laid end to end, and into the reference's rows."""
    firsts = np.cumsum([0, *map(len, takes[:-1])])

    def matches(sources: list[Floats]) -> tuple[Ints, Ints]:
        frames, rows = [], []
        for source, first, span in zip(sources, firsts, spans, strict=True):
            target = reference.frames[span, reference.acoustic]
            warp = dtw(source, target)
            frames.append(first + (warp.source_of_reference if onto_reference else np.arange(len(source))))
            rows.append(span.start + (np.arange(len(target)) if onto_reference else warp.reference_of_source))
        return np.concatenate(frames), np.concatenate(rows)

    frames, rows = matches(takes)
    if not realign:
        return frames, rows
    sums = sums_of(np.hstack([np.concatenate(takes)[frames], reference.frames[rows, reference.acoustic]]))
    toward_reference = global_map(sums, takes[0].shape[1])
    return matches([toward_reference.means(take)[:, 0] for take in takes])
