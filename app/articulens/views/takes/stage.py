"""What the client sees: the thing to say, the model's mouth and their own. It never holds notes or scores."""

import functools
from pathlib import Path

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from articulens.clinic.model import Score
from articulens.takes.pairing import Pose
from articulens.views.clinic.wording import SCORE_MARKS
from articulens.views.state import AppState
from articulens.views.takes.drawings import paint_picture
from articulens.views.takes.heads import HeadPair, StudioHead
from articulens.views.takes.plant import Plant
from articulens.views.takes.staging import Staging
from articulens.views.theme import colours
from articulens.views.widgets import Card, button, column, holding, label, named, row
from cgmr_core.messages import tr


class BigPrompt(QWidget):
    """A text as large as fits, with its picture beside it or, where there is room, above it.

    One of a pair has a frame, which is `lit` for the word to say.
    """

    clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self.lit: bool | None = None
        self.picture: Path | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(60)

    def say(self, text: str, picture: Path | None, lit: bool | None = None) -> None:
        if (text, picture, lit) != (self.text, self.picture, self.lit):
            self.text, self.picture, self.lit = text, picture, lit
            self.setAccessibleName(text)
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A child's double click is one answer."""

    def paintEvent(self, event: QPaintEvent) -> None:
        room, inks = QRectF(self.rect()), colours()
        with QPainter(self) as painter:
            if self.lit is not None:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(QColor(inks.accent if self.lit else inks.outline), 4 if self.lit else 1))
                painter.setBrush(QColor(inks.accent_soft if self.lit else inks.surface))
                painter.drawRoundedRect(room.adjusted(2, 2, -2, -2), 12, 12)
                room.adjust(8, 8, -8, -8)
            if self.picture and not self.text:
                square = QRectF(0, 0, *[min(room.width(), room.height())] * 2)
                square.moveCenter(room.center())
                paint_picture(painter, square, self.picture)
            else:
                self._paint_with_text(painter, room)

    def _paint_with_text(self, painter: QPainter, room: QRectF) -> None:
        flags, tall = int(Qt.AlignmentFlag.AlignCenter) | Qt.TextFlag.TextWordWrap, room.height() > 0.5 * room.width()
        side = min(0.6 * room.height(), 0.9 * room.width()) if tall else min(room.height(), 0.42 * room.width())
        side *= bool(self.picture)
        gap = side * (0.05 if tall else 0.16)
        space = room.adjusted(0, side + gap, 0, 0) if tall else room.adjusted(side + gap, 0, 0, 0)
        font = QFont(self.font())
        font.setWeight(QFont.Weight.DemiBold)
        for size in range(max(round(room.height() * (0.19 if tall else 0.46)), 14), 13, -2):
            font.setPixelSize(size)
            used = QFontMetricsF(font).boundingRect(space, flags, self.text)
            if used.width() <= space.width() and used.height() <= space.height():
                break
        if self.picture and tall:
            paint_picture(
                painter, QRectF(room.center().x() - side / 2, used.top() - side - gap, side, side), self.picture
            )
        elif self.picture:
            paint_picture(
                painter, QRectF(used.left() - side - gap, room.center().y() - side / 2, side, side), self.picture
            )
        painter.setFont(font)
        painter.setPen(QColor(colours().text))
        painter.drawText(space, flags, self.text)


class MirrorPane(QWidget):
    """The live head with the shape to reach for, beside how to make the sound."""

    def __init__(self, state: AppState, staging: Staging) -> None:
        super().__init__()
        self.head, self.cue = StudioHead(state, 1), label(wrap=True)
        self.nearness = named(QProgressBar(), tr("How long you have held the sound"))
        self.cue.setStyleSheet("font-size: 15px")
        aside = column(
            None, self.cue, self.nearness, label(tr("Move toward the dashed shape."), "caption", wrap=True), None
        )
        line = row(self.head, aside, spacing=16)
        line.setStretch(0, 1)
        line.setStretch(1, 1)
        self.setLayout(line)
        staging.reflected.connect(self._reflect)

    def _reflect(self, pose: Pose, nearness: float) -> None:
        self.head.show_pose(pose)
        self.nearness.setValue(round(100 * nearness))


class ClientStage(Card):
    def __init__(self, state: AppState, staging: Staging) -> None:
        super().__init__(margin=9)
        self._state, self._staging = state, staging
        self.prompt, self.other, self.plant = BigPrompt(), BigPrompt(), Plant()
        self.whose = label(role="heading", centred=True)
        self.whose.setMinimumWidth(40)
        self.mouths = HeadPair(state, staging.transport, ghost_at_rest=True)
        self.mirror: MirrorPane | None = None
        titles = (tr("Just right"), tr("Nearly"), tr("Not yet"))
        self.rating_buttons = {
            score: button(f"{SCORE_MARKS[score]}  {title}", functools.partial(staging.rated.emit, score))
            for score, title in zip(Score, titles, strict=True)
        }
        for each in self.rating_buttons.values():
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            each.setStyleSheet("font-size: 16px; padding: 7px 10px")
        question = label(tr("How did that sound to you?"), "heading", centred=True)
        self.rating = holding(column(question, row(None, *self.rating_buttons.values(), None, spacing=6), spacing=4))
        for side, prompt in enumerate((self.prompt, self.other)):
            prompt.clicked.connect(functools.partial(staging.pointed.emit, side))
        self._middle = column(self.whose, spacing=5)
        self._middle.addLayout(row(self.prompt, self.other), 1)
        self._middle.addWidget(self.mouths, 3)
        self._middle.addWidget(self.rating)
        self.body.addLayout(row(self._middle, self.plant, spacing=6))
        staging.displayed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        shown = self._staging.shown
        for prompt, (text, picture) in zip(
            (self.prompt, self.other), shown.pair or [(shown.text, shown.picture)], strict=False
        ):
            prompt.say(text, picture, (text == shown.text and not shown.choosing) if shown.pair else None)
        self.other.setVisible(bool(shown.pair))
        self.whose.setText(shown.whose)
        self.whose.setVisible(bool(shown.whose))
        self.plant.setVisible(shown.growth is not None)
        self.plant.grow(*shown.growth or (0, 1))
        self.mouths.setVisible(shown.heads and not shown.cue)
        if shown.cue and not self.mirror:
            self.mirror = MirrorPane(self._state, self._staging)
            self._middle.insertWidget(2, self.mirror, 3)
        if self.mirror:
            pack = self._staging.speaker.pack
            self.mirror.setVisible(bool(shown.cue))
            if shown.cue != self.mirror.cue.text():
                self.mirror.cue.setText(shown.cue)
                self.mirror.head.set_outline(pack.outline, pack.channels)
        # Its place is kept between tries, so that the picture does not jump.
        policy = self.rating.sizePolicy()
        policy.setRetainSizeWhenHidden(shown.offers_rating and not shown.cue)
        self.rating.setSizePolicy(policy)
        self.rating.setVisible(shown.asks_rating)
