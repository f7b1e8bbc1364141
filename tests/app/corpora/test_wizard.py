"""References, made and removed as a user does it: in the window and on the command line."""

import shutil
import subprocess
import sys

import numpy as np
import pytest
import soundfile
from PySide6.QtWidgets import QMessageBox

from articulens.audio.files import read_audio
from articulens.corpora.building import build_reference
from articulens.packs.catalogue import BUILT_IN, list_packs, open_pack
from articulens.people import person_named
from tests.app.corpora import samples


@pytest.fixture
def page(window):
    window.state.go("references")
    return window.page()


def names():
    return [pack.name for pack in list_packs(pytest.fail)]


def answer(page, text):
    [box] = [box for box in page.findChildren(QMessageBox) if box.isVisible()]
    next(button for button in box.buttons() if text in button.text()).click()


def pick(box, text):
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())


def test_map_sensors_build_use_and_remove(window, page, wait, tmp_path):
    folder = samples.save_corpus(tmp_path / "<b>lab", samples.save_carstens, ".pos")
    (folder / "take3.pos").write_bytes(b"cut off")
    wizard, step = page.wizard, page.wizard.sensors_step
    window.open_files([folder])
    wait(wizard.next.isEnabled)
    wizard.next.click()
    wait(lambda: step.preview)
    assert (list(step.preview.clouds), wizard.next.isEnabled()) == ([f"Ch{number}" for number in range(1, 7)], False)

    for articulator, sensor in {"tip": "Ch1", "dorsum": "Ch3", "upper_lip": "Ch5", "lower_lip": "Ch6"}.items():
        pick(step.sensors[articulator], sensor)
    pick(step.up, "-z")
    wait(lambda: step.preview)
    assert "does not look like a mouth" in wizard.notice.text
    pick(step.up, "Automatic")
    wait(lambda: step.preview)
    assert (wizard.notice.text, step.up.currentText()) == ("", "Automatic (+z)")
    first = step.head.moment
    wait(lambda: step.head.moment is not first)

    wizard.next.click()
    wait(lambda: not wizard.building)
    assert "<b>lab (recorded voice, measured articulation) is ready. Prompts: 3." in wizard.notice.text
    assert "take3.pos" in wizard.notes.toPlainText()
    pack = open_pack("<b>lab")
    np.testing.assert_allclose(
        pack.positions(pack.prompts[0]).mean(axis=0), samples.PLACES[[0, 2, 4, 5]].ravel(), 0, 0.5
    )

    wizard.next.click()
    built_in, own = page.cards
    assert (built_in.use.isEnabled(), built_in.remove.isEnabled()) == (False, False)
    own.use.click()
    assert window.state.pack.name == "<b>lab"
    page.cards[1].remove.click()
    answer(page, "Cancel")
    assert names() == [BUILT_IN, "<b>lab"]
    page.cards[1].remove.click()
    answer(page, "Remove")
    assert (names(), window.state.pack.name, len(page.cards)) == ([BUILT_IN], BUILT_IN, 1)


def test_cancelling_or_failing_leaves_nothing_behind(window, page, wait, tmp_path, home):
    folder, wizard = tmp_path / "plain", page.wizard
    for number in range(30):
        samples.save_sound(folder / f"{number}.wav", seed=number)
    page.open_files([folder])
    wait(lambda: "neither transcripts nor measured movement" in wizard.notice.text)
    assert not wizard.next.isEnabled()

    for number in range(30):
        (folder / f"{number}.txt").write_text("привет", "utf-8")
    page.open_files([folder])
    wait(wizard.next.isEnabled)
    wizard.next.click()
    wizard.cancel.click()
    assert (wizard.building, wizard.folder_step.isVisible(), wizard.folder_step.name.text()) == (False, True, "plain")
    wait(lambda: not window.state.tasks.busy)

    wizard.next.click()
    wait(lambda: not wizard.building)
    assert "None of the recordings could be used" in wizard.notice.text
    assert wizard.notes.toPlainText().count("“привет”") == 30
    assert not list((home / "references").iterdir())


def test_a_person_enrols_by_ear_on_a_corpus_without_text(window, page, wait, speak, data, tmp_path):
    for path in (data / "stem-e2va/DPM").glob("NE0[1-4].*"):
        shutil.copy(path, tmp_path)
    build_reference("DPM", tmp_path, skipped=pytest.fail)
    state = window.state
    state.set_person(person_named("Second voice").saved())
    page.cards[1].use.click()
    enrolment = window.page("enrol")
    enrolment.step.next.click()
    enrolment.step.next.setEnabled(True)  # past the microphone check
    enrolment.step.next.click()
    step = enrolment.step
    while not step.session.can_finish:
        assert state.player.active
        state.player.stop()
        step.record.start()
        speak(read_audio(data / f"stem-e2va/CXYF/{step.session.prompt.id}.flac"))
        wait(lambda: not step.checking)
        assert not step.notice.text
    step.finish.click()
    wait(lambda: state.speaker.adapted)

    state.go("practice", file=data / "stem-e2va/CXYF/NE13.flac")
    bench = window.page().bench
    wait(lambda: bench.pairing)
    movement = bench.pairing.lead.movement
    assert (state.pack.name, movement.channels) == ("DPM", state.pack.channels)
    assert movement.positions[:, :6].std(axis=0).min() > 1


def test_command_line_aligns_a_measured_corpus_that_has_only_transcripts(data, tmp_path):
    for number in (1, 2, 3):
        for suffix in (".flac", ".txt"):
            shutil.copy(data / f"arctic/slt/arctic_a000{number}{suffix}", tmp_path)
        times = np.arange(int(250 * soundfile.info(tmp_path / f"arctic_a000{number}.flac").duration)) / 250
        samples.save_carstens(tmp_path / f"arctic_a000{number}.pos", times, samples.movement(times, number))
    command = [
        sys.executable,
        "-c",
        "from articulens.cli import main; raise SystemExit(main())",
        "reference",
        "build",
        "lab",
        tmp_path,
    ]
    refused = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (refused.returncode, refused.stderr.count("\n"), "--sensors" in refused.stderr) == (1, 1, True)

    subprocess.run([*command, "--sensors", "tip=1, Lower Lip=6", "--up", "z", "--credits", "Our lab"], check=True)
    pack = open_pack("lab")
    assert pack.channels == ("tip_x", "tip_y", "lower_lip_x", "lower_lip_y")
    assert (pack.language.code, pack.manifest.articulation, pack.manifest.credits) == ("en", "measured", "Our lab")
    assert all(prompt.words for prompt in pack.prompts)
