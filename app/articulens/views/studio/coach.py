"""The card beside the heads: what to say, the buttons to hear and say it, and one cue."""

from collections.abc import Sequence
from dataclasses import replace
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
from articulens.takes.remarks import Remark, errors_in
from articulens.takes.spelling import Spelling, spelling_of
from articulens.takes.tracks import Track
from articulens.views.sound import Recorder
from articulens.views.theme import VERDICT_MARKS
from articulens.views.widgets import Card, RecordButton, button, column, label, named, restyle, row, scrolling
from articulens.views.widgets.keys import on_key
from articulens.views.widgets.spelling import SpeltText
from cgmr_core.messages import tr

_NOTICE_KINDS = {"right": "success", "wrong": "error", "unsure": "warning", "": "info"}
_WIDTH, _LONGEST_SHOWN, _MOST_LINKS, _MOST_ERRORS = 320, 600, 3, 100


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
        self.setLayout(lines := column(self._headline, self._advice, spacing=3, margin=11))
        lines.setAlignment(Qt.AlignmentFlag.AlignTop)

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


class _ErrorRow(QWidget):
    """A click on its text shows that error, and the button practises its word."""

    def __init__(self) -> None:
        super().__init__()
        self.index, self.text = 0, label(wrap=True)
        self.show_it, self.drill = button("", role="link"), button("", role="quiet", icon="target")
        self.show_it.setLayout(row(label(VERDICT_MARKS["wrong"]), self.text, spacing=6, margin=3))
        self.show_it.layout().setStretch(1, 1)  # type: ignore[union-attr]
        self.show_it.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.drill.setFixedWidth(36)
        layout = row(self.show_it, self.drill, spacing=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def fill(self, index: int, text: str, word: str) -> None:
        self.index = index
        self.text.setText(text)
        named(self.show_it, text).setMinimumHeight(self.text.heightForWidth(_WIDTH - 110) + 6)
        named(self.drill, name := tr("Practise “{0}” by itself", word)).setToolTip(name)


class Coach(Card):
    word_asked = Signal(object)
    """The `OpenWord` whose sounds the person wants to choose."""
    error_chosen, word_chosen = Signal(int), Signal(int)
    """The index of a sound of the take: to look at, or to practise its word."""

    def __init__(self, recorder: Recorder, *, record_key: Qt.Key | None) -> None:
        super().__init__(spacing=8, margin=12)
        self.prompt, self.earlier, self.sounds = SpeltText(), SpeltText(), label("", "muted", centred=True)
        self.prompt.word_clicked.connect(self.word_chosen)
        self._titles = label(role="caption", centred=True, wrap=True), label(role="caption", centred=True, wrap=True)
        self.remarks, self.errors, self._error_list = RemarkBox(), list[_ErrorRow](), column(spacing=0)
        self._hint = label(tr("Click a word to practise it by itself."), "caption", wrap=True, centred=True)
        self.back = on_key("Esc", button(tr("Back to the sentence"), role="link", icon="back"))
        self.listen = on_key("L", button(tr("Listen"), icon="speaker"))
        self.listen.setStyleSheet("min-height: 42px; border-width: 2px; border-radius: 22px; padding: 0 12px")
        self.record = RecordButton(recorder, key=record_key)
        self.record.setMinimumWidth(140)
        self.buttons = row(self.listen, self.record, spacing=8)
        self.buttons.setStretchFactor(self.record, 1)
        self._picture, self._open_words = _WordPicture(), list[OpenWord]()
        self.word_links = [button("", partial(self._ask_about, index), role="link") for index in range(_MOST_LINKS)]
        texts = (self._titles[0], self.earlier, self._titles[1], self.prompt, self.sounds, *self.word_links)
        content = column(None, self._picture, *texts, None, 4, self.remarks, self._error_list, self._hint, spacing=2)
        content.setStretchFactor(self._picture, 20)
        reading = scrolling(content)
        reading.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.body.addWidget(self.back)
        self.body.addWidget(reading, 1)
        self.body.addLayout(self.buttons)
        self.setFixedWidth(_WIDTH)
        self.back.hide()
        self.show_open_words(())
        self.show_prompt("")

    def show_prompt(self, text: str, sounds: str = "") -> None:
        self._write(self.prompt, Spelling(shown_text(text)))
        self.sounds.setText(sounds)
        self.sounds.setVisible(0 < len(sounds) < 36)
        self._picture.load(picture(text))
        for widget in (*self._titles, self.earlier, self._hint, *self.errors):
            widget.hide()

    def show_verdicts(self, take: Track) -> None:
        """On the letters of the prompt, and as a list where there is more than one error."""
        spelling, errors = spelling_of(take), errors_in(take)[:_MOST_ERRORS]
        is_phrase = len(spelling.words) > 1
        self._write(self.prompt, spelling if is_phrase else replace(spelling, words=()))
        self._hint.setVisible(is_phrase)
        while len(self.errors) < len(errors):
            self.errors.append(added := _ErrorRow())
            added.show_it.clicked.connect(lambda _=False, added=added: self.error_chosen.emit(added.index))
            added.drill.clicked.connect(lambda _=False, added=added: self.word_chosen.emit(added.index))
            self._error_list.addWidget(added)
            added.hide()
        for shown, (index, text) in zip(self.errors, errors if len(errors) > 1 or is_phrase else (), strict=False):
            shown.fill(index, text, take.sounds[index].word)
            shown.drill.setVisible(is_phrase)
            shown.show()

    def show_earlier(self, take: Track, titles: Sequence[str]) -> None:
        """Another take's verdicts, above those of the one on show."""
        self._write(self.earlier, replace(spelling_of(take), words=()))
        self._picture.load(None)
        for widget, title in zip(self._titles, titles, strict=True):
            widget.setText(title)
            widget.show()
        self.earlier.show()

    @staticmethod
    def _write(widget: SpeltText, spelling: Spelling) -> None:
        length = len(spelling.text)
        if length > _LONGEST_SHOWN:
            marks = tuple(mark for mark in spelling.marks if mark.span[1] <= _LONGEST_SHOWN)
            spelling = Spelling(f"{spelling.text[:_LONGEST_SHOWN]}…", marks, spelling.words[:_LONGEST_SHOWN])
        widget.show_spelling(spelling, 32 if length < 13 else 21 if length < 50 else 17)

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
