"""The first screen of all: who the app is for."""

from functools import partial

from PySide6.QtWidgets import QWidget

from articulens.views.head import HeadView
from articulens.views.language import LanguageChoice
from articulens.views.state import AppState
from articulens.views.widgets import Card, button, column, label, row
from articulens.views.widgets.notices import Glyph
from cgmr_core.articulation import pose
from cgmr_core.messages import tr


def audience_titles() -> dict[str, str]:
    return {"myself": tr("Myself"), "child": tr("My child"), "clients": tr("My clients")}


class Welcome(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state, self.head = state, HeadView()
        about = {
            "myself": ("person", tr("Find the sounds that I need, and practise a little each day.")),
            "child": ("people", tr("Pictures, short words, and homework from a clinician.")),
            "clients": ("clinic", tr("Screen, treat and keep records, as a speech clinician.")),
        }
        self.choices = {
            key: button(title, partial(self._choose, key), role="primary") for key, title in audience_titles().items()
        }
        cards = []
        for key, (icon, text) in about.items():
            self.choices[key].setMinimumWidth(116)
            line = row(Glyph(icon, 26), label(text, wrap=True), self.choices[key], spacing=14)
            line.setStretch(1, 1)
            cards.append(Card(line, margin=14))
        lead = label(tr("Speak, and watch a tongue, lips and jaw move beside a model speaker's."), "muted", wrap=True)
        self.demo = button(tr("Watch the demo"), lambda: state.go("demo"), role="link", icon="play")
        self.language = LanguageChoice(state)
        asking = label(tr("Who is this for?"), "heading")
        title = label(tr("See how you speak"), "prompt", wrap=True)
        left = column(None, title, lead, 12, asking, *cards, 6, self.language, None)
        self.head.setMaximumHeight(480)
        self.head.set_pose(pose("TH"), frication=1)
        right = column(None, self.head, row(None, self.demo, None), None)
        right.setStretch(1, 20)
        layout = row(left, right, spacing=28)
        layout.setStretch(0, 3)
        layout.setStretch(1, 2)
        self.setLayout(layout)
        self._restyle()
        state.theme_changed.connect(self._restyle)

    def _restyle(self) -> None:
        self.head.set_style(self._state.head_style(lips=True))

    def _choose(self, audience: str) -> None:
        state = self._state
        state.change_settings(audience=audience, show_symbols=audience == "clients")
        state.go("clinic" if audience == "clients" else "home" if state.person else "enrol")
