"""A person at the window."""

import numpy as np
import soxr
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from articulens.clinic.lock import has_pin, set_pin
from articulens.packs.catalogue import open_pack
from articulens.takes.tracks import find_prompt

PIN, RECOVERY_CODE = "2580", "ACDE-FHJK-MNPR"


class Hands:
    """Does what a person at the window does."""

    def __init__(self, window, qtbot, wait):
        self.window, self.qtbot, self.wait = window, qtbot, wait

    @property
    def dialog(self):
        self.wait(QApplication.activeModalWidget)
        return QApplication.activeModalWidget()

    def press(self, *keys):
        for key in keys:
            target = QApplication.activeModalWidget() or self.window
            target.activateWindow()
            self.wait(target.isActiveWindow)
            self.qtbot.keyClick(target, getattr(Qt.Key, f"Key_{key}"))

    def choose_file(self, path):
        dialog = self.dialog
        assert isinstance(dialog, QFileDialog)
        dialog.setDirectory(str(path.parent))
        dialog.focusWidget().setText(path.name)
        dialog.accept()
        self.finish_work()

    def choose_from(self, menu_button, words):
        next(action for action in menu_button.menu().actions() if words in action.text()).trigger()

    def confirm(self):
        box = self.dialog
        next(each for each in box.buttons() if box.buttonRole(each) == QMessageBox.ButtonRole.DestructiveRole).click()
        self.finish_work()

    def finish_work(self):
        self.wait(lambda: not self.window.state.tasks.busy)

    def open_clinic(self):
        """The Clinic page, past its PIN."""
        if not has_pin():
            set_pin(PIN, RECOVERY_CODE)
        self.window.state.go("clinic")
        return self.unlock()

    def unlock(self):
        page = self.window.page()
        if page.is_shut:
            page.lock_screen.pin.setText(PIN)
            page.lock_screen.unlock.click()
        return page

    def score(self, marks):
        """Press each key, once its item is on show."""
        conductor = self.window.page().screen_on_top.conductor
        for key in marks:
            conductor.go_on()
            self.press(key)
        conductor.go_on()

    def run(self, sitting):
        """Resume a session from the caseload, and give its screen."""
        self.open_clinic().caseload.show_client(sitting.client)
        self.window.page().caseload.panel.resume.click()
        return self.window.page().screen_on_top


def imitated(text):
    """The reference's recording, a little slower and deeper, so that it is not taken for the app's own playback."""
    pack = open_pack()
    return soxr.resample(pack.audio(find_prompt(pack, text) or pack.prompts[-1]), 16000, 18000)


def memo_of(texts):
    """Each said once, with pauses between, in a room that is not quite silent."""
    audio = np.concatenate([np.pad(0.5 * imitated(text), 5000) for text in texts])
    return (audio + np.random.default_rng(0).normal(0, 0.001, len(audio))).astype(np.float32)
