"""The line that says the picture is an estimate, and the limits that it opens."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from articulens.places import RESOURCES
from articulens.views.widgets import Dialog, button, column, label, row, scrolling
from cgmr_core.messages import tr


def limits() -> dict[str, str]:
    """Each heading of resources/limits.md, with its paragraph."""
    sections = (RESOURCES / "limits.md").read_text(encoding="utf-8").split("\n## ")[1:]
    return {title: " ".join(text.split()) for title, text in (section.split("\n", 1) for section in sections)}


def estimate_text() -> str:
    return tr("The picture is an estimate from sound, not a scan.")


class LimitsDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("What the picture can and cannot show"))
        shown = {tr(title): tr(text) for title, text in limits().items()}
        points = [column(label(title, "heading"), label(text, wrap=True), spacing=3) for title, text in shown.items()]
        reading = scrolling(column(*points, None, spacing=14))
        reading.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        reading.setAccessibleName(self.windowTitle())
        reading.setAccessibleDescription(" ".join(f"{title}. {text}" for title, text in shown.items()))
        close = button(tr("Close"), self.accept, role="primary")
        self.setLayout(column(label(self.windowTitle(), "title"), reading, row(None, close), spacing=14, margin=24))
        self.resize(780, 640)


class EstimateLine(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.link = button(tr("What it can and cannot show"), lambda: LimitsDialog(self).open(), role="link")
        self.link.setStyleSheet("font-size: 12px")
        self.setLayout(row(label(estimate_text(), "caption"), self.link, None, spacing=2))
