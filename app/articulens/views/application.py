"""Starting and ending the desktop application."""

import os
import signal
import sys
import threading

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QLockFile, Qt, QTranslator
from PySide6.QtWidgets import QApplication, QMessageBox
from threadpoolctl import threadpool_limits

from articulens.audio.devices import settle
from articulens.places import data_folder
from articulens.views.errors import ErrorReporter
from articulens.views.main_window import MainWindow
from articulens.views.theme import install_style
from cgmr_core.errors import InputError
from cgmr_core.messages import catalogue


def run() -> int:
    """Open the window, and return the exit status once it is closed."""
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        # Qt would abort.
        raise InputError("there is no screen to open the window on. See articulens --help for what works without one.")
    # BLAS's threads spin while they wait, and would starve the sound and the drawing.
    threadpool_limits(1, "blas")
    application = QApplication.instance() or QApplication(["articulens"])
    QApplication.setApplicationName("Articulens")
    QApplication.setDesktopFileName("articulens")
    _translate(application)
    try:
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
    """Keep other windows out of the data folder while the result lives. A crashed window's lock is taken over."""
    lock = QLockFile(str(data_folder() / "window.lock"))
    lock.setStaleLockTime(0)
    # A full disk cannot take the lock, and must not keep people from their records.
    if not lock.tryLock(0) and lock.error() == QLockFile.LockError.LockFailedError:
        raise InputError("Articulens is already open. Use that window, or close it first.")
    return lock


def _translate(application: QCoreApplication) -> None:
    """Use the system's language if the catalogue has it, and then for Qt's own dialogs too. The worker inherits it."""
    os.environ.setdefault("LANGUAGE", ":".join(name.replace("-", "_") for name in QLocale().uiLanguages()))
    catalogue.cache_clear()
    translator, folder = QTranslator(application), QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if catalogue().info() and translator.load(QLocale(), "qtbase", "_", folder):
        application.installTranslator(translator)
