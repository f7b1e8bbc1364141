"""Getting the model voice, and choosing how it reads."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from articulens.views.state import AppState
from articulens.views.widgets import Card, button, label, row
from articulens.views.widgets.files import JobDialog, ask_for_folder
from articulens.views.widgets.forms import Choices, tick
from articulens.voice import download
from cgmr_core.messages import tr


def voice_titles() -> dict[str, str]:
    return {"af_heart": tr("A woman's voice"), "am_michael": tr("A man's voice")}


def offer_voice(parent: QWidget, state: AppState) -> None:
    text = tr(
        "These words have no recording. A synthetic voice can say any text, after one download of {0} MB from {1}. "
        "Nothing that you type or say is sent.",
        download.MEGABYTES,
        download.hub().partition("//")[2],
    )
    actions = {
        tr("Download"): lambda: _install(parent, state),
        tr("Use a folder…"): lambda: _ask_for_folder(parent, state),
        tr("Not now"): lambda: None,
    }
    state.change_settings(voice_offered=True)
    state.notify(text, "info", actions)


def _ask_for_folder(parent: QWidget, state: AppState) -> None:
    ask_for_folder(parent, tr("The folder with {0}", download.FILE), lambda folder: _install(parent, state, folder))


def _install(parent: QWidget, state: AppState, folder: Path | None = None) -> None:
    waiting = JobDialog(parent, state, tr("Fetching the model voice…"))
    waiting.run(download.install, folder, done=lambda _: state.voice_installed.emit())


class VoiceCard(Card):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state, self.status = state, label(role="muted", wrap=True)
        self.voice, self.slow = Choices(voice_titles(), name=tr("Voice")), tick(tr("Read slowly"), False)
        self.voice.activated.connect(lambda: state.change_settings(voice=self.voice.value))
        self.slow.clicked.connect(lambda on: state.change_settings(slow_voice=on))
        self.fetch = button(tr("Download ({0} MB)", download.MEGABYTES), lambda: _install(self, state))
        self.folder = button(tr("Use a folder…"), lambda: _ask_for_folder(self, state), icon="folder")
        self.body.addWidget(label(tr("Model voice"), "heading"))
        self.body.addWidget(self.status)
        self.body.addLayout(row(self.voice, self.slow, self.fetch, self.folder, None))
        state.voice_installed.connect(self.refresh)

    def refresh(self) -> None:
        settings, installed = self._state.settings, download.is_installed()
        self.voice.choose(settings.voice)
        self.slow.setChecked(settings.slow_voice)
        for control in (self.voice, self.slow, self.fetch, self.folder):
            control.setVisible(installed == (control in (self.voice, self.slow)))
        self.status.setText(
            tr("A synthetic voice says any text, on this computer.")
            if installed
            else tr("Only the built-in prompts have sound. With the model voice, any text has.")
        )
