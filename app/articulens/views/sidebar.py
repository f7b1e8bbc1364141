"""The navigation down the window's side."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtSvgWidgets import QSvgWidget
from PySide6.QtWidgets import QFrame, QPushButton

from articulens.views.pages import PAGES
from articulens.views.state import AppState
from articulens.views.theme import ICONS
from articulens.views.widgets import button, column, label, row
from articulens.views.widgets.keys import bind, key_name
from cgmr_core.messages import tr

WIDTH = 184


class Sidebar(QFrame):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.buttons: dict[str, QPushButton] = {}
        for number, entry in enumerate((entry for entry in PAGES if entry.icon), 1):
            link = button(f" {entry.shown}", role="navigation", icon=entry.icon)
            link.setCheckable(True)
            link.setIconSize(QSize(20, 20))
            link.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            link.clicked.connect(lambda _=False, key=entry.key: state.go(key))
            if number <= 10:
                bind(self, f"Ctrl+{number % 10}", link.click)
                link.setToolTip(key_name(f"Ctrl+{number % 10}"))
            self.buttons[entry.key] = link
        logo = QSvgWidget(str(ICONS / "articulens.svg"))
        logo.setFixedSize(28, 28)
        self._name, self._status = label(role="heading"), label(role="caption", wrap=True)
        brand = row(8, logo, label("Articulens", "heading"), None, spacing=8)
        footer = column(self._name, self._status, spacing=2, margin=10)
        self.setLayout(column(10, brand, 16, *self.buttons.values(), None, footer, spacing=2, margin=10))
        self.setObjectName("sidebar")
        self.setFixedWidth(WIDTH)
        state.speaker_changed.connect(self._show_person)

    def mark(self, key: str) -> None:
        for name, link in self.buttons.items():
            link.setChecked(name == key)

    def _show_person(self) -> None:
        name = self._state.person.name if self._state.person else tr("Guest")
        self._name.ensurePolished()
        self._name.setText(self._name.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, WIDTH - 44))
        self._status.setText(tr("Adapted to this voice") if self._state.speaker.adapted else tr("Not enrolled"))
