"""Paints the lips from the front, in the empty corner below the chin."""

from PySide6.QtGui import QPainter

from articulens.head.lips import mouth_of
from articulens.views.head.canvas import fill, pen, stroke
from articulens.views.head.style import HeadStyle
from cgmr_core.arrays import Floats

_PLACE, _SCALE = (14.0, -68.0), 0.84
_INSIDE = "#4a1c22"


def paint_lips(painter: QPainter, placed: Floats, ghost: Floats | None, style: HeadStyle) -> None:
    mouth, inks = mouth_of(placed), style.inks
    painter.save()
    painter.translate(*_PLACE)
    painter.scale(_SCALE, _SCALE)
    fill(painter, mouth.lips, inks.soft)
    fill(painter, mouth.opening, _INSIDE)
    fill(painter, mouth.tongue, inks.fibre)
    for teeth in (mouth.upper_teeth, mouth.lower_teeth):
        fill(painter, teeth, "#fbf7ef")
    if mouth.tip_between_teeth is not None:
        fill(painter, mouth.tip_between_teeth, inks.tongue)
    if ghost is not None:
        stroke(painter, mouth_of(ghost).lips, pen(style.ghost_colour or inks.ghost, 0.75, (3.6, 2.0)))
    painter.restore()
