"""The light and the dark look. A widget that paints itself asks `colours()` each time."""

import functools
from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton, QApplication

from articulens.places import RESOURCES

ICONS = RESOURCES / "icons"
VERDICT_MARKS = {"right": "✓", "wrong": "✗", "unsure": "?"}
"""Colour is never the only sign of a verdict."""


@dataclass(frozen=True)
class Colours:
    """Hex colours. Pairs that must be told apart lie on the blue-to-orange axis, which colour-blind eyes keep."""

    dark: bool
    window: str
    surface: str
    raised: str
    border: str
    outline: str
    text: str
    muted: str
    disabled: str
    accent: str
    accent_strong: str
    accent_soft: str
    on_accent: str
    right: str
    right_soft: str
    wrong: str
    wrong_soft: str
    unsure: str
    unsure_soft: str
    reference: str
    """The reference's curves and outline."""
    you: str
    """The person's curves and outline."""

    def verdict(self, verdict: str, *, soft: bool = False) -> str:
        """The colour of right, wrong or unsure: for text and lines, or `soft` to lie behind ordinary text."""
        return getattr(self, f"{verdict}_soft" if soft else verdict)


# fmt: off
LIGHT = Colours(
    dark=False, window="#f4f6f9", surface="#ffffff", raised="#edf0f5", border="#dfe4ec", outline="#c3cad6",
    text="#1a2130", muted="#586275", disabled="#9aa3b2",
    accent="#1f5fd0", accent_strong="#174ba8", accent_soft="#e2ecfd", on_accent="#ffffff",
    right="#00708a", right_soft="#d6f0f3", wrong="#bd4600", wrong_soft="#fde3d2",
    unsure="#6f6758", unsure_soft="#f6efd5", reference="#1f6fd0", you="#d9730d",
)
DARK = Colours(
    dark=True, window="#13171f", surface="#1c222d", raised="#28303e", border="#2e3746", outline="#455064",
    text="#e9edf4", muted="#a2acbd", disabled="#626c7d",
    accent="#7aaaff", accent_strong="#9cc0ff", accent_soft="#22365a", on_accent="#0d1626",
    right="#4fcbe0", right_soft="#143c45", wrong="#ff9552", wrong_soft="#4d2a15",
    unsure="#bdb5a2", unsure_soft="#3d3822", reference="#6fb0ff", you="#ffab4d",
)
# fmt: on


def colours() -> Colours:
    return DARK if QGuiApplication.palette().window().color() == QColor(DARK.window) else LIGHT


def apply_theme(name: str) -> None:
    """Restyle the whole application: light, dark, or as the system is."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    chosen = DARK if name == "dark" or (name != "light" and system_is_dark) else LIGHT
    if application.styleSheet() and chosen is colours():
        return
    application.setPalette(_palette(chosen))
    sheet = Template((RESOURCES / "theme.qss").read_text("utf-8"))
    application.setStyleSheet(sheet.substitute(asdict(chosen), icons=ICONS.as_posix()))
    for widget in application.allWidgets():
        if isinstance(widget, QAbstractButton) and widget.property("icon_name"):
            set_icon(widget, widget.property("icon_name"))


@functools.cache
def tinted_icon(name: str, colour: str) -> QIcon:
    """One of resources/icons in one colour, large enough for high-density screens."""
    pixmap = QPixmap(144, 144)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(str(ICONS / f"{name}.svg")).render(painter)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(pixmap.rect(), QColor(colour))
    return QIcon(pixmap)


def set_icon(button: QAbstractButton, name: str) -> None:
    """Give `button` an icon that follows the theme."""
    now = colours()
    by_role = {"primary": now.on_accent, "record": now.on_accent, "danger": now.wrong, "link": now.accent}
    icon = QIcon(tinted_icon(name, by_role.get(button.property("role"), now.text)))
    icon.addPixmap(tinted_icon(name, now.disabled).pixmap(144), QIcon.Mode.Disabled)
    button.setProperty("icon_name", name)
    button.setIcon(icon)


@functools.cache
def install_style() -> None:
    """Call before making widgets. The typeface is Inter, which has the IPA letters that many system fonts lack."""
    QApplication.setStyle("Fusion")
    for path in (RESOURCES / "fonts").glob("*.otf"):
        QFontDatabase.addApplicationFont(str(path))
    font = QFont("Inter")
    font.setPixelSize(14)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    for feature in ("cv05", "cv08"):  # An l with a tail and an I with serifs, which otherwise look the same.
        font.setFeature(QFont.Tag(feature), 1)
    QApplication.setFont(font)


def _palette(chosen: Colours) -> QPalette:
    palette, role = QPalette(QColor(chosen.surface), QColor(chosen.window)), QPalette.ColorRole
    for colour, roles in (
        (chosen.text, (role.WindowText, role.Text, role.ButtonText)),
        (chosen.surface, (role.Base, role.Button)),
        (chosen.window, (role.Window, role.AlternateBase)),
        (chosen.accent, (role.Highlight, role.Link, role.Accent)),
        (chosen.on_accent, (role.HighlightedText,)),
        (chosen.muted, (role.PlaceholderText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chosen.disabled))
    return palette
