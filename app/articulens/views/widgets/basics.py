"""Labels, buttons and layouts in the app's look. The roles are styled in resources/theme.qss."""

import re
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from articulens.views.theme import set_icon

Item = QWidget | QLayout | int | None
"""In a row or column, a number is a gap in pixels and None is a stretch."""
AnyWidget = TypeVar("AnyWidget", bound=QWidget)
Box = TypeVar("Box", bound=QBoxLayout)
_SYMBOL, _JOINER = re.compile(r"(?<![a-z/])/[^/\s]{1,3}/(?![a-z/])"), "\u2060"


class _Wrapping(QLabel):
    """A line never breaks inside a sound's symbol, as it otherwise would after the first stroke of /θ/."""

    def setText(self, text: str) -> None:
        super().setText(_SYMBOL.sub(lambda found: _JOINER.join(found[0]), text))

    def text(self) -> str:
        return super().text().replace(_JOINER, "")


def label(text: str = "", role: str = "", *, wrap: bool = False, centred: bool = False) -> QLabel:
    """Plain text, never markup. Roles: title, heading, prompt, muted, caption, tag."""
    made = (_Wrapping if wrap else QLabel)(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setText(text)
    made.setProperty("role", role)
    if wrap:
        # A long name or path has nowhere to break, and must not widen the window.
        made.setMinimumWidth(40)
    if centred:
        made.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return made


def button(
    text: str, clicked: Callable[[], object] | None = None, *, role: str = "", icon: str = "", name: str = ""
) -> QPushButton:
    """Roles: primary, quiet, danger, link. `name` is the accessible name and tooltip of one without text."""
    # autoDefault lets Enter press it, since Space records on many pages.
    made = QPushButton(text, autoDefault=True)
    made.setProperty("role", role)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    if icon:
        made.setIconSize(QSize(18, 18))
        set_icon(made, icon)
    if name:
        named(made, name).setToolTip(name)
    if clicked:
        made.clicked.connect(lambda: clicked())
    return made


def named(widget: AnyWidget, name: str) -> AnyWidget:
    """`widget`, with the name that a screen reader speaks."""
    widget.setAccessibleName(name)
    return widget


def restyle(widget: QWidget, **properties: object) -> None:
    """Change properties that the style sheet selects on."""
    for name, value in properties.items():
        widget.setProperty(name, value)
    widget.style().unpolish(widget)
    widget.style().polish(widget)


def row(*items: Item, spacing: int = 10, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, spacing, margin)


def column(*items: Item, spacing: int = 10, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margin)


def _filled(box: Box, items: tuple[Item, ...], spacing: int, margin: int) -> Box:
    box.setSpacing(spacing)
    box.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, int):
            box.addSpacing(item)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box


class Card(QFrame):
    """A raised panel that holds a column, `body`."""

    def __init__(self, *items: Item, spacing: int = 10, margin: int = 18) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.body = column(*items, spacing=spacing, margin=margin)
        self.setLayout(self.body)


class Dialog(QDialog):
    """One that is gone once it is closed."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)


def holding(layout: QLayout, *, width: int = 0) -> QWidget:
    """`layout` as one widget."""
    made = QWidget()
    made.setLayout(layout)
    if width:
        made.setFixedWidth(width)
    return made


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


def scrolling(layout: QLayout) -> QScrollArea:
    """`layout`, with a scroll bar when it is too tall."""
    content = QWidget()
    content.setObjectName("scrolled")
    content.setLayout(layout)
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def confirm(parent: QWidget, question: str, action: str, confirmed: Callable[[], object]) -> QMessageBox:
    """Ask before something that cannot be undone, without blocking. Cancel is the default."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, action, question, QMessageBox.StandardButton.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setDefaultButton(QMessageBox.StandardButton.Cancel)
    go_ahead = box.addButton(action, QMessageBox.ButtonRole.DestructiveRole)
    restyle(go_ahead, role="danger")
    go_ahead.clicked.connect(lambda: confirmed())
    box.open()
    return box
