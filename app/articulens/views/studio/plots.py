"""Both tracks' trajectories, with a band of one standard deviation round each estimate."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPathItem

from articulens.takes.pairing import Pairing
from articulens.views.studio.lanes import Scale
from articulens.views.takes.heads import side_colour
from articulens.views.theme import colours
from cgmr_core.messages import tr

_LEAST_RANGE = 12.0
"""Millimetres that a plot spans at least, so that a tremble does not look like a movement."""


class _Plot(pg.ViewBox):
    """The first track is dashed, so that the two differ by more than colour."""

    def __init__(self) -> None:
        super().__init__(enableMouse=False, enableMenu=False, defaultPadding=0)
        self.disableAutoRange()
        self.bands = [QGraphicsPathItem(), QGraphicsPathItem()]
        self.curves = [pg.PlotCurveItem(antialias=True, skipFiniteCheck=True) for _ in range(2)]
        for item in (*self.bands, *self.curves):
            item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
            self.addItem(item, ignoreBounds=True)
        for curve in self.curves:
            curve.setSegmentedLineMode("off")

    def draw(self, pairing: Pairing, channel: str, scale: Scale) -> None:
        inks, times = colours(), scale.edges(0.25)
        width = 2 * self.getViewWidget().devicePixelRatioF()  # pyqtgraph's pens count the screen's own pixels
        self.setBackgroundColor(inks.window)
        low, high = np.inf, -np.inf
        for side, (band, curve) in enumerate(zip(self.bands, self.curves, strict=True)):
            band.setPath(QPainterPath())
            curve.setVisible(side < len(pairing.tracks))
            if side >= len(pairing.tracks):
                continue
            values, deviation = pairing.trajectory(side, channel, times)
            colour = QColor(side_colour(inks, side))
            dashed = side == 0 and pairing.second is not None
            curve.setData(times, values, pen=pg.mkPen(colour, width=width, dash=[3, 1.6] if dashed else None))
            if pairing.tracks[side].is_estimate:
                colour.setAlpha(48)
                band.setBrush(colour)
                band.setPen(Qt.PenStyle.NoPen)
                band.setPath(
                    pg.arrayToQPath(np.r_[times, times[::-1]], np.r_[values + deviation, (values - deviation)[::-1]])
                )
            low, high = min(low, (values - deviation).min()), max(high, (values + deviation).max())
        middle, half = (low + high) / 2, max(high - low, _LEAST_RANGE) / 2 * 1.1
        self.setRange(xRange=(scale.start, scale.end), yRange=(middle - half, middle + half))


class TrajectoryPlots(pg.GraphicsLayoutWidget):
    """One plot for each channel, stacked. The timeline draws their names and takes the mouse."""

    def __init__(self) -> None:
        super().__init__()
        self.plots: list[_Plot] = []
        self.ci.setContentsMargins(0, 0, 0, 0)
        self.ci.setSpacing(4)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setStyleSheet("border: none")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAccessibleName(tr("Plots of both movements over time"))

    def draw(self, pairing: Pairing, channels: Sequence[str], scale: Scale) -> None:
        self.setBackground(colours().surface)
        while len(self.plots) > len(channels):
            self.ci.removeItem(self.plots.pop())
        while len(self.plots) < len(channels):
            self.plots.append(_Plot())
            self.ci.addItem(self.plots[-1], row=len(self.plots) - 1, col=0)
        for plot, channel in zip(self.plots, channels, strict=True):
            plot.draw(pairing, channel, scale)

    def millimetres(self) -> list[float]:
        """How far each plot reaches from bottom to top."""
        return [plot.viewRect().height() for plot in self.plots]
