"""The head as a widget."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from articulens.head.outline import Outline, modelled_outline
from articulens.views.head.painting import Moment, paint_backdrop, paint_moment
from articulens.views.head.style import HeadStyle
from cgmr_core.arrays import Floats
from cgmr_core.articulation import REST
from cgmr_core.channels import CHANNELS
from cgmr_core.messages import tr


class HeadView(QWidget):
    """A midsagittal head. It starts as the modelled speaker, at rest."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.head_style = HeadStyle()
        self.moment = Moment(REST)
        self._outline = modelled_outline()
        self._channels: tuple[str, ...] = CHANNELS
        self.setAccessibleName(tr("Side view of the tongue, lips and jaw"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(120, 120)

    def set_outline(self, outline: Outline, channels: Sequence[str]) -> None:
        """Show this speaker's head, at rest. Poses then hold one position for each of `channels`."""
        self._outline, self._channels = outline, tuple(channels)
        self.set_pose(None)

    def set_pose(
        self,
        positions: Floats | None,
        *,
        voicing: float = 0.0,
        ghost: Floats | None = None,
        part: str | None = None,
        frication: float = 0.0,
    ) -> None:
        """Show one frame, or rest for None.

        `voicing` and `frication` run from 0 to 1. `ghost` is a second pose, drawn dashed. `part` names an articulator
        to point out, in place of the one that differs most from the ghost; "" names none.
        """
        self.moment = Moment.of(self._outline, self._channels, positions, voicing, ghost, part, frication)
        self.update()

    def set_style(self, style: HeadStyle) -> None:
        self.head_style = style
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(380, 380)

    def paintEvent(self, event: QPaintEvent) -> None:
        area = QRectF(self.rect())
        with QPainter(self) as painter:
            paint_backdrop(painter, area, self._outline, self.head_style)
            paint_moment(painter, area, self._outline, self.moment, self.head_style)
