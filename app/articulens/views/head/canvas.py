"""Drawing in the head's millimetres."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPaintEngine, QPainter, QPainterPath, QPen, QPolygonF, QTransform
from shiboken6 import VoidPtr

from articulens.head.landmarks import BOTTOM, LEFT, RIGHT, TOP
from cgmr_core.arrays import Floats

PICTURE = QRectF(LEFT, BOTTOM, RIGHT - LEFT, TOP - BOTTOM)
LINE = 0.45
_HAIRLINE = 1.2
"""A line of up to this many pixels is drawn one pixel wide, which Qt does ten times as fast."""
_WINDING, _RASTER = Qt.FillRule.WindingFill, QPaintEngine.Type.Raster


def fitted(area: QRectF, facing_left: bool) -> QTransform:
    """From millimetres to the largest picture that fits in the middle of `area`."""
    scale = min(area.width() / PICTURE.width(), area.height() / PICTURE.height())
    transform = QTransform.fromTranslate(area.center().x(), area.center().y())
    transform.scale(-scale if facing_left else scale, -scale)
    return transform.translate(-PICTURE.center().x(), -PICTURE.center().y())


@contextmanager
def in_millimetres(painter: QPainter, transform: QTransform) -> Iterator[None]:
    painter.save()
    try:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setTransform(transform, combine=True)
        yield
    finally:
        painter.restore()


def makes_pixels(painter: QPainter) -> bool:
    return painter.paintEngine().type() == _RASTER


def polygon(points: Floats) -> QPolygonF:
    """Copies straight into Qt's memory: a QPointF for each point would cost more than the painting."""
    shape = QPolygonF()
    shape.resize(len(points))
    memory = VoidPtr(shape.data(), 16 * len(points), True)  # type: ignore[call-arg, arg-type]
    np.ndarray(points.shape, np.float64, memory)[:] = points  # type: ignore[arg-type]
    return shape


def path_of(points: Floats) -> QPainterPath:
    """PySide's `drawPolygon` makes a Python object of every point first, so shapes are filled as paths."""
    path = QPainterPath()
    path.setFillRule(_WINDING)
    path.addPolygon(polygon(points))
    return path


def ribbon(points: Floats, width: float | Floats, *, closed: bool = False) -> Floats:
    """The outline of a line of `width` along a smooth curve. Filling it takes half the time of Qt's stroke."""
    line = np.ascontiguousarray(points, np.float64).view(np.complex128).ravel()
    padded = np.concatenate([line[-1:], line, line[:2]] if closed else [line[:1], line, line[-1:]])
    along = padded[2:] - padded[:-2]
    across = along * (0.5j * width / (np.abs(along) + 1e-9))
    return np.concatenate([padded[1:-1] + across, (padded[1:-1] - across)[::-1]]).view(np.float64).reshape(-1, 2)


def faded(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def pen(colour: str | QColor, width: float = LINE, dashes: tuple[float, float] | None = None) -> QPen:
    result = QPen(QColor(colour), width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.BevelJoin)
    if dashes:
        result.setDashPattern(dashes)
        result.setCapStyle(Qt.PenCapStyle.FlatCap)  # Rounding every dash is slow.
    return result


@lru_cache(maxsize=64)
def _solid(colour: str) -> QBrush:
    return QBrush(QColor(colour))


def fill(painter: QPainter, points: Floats, paint: str | QColor | QBrush, edge: QPen | None = None) -> None:
    path = path_of(points)
    painter.fillPath(path, _solid(paint) if isinstance(paint, str) else paint)
    if edge:
        path.closeSubpath()
        painter.strokePath(path, edge)


def stroke(painter: QPainter, points: Floats, edge: QPen) -> None:
    painter.setPen(edge)
    painter.drawPolyline(polygon(points))


def trace(painter: QPainter, points: Floats, colour: str, width: float = LINE, *, closed: bool = False) -> None:
    """A plain line along a smooth curve, for what is painted in every frame. `stroke` does corners, caps and dashes."""
    if makes_pixels(painter):
        scale = abs(painter.deviceTransform().m22())
        if width * scale > _HAIRLINE:
            fill(painter, ribbon(points, width, closed=closed), colour)
            return
        width = min(width, 0.999 / scale)
    edge = _plain_pen(colour, width)
    stroke(painter, np.concatenate([points, points[:1]]) if closed else points, edge)


@lru_cache(maxsize=64)
def _plain_pen(colour: str, width: float) -> QPen:
    return pen(colour, width)


def arrowhead(painter: QPainter, tail: Floats, point: Floats, size: float, colour: str | QColor) -> None:
    along = (point - tail) * size / max(float(np.hypot(*(point - tail))), 1e-6)
    across = 0.55 * np.array([-along[1], along[0]])
    fill(painter, np.array([point, point - along + across, point - along - across]), colour)
