"""The one chart of progress: the share of right tries by date. Lines differ in marker as well as colour."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QHelpEvent, QImage, QPainter
from PySide6.QtWidgets import QToolTip, QWidget

from articulens.tally import Series
from articulens.views.theme import Colours, colours
from articulens.views.widgets.forms import day_title
from cgmr_core.messages import tr

HEIGHT = 230
_LIGHT_LINES = ("#8a6d00", "#1f6fd0", "#c9610a", "#8c4fa3", "#586275")
_DARK_LINES = ("#e6cf62", "#6fb0ff", "#ffab4d", "#d3a0e6", "#a2acbd")
_MARKERS = ("t1", "o", "d", "p", "h")
_MOST_DATES, _LINE_WIDTH = 5, 1.6


@dataclass(frozen=True)
class Line:
    """`look` indexes the colours and markers."""

    title: str
    points: Series
    look: int = 1
    hollow: bool = False


@dataclass(frozen=True)
class Chart:
    title: str
    lines: Sequence[Line]
    days: Sequence[date]

    def describe(self, day: date) -> str:
        values = [f"{line.title}: {line.points[day]}" for line in self.lines if day in line.points]
        return "\n".join([day_title(day), *values])


class ProgressChart(pg.GraphicsLayoutWidget):
    """Pointing at a date gives its counts. Its colours are the theme's, unless it is given `inks`."""

    def __init__(self, chart: Chart | None = None, inks: Colours | None = None) -> None:
        super().__init__()
        self.chart, self._inks, self._drawn_in = chart, inks, inks
        self._plot = pg.PlotItem(enableMenu=False)
        self._legend = pg.LegendItem(verSpacing=-4)
        self._plot.setMouseEnabled(False, False)
        self._plot.hideButtons()
        self.ci.setContentsMargins(0, 0, 4, 0)
        self.ci.addItem(self._plot, 0, 0)
        self.ci.addItem(self._legend, 1, 0)
        self.ci.layout.setRowFixedHeight(1, 42)
        self.setFixedHeight(HEIGHT)
        self.setMinimumWidth(240)
        self.setStyleSheet("border: none")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        if chart:
            self.show_chart(chart)

    def show_chart(self, chart: Chart) -> None:
        self.chart, plot = chart, self._plot
        inks = self._drawn_in = self._inks or colours()
        self.setAccessibleName(chart.title)
        self.setAccessibleDescription(" ".join(map(chart.describe, chart.days[-3:])))
        self.setBackground(inks.surface)
        plot.clear()
        self._legend.clear()
        self._legend.setColumnCount(2 if any(len(line.title) > 12 for line in chart.lines) else 3)
        self._legend.setLabelTextColor(inks.text)
        plot.setTitle(
            chart.title if chart.lines else tr("{0}: none scored yet", chart.title), color=inks.text, size="10pt"
        )
        for line in chart.lines:
            colour = (_DARK_LINES if inks.dark else _LIGHT_LINES)[line.look]
            curve = plot.plot(
                [day.toordinal() for day in line.points],
                [tally.percent for tally in line.points.values()],
                pen=pg.mkPen(colour, width=_LINE_WIDTH, dash=[4, 3] if line.hollow else None),
                symbol=_MARKERS[line.look],
                symbolSize=9 if len(line.points) < 30 else 5,
                symbolPen=colour,
                symbolBrush=inks.surface if line.hollow else colour,
                pxMode=True,
                antialias=True,
            )
            curve.scatter.opts["useCache"] = False
            self._legend.addItem(curve, line.title)
        self._scale(chart.days or [date.today()], inks)

    def image(self, width: int, zoom: int) -> QImage:
        """The chart for print."""
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.resize(width, HEIGHT)
        for curve in self._plot.listDataItems():  # Their pens count in the image's own pixels.
            curve.opts["pen"].setWidthF(_LINE_WIDTH * zoom)
            curve.updateItems()
        self.show()
        image = QImage(QSize(width, HEIGHT) * zoom, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(zoom)
        QWidget.render(self, image)
        self.hide()
        return image

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.chart and self.chart.days:
            pointed = self._plot.vb.mapSceneToView(self.mapToScene(event.pos())).x()
            day = min(self.chart.days, key=lambda day: abs(day.toordinal() - pointed))
            QToolTip.showText(event.globalPos(), self.chart.describe(day), self)
            return True
        return super().viewportEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        chart = vars(self).get("chart") if event.type() == QEvent.Type.StyleChange else None
        if chart and not self._inks and self._drawn_in is not colours():
            self.show_chart(chart)

    def _scale(self, days: Sequence[date], inks: Colours) -> None:
        first, last = days[0].toordinal(), days[-1].toordinal()
        margin, labelled = max(0.1 * (last - first), 0.5), [days[-1]]
        for day in reversed(days):
            if (labelled[-1] - day).days >= max((last - first) / (_MOST_DATES - 1), 1):
                labelled.append(day)
        pattern = "d MMM" if last - first < 300 else "MMM yyyy"
        ticks = {
            "left": [(percent, f"{percent}%") for percent in range(0, 101, 25)],
            "bottom": [(day.toordinal(), day_title(day, pattern)) for day in labelled],
        }
        for side, marks in ticks.items():
            axis = self._plot.getAxis(side)
            axis.setTicks([marks])
            axis.setPen(inks.outline)
            axis.setTextPen(inks.muted)
        self._plot.getAxis("left").setWidth(44)
        self._plot.getAxis("left").setStyle(hideOverlappingLabels=False)
        self._plot.showGrid(y=True, alpha=0.25)
        self._plot.setRange(xRange=(first - margin, last + margin), yRange=(-7, 107), padding=0)
