"""The navigation down the window's side."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtSvgWidgets import QSvgWidget
from PySide6.QtWidgets import QFrame, QPushButton

from articulens.clinic.keeping import has_clients, is_client
from articulens.views.pages import PAGES, is_needed
from articulens.views.state import AppState
from articulens.views.theme import ICONS
from articulens.views.widgets import button, column, label, named, row
from articulens.views.widgets.keys import bind, key_name
from cgmr_core.messages import tr

WIDTH, NARROW_WIDTH = 184, 56


class Sidebar(QFrame):
    """It lists the pages that its users need, and the one on show. A page's key works even while it is not listed."""

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state, self._narrow, self._current = state, False, ""
        self.buttons: dict[str, QPushButton] = {}
        for number, entry in enumerate((entry for entry in PAGES if entry.icon), 1):
            link = self.buttons[entry.key] = self._link(entry.key, entry.icon)
            link.setCheckable(True)
            named(link, entry.shown).setToolTip(f"{entry.shown}  ( {key_name(f'Ctrl+{number % 10}')} )")
            bind(self, f"Ctrl+{number % 10}", link.click)
        logo = QSvgWidget(str(ICONS / "articulens.svg"))
        logo.setFixedSize(28, 28)
        self._brand, self.person = label("Articulens", "heading"), self._link("people", "person")
        brand = row(8, logo, self._brand, None, spacing=8)
        self._layout = column(10, brand, 16, *self.buttons.values(), None, self.person, spacing=2)
        self.setLayout(self._layout)
        self.setObjectName("sidebar")
        self._refresh()
        state.speaker_changed.connect(self._refresh)
        state.settings_changed.connect(self._refresh)
        state.guard.changed.connect(self._refresh)

    def mark(self, key: str) -> None:
        self._current = key
        self._refresh()

    def set_narrow(self, narrow: bool) -> None:
        """Icons alone."""
        if narrow != self._narrow:
            self._narrow = narrow
            self._refresh()

    def _link(self, key: str, icon: str) -> QPushButton:
        link = button("", partial(self._state.go, key), role="navigation", icon=icon)
        link.setIconSize(QSize(20, 20))
        link.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        return link

    def _refresh(self) -> None:
        narrow, state = self._narrow, self._state
        self.setFixedWidth(NARROW_WIDTH if narrow else WIDTH)
        self._layout.setContentsMargins(*((5, 10, 5, 10) if narrow else (10, 10, 10, 10)))
        self._brand.setHidden(narrow)
        for key, link in self.buttons.items():
            link.setText("" if narrow else f" {link.accessibleName()}")
            link.setChecked(key == self._current)
            listed = state.guard.allows(key) if state.guard.seated else is_needed(key, state.settings.audience)
            link.setVisible(key == self._current or listed or (key == "clinic" and has_clients()))
        self.person.setHidden(state.guard.seated and not (state.person and is_client(state.person)))
        name = state.person.name if state.person else tr("Guest")
        named(self.person, tr("{0}: change person", name)).setToolTip(tr("Change person"))
        shown = self.person.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, WIDTH - 76)
        self.person.setText("" if narrow else f" {shown}".replace("&", "&&"))
