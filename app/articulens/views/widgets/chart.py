"""The one chart of progress: the share of right tries by date. Lines differ in marker as well as colour."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QHelpEvent, QImage, QPainter
from PySide6.QtWidgets import QGraphicsItem, QToolTip, QWidget

from articulens.tally import Series
from articulens.views.theme import Colours, colours
from articulens.views.widgets.forms import day_title
from cgmr_core.messages import to_translate, tr

HEIGHT = 230
_LIGHT_LINES = ("#8a6d00", "#1f6fd0", "#c9610a", "#8c4fa3", "#586275", "#2e7d4f", "#b83a6b")
_DARK_LINES = ("#e6cf62", "#6fb0ff", "#ffab4d", "#d3a0e6", "#a2acbd", "#7fd6a0", "#f59ac0")
_MARKERS = ("t1", "o", "d", "p", "h", "s", "t")
_MOST_DATES, _LINE_WIDTH = 5, 1.6


@dataclass(frozen=True)
class Line:
    """`look` indexes the colours and markers."""

    title: str
    points: Series
    look: int = 1
    hollow: bool = False


@dataclass(frozen=True)
class Mark:
    """A share to reach, and the date to reach it by."""

    title: str
    percent: int
    by: date | None = None


@dataclass(frozen=True)
class Chart:
    title: str
    lines: Sequence[Line]
    days: Sequence[date]
    goal: Mark | None = None

    def describe(self, day: date) -> str:
        values = [f"{line.title}: {line.points[day]}" for line in self.lines if day in line.points]
        return "\n".join([day_title(day), *values])


class ProgressChart(pg.GraphicsLayoutWidget):
    """Pointing at a date gives its counts. Its colours are the theme's, unless it is given `inks`."""

    def __init__(self, chart: Chart | None = None, inks: Colours | None = None) -> None:
        super().__init__()
        self.chart: Chart | None = None
        self._inks = inks
        self._drawn_in: Colours | None = None
        self._curves, self._looks = list[pg.PlotDataItem](), list[tuple[str, int, bool]]()
        self._plot = pg.PlotItem(enableMenu=False)
        self._legend = pg.LegendItem(verSpacing=-4)
        self._plot.setMouseEnabled(False, False)
        self._plot.hideButtons()
        self._plot.disableAutoRange()
        self._plot.showGrid(y=True, alpha=0.25)
        left = self._plot.getAxis("left")
        left.setTicks([[(percent, f"{percent}%") for percent in range(0, 101, 25)]])
        left.setWidth(44)
        left.setStyle(hideOverlappingLabels=False)
        self._goal, self._goal_title = (
            self._plot.plot(pen=pg.mkPen(), symbol="star", symbolSize=14, symbolPen=None, antialias=True),
            pg.TextItem(),
        )
        self._goal.scatter.opts["useCache"] = False
        self._goal_title.textItem.setScale(0.8)
        self._plot.addItem(self._goal_title)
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
        """Curves and their legend are slow to make, so they are kept for as long as the same lines are shown."""
        inks = self._inks or colours()
        if (chart, inks) == (self.chart, self._drawn_in):
            return
        looks = [(line.title, line.look, line.hollow) for line in chart.lines]
        if (looks, inks) != (self._looks, self._drawn_in):
            self._make_curves(chart.lines, inks)
        self.chart, self._looks, self._drawn_in = chart, looks, inks
        self.setAccessibleName(chart.title)
        self.setAccessibleDescription(
            " ".join([*map(chart.describe, chart.days[-3:]), chart.goal.title if chart.goal else ""])
        )
        title = chart.title if chart.lines else tr("{0}: none scored yet", chart.title)
        self._plot.setTitle(title, color=inks.text, size="10pt")
        self._plot.titleLabel.setMinimumWidth(1)
        for curve, line in zip(self._curves, chart.lines, strict=True):
            days, percents = [day.toordinal() for day in line.points], [each.percent for each in line.points.values()]
            curve.setData(days, percents, symbolSize=9 if len(days) < 30 else 5)
        self._scale(chart.days or [date.today()], chart.goal, inks)

    def image(self, width: int, zoom: int) -> QImage:
        """The chart for print."""
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.resize(width, HEIGHT)
        for curve in (*self._curves, self._goal):  # Their pens count in the image's own pixels.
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

    def _make_curves(self, lines: Sequence[Line], inks: Colours) -> None:
        self.setBackground(inks.surface)
        self._legend.clear()
        self._legend.setColumnCount(2 if any(len(line.title) > 12 for line in lines) else 3 + (len(lines) > 6))
        self._legend.setLabelTextColor(inks.text)
        while self._curves:
            self._plot.removeItem(self._curves.pop())
        for line in lines:
            colour = (_DARK_LINES if inks.dark else _LIGHT_LINES)[line.look]
            curve = self._plot.plot(
                pen=pg.mkPen(colour, width=_LINE_WIDTH, dash=[4, 3] if line.hollow else None),
                symbol=_MARKERS[line.look],
                symbolPen=colour,
                symbolBrush=inks.surface if line.hollow else colour,
                antialias=True,
            )
            curve.scatter.opts["useCache"] = False
            self._curves.append(curve)
            self._legend.addItem(curve, line.title)
        if not self._inks:  # Print needs no second painting, and more pixels than the cache has.
            for item in self.scene().items():
                if isinstance(item, pg.ScatterPlotItem | pg.PlotCurveItem | pg.AxisItem | pg.ItemSample):
                    item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self.ci.layout.invalidate()  # A legend moves itself to the corner whenever it changes.
        self.ci.layout.activate()
        if inks is not self._drawn_in:
            for axis in map(self._plot.getAxis, ("left", "bottom")):
                axis.setPen(inks.outline)
                axis.setTextPen(inks.muted)

    def _scale(self, days: Sequence[date], goal: Mark | None, inks: Colours) -> None:
        """A goal's line ends at its date. One that lies far ahead would squeeze the trials, and is not in view."""
        if goal and goal.by and 0 < (goal.by - days[-1]).days <= max(3 * (days[-1] - days[0]).days, 100):
            days = [*days, goal.by]
        first, last = days[0].toordinal(), days[-1].toordinal()
        margin, labelled = max(0.1 * (last - first), 0.5), [days[-1]]
        for day in reversed(days):
            if (labelled[-1] - day).days >= max((last - first) / (_MOST_DATES - 1), 1):
                labelled.append(day)
        pattern = to_translate("d MMM") if last - first < 300 else to_translate("MMM yyyy")
        self._plot.getAxis("bottom").setTicks([[(day.toordinal(), day_title(day, pattern)) for day in labelled]])
        self._plot.setRange(xRange=(first - margin, last + margin), yRange=(-7, 107), padding=0)
        self._goal.setVisible(goal is not None)
        self._goal_title.setVisible(goal is not None)
        if goal:
            end = goal.by.toordinal() if goal.by and goal.by >= days[0] else last + 2 * margin
            pen = pg.mkPen(inks.text, width=_LINE_WIDTH, dash=[2, 2])
            self._goal.setData([first - 2 * margin, end], [goal.percent] * 2, pen=pen, symbolBrush=inks.text)
            self._goal_title.setText(goal.title, inks.text)
            self._goal_title.setAnchor((1, 0 if goal.percent > 88 else 1))
            self._goal_title.setPos(last + margin, goal.percent + (-2 if goal.percent > 88 else 2))
