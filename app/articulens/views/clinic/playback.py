"""A trial beside its model."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from articulens.clinic.model import Target, Trial
from articulens.inversion.speaker import Speaker
from articulens.language.text import shown_text
from articulens.takes.tracks import Track, model_track, tolerant_track
from articulens.views.state import AppState
from articulens.views.widgets import Dialog, Notice, button, column, row
from articulens.views.widgets.forms import OneLine, day_title
from cgmr_core.arrays import Floats
from cgmr_core.messages import tr


class PlaybackDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        state: AppState,
        trial: Trial,
        target: Target,
        audio: Floats,
        speaker: Speaker,
        owner: Path,
    ) -> None:
        # Its plots are slow to import, and a session may never need them.
        from articulens.views.studio.side_by_side import SideBySide

        super().__init__(parent, tr("Side by side"))
        self.view, notice = SideBySide(state), Notice()
        title = OneLine(f"“{shown_text(trial.text)}” · {target.title} · {day_title(trial.at.date())}", "heading")
        top = row(title, button(tr("Close"), self.accept))
        top.setStretch(0, 1)
        self.setLayout(column(top, notice, self.view, margin=16))
        self.resize(parent.window().size() * 0.94)
        aim = target.aim(trial.text, trial.level)
        self.view.loop.speaker, self.view.loop.owner = speaker, owner
        self.view.loop.failed.connect(notice.fail)

        def tracks() -> tuple[Track, Track]:
            return model_track(aim.text, speaker), tolerant_track(audio, aim.text, speaker)

        self.view.load(tracks, (tr("Model"), tr("Client")), aim)
