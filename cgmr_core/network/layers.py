"""Stored weights, and the few layers that both networks are made of. Arrays are (time, features)."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from cgmr_core.archive import load_model
from cgmr_core.arrays import Floats
from cgmr_core.errors import InputError

FORMAT_VERSION = 2
TAPS = 3
_FEW_ROWS = 4


@dataclass(frozen=True)
class Dense:
    """An affine layer. `weight` is (inputs, outputs)."""

    name: str
    weight: Floats
    bias: Floats

    def __call__(self, values: Floats) -> Floats:
        # For a matrix product BLAS first copies the weights, which costs more than taking a few rows one by one.
        few = values.ndim == 2 and len(values) <= _FEW_ROWS
        result = (values[:, None] @ self.weight)[:, 0] if few else values @ self.weight
        result += self.bias
        return result


@dataclass(frozen=True)
class StoredNetwork:
    """What a weights file holds, in half precision. `kind` is "replay" or "live"."""

    format_version: int
    kind: str
    layers: tuple[Dense, ...]


def load_layers(path: Path, kind: str) -> dict[str, Dense]:
    stored = load_model(path, StoredNetwork)
    if (stored.format_version, stored.kind) != (FORMAT_VERSION, kind):
        raise InputError("not this version's {0} network. Install Articulens again.", kind, file=path)
    return {layer.name: replace(layer, weight=layer.weight.astype(np.float32)) for layer in stored.layers}


def standardised(values: Floats) -> Floats:
    """Layer normalisation. Its gain and offset are part of the layer that follows."""
    centred = values - np.add.reduce(values, axis=1, keepdims=True) / values.shape[1]
    centred /= np.sqrt(np.vecdot(centred, centred)[:, None] / values.shape[1] + 1e-5)
    return centred


def taps(values: Floats, *, dilation: int = 1, stride: int = 1) -> Floats:
    """Rows t, t + dilation and t + 2 dilation side by side: a dense layer over these is a convolution."""
    count = len(values) - (TAPS - 1) * dilation
    return np.concatenate([values[tap * dilation : tap * dilation + count : stride] for tap in range(TAPS)], axis=1)


def gelu(values: Floats) -> Floats:
    """The tanh form of the Gaussian error linear unit, in one scratch array."""
    gate = values * values
    gate *= 0.0356774
    gate += 0.7978846
    gate *= values
    np.tanh(gate, out=gate)
    gate += 1
    gate *= values
    gate *= 0.5
    return gate


def log_softmax(logits: Floats) -> Floats:
    shifted = logits - logits.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
