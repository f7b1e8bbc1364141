"""The Save menu: a comparison as video, a frame as a picture, and a take as WAV, CSV or TextGrid."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from articulens.language.text import shown_text
from articulens.practice.export import export_take, export_video
from articulens.takes.passages import with_slow_repeat
from articulens.views.state import AppState
from articulens.views.studio.scene import Scene
from articulens.views.takes.transport import Transport
from articulens.views.widgets.files import JobDialog, ask_to_save
from cgmr_core.messages import tr


class SaveMenu(QMenu):
    def __init__(self, parent: QWidget, state: AppState, transport: Transport, scene: Callable[[], Scene]) -> None:
        super().__init__(parent)
        self._page, self._state, self._transport, self._scene = parent, state, transport, scene
        self.by_suffix = {}
        for group in (
            {"webm": tr("Video, for browsers (WebM)…"), "mp4": tr("Video, for media players (MP4)…")},
            {"png": tr("This frame as a picture (PNG)…"), "svg": tr("This frame as a drawing (SVG)…")},
            {
                "wav": tr("The take's sound (WAV)…"),
                "csv": tr("The take's movement (CSV)…"),
                "TextGrid": tr("The take's words and sounds (Praat TextGrid)…"),
            },
        ):
            self.addSeparator()
            for suffix, title in group.items():
                self.by_suffix[suffix] = self.addAction(title, partial(self._ask, suffix))
        self.aboutToShow.connect(self._offer)

    def save(self, path: Path) -> None:
        """Write the kind of file that the suffix of `path` names, in the background."""
        scene, tasks = self._scene(), self._state.tasks

        def done(_result: None) -> None:
            self._state.notify(tr("Saved {0}", path), "success")

        if path.suffix.lower() in (".png", ".svg"):
            tasks.in_thread(self._state, scene.save_frame, path, self._transport.playhead, done=done)
        elif path.suffix.lower() in (".webm", ".mp4"):
            waiting = JobDialog(self._page, self._state, tr("Making the video…"))
            waiting.run(
                export_video, path, with_slow_repeat(self._transport.whole_round()), scene.video_frame, done=done
            )
        else:
            tasks.in_thread(self._state, export_take, path, scene.pairing.lead, done=done)

    def _offer(self) -> None:
        lead = self._scene().pairing.lead
        self.by_suffix["wav"].setEnabled(lead.audio is not None)
        self.by_suffix["TextGrid"].setEnabled(bool(lead.phones))

    def _ask(self, suffix: str) -> None:
        self._transport.stop()
        name = shown_text(self._scene().pairing.lead.text) or tr("take")
        ask_to_save(self._page, suffix.upper(), name, f".{suffix}", self.save)
