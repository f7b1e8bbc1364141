"""Choosing how a word sounds, without knowing any phonetic alphabet."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QRadioButton, QWidget

from articulens.language.choices import OpenWord, choose
from articulens.language.syllables import from_respelling, respelt, symbols
from articulens.views.widgets import column, label, named, row
from articulens.views.widgets.forms import FormDialog
from cgmr_core.errors import InputError
from cgmr_core.messages import tr


class WordDialog(FormDialog):
    """`done` is given `text`, now said with the chosen sounds."""

    def __init__(self, parent: QWidget, text: str, word: OpenWord, done: Callable[[str], object]) -> None:
        super().__init__(parent, tr("How is “{0}” said?", word.spelling), tr("Use this"))
        self._text, self._word, self._done = text, word, done
        self.ways = [QRadioButton(f"{respelt(way)}      /{''.join(symbols(way))}/") for way in word.ways]
        self.other = QRadioButton(tr("Like this:"))
        self.typed = named(QLineEdit(placeholderText=tr("shiv-AWN"), maxLength=80), tr("How it sounds"))
        self.typed.textEdited.connect(self._read_back)
        self._help = tr("Write each syllable as it sounds, and the strong one in capitals.")
        self._reading = label(self._help, "caption", wrap=True)
        about = (
            tr("The dictionary lacks this word, so these are guesses. Your choice is kept on this computer.")
            if word.is_guess
            else tr("The first is the one that the model says now.")
        )
        choices = column(*self.ways, row(self.other, self.typed), self._reading, spacing=8)
        self.body.addLayout(column(label(about, "muted", wrap=True), choices))
        self.ways[0].setChecked(True)
        self.setMinimumWidth(460)

    def commit(self) -> None:
        ticked = (way for way, option in zip(self._word.ways, self.ways, strict=True) if option.isChecked())
        self._done(choose(self._text, self._word.spelling, next(ticked, ()) or from_respelling(self.typed.text())))

    def _read_back(self, typed: str) -> None:
        self.other.setChecked(True)
        try:
            way = from_respelling(typed)
            self._reading.setText(f"{respelt(way)}      /{''.join(symbols(way))}/")
        except InputError:
            self._reading.setText(self._help)
