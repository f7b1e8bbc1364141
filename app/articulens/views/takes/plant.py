"""A plant that grows with every try, right or wrong, and flowers when the plan is done."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from articulens.views.theme import colours
from cgmr_core.messages import tr

_POT, _BLOOM, _LEAF_GAP = 34, 26, 11
_STEM, _LEAVES, _CLAY = "#3f8f4a", ("#57b25f", "#7cc95e"), "#c9744a"
_PETALS = ("#f06292", "#ffa733", "#a879e6", "#4fa8f0")


class Plant(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tries, self.planned = 0, 1
        self.setFixedWidth(60)
        self.setAccessibleName(tr("A plant that grows with each try"))

    def grow(self, tries: int, planned: int) -> None:
        if (tries, planned) != (self.tries, self.planned):
            self.tries, self.planned = tries, max(planned, 1)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        ground, share = self.height() - _POT, min(self.tries / self.planned, 1)
        full = ground - _BLOOM
        grown = 10 + share * (full - 10)

        def stem(height: float) -> QPointF:
            return QPointF(self.width() / 2 + 5 * math.sin(height / 26), ground - height)

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if share < 1:
                painter.setPen(QPen(QColor(colours().outline), 1.5, Qt.PenStyle.DotLine))
                painter.drawLine(stem(0), QPointF(stem(0).x(), ground - full + 12))
                painter.drawEllipse(QPointF(stem(0).x(), ground - full), 12, 12)
            painter.setPen(QPen(QColor(_STEM), 4, c=Qt.PenCapStyle.RoundCap))
            painter.drawPolyline(QPolygonF([stem(grown * step / 60) for step in range(61)]))
            painter.setPen(Qt.PenStyle.NoPen)
            leaves = min(self.planned, int(full // _LEAF_GAP))
            for leaf in range(math.ceil(share * leaves)):
                place, side = stem(min((leaf + 1) * full / leaves, grown)), 1 if leaf % 2 else -1
                _leaf(painter, place, side, _LEAVES[leaf % 2])
                if leaf % 5 == 4:
                    _flower(painter, place + QPointF(-side * 12, -2), 4, _PETALS[leaf // 5 % len(_PETALS)])
            if share == 1:
                _flower(painter, stem(full), 9.5, _PETALS[0])
            painter.setBrush(QColor(_CLAY))
            middle = self.width() / 2
            corners = ((-17, 6), (17, 6), (12, _POT), (-12, _POT))
            painter.drawPolygon(QPolygonF([QPointF(middle + x, ground + y) for x, y in corners]))
            painter.setBrush(QColor(_CLAY).darker(115))
            painter.drawRoundedRect(QRectF(middle - 21, ground, 42, 9), 3, 3)


def _leaf(painter: QPainter, stalk: QPointF, side: int, colour: str) -> None:
    shape = QPainterPath(stalk)
    shape.quadTo(stalk + QPointF(side * 5, -17), stalk + QPointF(side * 23, -12))
    shape.quadTo(stalk + QPointF(side * 17, 4), stalk)
    painter.fillPath(shape, QColor(colour))


def _flower(painter: QPainter, middle: QPointF, size: float, colour: str) -> None:
    painter.setBrush(QColor(colour))
    for petal in range(6):
        angle = petal * math.pi / 3
        painter.drawEllipse(middle + QPointF(math.cos(angle), math.sin(angle)) * 1.4 * size, size, size)
    painter.setBrush(QColor("#ffd94a"))
    painter.drawEllipse(middle, size, size)
