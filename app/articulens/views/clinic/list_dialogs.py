"""Filling a word list by typing or pasting, or from the dictionary, and seeing what will be imported."""

import html
import time
from collections.abc import Callable, Iterator, Sequence

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QHeaderView, QPlainTextEdit, QTreeWidgetItem, QWidget

from articulens.clinic.list_import import Imported, edit_list
from articulens.clinic.model import Level, WordList, sound_title
from articulens.clinic.word_lists import generate_words, item_remark, phrases
from articulens.language.text import shown_text
from articulens.views.widgets import label, named
from articulens.views.widgets.forms import FormDialog, Table, form, number, tick
from cgmr_core.errors import InputError
from cgmr_core.messages import tr


class ItemTable(Table):
    """Items, each with cells that may take a guess at its sounds. A long list gets those while the window idles."""

    def __init__(self, headings: Sequence[str]) -> None:
        super().__init__(tr("Items"), headings, len(headings) - 1)
        self._waiting: Iterator[tuple[QTreeWidgetItem, Sequence[str]]] = iter(())
        self._timer = QTimer(self, singleShot=True, interval=1)
        self._timer.timeout.connect(self._describe)

    def show_items(self, items: Sequence[str], cells: Callable[[str], Sequence[str]], select: int = -1) -> None:
        self.fill(((item, (item,)) for item in items), select)
        self._waiting = zip(self.rows, map(cells, items), strict=True)
        self._describe()

    def _describe(self) -> None:
        began = time.monotonic()
        with QSignalBlocker(self):
            for count, (line, cells) in enumerate(self._waiting, 1):
                for column, text in enumerate(cells, 1):
                    line.setText(column, text)
                if count >= 10 and time.monotonic() - began > 0.02:
                    self._timer.start()
                    return


class TypingDialog(FormDialog):
    def __init__(self, parent: QWidget, word_list: WordList, done: Callable[[tuple[str, ...]], object]) -> None:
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

    def submit(self) -> None:
        """Text that was not simply one item a line is shown as it was understood, and can still be corrected."""
        text = self.text.toPlainText()
        try:
            imported = edit_list(self._list, text)
        except InputError as error:
            self.notice.fail(error.sentence)
            return
        if imported.items == tuple(filter(None, map(str.strip, text.splitlines()))):
            self._items = imported.items
            super().submit()
        else:
            PreviewDialog(self, self._list, imported, self._save).open()

    def commit(self) -> None:
        self._done(self._items)

    def _save(self, items: tuple[str, ...]) -> None:
        self._done(items)
        self.accept()


class PreviewDialog(FormDialog):
    """What will become items, and what was left out and why. A tick overrules either."""

    def __init__(
        self, parent: QWidget, word_list: WordList, imported: Imported, done: Callable[[tuple[str, ...]], object]
    ) -> None:
        super().__init__(parent, tr("Check the list"), tr("Save"))
        self._done, self.count = done, label(role="muted", wrap=True)
        self.items = ItemTable((tr("Item"), tr("Remark")))
        self.left_out = Table(tr("Left out"), (tr("Left out"), tr("Why")), 1)
        self._ticks: list[tuple[str, QTreeWidgetItem]] = []
        self.items.show_items(imported.items, lambda item: [item_remark(item, word_list.sound, word_list.position)])
        self.left_out.fill((piece, (piece.text, piece.reason)) for piece in imported.found if piece.reason)
        kept, left = iter(self.items.rows), iter(self.left_out.rows)
        for piece in imported.found:
            line = next(left if piece.reason else kept)
            if piece.reason:
                line.setToolTip(1, f"<p>{html.escape(piece.reason)}</p>")
            if piece.guess or not piece.reason:
                line.setCheckState(0, Qt.CheckState.Unchecked if piece.reason else Qt.CheckState.Checked)
                self._ticks.append((piece.text, line))
        self.body.addWidget(self.count)
        for table in (self.items, self.left_out):
            table.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Interactive)
            table.setColumnWidth(0, 200)
            table.itemChanged.connect(self._count)
            self.body.addWidget(table, 1)
        self.left_out.setVisible(bool(imported.left_out))
        self._count()
        self.resize(700, 540)
        self.items.setFocus()

    @property
    def chosen(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(text for text, line in self._ticks if line.checkState(0) == Qt.CheckState.Checked))

    def commit(self) -> None:
        self._done(self.chosen)

    def _count(self) -> None:
        left = len(self.items.rows) + len(self.left_out.rows) - len(self.chosen)
        self.count.setText(tr("Only what is ticked will be saved. Ticked: {0}. Left out: {1}.", len(self.chosen), left))
        self.main_button.setEnabled(bool(self.chosen))


class GenerateDialog(FormDialog):
    def __init__(self, parent: QWidget, word_list: WordList, done: Callable[[tuple[str, ...]], object]) -> None:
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
        self._done(self._words if self._list.level is Level.WORD else phrases(self._words, self._list.sound))

    def _find(self) -> None:
        found = generate_words(
            self._list.sound,
            self._list.position,
            max_syllables=self.syllables.value(),
            clusters=self.clusters.isChecked(),
        )
        self._words = tuple(word for word in found if word not in self._list.items)[: self.count.value()]
        self.preview.setPlainText(", ".join(map(shown_text, self._words)))
