"""Paints the anatomy: first what never moves, then what does."""

from functools import cache

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPainter, QPainterPath

from articulens.head import landmarks, tongue
from articulens.head.curves import bezier
from articulens.head.outline import Outline
from articulens.head.section import Section, palate_of
from articulens.views.head.canvas import LINE, PICTURE, faded, fill, pen, polygon, stroke, trace
from articulens.views.head.style import HeadStyle
from cgmr_core.arrays import Floats

_FIBRES = np.linspace(tongue.BLADE - 2, tongue.ROOT + 2, 6).astype(int)
_FIBRE = bezier(np.array([(1, 0, 0), (0.55, 0.45, 1), (0, 1, 0)]), 10)[1:-1]
"""The points of a fibre, as shares of its anchor, its end and its bend."""
_FIBRE_BEND = np.array([10.0, 4.0])
_INSIDE_OF_RED = bezier(np.array([(1, 0, 0), (0.42, 0.16, 0.42), (0, 0, 1)]), 6)
"""The inner edge of a lip's red, as shares of the last, middle and first points of its outer edge."""
_BEHIND_ANCHOR = np.array([(10.0, 0.0)])
_BETWEEN_LIPS = np.array([(-6.0, 12.0), (9.0, 12.0), (9.0, -30.0), (-6.0, -30.0)])


def paint_still(painter: QPainter, outline: Outline, style: HeadStyle) -> None:
    inks, palate = style.inks, palate_of(outline)
    edge, bone_edge = pen(inks.line), pen(inks.bone_line, 0.3)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(inks.air))
    painter.drawRect(PICTURE)
    fill(painter, landmarks.AIRWAY, inks.airway)
    fill(painter, _BETWEEN_LIPS, _blend((-6, 0), inks.airway, (8, 0), inks.air))
    for concha in landmarks.CONCHAE:
        fill(painter, concha, inks.concha)
    fill(painter, landmarks.BACK_OF_HEAD, inks.flesh, edge)
    fill(painter, landmarks.BACK_OF_LARYNX, inks.flesh, edge)
    fill(painter, palate.body, inks.flesh, pen(inks.flesh, 0.6))
    for bone in (*landmarks.SPINE, landmarks.SKULL_BASE, palate.bone):
        fill(painter, bone, inks.bone, bone_edge)
    stroke(painter, palate.nasal_floor, edge)
    stroke(painter, palate.roof, edge)


def paint_moving(painter: QPainter, section: Section, style: HeadStyle) -> None:
    inks = style.inks

    def edged(points: Floats, colour: str, edge: str, width: float) -> None:
        fill(painter, points, colour)
        trace(painter, points, edge, width, closed=True)

    edged(section.epiglottis, inks.soft, inks.line, LINE)
    beneath_tongue = section.tongue_anchor - _BEHIND_ANCHOR
    fill(painter, np.concatenate([section.lower_face, section.throat, beneath_tongue, section.mouth_floor]), inks.flesh)
    for curve in (section.throat, section.mouth_floor):
        trace(painter, curve, inks.line)
    for bone in (section.mandible, section.hyoid, landmarks.THYROID):
        edged(bone, inks.bone, inks.bone_line, 0.3)
    _paint_tongue(painter, section, style)

    fill(painter, section.velum, _blend((-51, 0), inks.flesh, (-62, 0), inks.soft))
    trace(painter, section.velum, inks.line)
    fill(painter, section.upper_lip, inks.flesh)
    for red in (section.upper_red, section.lower_red):
        fill(painter, np.concatenate([red, _INSIDE_OF_RED @ red[[-1, len(red) // 2, 0]]]), inks.soft)
    trace(painter, section.upper_lip, inks.line)
    trace(painter, section.lower_face, inks.line)
    for incisor in (section.lower_incisor, landmarks.UPPER_INCISOR):
        edged(incisor, inks.tooth, inks.line, 0.35)


@cache
def _blend(start: tuple[float, float], first: str, end: tuple[float, float], second: str) -> QBrush:
    gradient = QLinearGradient(*start, *end)
    gradient.setColorAt(0, QColor(first))
    gradient.setColorAt(1, QColor(second))
    return QBrush(gradient)


def _paint_tongue(painter: QPainter, section: Section, style: HeadStyle) -> None:
    inks, surface, anchor = style.inks, section.tongue_surface, section.tongue_anchor
    shading = _blend((-30, -44), inks.tongue_deep, (-36, -6), inks.tongue)
    fill(painter, np.concatenate([surface, section.tongue_base]), shading)
    # The genioglossus fans out from behind the chin. Qt draws lines of one pixel ten times as fast as wider ones.
    fibres = QPainterPath()
    for curve in _FIBRE[:, :1] * anchor + _FIBRE[:, 1:2] * surface[_FIBRES, None] - _FIBRE[:, 2:] * _FIBRE_BEND:
        fibres.addPolygon(polygon(curve))
    painter.strokePath(fibres, pen(faded(inks.fibre, 0.45), min(0.3, 0.99 / abs(painter.deviceTransform().m22()))))
    trace(painter, surface, style.accent or inks.tongue_line, 0.9 if style.accent else 0.55)
