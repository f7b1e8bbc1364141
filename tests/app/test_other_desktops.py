"""Sound on Windows and macOS, through a mock of PortAudio; a shared data folder; a system without Qt's libraries."""

import os
import subprocess
import sys
import time
from types import SimpleNamespace

import numpy as np
import pytest

from articulens.audio import devices, playback
from articulens.audio.devices import DeviceError
from articulens.audio.microphone import Microphone
from articulens.audio.playback import Playback
from articulens.places import data_folder
from articulens.views.application import LOCK_SECONDS, claim_data_folder, renew
from cgmr_core.errors import InputError
from tests.app.mock_portaudio import BLOCK, MACOS, RATE, WINDOWS, MockPortAudio

SPEAKERS, ARRAY = "Speakers (Realtek(R) High Definition Audio)", "Microphone Array (Intel Smart Sound Technology)"


@pytest.fixture
def computer(monkeypatch):
    def install(apis):
        system = MockPortAudio(apis, output=[(SPEAKERS, 6)], input=[(ARRAY, 4)])
        monkeypatch.setattr(devices, "_portaudio", lambda: system)
        monkeypatch.setattr(playback, "time", SimpleNamespace(monotonic=lambda: system.now))
        return system

    yield install
    for stream in list(devices._open_streams):
        stream.close()
    assert devices.settle(30)


def opened(stream, system):
    stream._opening.result(30)
    return stream, system.streams[-1]


@pytest.mark.parametrize("apis", [WINDOWS, MACOS])
def test_each_device_is_listed_once_by_its_whole_name(computer, apis):
    computer(apis)
    assert devices.list_devices() == devices.Devices((ARRAY,), (SPEAKERS,))


@pytest.mark.parametrize("name", ["", SPEAKERS, SPEAKERS[:31]])
def test_windows_plays_through_wasapi_whichever_name_was_saved(computer, name):
    system = computer(WINDOWS)
    _, stream = opened(Playback(np.ones(1600, np.float32), name), system)
    stream.step()
    assert (stream.api, stream.name) == ("Windows WASAPI", SPEAKERS)
    assert stream.blocks[0][-1].round().tolist() == [1, 1, 0, 0, 0, 0]


@pytest.mark.parametrize("api", [*WINDOWS, *MACOS])
def test_the_playhead_keeps_to_what_is_heard_and_the_end_is_not_cut(computer, api):
    system = computer((api,))
    sound, stream = opened(Playback(np.ones(16_000, np.float32)), system)
    while not sound.finished:
        stream.step()
        assert sound.position == pytest.approx(min(stream.seconds_heard, 1), abs=0.002)
    assert stream.seconds_heard >= 1


@pytest.mark.parametrize("apis", [WINDOWS, MACOS])
@pytest.mark.parametrize(("kind", "start"), [("output", lambda: Playback(np.ones(160))), ("input", Microphone)])
def test_a_headset_plugged_in_is_used_at_once(computer, apis, kind, start):
    system = computer(apis)
    opened(start(), system)[0].close()
    system.plugged[kind].insert(0, ("Headset (USB)", 2))
    assert opened(start(), system)[1].name == "Headset (USB)"


def test_a_microphone_at_48_khz_is_heard_without_delay_until_it_is_removed(computer):
    system = computer(WINDOWS)
    microphone, stream = opened(Microphone(), system)
    times = np.arange(RATE) / RATE
    heard = []
    for block in (np.sin(2 * np.pi * 1000 * times) + np.sin(2 * np.pi * 11_000 * times)).reshape(-1, BLOCK):
        stream.step(block)
        heard.append(microphone.read())
        assert sum(map(len, heard)) >= 160 * len(heard) - 32
    np.testing.assert_allclose(np.concatenate(heard)[100:], np.sin(2 * np.pi * 1000 * times[::3])[100:-16], atol=0.01)
    stream.step(block)
    stream.finish()
    with pytest.raises(DeviceError, match="stopped working"):
        microphone.read()


def test_another_computers_lock_holds_only_while_it_is_renewed():
    lock, long_ago = data_folder() / "window.lock", (time.time() - LOCK_SECONDS - 60,) * 2
    lock.write_text("4242\narticulens\nreception-pc\n0123456789abcdef0123456789abcdef\nits-boot\n")
    with pytest.raises(InputError, match="“reception-pc”"):
        claim_data_folder()
    os.utime(lock, long_ago)
    ours = claim_data_folder()
    assert ours.isLocked()
    os.utime(lock, long_ago)
    with pytest.raises(InputError, match="already open"):
        claim_data_folder()
    renew(ours)
    assert time.time() - lock.stat().st_mtime < LOCK_SECONDS


@pytest.mark.parametrize(
    ("library", "words"),
    [("libEGL.so.1", "apt install libegl1"), ("libxcb-cursor.so.0", "apt install libxcb-cursor0"), ("", "display")],
)
def test_a_window_that_cannot_open_says_why_in_one_line(tmp_path, library, words):
    if library:
        (tmp_path / library).touch()  # The loader finds this first, and cannot use it.
    environment = os.environ | {"LD_LIBRARY_PATH": str(tmp_path), "QT_QPA_PLATFORM": "xcb", "DISPLAY": ""}
    ended = subprocess.run([sys.executable, "-m", "articulens"], env=environment, capture_output=True, text=True)
    [line] = ended.stderr.splitlines()
    assert ended.returncode == 1
    assert words in line
