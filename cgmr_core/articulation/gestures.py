"""From timed phones to timed shapes: which variant of each sound, and when it is aimed at."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from cgmr_core.articulation.shapes import DIPHTHONGS, SHAPES, Shape, shape_of
from cgmr_core.channels import CHANNELS
from cgmr_core.phones import NASALS, SILENCE, SYLLABIC, Segment

LEAD = 0.010
"""Seconds by which a movement comes before its sound, at most."""
_PREPARATION = 0.07
"""Seconds before speech in which the articulators are free to travel to its first sound."""
_SCHWA_UNTIL, _FULL_VOWEL_FROM = 0.05, 0.11
_ASPIRATED = frozenset({"P", "T", "K"})
_VELARS = frozenset({"K", "G", "NG"})
_FRONTS_GOOSE = frozenset({"T", "D", "N", "S", "Z", "SH", "CH", "JH", "Y"})
_HELD = 0.6
"""The need from which a consonant keeps an articulator to itself."""
_ANTICIPATION = 0.55
_TONGUE_X = np.isin(CHANNELS, ("tip_x", "blade_x", "dorsum_x")).astype(float)
_DORSUM_X = CHANNELS.index("dorsum_x")
_FREE = Shape(SHAPES["AX"].target, np.zeros(len(CHANNELS)))


@dataclass(frozen=True)
class Gesture:
    """A shape, aimed at from `start` to `end` in seconds."""

    shape: Shape
    start: float
    end: float


def plan(phones: Sequence[Segment], *, retroflex: bool) -> Iterator[Gesture]:
    """Gestures in order, from phones that follow each other with no gap."""
    edge = Segment(SILENCE, 0.0, 0.0)
    padded = (edge, *phones, edge)
    for before, phone, after in zip(padded, phones, padded[2:], strict=False):
        start, end = phone.start - _lead(before, phone), phone.end - _lead(phone, after)
        shape = _variant(before.label, phone, after.label, retroflex)
        length = end - start
        for part, share in _phases(shape, phone, after.label):
            if share > 0:
                yield Gesture(part, start, start + share * length)
            start += share * length


def _lead(first: Segment, second: Segment) -> float:
    return min(LEAD, 0.2 * (first.end - first.start), 0.2 * (second.end - second.start))


def _variant(before: str, phone: Segment, after: str, retroflex: bool) -> Shape:
    """The shape that a phone takes among its neighbours."""
    label, shape = phone.label, shape_of(phone.label, retroflex=retroflex)
    if label == "AH":  # A label may leave stress open, and a brief /ʌ/ falls short in any case.
        fullness = (phone.end - phone.start - _SCHWA_UNTIL) / (_FULL_VOWEL_FROM - _SCHWA_UNTIL)
        shape = SHAPES["AX"].toward(shape, min(max(fullness, 0.0), 1.0))
    elif label == "AE" and after in NASALS:  # Raised, as in "man" and "bank".
        shape = shape.toward(SHAPES["EY"], 0.8 if after == "NG" else 0.5)
    elif label == "UW" and before in _FRONTS_GOOSE and after != "L":
        shape = _advanced(shape, 1.5)
    elif label == "L" and after not in SYLLABIC and before != SILENCE:
        shape = SHAPES["dark"]
    elif label in ("T", "D", "N") and after in ("TH", "DH"):
        shape = SHAPES["dental"].nasalised(1.05, 1.0) if label == "N" else SHAPES["dental"]
    elif label in _VELARS and (after in SYLLABIC or before in SYLLABIC):
        vowel = SHAPES[after if after in SYLLABIC else DIPHTHONGS.get(before, (before,))[-1]]
        shape = _advanced(shape, 0.5 * (vowel.target[_DORSUM_X] - shape.target[_DORSUM_X]))
    if label not in SYLLABIC and label != SILENCE and after in SYLLABIC:
        # The vowel's movement starts with its consonant's, in whatever the consonant leaves free.
        free = np.clip(1 - shape.need / _HELD, 0.0, 1.0)
        vowel = shape_of(after, retroflex=retroflex)
        target = shape.target + free * (vowel.target - shape.target)
        return Shape(target, np.maximum(shape.need, free * _ANTICIPATION * vowel.need))
    if label in SYLLABIC and after not in NASALS and before in NASALS:
        return shape.nasalised(0.25, 0.45)
    return shape


def _phases(shape: Shape, phone: Segment, after: str) -> list[tuple[Shape, float]]:
    """The shapes within one phone, each with its share of the time."""
    label, duration = phone.label, phone.end - phone.start
    if label == SILENCE:
        free = 0.0 if after == SILENCE else min(_PREPARATION / duration, 0.5)
        return [(shape, 1 - free), (_FREE, free)]
    if label in SYLLABIC:
        ending = SHAPES[DIPHTHONGS[label][1]] if label in DIPHTHONGS else shape
        if after in NASALS:  # The velum opens well before the mouth closes.
            return [(shape.nasalised(0.3, 0.45), 0.55), (ending.nasalised(0.65, 0.5), 0.45)]
        return [(shape, 0.55), (ending, 0.45)] if label in DIPHTHONGS else [(shape, 1.0)]
    if label in ("CH", "JH"):
        return [(shape, 0.6), (SHAPES["SH"], 0.4)]
    # The label of a voiceless stop takes in its burst and aspiration, when the closure is already open.
    release = min(0.45 * max(duration - 0.07, 0.0), 0.04) / duration if label in _ASPIRATED else 0.0
    if label in _VELARS:  # The tongue slides forward along the palate during the closure.
        half = (1 - release) / 2
        return [(_advanced(shape, -1.0), half), (_advanced(shape, 1.0), half), (_FREE, release)]
    return [(shape, 1 - release), (_FREE, release)]


def _advanced(shape: Shape, millimetres: float) -> Shape:
    return Shape(shape.target + millimetres * _TONGUE_X, shape.need)
