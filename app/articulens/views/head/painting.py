"""The whole picture, on any painter: a window, an image, an SVG or a PDF."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath

from articulens.head.outline import Outline
from articulens.head.section import Section, most_different, section_of
from articulens.views.head import signs, tissues
from articulens.views.head.canvas import PICTURE, fitted, in_millimetres, makes_pixels, pen
from articulens.views.head.labels import paint_labels
from articulens.views.head.lips import paint_lips
from articulens.views.head.style import HeadStyle
from cgmr_core.arrays import Floats
from cgmr_core.articulation import REST
from cgmr_core.channels import ARTICULATORS
from cgmr_core.errors import InputError

_CORNER = 5.0


@dataclass(frozen=True)
class Moment:
    """What one frame shows. Poses are 16 channels in the head's coordinates."""

    placed: Floats
    voicing: float = 0.0
    ghost: Floats | None = None
    part: str | None = None
    frication: float = 0.0

    @classmethod
    def of(
        cls,
        outline: Outline,
        channels: Sequence[str],
        positions: Floats | None,
        voicing: float,
        ghost: Floats | None,
        part: str | None,
        frication: float = 0.0,
    ) -> "Moment":
        if part and part not in ARTICULATORS:
            raise InputError("The head has no part called “{0}”.", part)
        placed = REST if positions is None else outline.place(channels, positions)
        return cls(
            placed, float(voicing), None if ghost is None else outline.place(channels, ghost), part, float(frication)
        )


def paint_head(
    painter: QPainter,
    area: QRectF,
    outline: Outline,
    channels: Sequence[str],
    positions: Floats | None,
    *,
    voicing: float = 0.0,
    ghost: Floats | None = None,
    part: str | None = None,
    frication: float = 0.0,
    style: HeadStyle | None = None,
) -> None:
    """Paint the head in the middle of `area`. The arguments are those of `HeadView.set_pose`."""
    style = style or HeadStyle()
    paint_backdrop(painter, area, outline, style)
    moment = Moment.of(outline, channels, positions, voicing, ghost, part, frication)
    paint_moment(painter, area, outline, moment, style)


def paint_backdrop(painter: QPainter, area: QRectF, outline: Outline, style: HeadStyle) -> None:
    """Everything that stays the same from frame to frame. Where it goes to pixels, it is drawn once and copied."""
    to_pixels = painter.deviceTransform()
    if not makes_pixels(painter) or to_pixels.isRotating():
        _draw_backdrop(painter, area, outline, style)
        return
    exact = to_pixels.mapRect(fitted(area, False).mapRect(PICTURE))
    whole = exact.toAlignedRect()
    image = _backdrop(whole.size().toTuple(), exact.translated(-whole.topLeft()).getRect(), outline, style)
    painter.drawImage(to_pixels.inverted()[0].mapRect(QRectF(whole)), image)


@lru_cache(maxsize=6)
def _backdrop(size: tuple[int, int], area: tuple[float, ...], outline: Outline, style: HeadStyle) -> QImage:
    image = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        _draw_backdrop(painter, QRectF(*area), outline, style)
    return image


def _draw_backdrop(painter: QPainter, area: QRectF, outline: Outline, style: HeadStyle) -> None:
    card = QPainterPath()
    card.addRoundedRect(PICTURE.adjusted(0.5, 0.5, -0.5, -0.5), _CORNER, _CORNER)
    with in_millimetres(painter, fitted(area, style.facing_left)):
        painter.save()
        painter.setClipPath(card, Qt.ClipOperation.IntersectClip)
        tissues.paint_still(painter, outline, style)
        painter.restore()
        painter.strokePath(card, pen(style.accent or style.inks.border, 0.9))


def paint_moment(painter: QPainter, area: QRectF, outline: Outline, moment: Moment, style: HeadStyle) -> None:
    """Everything that moves, over the backdrop."""
    section = section_of(outline, moment.placed)
    ghost = None if moment.ghost is None else _ghost_section(outline, tuple(moment.ghost.tolist()))
    transform = fitted(area, style.facing_left)
    with in_millimetres(painter, transform):
        painter.setClipRect(PICTURE.adjusted(1, 1, -1, -1), Qt.ClipOperation.IntersectClip)
        if ghost is not None:
            signs.paint_ghost_body(painter, ghost, style)
        tissues.paint_moving(painter, section, style)
        signs.paint_contacts(painter, section, style)
        signs.paint_larynx(painter, moment.voicing, style)
        signs.paint_nasal_air(painter, section, style)
        signs.paint_oral_air(painter, section, moment.frication, style)
        if ghost is not None:
            signs.paint_ghost(painter, section, ghost, style)
        if style.lips:
            paint_lips(painter, moment.placed, moment.ghost, style)
        part = most_different(section, ghost) if ghost and moment.part is None else moment.part
        if part and style.highlight:
            signs.paint_highlight(painter, section, ghost, part, style)
    if style.labels:
        paint_labels(painter, transform, outline, section, style)


@lru_cache(maxsize=2)
def _ghost_section(outline: Outline, placed: tuple[float, ...]) -> Section:
    """A ghost to reach for stands still while the head moves."""
    return section_of(outline, np.array(placed))
