"""The moving parts of the head in one posture, as curves ready to paint."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from articulens.head import landmarks, tongue
from articulens.head.contact import Posture, settle
from articulens.head.curves import ramp, smooth, smoother
from articulens.head.outline import Outline
from cgmr_core.arrays import Floats
from cgmr_core.articulation import REST, tract
from cgmr_core.channels import ARTICULATORS, CHANNELS

_HINGE_DISTANCE = 110.0
_HARD_PALATE_FROM = 3
"""The first point of the roof that is bone."""
_STEPS = 4
_TOUCHING = 0.4
_CONTACTS_X = (-63.0, -5.0)
_STREAM_X = np.array([-71.0, -60.0, -47.0, -35.0, -26.0, -19.0, -14.0, -9.5, -5.0])
_STREAM_BELOW_ROOF = np.array([6.0, 6.0, 6.0, 6.0, 5.0, 4.0, 3.0, 2.2, 1.8])
_ROOT_X = CHANNELS.index("root_x")
_GUM_LIFT, _UP_TO_VALLECULA = np.array([(0, 0.8), (0, 0), (0, 0)]), np.array([(-1.0, -2.0), (0, 0)])
_THROAT = smoother(np.vstack([landmarks.FRONT_OF_LARYNX, landmarks.VALLECULA + _UP_TO_VALLECULA]), 3)
_UPPER_LIP = smoother(np.vstack([landmarks.NASAL_FLOOR[-1], landmarks.UPPER_LIP]), _STEPS)
_TONGUE_BASE = smoother(
    np.vstack([landmarks.VALLECULA, landmarks.TONGUE_BASE, landmarks.TONGUE_ANCHOR, landmarks.FLOOR_OF_MOUTH]), 3
)
SMALLEST_DIFFERENCE = 3.0
"""Millimetres by which a part must differ from the ghost's to be pointed out."""


@dataclass(frozen=True)
class Palate:
    """The part of the upper jaw that never moves."""

    roof: Floats
    body: Floats
    nasal_floor: Floats
    bone: Floats


@dataclass(frozen=True)
class Section:
    """Curves are (n, 2) points in millimetres, and are filled as if closed."""

    posture: Posture
    velum: Floats
    upper_lip: Floats
    upper_red: Floats
    lower_face: Floats
    """From the lower gum over the lip and chin to the neck."""
    lower_red: Floats
    throat: Floats
    """From the windpipe up to the tongue."""
    mouth_floor: Floats
    ceiling: Floats
    """The roof of the mouth, from the uvula to the edge of the upper teeth."""
    mandible: Floats
    lower_incisor: Floats
    hyoid: Floats
    epiglottis: Floats
    tongue_surface: Floats
    tongue_base: Floats
    tongue_anchor: Floats

    @property
    def uvula(self) -> Floats:
        return self.velum[_STEPS * (landmarks.UVULA + 1)]

    @property
    def chin(self) -> Floats:
        first = len(landmarks.LOWER_GUM) + len(landmarks.LOWER_LIP)
        return self.lower_face[_STEPS * (first - 1) : _STEPS * (first + 6)]

    def contacts(self) -> list[Floats]:
        """The stretches along which the mouth is closed: by the tongue behind the teeth, or by the lips."""
        x, y = self.tongue_surface.T
        touching = (np.interp(x, *self.ceiling.T) - y < _TOUCHING) & (x > _CONTACTS_X[0]) & (x < _CONTACTS_X[1])
        edges = np.flatnonzero(np.diff(touching, prepend=False, append=False)) if touching.any() else np.empty(0, int)
        stretches = [self.tongue_surface[start - 1 : end + 1] for start, end in edges.reshape(-1, 2)]
        seam = self.lower_red[self.lower_red[:, 1] >= self.upper_red[:, 1].min()]
        return [*stretches, seam] if len(seam) > 1 else stretches

    def air_stream(self) -> Floats:
        """The way of the air: up the throat, through the gap over the tongue, under the upper teeth and out."""
        surface = self.tongue_surface[: tongue.APEX - 1 : -1]
        root = surface[-1 - (tongue.ROOT - tongue.APEX)]
        throat = np.array([((root[0] + landmarks.PHARYNX_X) / 2, root[1])])
        roof = np.interp(_STREAM_X, *self.ceiling.T)
        floor = np.interp(_STREAM_X, np.maximum.accumulate(surface[:, 0]), surface[:, 1], right=-np.inf)
        mouth = np.column_stack([_STREAM_X, np.maximum((roof + floor) / 2, roof - _STREAM_BELOW_ROOF)])
        upper, lower = self.upper_red[self.upper_red[:, 1].argmin()], self.lower_red[self.lower_red[:, 1].argmax()]
        height = (upper[1] + lower[1]) / 2
        lips = np.array([(0.2, -0.7), (upper[0] + 1.0, height), (20.0, height - 0.5), (31.0, height - 2.5)])
        return smooth(np.concatenate([throat, mouth, lips]), _STEPS)

    def place_of(self, articulator: str) -> Floats:
        """The point of the picture that stands for an articulator."""
        if articulator == "velum":
            return self.velum[_STEPS * (landmarks.UVULA + 4)]
        return getattr(self.posture, articulator)


