"""The recorder and the player, through sounddevice and the virtual microphone and speaker."""

import subprocess
import sys
import time

import numpy as np
import pytest
from PySide6.QtCore import Qt

from articulens.audio import devices, sound_server
from articulens.audio.files import read_audio
from articulens.views.widgets import LevelMeter, RecordButton
from cgmr_core.arrays import SAMPLE_RATE


@pytest.fixture(scope="module")
def word(data):
    return read_audio(data / "arctic/bdl/arctic_a0001.flac")[4000:14000]


@pytest.fixture
def record(window, speak):
    window.state.change_settings(pause=0.3)

    def record_take(audio):
        takes = []
        window.state.recorder.record(takes.append)
        speak(audio)
        return takes[0]

    return record_take


def energy(audio):
    return float(audio @ audio)


def test_a_take_is_what_was_said_and_stops_by_itself(record, word):
    assert energy(record(word)) == pytest.approx(energy(word), rel=0.02)


@pytest.mark.parametrize("gains", [(0, 1), (1, 0), (1, -1)])
def test_a_dead_or_inverted_channel_costs_nothing(record, word, gains):
    assert energy(record(word[:, None] * gains)) == pytest.approx(energy(word), rel=0.02)


def test_a_microphone_that_refuses_16_khz_is_resampled(record, monkeypatch):
    import sounddevice

    real, rates = sounddevice.InputStream, []

    def fussy(*, samplerate, **options):
        rates.append(samplerate)
        if samplerate == SAMPLE_RATE:
            raise sounddevice.PortAudioError("Invalid sample rate", -9997)
        return real(samplerate=samplerate, **options)

    monkeypatch.setattr(sounddevice, "InputStream", fussy)
    tone = 0.3 * np.sin(2 * np.pi * 1000 * np.arange(8000) / SAMPLE_RATE)
    take = record(tone)
    assert energy(take) == pytest.approx(energy(tone), rel=0.05)
    assert np.abs(np.fft.rfft(take, SAMPLE_RATE * 2)).argmax() == 2000
    assert rates[-1] > SAMPLE_RATE


def test_playback_reaches_the_speaker_to_its_last_sample(window, sound, wait, word):
    heard, positions, player = sound.listen(), [], window.state.player
    player.moved.connect(positions.append)
    player.play(word, start=0.1)
    wait(lambda: not player.active)
    wait(lambda: energy(heard()) > 0.999 * energy(word[1600:]))
    assert energy(heard()) < 1.001 * energy(word[1600:])
    assert positions == sorted(positions)
    assert (positions[0], positions[-1]) == (pytest.approx(0.1, abs=0.3), len(word) / SAMPLE_RATE)


def test_a_loop_goes_round_until_recording_stops_it(window, sound, wait, word):
    heard, player = sound.listen(), window.state.player
    player.play(word[:3200], loop=True)
    wait(lambda: energy(heard()) > 3 * energy(word[:3200]))
    assert player.position < 0.2
    window.state.recorder.listen()
    assert not player.active
    wait(lambda: window.state.recorder.hearing)
    assert time.monotonic() > player.quiet_from


