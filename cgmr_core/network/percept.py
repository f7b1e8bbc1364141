"""What a network hears in each frame."""

from dataclasses import dataclass

import numpy as np

from cgmr_core.arrays import Floats
from cgmr_core.channels import CHANNELS
from cgmr_core.network.layers import log_softmax
from cgmr_core.phones import FRICATIVES, PHONES, SOUNDS, VOICELESS, WEAK_VOWELS

SURROUNDINGS = ("noise", "echo", "suppression", "narrow_band")
"""What can spoil a recording. Suppression is a device's own removal of noise, which takes faint sounds with it."""
OUTPUT_SIZES = (len(CHANNELS), len(SOUNDS), len(PHONES), 1, len(SURROUNDINGS))
"""The columns of a network's last layer: articulation, then logits of sounds, quality, stress and surroundings."""
OUTPUTS = sum(OUTPUT_SIZES)
_SOUNDS, _QUALITY = sum(OUTPUT_SIZES[:1]), sum(OUTPUT_SIZES[:2])
_VOICED = np.array([sound not in VOICELESS for sound in SOUNDS])
_HISSING = np.array([sound in FRICATIVES for sound in SOUNDS])
_FULL_VOWELS = [PHONES.index(phone) for phone in WEAK_VOWELS.values()]


@dataclass(frozen=True)
class Percept:
    """One row per frame; frame t is centred on sample 160 t."""

    articulation: Floats
    """(frames, 16): millimetres in the modelled head, in the order of `CHANNELS`."""
    log_sounds: Floats
    """(frames, 42): log posteriors over `SOUNDS`. Noise counts as silence."""
    voicing: Floats
    """(frames,): the probability of a voiced phone, so a /b/ counts as voiced through its silent closure."""
    quality: Floats
    """(frames, 40): from 0 to 1, how right each of `PHONES` would be, had it been the one intended."""
    stress: Floats
    """(frames,): in a vowel, the probability that it is stressed."""
    surroundings: Floats
    """(frames, 4): from 0 to 1, how badly each of `SURROUNDINGS` spoils the sound."""

    @property
    def log_posteriors(self) -> Floats:
        """(frames, 40): over `PHONES`, in which /ə/ counts as AH and /ɚ/ as ER."""
        merged, weak = self.log_sounds[:, : len(PHONES)].copy(), self.log_sounds[:, len(PHONES) :]
        merged[:, _FULL_VOWELS] = np.logaddexp(merged[:, _FULL_VOWELS], weak)
        return merged

    @property
    def frication(self) -> Floats:
        """(frames,): the probability of a fricative or an affricate."""
        return np.minimum(np.exp(self.log_sounds[:, _HISSING]).sum(axis=1), 1)

    @classmethod
    def from_outputs(cls, outputs: Floats) -> "Percept":
        articulation, logits, rest = outputs[:, :_SOUNDS], outputs[:, _SOUNDS:_QUALITY], outputs[:, _QUALITY:]
        log_sounds = log_softmax(logits)
        voicing = np.minimum(np.exp(log_sounds[:, _VOICED]).sum(axis=1), 1)
        shares, stress = (1 + np.tanh(rest / 2)) / 2, len(PHONES)
        return cls(
            articulation.copy(), log_sounds, voicing, shares[:, :stress], shares[:, stress], shares[:, stress + 1 :]
        )
