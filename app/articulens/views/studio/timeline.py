"""The lanes and plots under one playhead, with scrubbing and selecting by mouse and keyboard."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRect, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from articulens.views.head.canvas import faded
from articulens.views.studio import lanes
from articulens.views.studio.lanes import SOUNDS_HEIGHT, WORDS_HEIGHT, Scale
from articulens.views.studio.plots import Plot
from articulens.views.takes.heads import side_colour
from articulens.views.takes.transport import Transport
from articulens.views.takes.wording import channel_name
from articulens.views.theme import colours
from cgmr_core.arrays import FRAME_RATE
from cgmr_core.messages import tr

_GUTTER, _GAP = 108, 4
_STRIP = WORDS_HEIGHT + SOUNDS_HEIGHT
_WAVE, _SPECTROGRAM = 30, 60
_NARROWEST, _WIDEST = 0.25, 60.0
"""The limits of zooming, in seconds."""


class Timeline(QWidget):
    def __init__(self, transport: Transport) -> None:
        super().__init__()
        self.detailed = False
        self.channels: tuple[str, ...] = ()
        self.plots: list[Plot] = []
        self._transport = transport
        self._view = (0.0, 1.0)
        self._side = 0
        self._lanes: QPixmap | None = None
        self._anchor: float | None = None
        """Where a selection began."""
        self._playhead, self._selection = QRect(), QRect()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(tr("Timeline"))
        self.setAccessibleDescription(
            tr(
                "Left and Right step; with Shift they select. Up and Down go from sound to sound. "
                "Plus and Minus zoom. Escape clears the selection."
            )
        )
        transport.moved.connect(self._follow)
        transport.changed.connect(self._follow)

    @property
    def scale(self) -> Scale:
        return Scale(*self._view, _GUTTER, max(self.width() - _GUTTER - 2, 1))

    def fit(self) -> None:
        """Show the transport's new pairing from its start."""
        if pairing := self._transport.pairing:
            self._view = (pairing.span[0], min(pairing.span[1], pairing.span[0] + lanes.PAGE_SECONDS))

    def show_lanes(self, channels: Sequence[str], *, detailed: bool) -> None:
        self.channels, self.detailed = tuple(channels), detailed
        self.setFixedHeight(
            self._plots_top + (min(46 * len(channels), 140) if len(channels) > 1 else 78 * len(channels))
        )
        self._redraw()

    def zoom(self, factor: float) -> None:
        """Show `factor` times as many seconds, keeping the playhead in its place."""
        (start, end), playhead = self._view, self._transport.playhead
        length = min(max((end - start) * factor, _NARROWEST), _WIDEST)
        self._look(playhead - (playhead - start) / (end - start) * length, length)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._lanes is None or self._lanes.devicePixelRatio() != self.devicePixelRatioF():
            self._lanes = self._drawn_lanes()
        inks, playhead = colours(), self._playhead
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._lanes)
            painter.fillRect(self._selection, faded(inks.accent, 0.17))
            # The line stops short of the sounds, so that it never hides the one that it is on.
            for top, bottom in ((WORDS_HEIGHT - 3, WORDS_HEIGHT + 3), (_STRIP - 5, self.height())):
                painter.fillRect(playhead.x(), top, playhead.width(), bottom - top, QColor(inks.text))
            if self.hasFocus():
                painter.fillRect(0, 0, 2, self.height(), QColor(inks.accent))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._redraw()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._redraw()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (pairing := self._transport.pairing) and pairing.lead.sounds:
            index = pairing.sound_at(self.scale.seconds(event.x()))
            if index is not None and event.y() < _STRIP and (score := pairing.lead.sounds[index].score) is not None:
                QToolTip.showText(event.globalPos(), tr("Score: {0:.0f} of 100", 100 * score), self)
                return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pairing, seconds = self._transport.pairing, self.scale.seconds(event.position().x())
        if not pairing or event.position().x() < _GUTTER:
            return
        on_sounds = event.position().y() < _STRIP
        self._anchor = seconds if on_sounds or event.modifiers() & Qt.KeyboardModifier.ShiftModifier else None
        self._transport.select(0, 0)
        self._transport.seek(seconds)
        if on_sounds:
            self._transport.freeze_on(pairing.sound_at(seconds))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        seconds = self.scale.seconds(event.position().x())
        if self._anchor is None or abs(self.scale.x(self._anchor) - event.position().x()) > 4:
            self._go(min(max(seconds, self._view[0]), self._view[1]))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if pairing := self._transport.pairing:
            seconds = self.scale.seconds(event.position().x())
            for word in pairing.lead.words:
                if word.start <= seconds < word.end:
                    self._transport.select(word.start, word.end)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(0.998 ** event.angleDelta().y())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        transport, key = self._transport, Qt.Key
        if not transport.pairing:
            return
        page = self._view[1] - self._view[0]
        steps: dict[int, float] = {key.Key_Left: -1 / FRAME_RATE, key.Key_Right: 1 / FRAME_RATE, key.Key_PageUp: -page}
        steps |= {key.Key_PageDown: page, key.Key_Home: -1e9, key.Key_End: 1e9}
        pressed = event.key()
        if pressed in steps:
            extending = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self._anchor = (transport.playhead if self._anchor is None else self._anchor) if extending else None
            self._go(transport.playhead + steps[pressed])
        elif pressed in (key.Key_Up, key.Key_Down):
            self._anchor = None
            transport.step_sound(1 if pressed == key.Key_Down else -1)
        elif pressed in (key.Key_Plus, key.Key_Equal, key.Key_Minus):
            self.zoom(2 if pressed == key.Key_Minus else 0.5)
        elif pressed == key.Key_Escape and transport.selection:
            transport.select(0, 0)
        else:
            super().keyPressEvent(event)

    @property
    def _plots_top(self) -> int:
        return _STRIP + _GAP + (_WAVE + _SPECTROGRAM + 2 * _GAP if self.detailed else 0)

    def _go(self, seconds: float) -> None:
        self._transport.seek(seconds)
        if self._anchor is not None:
            self._transport.select(self._anchor, seconds)

    def _look(self, start: float, length: float) -> None:
        if pairing := self._transport.pairing:
            first, last = pairing.span
            start = max(min(start, last - length), first)
            self._view = (start, min(start + length, last))
            self._redraw()

    def _follow(self) -> None:
        transport, (start, end) = self._transport, self._view
        if not start - 1e-6 <= transport.playhead <= end + 1e-6:
            self._look(transport.playhead - (0.05 if transport.playing else 0.5) * (end - start), end - start)
        elif self._side != self._chosen_side():
            self._redraw()
        self._place_marks()

    def _chosen_side(self) -> int:
        """Whose waveform and spectrogram to show."""
        pairing = self._transport.pairing
        return max(self._transport.hear) if pairing and pairing.second else 0

    def _place_marks(self) -> None:
        """Move the playhead and the selection. Only the strips that change are painted again."""
        scale, selection = self.scale, QRect()
        if chosen := self._transport.selection:
            left, right = (round(scale.x(min(max(seconds, scale.start), scale.end))) for seconds in chosen)
            selection = QRect(left, 0, right - left, self.height())
        playhead = QRect(round(scale.x(self._transport.playhead)) - 1, 0, 2, self.height())
        for old, new in ((self._playhead, playhead), (self._selection, selection)):
            if old != new:
                self.update(old)
                self.update(new)
        self._playhead, self._selection = playhead, selection

    def _redraw(self) -> None:
        self._lanes, self._side = None, self._chosen_side()
        pairing = self._transport.pairing
        self.plots = [Plot.of(pairing, channel, self.scale) for channel in self.channels] if pairing else []
        self._place_marks()
        self.update()

    def _drawn_lanes(self) -> QPixmap:
        pixmap = QPixmap(self.size() * self.devicePixelRatioF())
        pixmap.setDevicePixelRatio(self.devicePixelRatioF())
        pixmap.fill(QColor(colours().surface))
        if not (pairing := self._transport.pairing):
            return pixmap
        inks, scale, side = colours(), self.scale, self._side
        colour = side_colour(inks, side)
        names, title = (
            [],
            self.fontMetrics().elidedText(self._transport.titles[side], Qt.TextElideMode.ElideRight, _GUTTER),
        )
        with QPainter(pixmap) as painter:
            if pairing.lead.phones:
                lanes.paint_sounds(painter, scale, 0, pairing.lead, inks)
                names.append((tr("Sounds"), WORDS_HEIGHT, SOUNDS_HEIGHT))
            elif not self.detailed:
                lanes.paint_waveform(painter, scale, QRectF(_GUTTER, 0, scale.width, _STRIP), pairing, side, colour)
                names.append((title, 0, _STRIP))
            if self.detailed:
                wave = QRectF(_GUTTER, _STRIP + _GAP, scale.width, _WAVE)
                spectrum = QRectF(_GUTTER, wave.bottom() + _GAP, scale.width, _SPECTROGRAM)
                lanes.paint_waveform(painter, scale, wave, pairing, side, colour)
                lanes.paint_spectrogram(painter, scale, spectrum, pairing, side, inks.text)
                names.append((title, int(wave.top()), _WAVE))
                names.append((tr("Spectrogram\n0–8 kHz"), int(spectrum.top()), _SPECTROGRAM))
            pitch = (self.height() - self._plots_top + _GAP) // max(len(self.plots), 1)
            for row, (channel, plot) in enumerate(zip(self.channels, self.plots, strict=False)):
                top = self._plots_top + row * pitch
                plot.paint(painter, QRectF(_GUTTER, top, scale.width, pitch - _GAP), inks)
                size = tr(" ↕\u00a0{0:.0f}\u00a0mm", plot.millimetres) if self.detailed else ""
                names.append((channel_name(channel) + size, top, pitch - _GAP))
            lanes.set_font(painter, 11 if self.detailed else 12)
            painter.setPen(QColor(inks.muted))
            for name, top, tall in names:
                flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(QRect(6, top, _GUTTER - 8, tall), flags, name)
        return pixmap
