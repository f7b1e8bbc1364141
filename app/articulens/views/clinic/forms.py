"""A form that loses nothing that was typed, and a field for a date."""

import re
from datetime import date

from PySide6.QtCore import QDate, QEvent, QLocale, QObject, Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QTreeWidgetItem, QWidget

from articulens.views.widgets import column, scrolling
from articulens.views.widgets.forms import FormDialog, Table
from cgmr_core.errors import InputError
from cgmr_core.messages import tr

_DATES = ("yyyy M d", "d MMM yyyy", "d MMMM yyyy", "MMM d yyyy", "MMMM d yyyy")


class KeptForm(FormDialog):
    """It asks before it drops a change to any field. `fields` scroll where the window is too low for them."""

    def __init__(self, parent: QWidget, title: str, action: str, width: int = 560) -> None:
        super().__init__(parent, title, action)
        self.fields, self._width = column(), width
        self._area = scrolling(self.fields)
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.body.addWidget(self._area)
        self._frame.setContentsMargins(20, 16, 20, 16)
        self._frame.setSpacing(10)

    def open(self) -> None:
        least = self.fields.minimumSize().width() + 54
        self.setMinimumWidth(least)
        self.resize(min(max(self._width, least), self.screen().availableSize().width() - 10), 0)
        self.resize(self.width(), self.needed_height())
        if content := self._area.widget():
            content.installEventFilter(self)
        super().open()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._area.updateGeometry()  # The fields have changed, and the form may have to grow.
        return False

    def needed_height(self) -> int:
        """Enough for all the fields, if the screen has that."""
        inner, fields = self.width() - 40, self.fields
        height = 124 + (fields.heightForWidth(inner) if fields.hasHeightForWidth() else fields.sizeHint().height())
        height += 0 if self.notice.isHidden() else max(self.notice.heightForWidth(inner), 40) + 10
        return min(height, self.screen().availableSize().height() - 40)

    def entered(self) -> list[object]:
        """All that the user may have changed."""
        return [
            *(field.text() for field in self.findChildren(QLineEdit)),
            *super().entered(),
            *(field.currentIndex() for field in self.findChildren(QComboBox)),
            *(field.isChecked() for field in self.findChildren(QAbstractButton) if field.isCheckable()),
            *(ticked(table) for table in self.findChildren(Table)),
        ]


class DateField(QLineEdit):
    """The year comes first, or the month is a word, since 3/4/2021 can be read in two ways."""

    def __init__(self, day: date | None, name: str) -> None:
        super().__init__(day.isoformat() if day else "", placeholderText=tr("yyyy-mm-dd"))
        self.setAccessibleName(name)
        self._name = name

    @property
    def value(self) -> date | None:
        if not (typed := " ".join(re.findall(r"\w+", self.text()))):
            return None
        for day in (locale.toDate(typed.title(), form) for locale in (QLocale(), QLocale.c()) for form in _DATES):
            if day.isValid() and day > QDate(1900, 1, 1):
                return date(day.year(), day.month(), day.day())
        raise InputError("{0}: “{1}” is not a date. Type the year first, as in 2021-03-25.", self._name, self.text())


def set_ticked(item: QTreeWidgetItem, on: bool) -> None:
    item.setCheckState(0, Qt.CheckState.Checked if on else Qt.CheckState.Unchecked)


def ticked(table: Table) -> list:
    """The values of a table's ticked rows."""
    return [
        value
        for value, item in zip(table.values, table.rows, strict=True)
        if item.checkState(0) == Qt.CheckState.Checked
    ]
