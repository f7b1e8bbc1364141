"""Whose speech is being drawn: a reference, adapted to a person or not."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from articulens.hearing import FeatureSet, Hearing
from articulens.inversion.estimate import Estimator
from articulens.inversion.live import LiveInversion
from articulens.inversion.movement import Movement
from articulens.inversion.profile import Fit, Profile
from articulens.language.base import Dialect
from articulens.packs.pack import Pack
from cgmr_core.arrays import HOP, Floats
from cgmr_core.features import Normaliser
from cgmr_core.parallel import blocks, parallel_map

_PIECE_FRAMES = 5790
_OVERLAP_FRAMES = 100


@dataclass(frozen=True)
class Speaker:
    pack: Pack
    profile: Profile | None = None
    dialect: Dialect = ()
    retroflex: bool = False

    @property
    def adapted(self) -> bool:
        return self.profile is not None

    @property
    def normaliser(self) -> Normaliser | None:
        return self.profile.normaliser if self.profile else None

    def invert(self, audio: Floats) -> Movement:
        """The movement in 16 kHz `audio`, with len(audio) // 160 + 1 frames. Long audio goes a minute at a time."""
        count = len(audio) // HOP + 1
        positions, deviation = np.empty((2, count, len(self.pack.channels)), np.float32)
        whole = Movement(self.pack.channels, positions, deviation, *np.empty((2, count), np.float32))

        def fill(frames: slice) -> None:
            first = max(frames.start - _OVERLAP_FRAMES, 0)
            hearing = Hearing(audio[first * HOP : (frames.stop + _OVERLAP_FRAMES) * HOP])
            piece = self.movement(hearing)[frames.start - first : frames.stop - first]
            for array, part in zip(whole.arrays, piece.arrays, strict=True):
                array[frames] = part

        parallel_map(fill, blocks(count, _PIECE_FRAMES))
        return whole

    def movement(self, hearing: Hearing) -> Movement:
        prediction = self._replay.predict(hearing.features(self._replay.kind, self.normaliser))
        positions = prediction.trajectory()
        if self._replay.kind is FeatureSet.REPLAY:
            # The network gives two frames a step, and MLPG's Δ window is blind to a zigzag between the two.
            positions[1:-1] = (positions[:-2] + 2 * positions[1:-1] + positions[2:]) / 4
        return self._replay.movement(prediction, positions, hearing.percept)

    def live(self) -> LiveInversion:
        """A fresh stream, for one spell of listening."""
        return LiveInversion(self._live, self.normaliser)

    @cached_property
    def _replay(self) -> Estimator:
        return self._estimator(self.profile.replay if self.profile else None, FeatureSet.REPLAY)

    @cached_property
    def _live(self) -> Estimator:
        return self._estimator(self.profile.live if self.profile else None, FeatureSet.LIVE)

    def _estimator(self, fit: Fit | None, unadapted: FeatureSet) -> Estimator:
        if fit is None:
            return Estimator.unadapted(self.pack, unadapted)
        return Estimator(self.pack, FeatureSet(fit.features), fit.inverter)
