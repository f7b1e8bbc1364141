"""Widgets that tell the person where they are, what happened, and what to do next."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy, QWidget

from articulens.views.theme import colours, tinted_icon
from articulens.views.widgets.basics import button, column, discard, label, restyle, row
from cgmr_core.messages import tr

_LOOKS = {
    "info": ("info", "accent"),
    "success": ("check", "right"),
    "warning": ("warning", "unsure"),
    "error": ("warning", "wrong"),
}


class Glyph(QWidget):
    """An icon as decoration. `colour` names a field of the theme's colours."""

    def __init__(self, icon: str, size: int = 20, colour: str = "accent") -> None:
        super().__init__()
        self.icon, self.colour = icon, colour
        self.setFixedSize(size, size)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            tinted_icon(self.icon, getattr(colours(), self.colour)).paint(painter, QRect(self.rect()))


class PageHeader(QWidget):
    """A page's title and one line about it, with `actions` on the right."""

    def __init__(self, title: str, subtitle: str = "", *actions: QWidget) -> None:
        super().__init__()
        self.title, self.subtitle = label(title, "title"), label(subtitle, "muted", wrap=True)
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.bar = row(column(self.title, self.subtitle, spacing=2), *actions)
        self.bar.setStretch(0, 1)
        self.setLayout(self.bar)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.set_subtitle(subtitle)

    def set_subtitle(self, text: str) -> None:
        self.subtitle.setText(text)
        self.subtitle.setVisible(bool(text))


class Notice(QFrame):
    """A banner that is hidden until it has something to say, and is spoken by screen readers."""

    def __init__(self, *, closable: bool = False) -> None:
        super().__init__()
        self.buttons: list[QPushButton] = []
        self._glyph, self._message = Glyph("info"), label(wrap=True)
        self._message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._actions = row(spacing=6)
        layout = row(self._glyph, self._message, self._actions)
        layout.setContentsMargins(14, 8, 8, 8)
        layout.setStretch(1, 1)
        if closable:
            layout.addWidget(button("", self.clear, role="quiet", icon="close", name=tr("Dismiss")))
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.hide()

    @property
    def text(self) -> str:
        return self._message.text()

    def say(self, text: str, kind: str = "info", actions: Mapping[str, Callable[[], object]] | None = None) -> None:
        """`kind` is info, success, warning or error. Each action is a button that also clears the notice."""
        self.clear()
        self._glyph.icon, self._glyph.colour = _LOOKS[kind]
        self._message.setText(text)
        for title, action in (actions or {}).items():
            self.buttons.append(button(title, self.clear))
            self.buttons[-1].clicked.connect(lambda _=False, action=action: action())
            self._actions.addWidget(self.buttons[-1])
        restyle(self, notice=kind)
        self.show()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))

    def fail(self, text: str) -> None:
        self.say(text, "error")

    def clear(self) -> None:
        self.hide()
        self._message.clear()
        while self.buttons:
            discard(self.buttons.pop())


class EmptyState(QWidget):
    """What a screen shows when it has nothing yet: why, and buttons for what to do next."""

    def __init__(self, icon: str, title: str, text: str, *actions: QWidget) -> None:
        super().__init__()
        self.title = label(title, "heading", wrap=True, centred=True)
        self.text = label(text, "muted", wrap=True, centred=True)
        glyph = row(None, Glyph(icon, 48), None)
        self.setLayout(column(None, glyph, self.title, self.text, 6, row(None, *actions, None), None, margin=24))
