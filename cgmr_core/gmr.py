"""Gaussian mixture regression, frame by frame (MSE, equation 8) or by MLPG (equation 9)."""

from dataclasses import dataclass

import numpy as np

from cgmr_core.arrays import Floats
from cgmr_core.errors import InputError
from cgmr_core.gaussian import Columns, Regression
from cgmr_core.mixture import Mixture
from cgmr_core.mlpg import mlpg
from cgmr_core.parallel import blocks, parallel_map


@dataclass(frozen=True)
class Prediction:
    """The mean and variance (frames, outputs) of the whole conditional mixture, within plus between components."""

    means: Floats
    variances: Floats

    def trajectory(self, *, smooth: bool = True) -> Floats:
        """The static half of outputs [y, Δy]: by MLPG if `smooth`, else the MSE estimate."""
        return mlpg(self.means, self.variances) if smooth else self.means[:, : self.means.shape[1] // 2]


@dataclass(frozen=True)
class Regressor:
    """p(output | input) as in equation 7: `gate` gives each of the `experts` its weight."""

    gate: Mixture
    experts: Regression

    @classmethod
    def of(cls, joint: Mixture, inputs: Columns, outputs: Columns) -> "Regressor":
        return cls(joint.marginal(inputs), joint.components.conditional(inputs, outputs))

    def predict(self, inputs: Floats) -> Prediction:
        size = self.experts.matrix.shape[2]
        if inputs.ndim != 2 or inputs.shape[1] != size:
            raise InputError("this model takes an array of shape (frames, {0}), not {1}.", size, inputs.shape)
        means, variances = np.empty((2, len(inputs), self.experts.offset.shape[1]), inputs.dtype)
        within = np.diagonal(self.experts.covariance, axis1=1, axis2=2).astype(inputs.dtype)

        def fill(part: slice) -> None:
            posteriors = self.gate.posteriors(inputs[part])[0]
            opinions = self.experts.means(inputs[part])
            means[part] = (posteriors[:, None] @ opinions)[:, 0]
            opinions -= means[part, None]
            np.square(opinions, out=opinions)
            variances[part] = posteriors @ within + (posteriors[:, None] @ opinions)[:, 0]

        parallel_map(fill, blocks(len(inputs), 256))
        return Prediction(means, variances)


@dataclass(frozen=True)
class Inverter:
    """What every adaptation method returns: regressors in a chain, from acoustic features to [y, Δy]."""

    stages: tuple[Regressor, ...]

    def predict(self, features: Floats) -> Prediction:
        """Each stage but the last hands on its MSE estimate."""
        for stage in self.stages[:-1]:
            features = stage.predict(features).means
        return self.stages[-1].predict(features)

    def invert(self, features: Floats, *, smooth: bool = True) -> Floats:
        """Articulator positions (frames, channels) for one utterance: by MLPG if `smooth`, else by MSE."""
        return self.predict(features).trajectory(smooth=smooth)
