"""Both tracks' pitch and the length of each syllable, aligned word for word."""

from itertools import pairwise

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QShowEvent
from PySide6.QtWidgets import QWidget

from articulens.takes import tune
from articulens.takes.pairing import Pairing
from articulens.views.state import AppState
from articulens.views.takes.heads import side_colour
from articulens.views.takes.transport import Transport
from articulens.views.theme import colours
from articulens.views.widgets import column, label, named
from cgmr_core.arrays import FRAME_RATE, Floats
from cgmr_core.messages import tr

_MOST_SHOWN = 26


class TuneView(QWidget):
    """Each syllable and pause has the same width. A longer text can be dragged sideways."""

    def __init__(self, state: AppState, transport: Transport) -> None:
        super().__init__()
        self._state, self._transport = state, transport
        self.drawn: Pairing | None = None
        """The pairing whose pitch is on show."""
        self._beats: list[tune.Beat] = []
        self.remark, self._canvas = label(wrap=True), named(pg.GraphicsLayoutWidget(), tr("Pitch and rhythm"))
        self._canvas.setStyleSheet("border: none")
        self._canvas.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._canvas.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._canvas.ci.setContentsMargins(0, 0, 0, 0)
        self._canvas.ci.setSpacing(0)
        self.pitch, self.lengths = (self._canvas.addPlot(row, 0, enableMenu=False) for row in (0, 1))
        self._canvas.ci.layout.setRowFixedHeight(1, 62)
        self.lengths.setXLink(self.pitch)
        self.pitch.hideAxis("bottom")
        self.pitch.showAxis("top")
        for plot in (self.pitch, self.lengths):
            plot.hideButtons()
            plot.setMouseEnabled(True, False)
            plot.getAxis("left").setWidth(96)
        self._playhead = pg.InfiniteLine()
        self.setLayout(column(self._canvas, self.remark, spacing=2))
        self.setFixedHeight(204)
        transport.loaded.connect(self._measure)
        transport.moved.connect(self._follow)
        state.theme_changed.connect(self._measure)
        state.recorder.started.connect(self._get_ready)

    def showEvent(self, event: QShowEvent) -> None:
        self._measure()

    def _get_ready(self) -> None:
        if self.isVisible():
            self._state.tasks.in_worker(self, tune.warm_up_pitch)

    def _measure(self) -> None:
        pairing, self.drawn = self._transport.pairing, None
        if not self.isVisible():
            return
        fits = pairing and pairing.lead.pack.language.fits_network and all(track.phones for track in pairing.tracks)
        self._beats = tune.beats(pairing.tracks) if pairing and fits else []
        self._draw_rhythm()
        if not pairing or not self._beats:
            self.remark.setText(tr("The tune is shown for English words that were heard."))
        elif max(track.duration for track in pairing.tracks) > tune.MAX_SECONDS:
            self.remark.setText(tr("The pitch is shown for recordings of up to {0} seconds.", tune.MAX_SECONDS))
        else:
            self.remark.setText(tr("Measuring the pitch…"))
            recordings = [track.audio for track in pairing.tracks]
            self._state.tasks.in_worker(
                self, tune.hertz_of, recordings, done=lambda found: self._draw_pitch(pairing, found)
            )

    def _draw_rhythm(self) -> None:
        inks, beats = colours(), self._beats
        self._canvas.setBackground(inks.surface)
        self.pitch.clear()
        self.lengths.clear()
        middles, sides = np.arange(len(beats)) + 0.5, range(len(beats[0].spans) if beats else 0)
        longest = max((beat.seconds(side) for beat in beats for side in sides), default=1)
        for side in sides:
            places, heights = middles + 0.24 * (side - (len(sides) - 1) / 2), [beat.seconds(side) for beat in beats]
            colour = side_colour(inks, side)
            self.lengths.addItem(
                pg.BarGraphItem(
                    x=places, height=heights, width=0.2, pen=colour, brush=colour if side else inks.accent_soft
                )
            )
        starts = [index for index, beat in enumerate(beats) if beat.word or not beat.symbols]
        for index in starts:
            self.pitch.addItem(pg.InfiniteLine(index, pen=inks.border))
        self._playhead.setPen(inks.text)
        self.pitch.addItem(self._playhead)
        for plot, edge, ticks in (
            (
                self.pitch,
                "top",
                [((one + other) / 2, beats[one].word) for one, other in pairwise([*starts, len(beats)])],
            ),
            (self.pitch, "left", [(-6, "−6"), (0, tr("Semitones")), (6, "+6")]),
            (
                self.lengths,
                "bottom",
                [(at, beat.symbols or tr("pause")) for at, beat in zip(middles, beats, strict=True)],
            ),
            (self.lengths, "left", [(longest / 2, tr("Length"))]),
        ):
            axis = plot.getAxis(edge)
            axis.setTicks([ticks])
            axis.setStyle(tickLength=0, hideOverlappingLabels=False)
            axis.setPen(inks.border)
            axis.setTextPen(inks.muted if edge == "left" else inks.text)
        self.pitch.setLimits(xMin=0, xMax=max(len(beats), 1))
        self.pitch.setRange(xRange=(0, min(max(len(beats), 1), _MOST_SHOWN)), yRange=(-8, 8), padding=0)
        self.lengths.setYRange(0, longest, padding=0.02)
        self._follow(self._transport.playhead)

    def _draw_pitch(self, pairing: Pairing, hertz: list[Floats | None]) -> None:
        if pairing is not self._transport.pairing or pairing is self.drawn or not self._beats:
            return
        pitches = list(map(tune.semitones, pairing.tracks, hertz))
        for side, pitch in enumerate(pitches):
            places = self._places(side, np.arange(len(pitch)) / FRAME_RATE)
            pen = pg.mkPen(
                side_colour(colours(), side), width=2.5 * self.devicePixelRatioF(), dash=None if side else [3, 1.6]
            )
            if np.isfinite(pitch).any():
                self.pitch.plot(places, pitch, pen=pen, connect="finite", antialias=True)
        reach = max(8, *(np.nanmax(np.abs(np.append(pitch, 0))) + 1 for pitch in pitches))
        self.pitch.setYRange(-reach, reach, padding=0)
        self.drawn = pairing
        self.remark.setText(" ".join(tune.remarks(pairing.tracks, pitches)))
        self._canvas.setAccessibleDescription(self.remark.text())

    def _places(self, side: int, times: Floats) -> Floats:
        spans = [(index, span) for index, beat in enumerate(self._beats) if (span := beat.spans[side])]
        knots = np.array([knot for at, span in spans for knot in ((span.start, at), (span.end, at + 1))] or [(0, 0)])
        return np.interp(times, *knots.T)

    def _follow(self, playhead: float) -> None:
        if self.isVisible() and self._beats:
            self._playhead.setValue(self._places(len(self._beats[0].spans) - 1, np.array([playhead]))[0])
