"""Who has the screen: the clinician, once they have given the PIN; a client; or anyone."""

from collections.abc import Iterable

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QClipboard, QGuiApplication, QWindow

from articulens.clinic.lock import Keyhole, has_pin, note_client_at_screen, was_client_at_screen

IDLE_MILLISECONDS = 5 * 60_000
_INPUT = frozenset({QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.Wheel, QEvent.Type.TouchBegin})


class Guard(QObject):
    """The clinic's records are on show only while it is not `locked`.

    While a client is `seated`, every page is barred but the clinic and their own `pages`, and so is every file.
    """

    changed = Signal()
    idle = Signal()
    """Nobody has touched the unlocked clinic for a while."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.keyhole, self.pages = Keyhole(), frozenset[str]()
        self._is_open = False
        self._timer = QTimer(self, interval=IDLE_MILLISECONDS, singleShot=True)
        self._timer.timeout.connect(self.idle)
        self._set_seated(was_client_at_screen())
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.focusWindowChanged.connect(self._watch)

    @property
    def locked(self) -> bool:
        return not self._is_open and has_pin()

    def allows(self, page: str) -> bool:
        return not self.seated or page == "clinic" or page in self.pages

    def unlock(self) -> None:
        """For the lock screen, once the PIN has been given or set."""
        note_client_at_screen(False)
        self._is_open, self.pages = True, frozenset()
        self._set_seated(False)
        self._watch(QGuiApplication.focusWindow())
        self.wait_again()
        self.changed.emit()

    def lock(self) -> None:
        if self._is_open:
            self._is_open = False
            self._timer.stop()
            self.changed.emit()

    def seat(self, pages: Iterable[str] = ()) -> None:
        """Hand the screen to a client, until the PIN is given."""
        note_client_at_screen(True)
        self._is_open, self.pages = False, frozenset(pages)
        self._timer.stop()
        self._set_seated(True)
        # A note that was copied could be pasted into any field.
        for mode in (QClipboard.Mode.Clipboard, QClipboard.Mode.Selection):
            QGuiApplication.clipboard().clear(mode)
        self.changed.emit()

    def wait_again(self) -> None:
        if self._is_open:
            self._timer.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not self._is_open:
            watched.removeEventFilter(self)
        elif event.type() in _INPUT:
            self._timer.start()
        return False

    def _watch(self, window: QWindow | None) -> None:
        if window and self._is_open:
            window.installEventFilter(self)

    def _set_seated(self, seated: bool) -> None:
        self.seated = seated
        if application := QCoreApplication.instance():
            application.setProperty("files_barred", seated)
