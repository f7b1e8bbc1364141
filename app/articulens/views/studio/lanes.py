"""The lanes under the heads, on any painter: words and sounds, waveform, spectrogram."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPen

from articulens.practice.acoustics import spectrogram, waveform
from articulens.takes.pairing import Pairing
from articulens.takes.tracks import Track
from articulens.views.theme import VERDICT_MARKS, Colours
from cgmr_core.arrays import Bools, Floats
from cgmr_core.phones import Segment

WORDS_HEIGHT, SOUNDS_HEIGHT = 20, 32
PAGE_SECONDS = 5.0
"""The most that is in view before zooming out: any more, and short sounds lose their signs."""
_FRAMES = {"wrong": Qt.PenStyle.SolidLine, "unsure": Qt.PenStyle.DotLine}
_CENTRED = int(Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip)


@dataclass(frozen=True)
class Scale:
    """Seconds `start` to `end` of the playhead's clock, drawn from `left` over `width` pixels."""

    start: float
    end: float
    left: float
    width: float

    def x(self, seconds: float) -> float:
        return self.left + self.width * (seconds - self.start) / (self.end - self.start)

    def seconds(self, x: float) -> float:
        return self.start + (self.end - self.start) * (x - self.left) / self.width

    def box(self, segment: Segment, top: float, height: float) -> QRectF:
        left, right = self.x(max(segment.start, self.start)), self.x(min(segment.end, self.end))
        return QRectF(left, top, right - left, height)

    def visible(self, segments: Sequence[Segment]) -> range:
        first = bisect_right(segments, self.start, key=lambda segment: segment.end)
        return range(first, bisect_left(segments, self.end, key=lambda segment: segment.start))

    def edges(self, density: float = 1.0) -> Floats:
        return np.linspace(self.start, self.end, max(round(self.width * density), 1) + 1)


def set_font(painter: QPainter, pixels: int, *, bold: bool = False) -> None:
    font = painter.font()
    font.setPixelSize(pixels)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    painter.setFont(font)


def paint_sounds(painter: QPainter, scale: Scale, top: float, track: Track, inks: Colours) -> None:
    """Words above their sounds. A sound that is not right has a mark and a frame as well as a colour."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    set_font(painter, 13, bold=True)
    painter.setPen(QColor(inks.text))
    metrics = painter.fontMetrics()
    for index in scale.visible(track.words):
        box, word = scale.box(track.words[index], top, WORDS_HEIGHT - 2), track.words[index].label
        if metrics.horizontalAdvance(word) < box.width() + 6:
            painter.drawText(box, _CENTRED, word)
    word_starts = {track.words[index].start for index in scale.visible(track.words)}
    by_verdict = defaultdict(list)
    for index in scale.visible(track.phones):
        phone = track.phones[index]
        box = scale.box(phone, top + WORDS_HEIGHT, SOUNDS_HEIGHT - 2)
        box.adjust(2.5 if phone.start in word_starts and box.width() > 12 else 0.7, 0, -0.7, 0)
        sound = track.sounds[index] if track.sounds else None
        mark = {"added": "+", "omitted": "−"}.get(sound.error or "", "") if sound else ""
        by_verdict[sound.verdict if sound else ""].append((box, mark + track.signs[index].lstrip(".")))
    for verdict, chips in by_verdict.items():
        _paint_chips(painter, chips, verdict, inks)


def _paint_chips(painter: QPainter, chips: list[tuple[QRectF, str]], verdict: str, inks: Colours) -> None:
    """All the sounds with one verdict together, since changing a pen or a font costs more than drawing."""
    ink = QColor(inks.verdict(verdict) if verdict else inks.text)
    painter.setPen(QPen(ink, 1, _FRAMES.get(verdict, Qt.PenStyle.NoPen)))
    painter.setBrush(QColor(inks.verdict(verdict, soft=True) if verdict else inks.raised))
    for box, _ in chips:
        painter.drawRoundedRect(box, 5, 5)
    if verdict in _FRAMES:
        chips = [
            (box, f"{text} {VERDICT_MARKS[verdict]}" if box.width() > 12 * len(text) + 24 else text)
            for box, text in chips
        ]
    painter.setPen(ink)
    for pixels, narrowest, widest in ((17, 11, np.inf), (12, 5, 11)):
        set_font(painter, pixels, bold=verdict == "wrong")
        for box, text in chips:
            if narrowest < box.width() / max(len(text), 1) <= widest:
                painter.drawText(box, _CENTRED, text)


def paint_waveform(painter: QPainter, scale: Scale, area: QRectF, pairing: Pairing, side: int, colour: str) -> None:
    if (audio := pairing.tracks[side].audio) is None:
        return
    ratio = painter.device().devicePixelRatioF()
    low, high = waveform(audio, pairing.own_time(side, scale.edges(ratio)))
    rows = max(round(area.height() * ratio), 2)
    heights = np.linspace(1, -1, rows)[:, None]
    inside = (heights >= low - 1 / rows) & (heights <= high + 1 / rows)
    _paint_shades(painter, area, inside, QColor(colour))


def paint_spectrogram(painter: QPainter, scale: Scale, area: QRectF, pairing: Pairing, side: int, colour: str) -> None:
    if (audio := pairing.tracks[side].audio) is not None:
        strength = spectrogram(audio, pairing.own_time(side, scale.edges()))
        _paint_shades(painter, area, strength[::-1] ** 1.5, QColor(colour))


def _paint_shades(painter: QPainter, area: QRectF, shades: Floats | Bools, colour: QColor) -> None:
    """`colour`, as opaque as each of `shades` (rows, columns) says."""
    pixels = np.ascontiguousarray((shades * 255).astype(np.uint32) << 24 | colour.rgb() & 0xFFFFFF)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(area, QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_ARGB32))
