import functools

import pytest
from PySide6.QtCore import Qt

from articulens.audio.files import read_audio
from articulens.inversion.speaker import Speaker
from articulens.packs.catalogue import open_pack
from articulens.places import RESOURCES
from articulens.takes.stretch import slowed
from articulens.takes.tracks import take_track


@pytest.fixture(scope="session")
def speaker():
    return Speaker(open_pack())


@pytest.fixture(scope="session")
def demo_file():
    """The demo voice's practice take with this number: 3 is “key”, 4 “key” said as “tea”, 7 a sentence."""
    return lambda number: next((RESOURCES / "demo" / "practice").glob(f"{number}-*.opus"))


@pytest.fixture(scope="session")
def demo(demo_file):
    return functools.cache(lambda number: read_audio(demo_file(number)))


@pytest.fixture(scope="session")
def held_sh(speaker, demo):
    """The /ʃ/ of “ship”, drawn out to about two seconds."""
    hiss = take_track(demo(5), "ship", speaker).phones[0]
    return slowed(demo(5)[round(16_000 * hiss.start) : round(16_000 * hiss.end)], (hiss.end - hiss.start) / 2)


@pytest.fixture
def shown(wait, window):
    """Waits for background work to end, and gives the page on show."""

    def page():
        wait(lambda: not window.state.tasks.busy)
        return window.page()

    return page


@pytest.fixture
def press(qtbot, window):
    """Presses a key where the focus is. Taps of Space closer than a hand can make them would count as one hold."""

    def press_key(key, *modifiers):
        window.activateWindow()  # Shortcuts need that, and a popup that has closed gives it back only later.
        qtbot.waitUntil(window.isActiveWindow)
        if key == Qt.Key.Key_Space:
            qtbot.wait(60)
        qtbot.keyClick(window.focusWidget() or window, key, *modifiers)

    return press_key
