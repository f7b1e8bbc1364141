"""The one way to bind a key, and buttons that show or tell the key which presses them."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QGuiApplication,
    QIcon,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPen,
    QPixmap,
    QShortcut,
)
from PySide6.QtWidgets import QAbstractButton, QPushButton, QWidget

from articulens.views.widgets.basics import button

Button = TypeVar("Button", bound=QAbstractButton)
_GREY = "#7b8494"
"""Legible in both themes."""
_SCALE = 3


class _OncePerPress(QObject):
    """X11 can report a held key as unmarked releases and presses in the same millisecond. Each would score a trial."""

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self._released = (0, 0)
        owner.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or not event.timestamp():
            return False
        if event.type() == QEvent.Type.KeyRelease:
            self._released = (event.key(), event.timestamp())
        # The record button follows Space by itself.
        repeated = self._released[0] == event.key() != Qt.Key.Key_Space and event.timestamp() - self._released[1] < 5
        if repeated and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return False


def bind(owner: QWidget, keys: str, action: Callable[[], object], *, repeats: bool = False) -> None:
    """Each of `keys` calls `action` while `owner` is on show, anywhere but in a text field."""
    for key in keys.split():
        QShortcut(QKeySequence(key), owner, action).setAutoRepeat(repeats)


def key_name(key: str) -> str:
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)


def on_key(key: str, control: Button, *, repeats: bool = False) -> Button:
    """`control`, pressed by `key`; its tooltip says so."""
    bind(control, key, control.click, repeats=repeats)
    control.setToolTip(f"{control.toolTip() or control.text().strip()}  ( {key_name(key)} )")
    return control


def key_button(owner: QWidget, keys: str, text: str, action: Callable[[], object], role: str = "") -> QPushButton:
    """Each of `keys` works while `owner` is on show, even if the button is hidden. A click leaves the focus alone."""
    made = button(text, action, role=role)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    with_keycap(owner, keys, made)
    return made


def with_keycap(owner: QWidget, keys: str, control: QPushButton) -> None:
    if not owner.findChild(_OncePerPress, options=Qt.FindChildOption.FindDirectChildrenOnly):
        _OncePerPress(owner)
    first = keys.split()[0]
    cap = _keycap({"Up": "↑", "Down": "↓"}.get(first, first))
    control.setIcon(QIcon(cap))
    control.setIconSize(cap.size() / _SCALE)
    control.setAccessibleDescription(first)
    bind(owner, keys, control.click)


def _keycap(name: str) -> QPixmap:
    frame = QRectF(1, 1, 12 + 6 * len(name), 18)
    cap = QPixmap(QSize(round(frame.width()) + 5, 20) * _SCALE)
    cap.fill(Qt.GlobalColor.transparent)
    font = QFont(QGuiApplication.font().family(), weight=QFont.Weight.DemiBold)
    font.setPixelSize(11)
    with QPainter(cap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(_SCALE, _SCALE)
        painter.setPen(QPen(QColor(_GREY), 1))
        painter.setFont(font)
        painter.drawRoundedRect(frame, 4, 4)
        painter.drawText(frame, Qt.AlignmentFlag.AlignCenter, name)
    return cap
