"""The points that each sensor visits, seen from the side."""

from itertools import count

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from articulens.views.theme import colours
from cgmr_core.arrays import Floats
from cgmr_core.messages import tr

_MARGIN = 44
_SCALE_BAR_MM = 10


class SensorPlot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._clouds: dict[str, Floats] = {}
        self._mapped: set[str] = set()
        self._palate: Floats = np.empty((0, 2))
        self.setAccessibleName(tr("Side view of where each sensor goes"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(160, 160)

    def show_clouds(self, clouds: dict[str, Floats], mapped: set[str], palate: Floats | None) -> None:
        """`mapped` are the sensors that have an articulator. Points are millimetres, x toward the lips."""
        self._clouds, self._mapped = clouds, mapped
        self._palate = np.empty((0, 2)) if palate is None else palate
        places = (f"{name}: {x:.0f}, {y:.0f}" for name, cloud in clouds.items() for x, y in [np.median(cloud, axis=0)])
        self.setAccessibleDescription("; ".join(places))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._clouds:
            return
        # Sensors behind the ears would shrink the mouth, so they drop out of view once a few in it are mapped.
        framed = [cloud for name, cloud in self._clouds.items() if name in self._mapped or len(self._mapped) < 5]
        corners = np.vstack([self._palate, *(np.percentile(cloud, (1, 99), axis=0) for cloud in framed)])
        low, high = corners.min(axis=0), corners.max(axis=0)
        size = np.array([self.width(), self.height()])
        scale = float(((size - 2 * _MARGIN) / np.maximum(high - low, 1e-3)).min())

        def on_screen(points: Floats) -> QPolygonF:
            pixels = np.clip((points - (low + high) / 2) * (scale, -scale) + size / 2, -1e4, 1e4)
            return QPolygonF([QPointF(x, y) for x, y in pixels])

        now = colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(now.muted), 2))
            painter.drawPolyline(on_screen(self._palate))
            bottom = self.height() - 6
            painter.drawLine(0, bottom, round(min(_SCALE_BAR_MM * scale, self.width())), bottom)
            painter.drawText(0, bottom - 7, tr("{0} mm", _SCALE_BAR_MM))
            for name, cloud in self._clouds.items():
                colour = QColor(now.accent if name in self._mapped else now.muted)
                colour.setAlpha(70)
                painter.setPen(QPen(colour, 3, c=Qt.PenCapStyle.RoundCap))
                painter.drawPoints(on_screen(cloud))
            taken: list[QRectF] = []
            for name, cloud in self._clouds.items():
                top = on_screen(np.array([[np.median(cloud[:, 0]), np.percentile(cloud[:, 1], 90)]])).at(0)
                painter.setPen(QColor(now.text if name in self._mapped else now.muted))
                self._name(painter, name, top, taken)

    def _name(self, painter: QPainter, name: str, top: QPointF, taken: list[QRectF]) -> None:
        """Write `name` above `top`, or as near to that as is not `taken`."""
        box = QRectF(painter.fontMetrics().boundingRect(name)).adjusted(-2, 0, 2, 0)
        box.moveCenter(top - QPointF(0, box.height() / 2 + 4))
        places = (box.translated(0, step * way) for step in count(0, 4) for way in (-1, 1))
        box = next(place for place in places if not any(map(place.intersects, taken)))
        taken.append(box)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, name)
