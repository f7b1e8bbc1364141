"""An item's drawing or photo, on any painter."""

import functools
from pathlib import Path

from PySide6.QtCore import QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from articulens.views.theme import LIGHT


def paint_picture(painter: QPainter, square: QRectF, path: Path) -> None:
    """On a light tile, since dark drawings would vanish on the dark theme."""
    side = square.width()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(LIGHT.surface))
    painter.drawRoundedRect(square, side / 8, side / 8)
    if path.suffix == ".svg":
        QSvgRenderer(str(path)).render(painter, square - QMarginsF(*[side / 12] * 4))
    elif path.is_file() and not (photo := _photo(path, path.stat().st_mtime_ns)).isNull():
        place = QRectF(
            square.topLeft(), QSizeF(photo.size()).scaled(square.size() * 0.92, Qt.AspectRatioMode.KeepAspectRatio)
        )
        place.moveCenter(square.center())
        painter.drawImage(place, photo)


@functools.lru_cache(maxsize=4)
def _photo(path: Path, changed: int) -> QImage:
    return QImage(str(path))
