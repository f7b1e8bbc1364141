"""The fields, tables and dialogs that screens are made of."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from typing import Any

from PySide6.QtCore import QDate, QEvent, QLocale, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QHeaderView,
    QLabel,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from articulens.views.widgets.basics import Dialog, button, column, confirm, label, named, row
from articulens.views.widgets.notices import Notice
from cgmr_core.errors import InputError
from cgmr_core.messages import to_translate, tr


class Choices(QComboBox):
    """A drop-down list of Python values, by their titles."""

    def __init__(self, titles: Mapping[Any, str], value: Any = None, name: str = "") -> None:
        super().__init__(maxVisibleItems=16)
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.offer(titles, value)

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()] if self._values else None

    def choose(self, value: Any) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else 0)

    def offer(self, titles: Mapping[Any, str], value: Any = None) -> None:
        self._values = list(titles)
        self.clear()
        self.addItems(list(titles.values()))
        self.setMinimumContentsLength(min(max(map(len, titles.values()), default=0), 16))
        self.choose(value)


class Table(QTreeWidget):
    """Rows of plain text, each standing for a Python value. The column `wide` takes the spare width."""

    def __init__(self, name: str, headings: Sequence[str], wide: int = 0) -> None:
        super().__init__()
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAccessibleName(name)
        self.ensurePolished()
        self.values: list[Any] = []
        self.rows: list[QTreeWidgetItem] = []
        self.setHeaderLabels(list(headings))
        self.header().setStretchLastSection(False)
        self.header().setResizeContentsPrecision(30)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(wide, QHeaderView.ResizeMode.Stretch)

    @property
    def index(self) -> int:
        """The selected row, or -1."""
        return self.currentIndex().row() if self.selectedItems() else -1

    @property
    def value(self) -> Any:
        return self.values[self.index] if self.index >= 0 else None

    @property
    def selected(self) -> list[Any]:
        """The values of all the selected rows, from the top."""
        return [self.values[row] for row in sorted(index.row() for index in self.selectionModel().selectedRows())]

    def fill(self, rows: Iterable[tuple[Any, Sequence[str]]], select: int = -1) -> None:
        self.clear()
        self.values, self.rows = [], []
        self.extend(rows)
        self.select(min(select, len(self.rows) - 1))

    def extend(self, rows: Iterable[tuple[Any, Sequence[str]]]) -> None:
        first = len(self.rows)
        for value, cells in rows:
            self.values.append(value)
            self.rows.append(QTreeWidgetItem(list(cells)))
        self.addTopLevelItems(self.rows[first:])

    def select(self, index: int) -> None:
        self.setCurrentIndex(self.model().index(index, 0))


class FormDialog(Dialog):
    """A dialog whose main button calls `commit`. An `InputError` from that is shown, and the dialog stays."""

    def __init__(self, parent: QWidget, title: str, action: str) -> None:
        super().__init__(parent, title)
        self.notice, self.body = Notice(), column(spacing=12)
        self.main_button = button(action, self.submit, role="primary")
        self._frame = column(label(title, "title"), self.body, self.notice, spacing=14, margin=22)
        self._at_first: list[object] = []
        self.setLayout(self._frame)

    def open(self) -> None:
        """The buttons are added last, so that the focus starts in the first field and Enter submits."""
        self._frame.addLayout(row(None, button(tr("Cancel"), self.reject), self.main_button))
        self.main_button.setDefault(True)
        self._at_first = self.entered()
        if not self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            width = max(self.sizeHint().width(), self.minimumWidth())
            self.resize(width, self.heightForWidth(width) if self.hasHeightForWidth() else self.sizeHint().height())
        super().open()

    def entered(self) -> list[object]:
        """What would be a pity to lose. Once that has changed, Escape or Cancel asks first."""
        return [field.toPlainText() for field in self.findChildren(QPlainTextEdit) if not field.isReadOnly()]

    def reject(self) -> None:
        if self.entered() == self._at_first:
            super().reject()
        else:
            question = tr("Close this form, and lose what you have changed in it?")
            confirm(self, question, tr("Discard"), lambda: self.done(0))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and self.isVisible():
            # A window does not grow by itself for wrapped text, such as a refusal's.
            self.resize(self.width(), max(self.height(), self.needed_height()))
        return super().event(event)

    def needed_height(self) -> int:
        return self.heightForWidth(self.width())

    def commit(self) -> None:
        raise NotImplementedError

    def submit(self) -> None:
        try:
            self.commit()
        except InputError as error:
            self.notice.fail(error.sentence)
        else:
            self.accept()


def form(fields: Mapping[str, Any]) -> QFormLayout:
    """Each field is a widget or a layout."""
    layout = QFormLayout(horizontalSpacing=12, verticalSpacing=8)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for title, field in fields.items():
        caption = label(title, "muted")
        parts = [field] if isinstance(field, QWidget) else [field.itemAt(i).widget() for i in range(field.count())]
        # QFormLayout puts a caption at the top of its row, which is above the text of a padded field.
        caption.setMinimumHeight(min(max(part.sizeHint().height() for part in parts if part), 34))
        layout.addRow(caption, named(field, title) if isinstance(field, QWidget) else field)
    return layout


def number(name: str, value: int, lowest: int, highest: int) -> QSpinBox:
    box = named(QSpinBox(minimum=lowest, maximum=highest, value=value), name)
    box.setFixedWidth(60 + 9 * len(str(highest)))
    return box


def tick(text: str, checked: bool) -> QCheckBox:
    box = QCheckBox(text)
    box.setChecked(checked)
    return box


class OneLine(QLabel):
    """Plain text that ends in “…” where it would otherwise widen the window."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), int(Qt.AlignmentFlag.AlignVCenter) | Qt.TextFlag.TextSingleLine, text)


def menu_button(text: str, actions: Mapping[str, Callable[[], object]]) -> QPushButton:
    made = button(text, icon="down")
    made.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
    menu = QMenu(made)
    menu.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
    for title, action in actions.items():
        menu.addAction(title).triggered.connect(lambda _=False, action=action: action())
    made.setMenu(menu)
    return made


def day_title(day: date, pattern: str = to_translate("d MMM yyyy")) -> str:
    return QLocale().toString(QDate(day.year, day.month, day.day), tr(pattern))
