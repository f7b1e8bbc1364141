"""A comparison as one picture, for saved frames and videos. It needs no widget, so any thread can paint it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QBuffer, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath
from PySide6.QtSvg import QSvgGenerator

from articulens.language.text import shown_text
from articulens.practice.export import VIDEO_SIZE
from articulens.storage import replacing
from articulens.takes.pairing import Pairing
from articulens.takes.passages import Passage
from articulens.views.head import HeadStyle, paint_head
from articulens.views.studio import lanes
from articulens.views.takes.heads import side_colour
from articulens.views.takes.limits import estimate_text
from articulens.views.takes.wording import origin_note
from articulens.views.theme import Colours
from cgmr_core.errors import InputError

_WIDTH, _HEIGHT = VIDEO_SIZE
_HEAD, _COLUMN, _MARGIN, _STRIP_TOP = 480, 560, 60, 616


@dataclass(frozen=True)
class Scene:
    pairing: Pairing
    titles: Sequence[str]
    overlaid: bool
    styles: Sequence[HeadStyle]
    inks: Colours

    def paint(self, painter: QPainter, playhead: float, heard_side: int | None = None) -> None:
        pairing, inks = self.pairing, self.inks
        painter.fillRect(0, 0, _WIDTH, _HEIGHT, QColor(inks.surface))
        self._paint_heads(painter, playhead, frozen=heard_side is None)
        self._text(painter, QRect(_MARGIN, 14, _WIDTH - 2 * _MARGIN, 44), shown_text(pairing.lead.text), 28, inks.text)
        for side, track in enumerate(pairing.tracks):
            left = (_WIDTH - len(pairing.tracks) * _COLUMN) // 2 + side * _COLUMN
            title = f"▶ {self.titles[side]}" if side == heard_side else self.titles[side]
            self._text(painter, QRect(left, 66, _COLUMN, 26), title, 19, side_colour(inks, side))
            self._text(painter, QRect(left, 92, _COLUMN, 20), origin_note(track), 14, inks.muted)
        self._paint_strip(painter, playhead)
        self._text(painter, QRect(0, _HEIGHT - 36, _WIDTH, 24), f"Articulens · {estimate_text()}", 14, inks.muted)

    def image(self, playhead: float, heard_side: int | None = None, *, zoom: int = 1) -> QImage:
        image = QImage(zoom * _WIDTH, zoom * _HEIGHT, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(zoom)
        with QPainter(image) as painter:
            self.paint(painter, playhead, heard_side)
        return image

    def video_frame(self, passage: Passage, playhead: float) -> NDArray[np.uint8]:
        image = self.image(playhead, passage.side)
        return np.frombuffer(image.constBits(), np.uint8).reshape(_HEIGHT, _WIDTH, 4).copy()

    def save_frame(self, path: Path, playhead: float) -> None:
        """As PNG or SVG, by the suffix of `path`."""
        buffer = QBuffer()
        if path.suffix.lower() == ".png":
            self.image(playhead, zoom=2).save(buffer, "PNG")  # type: ignore[call-overload]
        elif path.suffix.lower() == ".svg":
            drawing = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
            drawing.setOutputDevice(buffer)
            drawing.setSize(QSize(_WIDTH, _HEIGHT))
            drawing.setViewBox(QRect(0, 0, _WIDTH, _HEIGHT))
            drawing.setTitle("Articulens")
            drawing.setDescription(estimate_text())
            with QPainter(drawing) as painter:
                self.paint(painter, playhead)
        else:
            raise InputError("a picture's name must end in .png or .svg.", file=path)
        with replacing(path) as file:
            file.write(buffer.data().data())

    def _paint_heads(self, painter: QPainter, playhead: float, *, frozen: bool) -> None:
        pack, poses = self.pairing.lead.pack, self.pairing.poses_at(playhead, overlaid=self.overlaid, frozen=frozen)
        sides = list(range(len(self.pairing.tracks)))[-1 if self.overlaid else 0 :]
        # Some SVG viewers ignore clipping, so a mat covers what the drawings have beyond their frames.
        mat = QPainterPath()
        mat.addRect(0, 0, _WIDTH, _HEIGHT)
        for place, side in enumerate(sides):
            left = (_WIDTH - (len(sides) - 1) * _COLUMN - _HEAD) / 2 + place * _COLUMN
            area, pose = QRectF(left, 120, _HEAD, _HEAD), poses[side]
            paint_head(
                painter,
                area,
                pack.outline,
                pack.channels,
                pose.positions,
                voicing=pose.voicing,
                ghost=pose.ghost,
                part=pose.part,
                style=self.styles[side],
            )
            mat.addRoundedRect(area, 17, 17)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillPath(mat, QColor(self.inks.surface))

    def _paint_strip(self, painter: QPainter, playhead: float) -> None:
        first, last = self.pairing.span
        length = min(last - first, lanes.PAGE_SECONDS)
        start = min(first + max(playhead - first, 0) // length * length, last - length)
        scale = lanes.Scale(start, start + length, _MARGIN, _WIDTH - 2 * _MARGIN)
        height = lanes.WORDS_HEIGHT + lanes.SOUNDS_HEIGHT
        if self.pairing.lead.phones:
            lanes.paint_sounds(painter, scale, _STRIP_TOP, self.pairing.lead, self.inks)
        else:
            area = QRectF(scale.left, _STRIP_TOP, scale.width, height)
            lanes.paint_waveform(painter, scale, area, self.pairing, len(self.pairing.tracks) - 1, self.inks.muted)
        painter.fillRect(QRectF(scale.x(playhead) - 1.5, _STRIP_TOP + height - 6, 3, 16), QColor(self.inks.text))

    @staticmethod
    def _text(painter: QPainter, area: QRect, text: str, pixels: int, colour: str) -> None:
        lanes.set_font(painter, pixels, bold=pixels > 14)
        painter.setPen(QColor(colour))
        fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, area.width())
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter, fitted)