def test_a_held_key_records_through_pauses_until_it_is_let_go(window, sound, qtbot, wait, word):
    window.state.change_settings(pause=0.3)
    record, meter, takes, blocks = RecordButton(window.state.recorder), LevelMeter(window.state.recorder), [], []
    window.page().layout().addWidget(record)
    record.show()
    record.recorded.connect(takes.append)
    window.state.recorder.heard.connect(blocks.append)
    qtbot.keyPress(window, Qt.Key.Key_Space)
    wait(lambda: window.state.recorder.hearing)
    speaking = sound.say(word)
    wait(lambda: meter.lit > 10)
    wait(lambda: speaking.poll() is not None)
    wait(lambda: not np.concatenate(blocks)[-SAMPLE_RATE // 2 :].any())
    # How X11 may report that the key is still down.
    qtbot.keyRelease(window, Qt.Key.Key_Space)
    qtbot.keyPress(window, Qt.Key.Key_Space)
    qtbot.wait(100)
    assert not takes
    qtbot.keyRelease(window, Qt.Key.Key_Space)
    wait(lambda: takes)
    assert energy(takes[0]) == pytest.approx(energy(word), rel=0.02)
    assert (record.text(), meter.lit) == ("Record", 0)


@pytest.mark.parametrize(("fault", "words"), [("kill", "stopped working"), ("freeze", "not responding")])
def test_a_sound_server_failing_in_mid_take_is_reported_and_survived(window, sound, wait, record, word, fault, words):
    takes = []
    window.state.recorder.record(takes.append)
    wait(lambda: window.state.recorder.hearing)
    getattr(sound, fault)()
    wait(lambda: not window.state.recorder.active)
    assert words in window.notice.text
    assert not takes
    sound.start()
    assert energy(record(word)) == pytest.approx(energy(word), rel=0.02)
    assert not window.notice.text


@pytest.mark.parametrize("in_use", [True, False])
def test_a_take_is_dropped_if_the_server_moves_it_to_another_microphone(window, sound, wait, word, monkeypatch, in_use):
    unplug, recorder, takes = sound.plug_headset(), window.state.recorder, []
    sound.plug(headset="type pulse device headset")
    devices.list_devices()
    window.state.change_settings(pause=0.3, microphone="headset" if in_use else "")
    looked, look = [], sound_server._own_sources
    monkeypatch.setattr(sound_server, "_own_sources", lambda: (found := look(), looked.append(found))[0])
    recorder.record(takes.append)
    wait(lambda: recorder.hearing and looked)
    unplug()
    # The watch may have begun to listen only now, so sources come and go until it has looked again.
    wait(lambda: len(looked) > 1 or sound.plug_headset()())
    if not in_use:
        sound.say(word)
    wait(lambda: not recorder.active)
    assert ("unplugged" in window.notice.text, len(takes)) == ((True, 0) if in_use else (False, 1))


def test_a_microphone_is_remembered_by_name_through_plugging_and_renumbering(open_window, sound, wait):
    window = open_window()
    window.state.go("settings")
    check = window.page().check
    wait(lambda: check.microphones.findText("default") > 0)
    sound.plug(headset="type pulse")
    check.rescan.click()
    wait(lambda: check.microphones.findText("headset") > 0)
    check.microphones.setCurrentText("headset")
    check.microphones.activated.emit(check.microphones.currentIndex())
    window.close()

    sound.plug()
    devices.list_devices()
    window = open_window()
    window.state.recorder.listen()
    wait(lambda: "“headset” is not plugged in" in window.notice.text)
    sound.plug(a_webcam="type pulse", headset="type pulse", z_webcam="type pulse")
    window.state.recorder.listen()
    wait(lambda: window.state.recorder.hearing)
    assert window.state.recorder.device == "headset"


def test_an_alsa_card_keeps_its_name_when_its_number_changes():
    names = [devices._name_of({"name": f"USB Audio (hw:{place})"}) for place in ("1,0", "2,0", "2,1")]
    assert names == ["USB Audio", "USB Audio", "USB Audio (1)"]


def test_without_a_microphone_the_window_says_so(window, sound, wait):
    sound.kill()
    window.state.go("settings")
    wait(lambda: "No microphone was found" in window.page().check.notice.text)
    window.page().check.record.click()
    wait(lambda: "No microphone was found" in window.notice.text)
    assert window.page().check.record.text() == "Test"


def test_without_portaudio_the_window_says_what_to_install(window, wait, word, monkeypatch, tmp_path):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "sounddevice", raising=False)
    window.state.player.play(word)
    wait(lambda: "libportaudio2" in window.notice.text)
    assert not window.state.player.active


def test_first_calls_from_many_threads_share_one_sound_thread():
    program = """
import threading
from concurrent.futures import ThreadPoolExecutor
from articulens.audio import devices

together = threading.Barrier(8)
assert all(ThreadPoolExecutor(8).map(lambda _: (together.wait(), devices.settle(30))[1], range(8)))
assert [thread.name for thread in threading.enumerate()].count("portaudio") == 1
"""
    subprocess.run([sys.executable, "-c", program], check=True)
