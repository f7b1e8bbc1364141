"""Practice and side-by-side playback in the real window, with sound through the virtual microphone and speaker."""

import dataclasses
from xml.etree import ElementTree

import av
import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel

from articulens.audio.files import audio_files, read_audio
from articulens.inversion.speaker import Speaker
from articulens.packs.pack import Pack
from articulens.practice.history import History
from articulens.takes.tracks import Aim, Origin
from articulens.views.takes.limits import LimitsDialog, limits
from cgmr_core.channels import CHANNELS

pytestmark = pytest.mark.studio
Key, LEFT = Qt.Key, Qt.MouseButton.LeftButton
DORSUM = CHANNELS.index("dorsum_y")


@pytest.fixture
def practice(window, shown):
    window.state.change_settings(pause=0.7)

    def visit(**arguments):
        window.state.go("practice", **arguments)
        return shown()

    return visit


def drop(window, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    window.dropEvent(
        QDropEvent(QPointF(500, 300), Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
    )


def choose(menu, title):
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text().startswith(title)).trigger()


def type_text(qtbot, page, press, text):
    page.setFocus()
    press(Key.Key_T)
    qtbot.keyClicks(page.prompts, text)
    page.prompts.completer().popup().hide()
    # Off screen, a popup becomes the active window, but only later, and then takes the focus back to its field.
    QApplication.processEvents()
    page.activateWindow()
    qtbot.waitUntil(page.editor.hasFocus)
    qtbot.keyClick(page.prompts, Key.Key_Return)


def found_at(heard, audio):
    """Where `audio` lies in `heard`, and how alike the two are there."""
    size = len(heard) + len(audio)
    start = np.fft.irfft(np.fft.rfft(heard, size) * np.fft.rfft(audio, size).conj(), size)[: len(heard)].argmax()
    return start, np.corrcoef(np.pad(heard, (0, len(audio)))[start : start + len(audio)], audio)[0, 1]


def test_type_record_see_the_error_then_put_it_right(qtbot, window, practice, shown, press, speak, demo, wait):
    page = practice()
    bench = page.bench
    type_text(qtbot, page, press, "key")
    assert shown().bench.text == "key" and bench.coach.sounds.text() == "/ki/"
    heights = []
    for number, verdict in ((4, "wrong"), (3, "right")):
        press(Key.Key_Space)
        speak(demo(number))
        wait(lambda: shown() and not bench.transport.playing)
        assert bench.pairing.second.sounds[0].verdict == bench.coach.remarks.remark.verdict == verdict
        if verdict == "wrong":
            assert "back of your tongue" in bench.coach.remarks.remark.advice.lower()
            assert bench.pairing.sound_at(bench.transport.playhead) == 0
            assert bench.heads.views[1].moment.ghost is not None
        bench.transport.freeze_on(0)
        heights.append(bench.heads.views[1].moment.placed[DORSUM])
    assert heights[1] > heights[0] + 2, "the picture shows what was said, not what was meant"
    assert "estimated from sound" in bench.heads.captions[1].note.text()
    assert "synthetic voice, modelled" in bench.heads.captions[0].note.text()
    assert len(History(None).takes(print)) == 2

    page.menus[0].aboutToShow.emit()
    page.menus[0].actions()[3].trigger()
    assert [track.sounds[0].verdict for track in shown().bench.pairing.tracks] == ["wrong", "right"]
    choose(page.menus[0], "Reference")
    assert shown().bench.pairing.first.origin is Origin.REFERENCE


def test_a_real_voice_is_scored_and_silence_is_not(window, practice, shown, press, speak, data, wait):
    bench = practice(text="go").bench
    press(Key.Key_Space)
    wait(lambda: window.state.recorder.hearing)
    press(Key.Key_Space)
    assert shown().bench.pairing.second is None and bench.coach.remarks.remark.verdict == "unsure"
    assert not History(None).takes(print)
    press(Key.Key_Space)
    speak(read_audio(min(path for path in audio_files(data / "speech-commands") if path.name.startswith("go"))))
    assert [sound.phone for sound in shown().bench.pairing.second.sounds] == ["G", "OW"]


def test_both_are_heard_in_turn_with_the_heads_on_the_audio_clock(window, practice, press, sound, demo_file, wait):
    bench = practice(file=demo_file(1)).bench
    heard, seen, player = sound.listen(), [], window.state.player
    rounds = bench.transport.whole_round()

    def note(playhead):
        if (side := bench.transport.heard_side) is not None:
            expected = [pose.positions for pose in bench.pairing.poses_at(playhead)]
            assert np.allclose([view.moment.placed for view in bench.heads.views], expected)
            seen.append((side, rounds[side].playhead(player.position) - playhead))

    bench.transport.moved.connect(note)
    press(Key.Key_P)
    wait(lambda: seen and not bench.transport.playing)
    assert {side for side, _ in seen} == {0, 1} and np.median([abs(lag) for _, lag in seen]) < 0.016
    (first, likeness), (second, other_likeness) = (found_at(heard(), passage.audio()) for passage in rounds)
    assert first < second and min(likeness, other_likeness) > 0.5


def test_scrub_step_select_and_loop_slowly(qtbot, practice, press, sound, demo_file, wait):
    bench = practice(file=demo_file(7)).bench
    timeline, transport, pairing = bench.timeline, bench.transport, bench.pairing
    index = [phone.label for phone in pairing.lead.phones].index("K")
    on_k = QPoint(round(timeline.scale.x(pairing.middle_of(index))) + 1, 35)
    qtbot.mouseClick(timeline, LEFT, pos=on_k)
    assert transport.playhead == pairing.middle_of(index) and timeline.channels == ("dorsum_y",)
    assert "/k/ in “cat”" in bench.coach.remarks.remark.headline
    assert all(view.moment.placed[DORSUM] > 14 for view in bench.heads.views)
    press(Key.Key_Right)
    assert transport.playhead == pytest.approx(pairing.middle_of(index) + 0.01)
    press(Key.Key_Period)
    assert pairing.sound_at(transport.playhead) == index + 1
    start = transport.playhead
    for _ in range(10):
        press(Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    assert transport.selection == pytest.approx((start, start + 0.1))

    bench.controls.hear.setCurrentIndex(2)
    bench.controls.speed.setCurrentIndex(3)
    heard, seen = sound.listen(), []
    transport.moved.connect(seen.append)
    press(Key.Key_O)
    press(Key.Key_P)
    wait(lambda: (np.diff(seen) < -0.05).sum() >= 2)
    press(Key.Key_P)
    assert not transport.playing and start - 1e-6 <= min(seen) <= max(seen) <= start + 0.1 + 1e-6
    slow = transport.whole_round()[0].audio()
    assert len(slow) == pytest.approx(6400, abs=8) and found_at(heard(), slow)[1] > 0.5

    press(Key.Key_Escape)
    qtbot.mouseDClick(timeline, LEFT, pos=on_k)
    assert transport.selection == (pairing.lead.words[1].start, pairing.lead.words[1].end)
    press(Key.Key_G)
    assert not bench.heads.views[0].isVisible() and bench.heads.views[1].moment.ghost is not None
    press(Key.Key_D)
    choose(bench.view_menu, "Soft palate height")
    assert timeline.detailed and timeline.channels[-1] == "velum_y"
    (_, model_band), (_, take_band) = timeline.plots[-1].curves
    assert model_band is None and take_band.min() > 0.2
    choose(bench.view_menu, "Face left")
    choose(bench.view_menu, "Name the parts")
    assert bench.heads.views[1].head_style.facing_left and bench.heads.views[1].head_style.labels


def test_dropped_files_good_and_bad(window, shown, demo_file, tmp_path):
    drop(window, demo_file(4), demo_file(3))
    bench = shown().bench
    assert bench.titles == (demo_file(4).name, demo_file(3).name)
    assert [track.sounds[0].verdict for track in bench.pairing.tracks] == ["wrong", "right"]
    assert not History(None).takes(print)
    choose(window.page().menus[1], "Keep this file")
    assert shown() and len(History(None).takes(print)) == 1
    before = bench.pairing
    (broken := tmp_path / "<b>broken.wav").write_bytes(b"not sound")
    drop(window, broken)
    assert "<b>broken.wav" in shown().bench.coach.remarks.remark.advice and bench.pairing is before
    assert bench.coach.record.isEnabled()


def test_any_text_animates_and_a_teacher_can_record_it(qtbot, practice, shown, press, speak, demo, wait):
    page = practice()
    bench, heights = page.bench, []
    page.bench.practise(Aim("привет"))
    assert "zorp[Z AO R P]" in shown().bench.coach.remarks.remark.advice
    assert not bench.text and not bench.coach.record.isEnabled(), "the earlier text does not stay in force"
    type_text(qtbot, page, press, "kea[K IY]")
    assert shown().bench.pairing.first.origin is Origin.TEXT
    bench.transport.moved.connect(lambda: heights.append(bench.heads.views[0].moment.placed[DORSUM]))
    press(Key.Key_L)
    wait(lambda: heights and not bench.transport.playing)
    assert np.ptp(heights) > 6
    choose(page.menus[0], "Record a teacher's model")
    speak(demo(3))
    assert shown().bench.pairing.first.origin is Origin.TEACHER and not History(None).takes(print)


def test_a_reference_without_labels_replays_and_says_why_nothing_is_scored(window, shown, demo_file):
    pack = Pack(window.state.pack.folder)
    pack.manifest = dataclasses.replace(pack.manifest, phone_set=())
    window.state.speaker = Speaker(pack)
    window.state.go("practice", file=demo_file(7))
    bench = shown().bench
    assert not bench.pairing.second.sounds and "no sound labels" in bench.coach.remarks.remark.advice
    assert len(bench.pairing.knots) > 20, "aligned by sound"
    window.state.go("guided")
    assert "sound labels" in shown().chooser.title.text()
    window.state.go("mirror")
    assert shown().switch.isEnabled() and not shown().sounds.isEnabled()


def test_the_heads_still_move_without_a_speaker(window, practice, press, demo_file, wait):
    window.state.change_settings(output="unplugged")
    bench, sides = practice(file=demo_file(3)).bench, set()
    bench.transport.moved.connect(lambda: sides.add(bench.transport.heard_side))
    press(Key.Key_P)
    wait(lambda: {0, 1} <= sides and not bench.transport.playing)
    assert "unplugged" in window.notice.text


def test_saving_a_frame_a_take_and_a_video(window, practice, shown, demo_file, tmp_path):
    bench = practice(file=demo_file(4)).bench
    bench.save_menu.by_suffix["png"].trigger()
    dialog = bench.findChild(QFileDialog)
    dialog.selectFile(str(tmp_path / "frame.png"))
    dialog.accept()
    assert shown() and QImage(str(tmp_path / "frame.png")).width() == 2560 and "frame.png" in window.notice.text
    bench.transport.select(bench.pairing.lead.phones[0].start, bench.pairing.lead.phones[0].start + 0.25)
    for name in ("frame.svg", "take.TextGrid", "both.webm", "both.mp4"):
        bench.save_menu.save(tmp_path / name)
        assert shown() and name in window.notice.text
    drawing = ElementTree.parse(tmp_path / "frame.svg").getroot()
    assert len(drawing.findall(".//*[@points]")) > 20 and "estimate from sound" in "".join(drawing.itertext())
    for name in ("both.webm", "both.mp4"):
        with av.open(tmp_path / name) as video:
            frames = [frame.to_ndarray(format="gray").astype(float) for frame in video.decode(video=0)]
        rounds = bench.transport.whole_round()
        assert len(frames) == pytest.approx((1 + 2) * 30 * sum(passage.seconds for passage in rounds), abs=3)
        assert (np.abs(frames[0] - frames[5])[120:600] > 40).sum() > 500, "the heads move"
        assert all(found_at(read_audio(tmp_path / name), passage.audio())[1] > 0.8 for passage in rounds)


def test_the_estimate_line_opens_the_limits_that_the_manual_states(practice):
    page = practice()
    next(one for one in page.findChildren(QAbstractButton) if "cannot show" in one.text()).click()
    on_screen = {label.text() for label in page.findChild(LimitsDialog).findChildren(QLabel)}
    assert len(limits()) >= 5 and {*limits(), *limits().values()} <= on_screen