@lru_cache(maxsize=8)
def palate_of(outline: Outline) -> Palate:
    hard = outline.roof_points[_HARD_PALATE_FROM:]
    roof = smooth(hard, _STEPS)
    nasal_floor = smooth(landmarks.NASAL_FLOOR, _STEPS)
    body = np.concatenate([roof[: -2 * _STEPS], landmarks.UPPER_LIP[-1:], nasal_floor[::-1]])
    under_bone = hard[:-3] + np.array([0.0, 2.4])
    under_bone[:, 1] = np.minimum(under_bone[:, 1], 26.0)
    bone = smooth(np.concatenate([under_bone, landmarks.BONE_ABOVE_ROOF]), _STEPS, closed=True)
    return Palate(roof, body, nasal_floor, bone)


def section_of(outline: Outline, placed: Floats) -> Section:
    """The head for 16 channels in its own coordinates, as `Outline.place` gives them."""
    posture = settle(placed, outline.roof_points)
    velum, ceiling = _velum_and_ceiling(outline, posture.velum)

    def on_jaw(points: Floats, follows: Floats | None = None) -> Floats:
        moved = points @ turn + shift
        return moved if follows is None else points + follows[:, None] * (moved - points)

    angle = (posture.jaw[1] - tract.CLENCHED_JAW[1]) / _HINGE_DISTANCE
    turn = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
    shift = posture.jaw - tract.CLENCHED_JAW @ turn
    lean = np.array([posture.root[0] - REST[_ROOT_X], 0.0])
    vallecula = landmarks.VALLECULA + 0.55 * lean
    teeth, floor = on_jaw(landmarks.BEHIND_LOWER_TEETH), on_jaw(landmarks.FLOOR_OF_MOUTH)
    surface = tongue.surface(posture, ceiling, teeth, floor, vallecula)
    base, anchor = on_jaw(landmarks.TONGUE_BASE, landmarks.TONGUE_BASE_FOLLOWS), on_jaw(landmarks.TONGUE_ANCHOR)
    throat = np.concatenate([landmarks.FRONT_OF_LARYNX, vallecula + _UP_TO_VALLECULA])

    upper_lip = _upper_lip(posture.upper_lip)
    chin = on_jaw(landmarks.CHIN, landmarks.CHIN_FOLLOWS)
    lower_face = _lower_face(posture.lower_lip, on_jaw(landmarks.LOWER_GUM), chin)
    upper_edge, lower_edge = upper_lip[:, 1].min(), lower_face[:, 1].max()
    if lower_edge > upper_edge:
        seam = (upper_edge + lower_edge) / 2
        upper_lip[:, 1], lower_face[:, 1] = np.maximum(upper_lip[:, 1], seam), np.minimum(lower_face[:, 1], seam)
    red_from = len(landmarks.LOWER_GUM) + 1
    return Section(
        posture=posture,
        velum=velum,
        upper_lip=upper_lip,
        upper_red=upper_lip[_STEPS * (landmarks.UPPER_RED.start + 1) : _STEPS * landmarks.UPPER_RED.stop + 1],
        lower_face=lower_face,
        lower_red=lower_face[_STEPS * red_from : _STEPS * (red_from + len(landmarks.LOWER_LIP) - 2) + 2],
        throat=_THROAT @ throat,
        mouth_floor=smooth(np.concatenate([surface[:1], teeth[1:4] + _GUM_LIFT]), 3),
        ceiling=ceiling,
        mandible=on_jaw(landmarks.MANDIBLE),
        lower_incisor=on_jaw(landmarks.LOWER_INCISOR),
        hyoid=landmarks.HYOID + 0.25 * (posture.jaw - tract.CLENCHED_JAW) + 0.2 * lean,
        epiglottis=landmarks.EPIGLOTTIS + landmarks.EPIGLOTTIS_FOLLOWS[:, None] * lean,
        tongue_surface=surface,
        tongue_base=_TONGUE_BASE @ np.concatenate([surface[-1:], base, anchor[None], surface[:1]]),
        tongue_anchor=anchor,
    )


