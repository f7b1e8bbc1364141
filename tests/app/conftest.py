"""Fixtures for the window and for sound. No test can reach a real screen or sound device."""

import multiprocessing
import os
import threading

import pytest

from tests.app.virtual_sound import VirtualSound

os.environ["QT_QPA_PLATFORM"] = os.environ.get("ARTICULENS_TEST_PLATFORM", "offscreen")

PATIENCE = 40_000
"""Milliseconds to wait for anything. Only a failing test waits so long."""


@pytest.fixture(scope="session")
def sound_server():
    server = VirtualSound()
    yield server
    server.close()


@pytest.fixture
def sound(sound_server):
    """The virtual microphone and speaker. The test must leave no stream open."""
    from articulens.audio import devices

    sound_server.start()
    yield sound_server
    sound_server.hush()
    sound_server.start()
    sound_server.plug()
    assert devices.settle(PATIENCE / 1000)
    assert not devices._open_streams


@pytest.fixture
def open_window(qtbot, sound):
    """Opens the real window, as often as called. Closing must leave no timer, task thread or process behind."""
    from PySide6.QtCore import QCoreApplication, QEvent, QTimer

    from articulens.views.main_window import MainWindow

    windows = []

    def open_one():
        windows.append(window := MainWindow())
        window.resize(1280, 720)
        with qtbot.waitActive(window, timeout=PATIENCE):
            window.show()
            window.activateWindow()
        return window

    yield open_one
    ticking = []
    for window in windows:
        window.close()
        ticking += [timer.parent() for timer in window.findChildren(QTimer) if is_ticking(timer)]
        window.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not ticking
    assert not [thread for thread in threading.enumerate() if thread.name.startswith(("task", "worker"))]
    assert not multiprocessing.active_children()


def is_ticking(timer):
    return timer.isActive() and not timer.isSingleShot()


@pytest.fixture
def window(open_window):
    return open_window()


@pytest.fixture
def wait(qtbot):
    """Runs the event loop until `condition()` is truthy."""
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)


@pytest.fixture
def speak(window, sound, wait):
    """Once the window is listening, speaks `audio` into the microphone, and waits for the take to end."""

    def speak_take(audio):
        recorder, ended = window.state.recorder, []
        wait(lambda: recorder.hearing)
        recorder.active_changed.connect(note := lambda active: ended.append(True))
        sound.say(audio)
        wait(lambda: ended)
        recorder.active_changed.disconnect(note)

    return speak_take


@pytest.fixture(autouse=True)
def qt_in_english():
    yield
    from PySide6.QtCore import QCoreApplication, QLocale, QTranslator

    QLocale.setDefault(QLocale.system())
    if (application := QCoreApplication.instance()) and (translator := application.findChild(QTranslator)):
        application.removeTranslator(translator)
