"""Which of several tries in a take was judged, and a button for each."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QWidget

from articulens.views.takes.loop import TakeLoop
from articulens.views.widgets import button, label, row
from cgmr_core.messages import tr

_MOST = 6


class TryChooser(QWidget):
    """Hidden unless the take on show holds more than one try. Of many, it offers those round the judged one."""

    def __init__(self, loop: TakeLoop) -> None:
        super().__init__()
        self._transport = loop.transport
        self.text, self.choices = label(role="muted"), [button("") for _ in range(_MOST)]
        self._group = QButtonGroup(self)
        self._group.idClicked.connect(loop.choose)
        for choice in self.choices:
            choice.setCheckable(True)
            choice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            choice.setStyleSheet("padding: 3px 12px; min-height: 0")
            self._group.addButton(choice)
        self.setLayout(row(self.text, *self.choices, None, spacing=6))
        self.hide()
        loop.transport.loaded.connect(self._follow)

    def _follow(self) -> None:
        lead = self._transport.pairing.lead if self._transport.pairing else None
        self.setVisible(bool(lead and len(lead.utterances) > 1))
        if not lead or len(lead.utterances) < 2:
            return
        self.text.setText(tr("{0} tries were heard. This is try {1}:", len(lead.utterances), lead.judged + 1))
        first = max(min(lead.judged - _MOST // 2, len(lead.utterances) - _MOST), 0)
        for index, choice in enumerate(self.choices, first):
            self._group.setId(choice, index)
            choice.setVisible(index < len(lead.utterances))
            choice.setChecked(index == lead.judged)
            if index < len(lead.utterances):
                choice.setText(tr("Try {0}, at {1:.1f} s", index + 1, lead.utterances[index][0]))
