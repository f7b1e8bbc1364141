"""Paints what is not anatomy: contact, voicing, the streams of air, the ghost, and the part that differs."""

import math

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from articulens.head import landmarks
from articulens.head.curves import ramp, smooth
from articulens.head.section import Section
from articulens.views.head.canvas import arrowhead, faded, fill, pen, ribbon, stroke, trace
from articulens.views.head.style import HeadStyle
from cgmr_core.arrays import Floats

_FOLD = smooth(np.array([(0, 4.0), (3, 2.2), (7, 1.4), (8.2, 0), (6.8, -1.6), (3, -3.2), (0, -6)]), 2) / (8.2, 1)
"""A vocal fold, as a share of its reach into the airway and a height."""
_ARC = np.array([(math.cos(angle), math.sin(angle)) for angle in np.radians(np.linspace(48, 132, 9))])
_WAVES = [ribbon(landmarks.GLOTTIS.mean(axis=0) + radius * (_ARC - (0.1, 0)), 0.9) for radius in (4.0, 7.0, 10.0)]
_RING = 7.0


def paint_larynx(painter: QPainter, voicing: float, style: HeadStyle) -> None:
    """The folds stand apart for breath. For voice they meet, and waves rise from them."""
    inks, (front, back) = style.inks, landmarks.GLOTTIS
    voiced = ramp(voicing, 0.3, 0.7) if math.isfinite(voicing) else 0.0
    reach = (front[0] - back[0]) * (0.2 + 0.28 * voiced)
    for wall, direction in ((front, -1), (back, 1)):
        fold = wall + _FOLD * (direction * reach, 1)
        fill(painter, fold, inks.soft)
        trace(painter, fold, inks.line, 0.35, closed=True)
    if voiced:
        colour = faded(inks.signal, voiced)
        for wave in _WAVES:
            fill(painter, wave, colour)


def paint_nasal_air(painter: QPainter, section: Section, style: HeadStyle) -> None:
    flow = ramp(section.posture.velum, 0.65, 0.85)
    if flow:
        _paint_stream(painter, landmarks.NASAL_AIR, faded(style.inks.signal, flow))


def paint_oral_air(painter: QPainter, section: Section, frication: float, style: HeadStyle) -> None:
    """While a hiss is heard and the mouth is open to let it out: so not in the closure of an affricate."""
    flow = ramp(frication, 0.35, 0.65) if math.isfinite(frication) else 0.0
    if flow and not section.contacts():
        _paint_stream(painter, section.air_stream(), faded(style.inks.signal, flow))


def _paint_stream(painter: QPainter, path: Floats, colour: QColor) -> None:
    stroke(painter, path[:-2], pen(colour, 0.9, (4.0, 2.0)))
    arrowhead(painter, path[-3], path[-1], 4.2, colour)


def paint_contacts(painter: QPainter, section: Section, style: HeadStyle) -> None:
    """A heavy line where the mouth is closed, so that a stop and a narrow gap differ at a glance."""
    for stretch in section.contacts():
        stroke(painter, stretch, pen(style.inks.text, 1.5))


def paint_ghost_body(painter: QPainter, ghost: Section, style: HeadStyle) -> None:
    """It goes under the tongue, so that it shows only where the ghost reaches further."""
    fill(painter, ghost.tongue_surface, faded(style.ghost_colour or style.inks.ghost, 0.2))


def paint_ghost(painter: QPainter, section: Section, ghost: Section, style: HeadStyle) -> None:
    dashed = pen(style.ghost_colour or style.inks.ghost, 0.75, (3.6, 2.0))
    for curve in (ghost.tongue_surface, ghost.upper_red, ghost.lower_red):
        stroke(painter, curve, dashed)
    if abs(ghost.posture.velum - section.posture.velum) > 0.2:
        stroke(painter, ghost.velum, dashed)
    if abs(ghost.posture.jaw[1] - section.posture.jaw[1]) > 2.0:
        stroke(painter, ghost.chin, dashed)


def paint_highlight(painter: QPainter, section: Section, ghost: Section | None, part: str, style: HeadStyle) -> None:
    """A ring round the part, and an arrow to where the ghost has it."""
    colour, here = style.inks.difference, section.place_of(part)
    there = here if ghost is None else ghost.place_of(part)
    distance = math.dist(here, there)
    radius = max(_RING, distance / 2 + 3.0)
    painter.setPen(pen(colour, 0.6))
    painter.setBrush(faded("#ffc247", 0.28))
    painter.drawEllipse(QPointF(*(here + there) / 2), radius, radius)
    if distance > 2.5:
        stroke(painter, np.array([here, there + (here - there) * 2.4 / distance]), pen(style.inks.text, 0.9))
        arrowhead(painter, here, there, 3.0, style.inks.text)
