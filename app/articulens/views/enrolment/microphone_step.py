"""The second step: is the microphone good enough? The answer never holds anyone back."""

from PySide6.QtWidgets import QWidget

from articulens.views.microphone_check import MicrophoneCheck
from articulens.views.state import AppState
from articulens.views.widgets import Card, button, column, label, row
from cgmr_core.messages import tr


class MicrophoneStep(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.check = MicrophoneCheck(state, space_records=True)
        self.next = button(tr("Continue"), role="primary")
        self.check.checked.connect(self._lead_on)
        tips = tr(
            "Sit in a quiet room, about a hand's length from the microphone. "
            "Use the microphone that you will practise with. Your voice stays on this computer."
        )
        card = Card(label(tr("Check your microphone"), "heading"), label(tips, "muted", wrap=True), 6, self.check)
        self.setLayout(column(card, None, row(None, self.next)))
        self.setFocusProxy(self.check.record)

    def _lead_on(self, good: bool) -> None:
        if good:
            self.next.setFocus()
