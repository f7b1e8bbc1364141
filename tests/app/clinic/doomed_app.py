"""The app in a group session, until it is killed. A fork server imports this once, so each start is quick."""

from PySide6.QtWidgets import QApplication

import articulens.views.clinic.charts
import articulens.views.clinic.page  # noqa: F401
from articulens.clinic import material
from articulens.clinic.model import Score
from articulens.inversion.speaker import Speaker
from articulens.packs.catalogue import open_pack
from articulens.takes import attempts
from articulens.views.main_window import MainWindow
from tests.app.clinic.cases import sound

material.warm_up()
attempts.warm_up(Speaker(open_pack()))


def take(client, number):
    return sound(1000 * ord(client.name[-1]) + number, samples=4000)


def resume_and_score(finished):
    """Sends None once the session is on show, then the id of each trial that the screen has counted."""
    application, window = QApplication([]), MainWindow()
    window.state.go("clinic")
    window.state.guard.unlock()
    window.page().enter()
    window.page().caseload.panel.resume.click()
    screen = window.page().screen_on_top
    finished.send(None)
    while True:
        sitting = screen.sitting
        number = len(sitting.scored) + 1
        screen.record.recorded.emit(take(sitting.client, number))
        application.processEvents()
        screen.scores[number % len(Score)].click()
        finished.send(sitting.scored[number - 1].id)
        screen.next_turn.click()
