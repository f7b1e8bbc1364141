"""The names of the parts, each with a line to its place."""

from collections.abc import Iterator
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QTransform

from articulens.head import landmarks, tongue
from articulens.head.outline import Outline
from articulens.head.section import Section
from articulens.views.head.canvas import PICTURE, faded, pen
from articulens.views.head.style import HeadStyle
from cgmr_core.arrays import Floats
from cgmr_core.messages import tr

_TEXT_HEIGHT = 4.0
_SMALLEST_TEXT = 10


@dataclass(frozen=True)
class _Label:
    text: str
    centre: tuple[float, float]
    place: Floats | None = None


def _labels(outline: Outline, section: Section) -> Iterator[_Label]:
    surface, roof = section.tongue_surface, outline.roof_points
    yield _Label(tr("Nasal cavity"), (-22, 48))
    yield _Label(tr("Hard palate"), (-52, 35), roof[4])
    yield _Label(tr("Alveolar ridge"), (-3, 35), roof[9])
    yield _Label(tr("Soft palate"), (-90, 44), section.velum[[6, -8]].mean(0))
    yield _Label(tr("Uvula"), (-98, 3), section.uvula)
    yield _Label(tr("Pharynx"), (-97, -14), landmarks.PHARYNX)
    yield _Label(tr("Epiglottis"), (-96, -37), section.epiglottis[18])
    yield _Label(tr("Vocal folds"), (-22, -75), landmarks.GLOTTIS[0])
    yield _Label(tr("Lips"), (31, 5), section.upper_red[4])
    yield _Label(tr("Teeth"), (31, -13), section.lower_incisor[6])
    yield _Label(tr("Jaw"), (28, -31), section.mandible.mean(0))
    yield _Label(tr("Tongue"), (-38, -32))
    yield _Label(tr("Tip"), (-25, -16), surface[tongue.APEX])
    yield _Label(tr("Blade"), (-35, -7), surface[tongue.TIP + 3])
    yield _Label(tr("Tongue back"), (-52, -13), surface[tongue.DORSUM])
    yield _Label(tr("Root"), (-54, -22), surface[tongue.ROOT])


def paint_labels(
    painter: QPainter, transform: QTransform, outline: Outline, section: Section, style: HeadStyle
) -> None:
    """In the painter's own units, so that text is neither mirrored nor blurred."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    font, scale, inks = painter.font(), abs(transform.m22()), style.inks
    font.setPixelSize(max(round(_TEXT_HEIGHT * scale), _SMALLEST_TEXT))
    painter.setFont(font)
    metrics, frame = QFontMetricsF(font), transform.mapRect(PICTURE.adjusted(1, 1, -1, -1))
    labels = list(_labels(outline, section))
    boxes = [_box(label, metrics, transform, frame) for label in labels]
    painter.setPen(pen(faded(inks.text, 0.75), max(0.25 * scale, 1.0)))
    painter.setBrush(QColor(inks.text))
    for label, box in zip(labels, boxes, strict=True):
        if label.place is not None:
            place = transform.map(QPointF(*label.place))
            painter.drawLine(QLineF(_nearest(box, place), place))
            painter.drawEllipse(place, 0.45 * scale, 0.45 * scale)
    for label, box in zip(labels, boxes, strict=True):
        painter.fillRect(box, faded(inks.air, 0.82))
        painter.setPen(QColor(inks.text))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, label.text)
    painter.restore()


def _box(label: _Label, metrics: QFontMetricsF, transform: QTransform, frame: QRectF) -> QRectF:
    box = QRectF(0, 0, metrics.horizontalAdvance(label.text) + metrics.height() / 2, metrics.height())
    inside = frame.adjusted(box.width() / 2, 0, -box.width() / 2, 0)
    box.moveCenter(_nearest(inside, transform.map(QPointF(*label.centre))))
    return box


def _nearest(box: QRectF, point: QPointF) -> QPointF:
    return QPointF(min(max(point.x(), box.left()), box.right()), min(max(point.y(), box.top()), box.bottom()))
