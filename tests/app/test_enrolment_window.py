"""Enrolment, adaptation, the demo and their faults, through the real window."""

import dataclasses
import errno
import json
import os
import shutil
import signal

import numpy as np
import psutil
from PySide6.QtCore import Qt

from articulens.audio.files import read_audio
from articulens.demo import DEMO, examples
from articulens.enrolment.session import EnrolmentSession, Review, finish_enrolment
from articulens.packs.catalogue import BUILT_IN, pack_folder, remove_pack
from articulens.people import list_people, person_named
from articulens.profiles import standing_of
from articulens.views.enrolment.adaptation_step import AdaptationStep
from articulens.views.enrolment.prompt_step import PromptStep
from cgmr_core.arrays import SAMPLE_RATE
from cgmr_core.mixture import no_progress
from tests.app.voices import reading


def press(notice, title):
    next(button for button in notice.buttons if button.text() == title).click()


def with_takes(person, count=3):
    session = EnrolmentSession(person)
    for _ in range(count):
        session.keep(Review(reading(session.prompt.text), None, False), "microphone")
    return person


def enrolled(person):
    finish_enrolment(with_takes(person), None, no_progress)
    return person


def copy_of_built_in(name, **changes):
    folder = pack_folder(name)
    shutil.copytree(pack_folder(BUILT_IN), folder, dirs_exist_ok=True)
    manifest = json.loads((folder / "manifest.json").read_bytes())
    (folder / "manifest.json").write_text(json.dumps(manifest | {"name": name} | changes))
    return folder


def go_to_prompts(window, person, **options):
    window.state.change_settings(pause=0.5)
    window.state.go("enrol", person=person, **options)
    window.page().step.next.click()
    window.page().step.next.click()
    return window.page().step


def test_a_newcomer_enrols_and_practises(window, qtbot, speak, wait):
    window.state.change_settings(pause=0.5)
    window.page().shown.choices["myself"].click()
    page = window.page()
    qtbot.keyClicks(page.step.name, "Ann <b>Lee")
    page.step.sounds.toggles["TH"].click()
    qtbot.keyClick(page.step.name, Qt.Key.Key_Return)

    page.step.check.record.click()
    speak(read_audio(examples()[0].path))
    assert page.step.check.notice.text == "That sounds good."
    page.step.next.click()

    step = page.step
    step.hands_free.click()
    qtbot.keyClick(window, Qt.Key.Key_Space)
    while not step.finish.isEnabled():
        number = step.session.count + 1
        speak(reading(step.words.text()))
        wait(lambda: not step.checking)
        assert step.session.count == number, step.notice.text
    assert 0 < step.bar.value() < 100
    step.finish.click()
    wait(lambda: window.state.speaker.adapted)
    assert (window.state.person.name, window.state.person.problem_sounds) == ("Ann <b>Lee", ("TH",))
    assert len(window.state.person.takes()) == number

    wait(lambda: not window.state.tasks.busy)
    assert window.current == "placement"
    qtbot.keyClick(window.focusWidget(), Qt.Key.Key_Return)
    assert window.current == "home"
    window.state.go("practice", text="key")
    bench = window.page().bench
    wait(lambda: bench.pairing is not None and bench.coach.record.isEnabled())
    bench.coach.record.click()
    speak(read_audio(DEMO / "practice/3-key.opus"))
    wait(lambda: bench.pairing.second is not None)
    take = bench.pairing.second
    assert [sound.phone for sound in take.sounds] == ["K", "IY"]
    assert np.ptp(take.movement.positions, axis=0).max() > 3


def test_the_demo_needs_no_sound_device_and_leaves_nothing(window, sound, wait):
    sound.kill()
    window.page().shown.demo.click()
    wait(lambda: window.current == "practice")
    assert window.state.speaker.adapted
    assert "synthetic" in window.state.person.name.lower()
    bench = window.page().bench
    wait(lambda: bench.pairing is not None and bench.pairing.second is not None)
    assert bench.pairing.second.sounds[0].verdict == "right"
    first = bench.pairing
    press(window.guide, "Next example")
    assert "wabbit" in window.guide.text
    wait(lambda: bench.pairing is not first and bench.pairing.second is not None)
    assert bench.pairing.second.sounds[0].verdict == "wrong"
    bench.coach.record.click()
    wait(lambda: not window.guide.text)
    assert (window.state.person, window.state.speaker.adapted, list_people(print)) == (None, False, [])


def test_a_dropped_folder_enrols_and_its_broken_file_is_named(window, wait, tmp_path):
    folder = tmp_path / "recordings"
    folder.mkdir()
    for path in DEMO.glob("enrol/0[12].*"):
        shutil.copy(path, folder)
    (folder / "empty.wav").touch()
    window.state.go("enrol", person=person_named("Ann"))
    window.open_files([folder])
    wait(lambda: window.state.speaker.adapted)
    assert "empty.wav" in window.notice.text
    assert len(person_named("Ann").takes()) == 2


