"""Starting and ending the desktop application."""

import contextlib
import os
import signal
import sys
import threading

from threadpoolctl import threadpool_limits

from articulens.audio.devices import settle
from articulens.places import data_folder
from articulens.views.qt_start import importing_qt, start_qt
from cgmr_core.errors import InputError

with importing_qt():
    from PySide6.QtCore import QLockFile, QSysInfo, Qt, QTimer
    from PySide6.QtWidgets import QApplication, QMessageBox

    from articulens.views.errors import ErrorReporter
    from articulens.views.language import use_saved_language
    from articulens.views.main_window import MainWindow
    from articulens.views.theme import install_style

LOCK_SECONDS = 120
"""How long a lock outlasts its last renewal. Nothing else tells whether another computer's window is still open."""


def run() -> int:
    """Open the window, and return the exit status once it is closed."""
    # BLAS's threads spin while they wait, and would starve the sound and the drawing.
    threadpool_limits(1, "blas")
    application = start_qt()
    QApplication.setApplicationName("Articulens")
    QApplication.setDesktopFileName("articulens")
    try:
        use_saved_language()
        lock = claim_data_folder()
        if any(data_folder().glob(".restor*")):
            from articulens.backup import finish_restore

            finish_restore()
        window = MainWindow()
    except (InputError, OSError) as error:
        install_style()
        refusal = QMessageBox(QMessageBox.Icon.Warning, "Articulens", str(error))
        refusal.setTextFormat(Qt.TextFormat.PlainText)
        refusal.exec()
        raise
    renewal = QTimer(application, interval=1000 * LOCK_SECONDS // 6)
    renewal.timeout.connect(lambda: renew(lock))
    renewal.start()
    reporter = ErrorReporter(window)
    sys.excepthook = reporter.handle
    threading.excepthook = lambda raised: reporter.handle(*raised[:3])
    # Python cannot see Ctrl+C while Qt waits. Everything is saved as it happens, so ending at once is safe.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window.show()
    status = application.exec()
    lock.unlock()
    if not settle(2):
        # PortAudio's exit handler would wait for the frozen sound server for ever.
        os._exit(status)
    return status


def claim_data_folder() -> QLockFile:
    """Keep other windows out of the data folder while the result lives, and is renewed.

    A window that crashed on this computer loses its lock at once, and one on another computer when it expires.
    """
    lock = QLockFile(str(data_folder() / "window.lock"))
    lock.setStaleLockTime(1000 * LOCK_SECONDS)
    # A full disk cannot take the lock, and must not keep people from their records.
    if lock.tryLock(0) or lock.error() != QLockFile.LockError.LockFailedError:
        return lock
    _, computer, _ = lock.getLockInfo()
    if computer and computer != QSysInfo.machineHostName():
        raise InputError(
            "Articulens is using this data folder on the computer “{0}”. Close it there. "
            "If that computer is off, try again in {1} minutes.",
            computer,
            LOCK_SECONDS // 60,
        )
    raise InputError("Articulens is already open. Use that window, or close it first.")


def renew(lock: QLockFile) -> None:
    with contextlib.suppress(OSError):  # A share may be out of reach for a while.
        os.utime(lock.fileName())
