"""The card beside the heads: what to say, the buttons to hear and say it, and one cue."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest
from pathlib import Path

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from articulens.language.choices import OpenWord
from articulens.language.syllables import respelt
from articulens.language.text import shown_text
from articulens.language.wordbank import picture
from articulens.takes.remarks import Remark
from articulens.views.sound import Recorder
from articulens.views.theme import VERDICT_MARKS
from articulens.views.widgets import Card, RecordButton, button, column, label, restyle, row, scrolling
from articulens.views.widgets.keys import on_key
from cgmr_core.messages import tr

_NOTICE_KINDS = {"right": "success", "wrong": "error", "unsure": "warning", "": "info"}
_LONGEST_SHOWN, _MOST_LINKS = 300, 3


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
    word_asked = Signal(object)
    """The `OpenWord` whose sounds the person wants to choose."""

    def __init__(self, recorder: Recorder, *, record_key: Qt.Key | None) -> None:
        super().__init__(spacing=8, margin=14)
        self.prompt, self.sounds = label(role="prompt", wrap=True, centred=True), label("", "muted", centred=True)
        self.remarks = RemarkBox()
        self.listen = on_key("L", button(tr("Listen"), icon="speaker"))
        self.listen.setStyleSheet("min-height: 42px; border-width: 2px; border-radius: 22px; padding: 0 12px")
        self.record = RecordButton(recorder, key=record_key)
        self.buttons = row(self.listen, self.record, spacing=8)
        self.buttons.setStretchFactor(self.record, 1)
        self._picture, self._open_words = _WordPicture(), list[OpenWord]()
        self.word_links = [button("", partial(self._ask_about, index), role="link") for index in range(_MOST_LINKS)]
        self.show_open_words(())
        content = column(
            None, self._picture, self.prompt, self.sounds, *self.word_links, None, 4, self.remarks, spacing=2
        )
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
        self.sounds.setVisible(0 < len(sounds) < 36)
        self._picture.load(picture(text) if pictured else None)

    def show_open_words(self, words: Sequence[OpenWord]) -> None:
        """Guesses come first, and make room for more as they are settled."""
        self._open_words = sorted(words, key=lambda word: not word.is_guess)
        for link, word in zip_longest(self.word_links, self._open_words[:_MOST_LINKS]):
            link.setVisible(word is not None)
            if word:
                text = tr("{0}: a guess, {1}") if word.is_guess else tr("{0}: read as {1}")
                whole = text.format(word.spelling, respelt(word.ways[0]))
                link.setText(link.fontMetrics().elidedText(whole, Qt.TextElideMode.ElideRight, 240))
                link.setToolTip(tr("Change how this word is said"))

    def _ask_about(self, index: int) -> None:
        self.word_asked.emit(self._open_words[index])
