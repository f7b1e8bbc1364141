"""Click the demo in the real window, and fail unless its first take is shown adapted and scored."""

import sys

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

import articulens
from articulens.views.main_window import MainWindow


def main() -> int:
    application, window = QApplication([]), MainWindow()
    window.show()
    window.page().shown.demo.click()

    def check() -> None:
        pairing = window.current == "practice" and window.page().bench.pairing
        if pairing and pairing.second:
            shown = window.state.speaker.adapted and pairing.second.sounds
            print(f"The demo ran from {articulens.__path__[0]}." if shown else "The demo showed no scores.")
            application.exit(0 if shown else 1)

    timer = QTimer()
    timer.timeout.connect(check)
    timer.start(50)
    QTimer.singleShot(120_000, lambda: application.exit(1))
    status = application.exec()
    window.close()
    return status


if __name__ == "__main__":
    sys.exit(main())
