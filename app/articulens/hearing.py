"""A recording, and the features that the models take from it."""

import functools
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, TypeVar

import numpy as np

from articulens.places import RESOURCES
from cgmr_core import features
from cgmr_core.arrays import Floats
from cgmr_core.articulation import REST
from cgmr_core.features import CEPSTRA, Normaliser, with_deltas
from cgmr_core.network import LiveNetwork, Percept, ReplayNetwork

Value = TypeVar("Value")
_REST = REST.astype(np.float32)
_STILL = np.pad(_REST, (0, len(_REST)))


class FeatureSet(StrEnum):
    """What a model listens to: MFCC alone, as in the papers, or MFCC beside one of the networks."""

    MFCC = "mfcc"
    REPLAY = "replay"
    LIVE = "live"

    @property
    def cepstral_size(self) -> int:
        """How many of the first columns are MFCC. Live use has no overall level, and cannot wait for a Δ."""
        return CEPSTRA - 1 if self is FeatureSet.LIVE else 2 * CEPSTRA

    def features(self, mfcc: Floats, heard: Floats) -> Floats:
        """The features, from normalised MFCC and the articulation that this set's network has `heard`."""
        if self is FeatureSet.REPLAY:
            return np.hstack([mfcc, with_deltas(heard - _REST)])
        change = heard - np.concatenate([heard[:1], heard[:-1]])
        return np.concatenate([mfcc[:, 1:CEPSTRA], heard - _REST, change], axis=1)


def network_opinion(features: Floats) -> Floats:
    """The [y, Δy] that the network heard, from the last columns of replay or live `features`."""
    return features[:, -len(_STILL) :] + _STILL


@functools.cache
def replay_network() -> ReplayNetwork:
    return ReplayNetwork.load(RESOURCES / "network/replay.npz")


@functools.cache
def live_network() -> LiveNetwork:
    return LiveNetwork.load(RESOURCES / "network/live.npz")


@functools.cache
def networks_mark() -> str:
    """Differs whenever either network's weights do. A pack's models hold only for the networks that they heard."""
    checksums = []
    for name in ("replay", "live"):
        with zipfile.ZipFile(RESOURCES / f"network/{name}.npz") as archive:
            checksums += [entry.CRC for entry in archive.infolist()]
    return f"{zlib.crc32(repr(checksums).encode()):08x}"


class _once(Generic[Value]):
    """`functools.cached_property` without the lock that, in Python 3.11, makes all instances wait for each other."""

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self._compute = compute

    def __get__(self, instance: object, owner: type | None = None) -> Value:
        value = vars(instance)[self._compute.__name__] = self._compute(instance)
        return value


@dataclass(frozen=True, eq=False)
class Hearing:
    """16 kHz `audio`. Each analysis is made when first asked for, and once."""

    audio: Floats

    @_once
    def power(self) -> Floats:
        return features.mel_power(self.audio)

    @_once
    def speech(self) -> slice:
        """The frames left after trimming silence from both ends."""
        return features.speech_span(self.power, margin=5)

    @_once
    def mfcc(self) -> Floats:
        return features.mfcc(self.power)

    @_once
    def percept(self) -> Percept:
        return replay_network().perceive(self.audio)

    @_once
    def live_percept(self) -> Percept:
        return live_network().perceive(self.audio)

    def features(self, kind: FeatureSet, normaliser: Normaliser | None = None) -> Floats:
        """The MFCC are normalised by their speaker's `normaliser`, or else on this recording alone."""
        mfcc = (normaliser or Normaliser.of(self.mfcc))(self.mfcc)
        if kind is FeatureSet.MFCC:
            return mfcc
        return kind.features(mfcc, (self.live_percept if kind is FeatureSet.LIVE else self.percept).articulation)