def test_faulty_takes_never_lock_anyone_out_and_a_quit_loses_nothing(open_window, window, qtbot, wait):
    step = go_to_prompts(window, person_named("Ann"))

    def offer(audio):
        step.record.recorded.emit(audio)
        wait(lambda: not step.checking)
        return [button.text() for button in step.notice.buttons]

    assert offer(np.zeros(SAMPLE_RATE, np.float32)) == []
    assert "privacy" in step.notice.text
    assert offer(reading(step.words.text())[3000:3800]) == ["Try again", "Skip"]
    assert offer(np.clip(20 * reading(step.words.text()), -1, 1)) == ["Try again", "Keep it", "Skip"]
    for key in (Qt.Key.Key_Tab, Qt.Key.Key_Tab, Qt.Key.Key_Return):
        qtbot.keyClick(window.focusWidget(), key)
    assert step.session.count == 1
    second = step.session.prompt
    assert offer(read_audio(DEMO / "enrol/04.opus")) == ["Try again", "Keep it", "Skip"]
    press(step.notice, "Skip")
    window.close()

    again = open_window()
    again.state.change_settings(audience="myself")
    again.state.go("home")
    wait(lambda: not again.state.tasks.busy)
    assert again.page().shown.enrol.text() == "Carry on"
    step = go_to_prompts(again, again.state.person)
    assert (step.session.count, step.session.prompt) == (1, second)


def test_a_full_disk_keeps_the_take_to_be_saved_later(window, wait, monkeypatch):
    step = go_to_prompts(window, person_named("Ann"))

    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        step.record.recorded.emit(reading(step.words.text()))
        wait(lambda: not step.checking)
        assert "Free some disk space" in step.notice.text
        assert step.session.count == 0
        window.state.change_settings(pause=2.0)
        assert "No space left" in window.notice.text
    press(step.notice, "Save again")
    assert len(person_named("Ann").takes()) == 1


def test_a_child_hears_each_pictured_word_and_stays_out_of_the_people(window, sound, wait, home):
    heard = sound.listen()
    client = dataclasses.replace(person_named("Kim"), folder=home / "client")
    step = go_to_prompts(window, client, pictures=True, back="home")
    assert step.picture.isVisible()
    assert not window.sidebar.isVisible()
    word = step.session.pack.audio(step.session.prompt)
    wait(lambda: np.square(heard()).sum() > 0.99 * (word @ word))
    step.session.keep(Review(word, None, False), "")
    window.page().close_button.click()
    assert (window.current, window.state.person, list_people(print)) == ("home", None, [])
    assert len(client.takes()) == 1


def test_a_pack_without_text_is_repeated_by_ear(window):
    path = copy_of_built_in("no text", phone_set=[], language="und") / "prompts.json"
    record = json.loads(path.read_bytes())
    for prompt in record["prompts"]:
        prompt.update(text="", kind="recording", phones=[], words=[])
    path.write_text(json.dumps(record))
    step = go_to_prompts(window, dataclasses.replace(person_named("Ann"), reference="no text"))
    assert step.words.text() == "Repeat what you hear"
    assert window.state.player.active


def test_adaptation_survives_cancel_a_killed_worker_and_quitting(open_window, window, wait):
    person, worker = with_takes(person_named("Ann")), window.state.tasks.worker
    step, page = go_to_prompts(window, person), window.page()
    wait(lambda: not window.state.tasks.busy)

    # A stopped worker holds each job until the test has acted.
    os.kill(worker.pid, signal.SIGSTOP)
    step.finish.click()
    page.step.cancel.click()
    assert isinstance(page.step, PromptStep)
    wait(lambda: not window.state.tasks.busy)

    page.step.finish.click()
    assert isinstance(page.step, AdaptationStep)
    wait(lambda: worker.pid and psutil.Process(worker.pid).cpu_times().user > 0)
    os.kill(worker.pid, signal.SIGKILL)
    wait(lambda: "Nothing is lost" in page.step.notice.text)

    press(page.step.notice, "Try again")
    wait(lambda: worker.pid)
    os.kill(pid := worker.pid, signal.SIGSTOP)
    window.close()
    assert not psutil.pid_exists(pid)
    assert not person.has_profile

    again = open_window()
    go_to_prompts(again, again.state.person).finish.click()
    wait(lambda: again.state.speaker.adapted)


def test_a_rebuilt_pack_is_refitted_and_a_removed_one_replaced(window, wait):
    copy_of_built_in("local")
    person = enrolled(dataclasses.replace(person_named("Ann"), reference="local"))
    copy_of_built_in("local", revision="rebuilt")
    window.state.set_person(person)
    assert not window.state.speaker.adapted
    wait(lambda: window.state.speaker.adapted)
    assert window.state.speaker.profile.revision == "rebuilt"

    remove_pack("local")
    window.state.reload()
    assert "no reference called “local”" in window.notice.text
    assert window.state.pack.name == BUILT_IN
    window.notice.buttons[0].click()
    wait(lambda: window.state.speaker.adapted)
    assert standing_of(person_named("Ann")).speaker.profile.reference == BUILT_IN

    window.state.go("settings")
    window.page().method.choose("d-gmr")
    window.page().refit.click()
    wait(lambda: window.state.speaker.adapted and window.state.speaker.profile.method == "d-gmr")


def test_another_microphone_brings_an_offer_to_enrol_again(window, sound, wait):
    def offers_after_listening():
        window.notice.clear()
        window.state.recorder.listen()
        wait(lambda: window.state.recorder.hearing)
        window.state.recorder.stop()
        return [button.text() for button in window.notice.buttons]

    sound.choose_default("microphone")
    window.state.set_person(enrolled(person_named("Ann")))
    assert offers_after_listening() == []
    sound.choose_default("spk.monitor")
    assert offers_after_listening() == ["Enrol again"]
    assert offers_after_listening() == []
    sound.plug(headset="type pulse")
    window.state.change_settings(microphone="headset")
    assert offers_after_listening() == ["Enrol again"]
