"""What the client sees: the thing to say, the model's mouth and their own. It never holds notes or scores."""

import functools
from pathlib import Path

from PySide6.QtCore import QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QWidget

from articulens.clinic.model import Score
from articulens.views.clinic.wording import SCORE_MARKS
from articulens.views.state import AppState
from articulens.views.takes.heads import HeadPair
from articulens.views.takes.staging import Staging
from articulens.views.theme import LIGHT, colours
from articulens.views.widgets import Card, button, column, label, row
from cgmr_core.messages import tr


class BigPrompt(QWidget):
    """A text as large as fits, with its picture beside it or, where there is room, above it."""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self._picture: QSvgRenderer | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(90)

    def say(self, text: str, picture: Path | None) -> None:
        if text != self.text:
            self.text, self._picture = text, QSvgRenderer(str(picture)) if picture else None
            self.setAccessibleName(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        room, flags = QRectF(self.rect()), int(Qt.AlignmentFlag.AlignCenter) | Qt.TextFlag.TextWordWrap
        tall = room.height() > 0.35 * room.width()
        side = 0.0 if not self._picture else 0.55 * room.height() if tall else room.height()
        gap = 0.2 * side
        space = room.adjusted(0, side + gap, 0, 0) if tall else room.adjusted(side + gap, 0, 0, 0)
        font = QFont(self.font())
        font.setWeight(QFont.Weight.DemiBold)
        for size in range(max(round(room.height() * (0.19 if tall else 0.46)), 14), 13, -2):
            font.setPixelSize(size)
            used = QFontMetricsF(font).boundingRect(space, flags, self.text)
            if used.width() <= space.width() and used.height() <= space.height():
                break
        if tall:
            picture = QRectF(room.center().x() - side / 2, used.top() - side - gap, side, side)
        else:
            picture = QRectF(used.left() - side - gap, room.center().y() - side / 2, side, side)
        with QPainter(self) as painter:
            if self._picture:
                # Dark drawings would vanish on the dark theme.
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(LIGHT.surface))
                painter.drawRoundedRect(picture, side / 8, side / 8)
                self._picture.render(painter, picture - QMarginsF(*[side / 12] * 4))
            painter.setFont(font)
            painter.setPen(QColor(colours().text))
            painter.drawText(space, flags, self.text)


class ClientStage(Card):
    def __init__(self, state: AppState, staging: Staging) -> None:
        super().__init__(margin=14)
        self._staging, self.prompt, self.rating = staging, BigPrompt(), QWidget()
        self.mouths = HeadPair(state, staging.transport, ghost_at_rest=True)
        titles = (tr("Just right"), tr("Nearly"), tr("Not yet"))
        self.rating_buttons = {
            score: button(f"{SCORE_MARKS[score]}  {title}", functools.partial(staging.rated.emit, score))
            for score, title in zip(Score, titles, strict=True)
        }
        for each in self.rating_buttons.values():
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            each.setStyleSheet("font-size: 17px; padding: 9px 22px")
        question = label(tr("How did that sound to you?"), "heading")
        self.rating.setLayout(column(row(None, question, 8, *self.rating_buttons.values(), None)))
        self.body.addWidget(self.prompt, 1)
        self.body.addWidget(self.mouths, 3)
        self.body.addWidget(self.rating)
        staging.displayed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        shown = self._staging.shown
        self.prompt.say(shown.text, shown.picture)
        self.mouths.setVisible(shown.heads)
        # Its place is kept between tries, so that the picture does not jump.
        policy = self.rating.sizePolicy()
        policy.setRetainSizeWhenHidden(shown.offers_rating)
        self.rating.setSizePolicy(policy)
        self.rating.setVisible(shown.asks_rating)
