"""Both tracks' trajectories, with a band of one standard deviation round each estimate."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from articulens.takes.pairing import Pairing
from articulens.views.head.canvas import faded, fill, ribbon
from articulens.views.studio.lanes import Scale
from articulens.views.takes.heads import side_colour
from articulens.views.theme import Colours
from cgmr_core.arrays import Floats

_LEAST_RANGE = 12.0
"""Millimetres that a plot spans at least, so that a tremble does not look like a movement."""
_LINE, _DASH, _SPACE = 2.0, 7.5, 2.5
"""In pixels."""
_PIECE = 40


@dataclass(frozen=True)
class Plot:
    """One channel over a stretch of time. For each track, its values and, if they are estimated, their deviation."""

    curves: tuple[tuple[Floats, Floats | None], ...]
    middle: float
    millimetres: float
    """How far the plot reaches from bottom to top."""

    @classmethod
    def of(cls, pairing: Pairing, channel: str, scale: Scale) -> "Plot":
        times, curves, low, high = scale.edges(0.25), [], np.inf, -np.inf
        for side, track in enumerate(pairing.tracks):
            values, deviation = pairing.trajectory(side, channel, times)
            curves.append((values, deviation if track.is_estimate else None))
            low, high = min(low, (values - deviation).min()), max(high, (values + deviation).max())
        return cls(tuple(curves), (low + high) / 2, 1.1 * max(high - low, _LEAST_RANGE))

    def paint(self, painter: QPainter, area: QRectF, inks: Colours) -> None:
        """The first of two tracks is dashed, so that they differ by more than colour."""
        painter.fillRect(area, QColor(inks.window))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        x = np.linspace(area.left(), area.right(), len(self.curves[0][0]))
        middle, pixels = area.center().y(), area.height() / self.millimetres

        def points(values: Floats) -> Floats:
            return np.column_stack([x, middle - pixels * (values - self.middle)])

        for side, (values, deviation) in enumerate(self.curves):
            if deviation is not None:
                band = np.concatenate([points(values + deviation), points(values - deviation)[::-1]])
                painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # Its edge is too faint to look jagged.
                fill(painter, band, faded(side_colour(inks, side), 0.19))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for side, (values, _) in enumerate(self.curves):
            outline = _dashes(points(values)) if side < len(self.curves) - 1 else ribbon(points(values), _LINE)
            left, right = outline[: len(outline) // 2], outline[: len(outline) // 2 - 1 : -1]
            # Qt's time to fill a shape grows with the square of its width, so it goes in overlapping pieces.
            for start in range(0, len(left) - 1, _PIECE):
                piece = slice(start, start + _PIECE + 2)
                fill(painter, np.concatenate([left[piece], right[piece][::-1]]), side_colour(inks, side))


def _dashes(points: Floats) -> Floats:
    """The outline of a dashed line, as a ribbon that has no width between the dashes."""
    travelled = np.concatenate([[0.0], np.hypot(*np.diff(points, axis=0).T).cumsum()])
    stops = (np.arange(0, travelled[-1], _DASH + _SPACE)[:, None] + (0, 0.01, _DASH / 2, _DASH - 0.01, _DASH)).ravel()
    line = np.column_stack([np.interp(stops, travelled, values) for values in points.T])
    return ribbon(line, np.resize([0, _LINE, _LINE, _LINE, 0], len(line)))
