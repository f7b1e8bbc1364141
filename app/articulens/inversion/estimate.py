"""From features to the distribution of positions, for replay and live use alike."""

from dataclasses import dataclass

import numpy as np

from articulens.hearing import FeatureSet, network_opinion
from articulens.inversion.movement import Movement
from articulens.packs.pack import Pack
from cgmr_core.arrays import Floats
from cgmr_core.gmr import Inverter, Prediction, Regressor
from cgmr_core.network import Percept

UNSEEN_VOICE_ERROR = 0.3
"""The error that a mixture cannot know of, having met one voice only, as a share of each channel's spread."""


@dataclass(frozen=True)
class Estimator:
    pack: Pack
    kind: FeatureSet
    inverter: Inverter

    @classmethod
    def unadapted(cls, pack: Pack, kind: FeatureSet) -> "Estimator":
        """The reference's own model. MFCC differ much between voices, so it does without them if it can.

        A measured speaker's movement is not what the network learnt, so in replay the MFCC still add to it.
        """
        mixture = pack.mixture(kind)
        acoustic_size = mixture.components.means.shape[1] - 2 * len(pack.channels)
        with_mfcc = pack.manifest.articulation == "measured" and kind is FeatureSet.REPLAY
        inputs, outputs = slice(0 if with_mfcc else kind.cepstral_size, acoustic_size), slice(acoustic_size, None)
        return cls(pack, kind, Inverter((Regressor.of(mixture, inputs, outputs),)))

    def predict(self, features: Floats) -> Prediction:
        inputs = self.inverter.stages[0].experts.matrix.shape[2]
        prediction = self.inverter.predict(features[:, -inputs:])
        if self.kind is FeatureSet.MFCC or self.pack.manifest.articulation == "measured":
            return prediction
        # A mixture pulls an in-between sound toward the nearest that the reference makes. In a modelled head the
        # network's own estimate is a second opinion without that pull, and the two count equally.
        half_way = (network_opinion(features) - prediction.means) / 2
        return Prediction(prediction.means + half_way, prediction.variances + half_way**2)

    def movement(self, prediction: Prediction, positions: Floats, percept: Percept) -> Movement:
        variances = prediction.variances[:, : len(self.pack.channels)] + (UNSEEN_VOICE_ERROR * self.pack.spread) ** 2
        return Movement(self.pack.channels, positions, np.sqrt(variances), percept.voicing, percept.frication)
