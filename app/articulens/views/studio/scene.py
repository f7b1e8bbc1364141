"""A comparison as one picture, for saved frames and videos. It needs no widget, so any thread can paint it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QBuffer, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath
from PySide6.QtSvg import QSvgGenerator

from articulens.drafts import exporting
from articulens.practice.export import VIDEO_SIZE
from articulens.takes.pairing import Pairing
from articulens.takes.passages import Passage
from articulens.takes.remarks import remark_on_take
from articulens.takes.spelling import spelling_of
from articulens.takes.tracks import Aim
from articulens.views.head import HeadStyle
from articulens.views.head.painting import Moment, paint_backdrop, paint_moment
from articulens.views.studio import lanes
from articulens.views.takes.heads import side_colour
from articulens.views.takes.limits import estimate_text
from articulens.views.takes.wording import origin_note
from articulens.views.theme import Colours
from articulens.views.widgets.spelling import laid_out
from cgmr_core.errors import InputError
from cgmr_core.messages import tr

_WIDTH, _HEIGHT = VIDEO_SIZE
_HEAD, _COLUMN, _MARGIN, _STRIP_TOP, _CUE_TOP = 420, 560, 60, 554, 622
_LONGEST_TEXT = 200
_STRIP_HEIGHT = lanes.WORDS_HEIGHT + lanes.SOUNDS_HEIGHT


@dataclass(frozen=True)
class Scene:
    pairing: Pairing
    titles: Sequence[str]
    overlaid: bool
    styles: Sequence[HeadStyle]
    inks: Colours
    aim: Aim = field(default_factory=lambda: Aim(""))
    _still: dict[object, QImage] = field(default_factory=dict, init=False, compare=False)
    """What stands still in a video, under its heard side and its page of the strip."""

    def paint(self, painter: QPainter, playhead: float, heard_side: int | None = None) -> None:
        self._paint_backdrops(painter)
        self._paint_moments(painter, playhead, frozen=heard_side is None)
        self._paint_surround(painter, self._page(playhead), heard_side)
        self._paint_playhead(painter, playhead)

    def _paint_surround(self, painter: QPainter, page: lanes.Scale, heard_side: int | None, speed: float = 1) -> None:
        pairing, inks = self.pairing, self.inks
        # Some SVG viewers ignore clipping, so a mat covers what the drawings have beyond their frames.
        mat = QPainterPath()
        mat.addRect(0, 0, _WIDTH, _HEIGHT)
        for area in self._areas().values():
            mat.addRoundedRect(area, 17, 17)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillPath(mat, QColor(inks.surface))
        self._paint_words(painter)
        for side, track in enumerate(pairing.tracks):
            left = (_WIDTH - len(pairing.tracks) * _COLUMN) // 2 + side * _COLUMN
            heard = tr("▶ {0}, slowly") if speed < 1 else "▶ {0}"
            title = heard.format(self.titles[side]) if side == heard_side else self.titles[side]
            self._text(painter, QRect(left, 66, _COLUMN, 26), title, 19, side_colour(inks, side))
            self._text(painter, QRect(left, 92, _COLUMN, 20), origin_note(track), 14, inks.muted)
        self._paint_strip(painter, page)
        self._text(painter, QRect(0, _HEIGHT - 30, _WIDTH, 24), f"Articulens · {estimate_text()}", 14, inks.muted)

    def image(self, playhead: float, heard_side: int | None = None, *, zoom: int = 1) -> QImage:
        image = QImage(zoom * _WIDTH, zoom * _HEIGHT, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(zoom)
        with QPainter(image) as painter:
            self.paint(painter, playhead, heard_side)
        return image

    def video_frame(self, passage: Passage, playhead: float) -> NDArray[np.uint8]:
        view = (self._page(playhead), passage.side, passage.speed)
        if view not in self._still:
            self._still.clear()
            self._still[view] = QImage(_WIDTH, _HEIGHT, QImage.Format.Format_RGB32)
            with QPainter(self._still[view]) as painter:
                self._paint_backdrops(painter)
                self._paint_surround(painter, *view)
        pixels = np.frombuffer(self._still[view].constBits(), np.uint8).reshape(_HEIGHT, _WIDTH, 4).copy()
        image = QImage(pixels.data, _WIDTH, _HEIGHT, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            self._paint_moments(painter, playhead, frozen=False)
            self._paint_playhead(painter, playhead)
        return pixels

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
        with exporting(path) as file:
            file.write(buffer.data().data())

    def _areas(self) -> dict[int, QRectF]:
        """The place of each side's head, if it is shown."""
        sides = list(range(len(self.pairing.tracks)))[-1 if self.overlaid else 0 :]
        left = (_WIDTH - (len(sides) - 1) * _COLUMN - _HEAD) / 2
        return {side: QRectF(left + place * _COLUMN, 120, _HEAD, _HEAD) for place, side in enumerate(sides)}

    def _page(self, playhead: float) -> lanes.Scale:
        first, last = self.pairing.span
        length = min(last - first, lanes.PAGE_SECONDS)
        start = min(first + max(playhead - first, 0) // length * length, last - length)
        return lanes.Scale(start, start + length, _MARGIN, _WIDTH - 2 * _MARGIN)

    def _paint_backdrops(self, painter: QPainter) -> None:
        painter.fillRect(0, 0, _WIDTH, _HEIGHT, QColor(self.inks.surface))
        for side, area in self._areas().items():
            paint_backdrop(painter, area, self.pairing.lead.pack.outline, self.styles[side])

    def _paint_moments(self, painter: QPainter, playhead: float, *, frozen: bool) -> None:
        pack, poses = self.pairing.lead.pack, self.pairing.poses_at(playhead, overlaid=self.overlaid, frozen=frozen)
        for side, area in self._areas().items():
            pose = poses[side]
            moment = Moment.of(
                pack.outline, pack.channels, pose.positions, pose.voicing, pose.ghost, pose.part, pose.frication
            )
            paint_moment(painter, area, pack.outline, moment, self.styles[side])

    def _paint_words(self, painter: QPainter) -> None:
        """The text with its verdicts above, and the cue below."""
        lead, width = self.pairing.lead, _WIDTH - 2 * _MARGIN
        spelling = spelling_of(lead)
        if len(spelling.text) > _LONGEST_TEXT:
            self._text(painter, QRect(_MARGIN, 14, width, 44), spelling.text, 20, self.inks.text)
        else:
            lanes.set_font(painter, 28 if len(spelling.text) < 70 else 19, bold=True)
            painter.setPen(QColor(self.inks.text))
            laid_out(spelling, painter.font(), width, self.inks).draw(painter, QPointF(_MARGIN, 12))
        if lead.sounds:
            remark = remark_on_take(lead, self.aim)
            self._text(
                painter,
                QRect(_MARGIN, _CUE_TOP, width, 26),
                remark.headline,
                19,
                self.inks.verdict(remark.verdict or "unsure"),
            )
            lanes.set_font(painter, 16)
            painter.setPen(QColor(self.inks.text))
            wrapped = int(Qt.AlignmentFlag.AlignHCenter) | Qt.TextFlag.TextWordWrap
            painter.drawText(QRect(_MARGIN, _CUE_TOP + 27, width, 42), wrapped, remark.advice)

    def _paint_strip(self, painter: QPainter, page: lanes.Scale) -> None:
        if self.pairing.lead.phones:
            lanes.paint_sounds(painter, page, _STRIP_TOP, self.pairing.lead, self.inks)
        else:
            area = QRectF(page.left, _STRIP_TOP, page.width, _STRIP_HEIGHT)
            lanes.paint_waveform(painter, page, area, self.pairing, len(self.pairing.tracks) - 1, self.inks.muted)

    def _paint_playhead(self, painter: QPainter, playhead: float) -> None:
        mark = QRectF(self._page(playhead).x(playhead) - 1.5, _STRIP_TOP + _STRIP_HEIGHT - 6, 3, 16)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(mark, QColor(self.inks.text))

    @staticmethod
    def _text(painter: QPainter, area: QRect, text: str, pixels: int, colour: str) -> None:
        lanes.set_font(painter, pixels, bold=pixels > 14)
        painter.setPen(QColor(colour))
        fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, area.width())
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter, fitted)
