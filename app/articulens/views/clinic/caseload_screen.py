"""The caseload beside the chosen client."""

from collections.abc import Callable

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QColor, QCursor, QFont, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from articulens.clinic.caseload import CaseLine, caseload
from articulens.clinic.model import Client
from articulens.clinic.records import Records
from articulens.views.clinic.client_dialog import ClientDialog
from articulens.views.clinic.client_panel import ClientPanel
from articulens.views.state import AppState
from articulens.views.theme import colours
from articulens.views.widgets import EmptyState, button, column, holding, named, row
from articulens.views.widgets.forms import day_title, tick
from articulens.views.widgets.keys import bind
from cgmr_core.messages import tr

_NAME, _DETAIL = Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.AccessibleDescriptionRole


class _TwoLines(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(100, 52)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().paint(painter, option, index)
        painter.save()
        for role, size, colour, top in ((_NAME, 14, colours().text, 8), (_DETAIL, 12, colours().muted, 28)):
            font, place = QFont(option.font), option.rect.adjusted(10, top, -8, 0)
            font.setPixelSize(size)
            painter.setFont(font)
            painter.setPen(QColor(colour))
            text = painter.fontMetrics().elidedText(index.data(role), Qt.TextElideMode.ElideRight, place.width())
            painter.drawText(place, Qt.TextFlag.TextSingleLine, text)
        painter.restore()


class CaseloadScreen(QWidget):
    def __init__(
        self, state: AppState, records: Records, footer: QWidget, set_up: Callable[[Callable[[], object]], object]
    ) -> None:
        """`set_up` calls its argument once the clinic has a PIN."""
        super().__init__()
        self._records, self._set_up = records, set_up
        self._cases: list[CaseLine] = []
        self.shown: list[CaseLine] = []
        self._chosen = ""
        self.search = named(QLineEdit(placeholderText=tr("Name, note or sound"), clearButtonEnabled=True), tr("Search"))
        self.search.textChanged.connect(self._filter)
        self.list = named(QListWidget(), tr("Clients"))
        self.list.setUniformItemSizes(True)
        self.list.setItemDelegate(_TwoLines(self.list))
        self.list.currentRowChanged.connect(self._choose)
        self.add = button(tr("New client"), self._add, icon="plus")
        self.discharged = tick(tr("Show discharged"), False)
        self.discharged.toggled.connect(self._filter)
        self.panel = ClientPanel(state, records)
        self.panel.changed.connect(self.refresh)
        self._side = holding(column(self.search, self.list, self.discharged, self.add, footer, spacing=6), width=180)
        about = tr(
            "Add a client, screen them or give them targets, and run a session. Everything stays on this computer."
        )
        first = button(tr("New client"), self._add, role="primary", icon="plus")
        self._empty = EmptyState("clinic", tr("No clients yet"), about, first)
        self._no_match = EmptyState(
            "search", tr("No client matches"), tr("Try a part of the name. A search finds discharged clients too.")
        )
        layout = row(self._side, spacing=14)
        for widget in (self.panel, self._empty, self._no_match):
            layout.addWidget(widget, 1)
        self.setLayout(layout)
        bind(self, "Ctrl+F", self.search.setFocus)

    def refresh(self) -> None:
        self._cases = caseload(self._records)
        self._filter()

    def show_client(self, client: Client) -> None:
        self._chosen = client.id
        self.search.clear()
        if client.discharged:
            self.discharged.setChecked(True)
        self.refresh()
        self.list.setFocus()

    def choose_under_pointer(self) -> None:
        """A file that is dropped on a name in the list is that client's."""
        view = self.list.viewport()
        if view.rect().contains(place := view.mapFromGlobal(QCursor.pos())) and (item := self.list.itemAt(place)):
            self.list.setCurrentItem(item)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._side.setFixedWidth(240 if self.width() > 900 else 180)

    def _add(self) -> None:
        self._set_up(lambda: ClientDialog(self, self._records, None, self.show_client).open())

    def _filter(self) -> None:
        self.list.setCurrentRow(-1)
        query, with_all = self.search.text().strip(), self.discharged.isChecked()
        shown = [
            case for case in self._cases if case.matches(query) and (query or with_all or not case.client.discharged)
        ]
        if shown != self.shown:
            self.shown = shown
            self.list.clear()
            for case in shown:
                item = QListWidgetItem(self.list)
                item.setData(_NAME, case.client.name)
                item.setData(_DETAIL, _detail(case))
        self.discharged.setVisible(any(case.client.discharged for case in self._cases))
        self._side.setVisible(bool(self._cases))
        self._empty.setVisible(not self._cases)
        self._no_match.setVisible(bool(self._cases) and not self.shown)
        self.panel.setVisible(bool(self.shown))
        ids = [case.client.id for case in self.shown]
        self.list.setCurrentRow(ids.index(self._chosen) if self._chosen in ids else 0)

    def _choose(self, index: int) -> None:
        if index >= 0:
            self._chosen = self.shown[index].client.id
            self.panel.load(self.shown[index])


def _detail(case: CaseLine) -> str:
    sounds = ", ".join(dict.fromkeys(skill.short for skill in case.skills))
    if case.interrupted:
        parts = tr("session paused"), sounds
    elif case.client.discharged:
        parts = tr("discharged"), sounds
    else:
        parts = sounds, day_title(case.last_visit) if case.last_visit else ""
    return " · ".join(filter(None, parts)) or tr("no targets")
