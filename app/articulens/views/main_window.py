"""The window: navigation beside one page at a time."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QIcon, QResizeEvent
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow
from shiboken6 import isValid

from articulens.clinic.keeping import may_keep
from articulens.views.language import use_saved_language
from articulens.views.page import Page
from articulens.views.pages import PAGES
from articulens.views.sidebar import Sidebar
from articulens.views.state import AppState
from articulens.views.theme import ICONS, apply_theme, colours, install_style
from articulens.views.widgets import Notice, column, holding, row
from articulens.views.widgets.keys import bind
from cgmr_core.messages import tr

_ENTRIES = {entry.key: entry for entry in PAGES}
_NARROW_BELOW = 1000
_RECORDING_PAGES = ("practice", "guided")


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        install_style()
        super().__init__()
        self.state = state = AppState(self)
        self.current = ""
        """The key of the page on show."""
        self.successor: MainWindow | None = None
        self._pages: dict[str, Page] = {}
        self.sidebar, self.guide, self.notice = Sidebar(state), Notice(), Notice(closable=True)
        self._content = column(self.guide, self.notice, spacing=8)
        whole = holding(row(self.sidebar, self._content, spacing=0))
        self.setCentralWidget(whole)
        self.setWindowTitle("Articulens")
        self.setWindowIcon(QIcon(str(ICONS / "articulens.svg")))
        self.setAcceptDrops(True)
        self.setMinimumSize(800, 560)
        self.resize(QSize(1280, 720).boundedTo(self.screen().availableSize()))
        bind(self, "Ctrl+Q", self.close)

        state.notified.connect(self.notice.say)
        state.language_changed.connect(self._reopen, Qt.ConnectionType.QueuedConnection)
        state.voice_missed.connect(self._offer_voice)
        state.guided.connect(self.guide.say)
        state.navigated.connect(self._show_page)
        state.guard.changed.connect(self._follow_guard)
        state.guard.idle.connect(self._lock_when_idle)
        state.focus_mode_changed.connect(self.sidebar.setHidden)
        state.settings_changed.connect(self._follow_theme)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_theme)
        for source in (state.recorder, state.player):
            source.failed.connect(self._note_device_failure)
        state.recorder.started.connect(self._forget_device_failure)
        state.recorder.active_changed.connect(self._mention_new_microphone)
        self._device_failure = ""
        self._missed_voice = False
        self._put_away: list[QDialog] = []
        self._mentioned: set[tuple[Path, str]] = set()
        state.restore()
        state.go("home")

    def page(self, key: str = "") -> Any:
        """The page on show, or the one with this key."""
        key = key or self.current
        if key not in self._pages:
            self._pages[key] = page = _ENTRIES[key].make(self.state)
            page.hide()
            page.setAccessibleName(_ENTRIES[key].shown)
            self._content.addWidget(page, 1)
        return self._pages[key]

    def open_files(self, paths: list[Path]) -> None:
        if self.state.guard.seated:
            self.state.notify(tr("Files cannot be opened or saved while a client is at the screen."), "warning")
            return
        if self.page().open_files(paths):
            return
        suffix = "" if paths[0].is_dir() else paths[0].suffix.lower() or "."
        if key := next((entry.key for entry in PAGES if suffix in entry.suffixes), ""):
            self.state.go(key)
        if not (key and self.page().open_files(paths)):
            message = tr("{name}: Articulens cannot open this here. Drop a recording, such as a WAV, MP3 or M4A.")
            self.state.notify(message.format(name=paths[0].name), "warning")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]:
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.open_files(paths)

    def resizeEvent(self, event: QResizeEvent) -> None:
        narrow = self.width() < _NARROW_BELOW
        self.sidebar.set_narrow(narrow)
        self._content.setContentsMargins(*((14, 12, 14, 10) if narrow else (24, 18, 24, 18)))

    def closeEvent(self, event: QCloseEvent) -> None:
        try:
            if self.isVisible():
                self.page().leave()
        finally:
            self.state.close()

    def _reopen(self) -> None:
        """Every text on every page is in the old language, so another window takes this one's place."""
        use_saved_language()
        self.successor = MainWindow()
        self.successor.restoreGeometry(self.saveGeometry())
        self.successor.state.go(self.current)
        self.successor.show()
        self.close()

    def _offer_voice(self, asked_for: bool) -> None:
        from articulens.views.voice import offer_voice

        if self.state.guard.seated:  # A download is the clinician's to choose.
            self._missed_voice |= asked_for or not self.state.settings.voice_offered
        elif asked_for or not self.state.settings.voice_offered:
            offer_voice(self, self.state)

    def _show_page(self, key: str, arguments: dict[str, Any]) -> None:
        self.sidebar.mark(self.current)
        guard = self.state.guard
        if not guard.allows(key):
            key, arguments = "guided" if key == "home" and guard.allows("guided") else "clinic", {}
        if self.current == "clinic" != key:
            if key in _RECORDING_PAGES and self.page().ask_who_speaks(key):
                return
            guard.lock()
        if self.current:
            self.notice.clear()
            self.guide.clear()
        page = self.page(key)
        if self.current:
            self.state.recorder.cancel()
            self.state.player.stop()
            self.page().leave()
            self.page().hide()
        self.current = key
        self.sidebar.show()
        self.sidebar.mark(key)
        page.show()
        page.setFocus()
        page.enter(**arguments)
        if key in _RECORDING_PAGES and not may_keep(self.state.person):
            self._say_nothing_is_kept()

    def _say_nothing_is_kept(self) -> None:
        if self.state.person:
            self.state.notify(tr("There is no consent to keep recordings, so nothing that is said here is kept."))
        else:
            unknown = tr("A guest's takes are not kept on a clinic's computer, since they could be a client's.")
            self.state.notify(unknown, "info", {tr("Choose a person"): lambda: self.state.go("people")})

    def _follow_guard(self) -> None:
        """A banner or a dialog may name a client. A dialog comes back as it was, so that nothing typed is lost."""
        self.notice.clear()
        if not self.state.guard.locked:
            if self._missed_voice:
                self._missed_voice = False
                self.state.change_settings(voice_offered=True)
                more = {tr("See about the model voice"): lambda: self._offer_voice(True)}
                self.state.notify(tr("Some of what the client was to say had no recording."), "info", more)
            while self._put_away:
                if isValid(dialog := self._put_away.pop(0)):
                    dialog.show()

    def _lock_when_idle(self) -> None:
        if self.state.tasks.busy:  # A job ends with a message, which may name a client.
            self.state.guard.wait_again()
            return
        while popup := QApplication.activePopupWidget():
            popup.close()
        self._put_away = [dialog for dialog in self.findChildren(QDialog) if dialog.isVisible()]
        for dialog in reversed(self._put_away):
            dialog.hide()
        self.state.player.stop()
        self.state.recorder.cancel()
        self.state.guard.lock()

    def _follow_theme(self) -> None:
        before = colours()
        apply_theme(self.state.settings.theme)
        if colours() is not before:
            self.state.theme_changed.emit()

    def _mention_new_microphone(self, recording: bool) -> None:
        """After a take, offer to enrol again if the microphone is not the enrolment's. Once is enough."""
        person, device = self.state.person, self.state.recorder.device
        if recording or not person or not device or self.state.guard.seated or self.current == "enrol":
            return
        if self.state.speaker.adapted and (person.folder, device) not in self._mentioned:
            from articulens.enrolment.session import enrolled_microphone  # Too heavy for the start.

            self._mentioned.add((person.folder, device))
            if enrolled_microphone(person) not in ("", device):
                self.state.notify(
                    tr("This is not the microphone that you enrolled with. You can read again with this one."),
                    "info",
                    {tr("Enrol again"): lambda: self.state.go("enrol", person=person, anew=True)},
                )

    def _note_device_failure(self, text: str) -> None:
        self._device_failure = text

    def _forget_device_failure(self) -> None:
        if self.notice.text == self._device_failure:
            self.notice.clear()
