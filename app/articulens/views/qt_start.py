"""Loading Qt on a Linux system that may lack the libraries, or the screen, that it needs."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from cgmr_core.errors import InputError
from cgmr_core.messages import tr

if TYPE_CHECKING:
    from PySide6.QtCore import QCoreApplication

PACKAGES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
"""What Qt's wheels leave to the system, and its package on Debian and Ubuntu."""


@contextmanager
def importing_qt() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        if missing := _missing_libraries():
            raise missing from error
        raise


def start_qt() -> "QCoreApplication":
    """The application. Where Qt would abort, the process ends with one line and the status 1."""
    from PySide6.QtCore import QtMsgType, qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise InputError("there is no screen to open the window on. See articulens --help for what works without one.")
    warnings: list[str] = []

    def listen(kind: QtMsgType, _context: object, text: str) -> None:
        warnings.append(text)
        if kind == QtMsgType.QtFatalMsg:
            cause = _missing_libraries() or InputError(
                "the window could not be opened: {0}", warnings[0].split("\n")[0]
            )
            print(tr("articulens: {0}", cause), file=sys.stderr, flush=True)
            os._exit(1)

    before = qInstallMessageHandler(listen)
    try:
        return QApplication.instance() or QApplication(["articulens"])
    finally:
        qInstallMessageHandler(before)


def _missing_libraries() -> InputError | None:
    missing = [name for name in PACKAGES if sys.platform == "linux" and not _loads(name)]
    if not missing:
        return None
    return InputError(
        "the window needs system libraries that are missing: {0}. On Debian and Ubuntu, run: sudo apt install {1}",
        ", ".join(missing),
        " ".join(PACKAGES[name] for name in missing),
    )


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
