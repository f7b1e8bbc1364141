"""The vowel chart, with a dot that follows the voice."""

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPixmap, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from articulens.language.english import ENGLISH
from articulens.language.notation import NOTATION
from articulens.practice.vowels import places
from articulens.views.studio.lanes import set_font
from articulens.views.theme import colours
from cgmr_core.arrays import Floats
from cgmr_core.messages import tr

_TOP_LEFT, _BOTTOM_RIGHT = np.log([285, 2950]), np.log([960, 830])
"""F1 runs down and F2 to the left, so the chart lies as the tongue does in a mouth that faces left."""
_CORNERS = np.log([(300, 2800), (300, 880), (900, 930), (900, 1800)])
_DOT = 8


class VowelChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.dot: Floats | None = None
        self._target, self._facing_left = "", False
        self._still, self._still_is_for = QPixmap(), ("",)
        self.setAccessibleName(tr("Vowel chart"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(200, 150)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def set_target(self, sound: str, *, facing_left: bool) -> None:
        """The chart faces as the head does."""
        self._target, self._facing_left = sound, facing_left
        self.update()

    def show_dot(self, dot: Floats | None) -> None:
        before, after = self._box(self.dot), self._box(dot)
        self.dot = dot
        if before != after:
            self.update(before)
            self.update(after)

    def sizeHint(self) -> QSize:
        return QSize(300, 230)

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF()
        wanted = (repr((self.size(), ratio, self._target, self._facing_left, colours().dark, NOTATION)),)
        if wanted != self._still_is_for:
            self._still_is_for, self._still = wanted, QPixmap(self.size() * ratio)
            self._still.setDevicePixelRatio(ratio)
            with QPainter(self._still) as painter:
                self._paint_still(painter)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._still)
            if self.dot is not None:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colours().you))
                painter.drawEllipse(self._point(self.dot), _DOT, _DOT)

    def _paint_still(self, painter: QPainter) -> None:
        inks = colours()
        painter.fillRect(self.rect(), QColor(inks.surface))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(inks.border), 1))
        painter.setBrush(QColor(inks.window))
        painter.drawPolygon(QPolygonF([self._point(corner) for corner in _CORNERS]))
        painter.setFont(self.font())
        for sound, place in places().items():
            point, is_target = self._point(place), sound == self._target
            if is_target:
                painter.setPen(QPen(QColor(inks.accent), 1.5, Qt.PenStyle.DashLine))
                painter.setBrush(QColor(inks.accent_soft))
                painter.drawEllipse(point, 22, 17)
            set_font(painter, 15 if NOTATION.symbols else 12, bold=is_target)
            painter.setPen(QColor(inks.text if is_target or not self._target else inks.muted))
            text = ENGLISH.symbol(sound) if NOTATION.symbols else ENGLISH.key_word(sound)
            painter.drawText(QRectF(point.x() - 30, point.y() - 12, 60, 24), Qt.AlignmentFlag.AlignCenter, text)

    def _point(self, place: Floats) -> QPointF:
        down, across = np.clip((place - _TOP_LEFT) / (_BOTTOM_RIGHT - _TOP_LEFT), 0.03, 0.97).tolist()
        return QPointF((across if self._facing_left else 1 - across) * self.width(), down * self.height())

    def _box(self, dot: Floats | None) -> QRect:
        if dot is None:
            return QRect()
        middle, reach = self._point(dot).toPoint(), _DOT + 2
        return QRect(middle.x() - reach, middle.y() - reach, 2 * reach + 1, 2 * reach + 1)
