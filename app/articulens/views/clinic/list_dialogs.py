"""Filling a word list by typing or pasting, or from the dictionary."""

from collections.abc import Callable

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from articulens.clinic.list_import import Imported, edit_list
from articulens.clinic.model import Level, WordList, sound_title
from articulens.clinic.word_lists import generate_words, phrases
from articulens.language.text import shown_text
from articulens.views.widgets import label, named
from articulens.views.widgets.forms import FormDialog, form, number, tick
from cgmr_core.errors import InputError
from cgmr_core.messages import tr


class TypingDialog(FormDialog):
    def __init__(self, parent: QWidget, word_list: WordList, done: Callable[[Imported], object]) -> None:
        super().__init__(parent, tr("Type or paste"), tr("Save"))
        self._list, self._done = word_list, done
        self.text = named(
            QPlainTextEdit("".join(f"{item}\n" for item in word_list.items), tabChangesFocus=True), tr("Items")
        )
        self.text.moveCursor(self.text.textCursor().MoveOperation.End)
        about = tr(
            "One item a line, or cells copied from a spreadsheet. The sounds of a word that the dictionary lacks are "
            "guessed, unless you give them in brackets: zorp[Z AO R P]"
        )
        self.body.addWidget(label(about, "muted", wrap=True))
        self.body.addWidget(self.text)
        self.resize(560, 560)
        self.text.setFocus()

    def commit(self) -> None:
        self._done(edit_list(self._list, self.text.toPlainText()))


class GenerateDialog(FormDialog):
    def __init__(self, parent: QWidget, word_list: WordList, done: Callable[[Imported], object]) -> None:
        title = tr("Words with {0}", sound_title(word_list.sound, word_list.position))
        super().__init__(parent, title, tr("Add"))
        self._list, self._done = word_list, done
        self.syllables, self.count = number("", 2, 1, 6), number("", 30, 1, 999)
        self.clusters = tick(tr("Allow clusters, as in “st” or “br”"), False)
        self.preview = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), tr("Words found"))
        for signal in (self.syllables.valueChanged, self.count.valueChanged, self.clusters.toggled):
            signal.connect(self._find)
        self.body.addLayout(
            form({tr("Most syllables"): self.syllables, tr("Most words"): self.count, "": self.clusters})
        )
        self.body.addWidget(self.preview)
        self.body.addWidget(label(tr("Only words that most children of nine or ten know are offered."), "caption"))
        self.resize(560, 460)
        self._find()

    def commit(self) -> None:
        if not self._words:
            raise InputError("No word fits. Allow more syllables, or clusters.")
        self._done(Imported(self._words if self._list.level is Level.WORD else phrases(self._words, self._list.sound)))

    def _find(self) -> None:
        found = generate_words(
            self._list.sound,
            self._list.position,
            max_syllables=self.syllables.value(),
            clusters=self.clusters.isChecked(),
        )
        self._words = tuple(word for word in found if word not in self._list.items)[: self.count.value()]
        self.preview.setPlainText(", ".join(map(shown_text, self._words)))
