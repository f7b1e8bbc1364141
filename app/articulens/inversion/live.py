"""Movement from sound as it arrives."""

from dataclasses import dataclass

import numpy as np

from articulens.hearing import FeatureSet, live_network
from articulens.inversion.estimate import Estimator
from articulens.inversion.movement import Movement
from cgmr_core.arrays import HOP, SAMPLE_RATE, Floats
from cgmr_core.features import CEPSTRA, WINDOW, Normaliser, cepstra, mel_filters, power_spectra
from cgmr_core.mlpg import LowDelayMlpg
from cgmr_core.network import Percept
from cgmr_core.network.live import LOOK_AHEAD
from cgmr_core.parallel import blocks

_LEVEL_KEPT_PER_FRAME = 0.995


@dataclass(frozen=True)
class LiveFrames:
    movement: Movement
    percept: Percept


class LiveInversion:
    """Each frame is given 40 ms after its time, and never changes. The sizes of the blocks do not matter."""

    def __init__(self, estimator: Estimator, normaliser: Normaliser | None) -> None:
        self._estimator = estimator
        self._normaliser = Normaliser(normaliser.mean[:CEPSTRA], normaliser.scale[:CEPSTRA]) if normaliser else None
        self._network = live_network().stream()
        self._smoother = LowDelayMlpg()
        self._samples = np.zeros(WINDOW // 2, np.float32)
        self._level = 0.0
        self._last: tuple[Floats, Floats] | None = None

    def push(self, samples: Floats) -> LiveFrames:
        """The frames that these 16 kHz `samples` complete; perhaps none."""
        self._samples = np.concatenate([self._samples, samples], dtype=np.float32)
        percept = self._network.push(samples)
        count, channels = len(percept.voicing), self._estimator.pack.channels
        if not count:
            nothing = np.empty((0, len(channels)), np.float32)
            return LiveFrames(Movement(channels, nothing, nothing, percept.voicing, percept.frication), percept)
        mfcc, heard = self._next_mfcc(count), percept.articulation
        # Each frame's features include its change since the frame before.
        last_mfcc, last_heard = self._last or (mfcc[:1], heard[:1])
        self._last = mfcc[-1:], heard[-1:]
        features = FeatureSet.LIVE.features(np.concatenate([last_mfcc, mfcc]), np.concatenate([last_heard, heard]))[1:]
        prediction = self._estimator.predict(features)
        positions = self._smoother.push(prediction.means, prediction.variances)
        return LiveFrames(self._estimator.movement(prediction, positions, percept), percept)

    def whole(self, audio: Floats) -> Movement:
        """Send a whole recording through, block by block."""
        parts = [self.push(audio[block]).movement for block in blocks(len(audio), SAMPLE_RATE)]
        return Movement.joined([*parts, self.push(np.zeros(LOOK_AHEAD, np.float32)).movement])

    def _next_mfcc(self, count: int) -> Floats:
        power = power_spectra(self._samples[: (count - 1) * HOP + WINDOW]) @ mel_filters()
        self._samples = self._samples[count * HOP :]
        levels = np.empty((count, 1), np.float32)
        for frame, total in enumerate(power.sum(axis=1).tolist()):
            levels[frame] = self._level = max(total / 4, self._level * _LEVEL_KEPT_PER_FRAME)
        mfcc = cepstra(power, levels)
        return self._normaliser(mfcc) if self._normaliser else mfcc
