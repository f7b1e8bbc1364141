"""The card beside the heads: what to say, the buttons to hear and say it, and one cue."""

from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from articulens.language.text import shown_text
from articulens.language.wordbank import picture
from articulens.takes.remarks import Remark
from articulens.views.sound import Recorder
from articulens.views.theme import VERDICT_MARKS
from articulens.views.widgets import Card, RecordButton, button, column, label, restyle, row, scrolling
from articulens.views.widgets.keys import on_key
from cgmr_core.messages import tr

_NOTICE_KINDS = {"right": "success", "wrong": "error", "unsure": "warning", "": "info"}
_LONGEST_SHOWN = 300


class _WordPicture(QWidget):
    """Takes whatever height is spare."""

    def __init__(self) -> None:
        super().__init__()
        self._drawing = QSvgRenderer(self)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMaximumHeight(130)

    def load(self, path: Path | None) -> None:
        self.setVisible(path is not None and self._drawing.load(str(path)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if (size := min(self.width(), self.height())) >= 32:
            with QPainter(self) as painter:
                self._drawing.render(painter, QRectF((self.width() - size) / 2, 0, size, size))


class RemarkBox(QFrame):
    """A headline and a piece of advice, which screen readers speak."""

    def __init__(self) -> None:
        super().__init__()
        self.remark = Remark("")
        self._headline, self._advice = label(wrap=True), label(wrap=True)
        self._headline.setStyleSheet("font-weight: 600")
        self.setLayout(column(self._headline, self._advice, spacing=3, margin=11))

    def say(self, remark: Remark) -> None:
        if remark == self.remark:
            return
        if remark.verdict != self.remark.verdict or not self.remark.headline:
            restyle(self, notice=_NOTICE_KINDS[remark.verdict])
        self.remark = remark
        mark = VERDICT_MARKS[remark.verdict] if remark.verdict in ("right", "wrong") else ""
        self._headline.setText(f"{mark} {remark.headline}".strip())
        self._advice.setText(remark.advice)
        self._advice.setVisible(bool(remark.advice))
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, f"{remark.headline}. {remark.advice}"))


class Coach(Card):
    def __init__(self, recorder: Recorder, *, record_key: Qt.Key | None) -> None:
        super().__init__(spacing=8, margin=14)
        self.prompt, self.sounds = label(role="prompt", wrap=True, centred=True), label("", "muted", centred=True)
        self.remarks = RemarkBox()
        self.listen = on_key("L", button(tr("Listen"), icon="speaker"))
        self.listen.setStyleSheet("min-height: 42px; border-width: 2px; border-radius: 22px; padding: 0 12px")
        self.record = RecordButton(recorder, key=record_key)
        self.buttons = row(self.listen, self.record, spacing=8)
        self.buttons.setStretchFactor(self.record, 1)
        self._picture = _WordPicture()
        content = column(None, self._picture, self.prompt, self.sounds, None, 4, self.remarks, spacing=2)
        content.setStretchFactor(self._picture, 20)
        reading = scrolling(content)
        reading.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.body.addWidget(reading, 1)
        self.body.addLayout(self.buttons)
        self.setFixedWidth(300)

    def show_prompt(self, text: str, sounds: str = "", *, pictured: bool = True) -> None:
        shown = shown_text(text)
        self.prompt.setText(shown if len(shown) <= _LONGEST_SHOWN else f"{shown[:_LONGEST_SHOWN]}…")
        self.prompt.setStyleSheet(f"font-size: {34 if len(shown) < 13 else 23 if len(shown) < 50 else 16}px")
        self.sounds.setText(sounds)
        self.sounds.setVisible(0 < len(sounds) < 30)
        self._picture.load(picture(text) if pictured else None)