def most_different(section: Section, ghost: Section) -> str | None:
    """The articulator that is farthest from the ghost's, or None where the two are alike.

    A part of the tongue with which the ghost narrows the mouth counts for more. The root and the jaw
    mostly follow other parts, and count for less.
    """
    weighted = {}
    for part in ARTICULATORS:
        there = ghost.place_of(part)
        weight = 0.7 if part in ("root", "jaw") else 1.0
        if part in ("tip", "blade", "dorsum"):
            weight += 0.6 * ramp(np.interp(there[0], *ghost.ceiling.T) - there[1], 6.0, 0.0)
        distance = math.dist(section.place_of(part), there)
        if distance >= SMALLEST_DIFFERENCE:
            weighted[part] = weight * distance
    return max(weighted, key=weighted.__getitem__, default=None)


@lru_cache(maxsize=8)
def _velum_and_ceiling(outline: Outline, lowered: float) -> tuple[Floats, Floats]:
    """Most of the time the velum is fully raised or fully lowered."""
    points = landmarks.RAISED_VELUM + lowered * (landmarks.LOWERED_VELUM - landmarks.RAISED_VELUM)
    points[:2, 1] += (outline.roof_points[2:0:-1] - tract.ROOF[2:0:-1])[:, 1]
    hinge = outline.roof_points[_HARD_PALATE_FROM]
    velum = smooth(np.concatenate([[hinge], points, landmarks.NASAL_FLOOR[:1]]), _STEPS)
    return velum, np.concatenate([velum[_STEPS * (landmarks.UVULA + 1) : 0 : -1], palate_of(outline).roof])


def _upper_lip(coil: Floats) -> Floats:
    points = landmarks.UPPER_LIP + landmarks.UPPER_LIP_FOLLOWS[:, None] * (coil - tract.UPPER_LIP)
    points[-3:-1, 0] = np.maximum(points[-3:-1, 0], 1.4)  # It lies against the teeth.
    return _UPPER_LIP @ np.concatenate([landmarks.NASAL_FLOOR[-1:], points])


def _lower_face(coil: Floats, gum: Floats, chin: Floats) -> Floats:
    lip = landmarks.LOWER_LIP + coil
    lip[0] = 0.5 * (lip[1] + gum[-1])
    lip[:2, 0] = np.maximum(lip[:2, 0], gum[-1, 0] + 0.2)
    chin[0] += (0.4, 0.55) * (coil - (2.5, 5.5) - chin[0])  # The fold under the lip.
    chin[0, 1] = min(chin[0, 1], coil[1] - 4.0)
    chin[1, 1] = (chin[0, 1] + chin[2, 1]) / 2
    return smooth(np.concatenate([gum, lip, chin, landmarks.NECK]), _STEPS)
