import dataclasses
import json
import os

import librosa
import numpy as np
import pytest

from articulens.audio.checks import Problem
from articulens.audio.files import read_audio, write_audio
from articulens.corpora.labels import read_labels
from articulens.language.english import ENGLISH
from articulens.people import person_named
from articulens.practice import acoustics
from articulens.practice.export import export_take, export_video
from articulens.practice.history import History, first_and_latest
from articulens.practice.mirror import Mirror
from articulens.takes.attempts import Purpose, keep_as_model, receive
from articulens.takes.models import model_recording, remove_model_recording
from articulens.takes.pairing import pair
from articulens.takes.passages import Passage, passages, with_slow_repeat
from articulens.takes.stretch import slowed
from articulens.takes.tracks import Aim, Origin, file_track, reference_track, take_track
from cgmr_core.channels import CHANNELS
from cgmr_core.errors import InputError

pytestmark = pytest.mark.studio
SENTENCE = "The cat is licking the cake."


@pytest.fixture(scope="module")
def sentence(speaker, demo):
    return take_track(demo(7), SENTENCE, speaker)


def without_labels(track):
    return dataclasses.replace(track, phones=(), words=(), sounds=())


def reflect(mirror, audio):
    return [
        frame
        for block in librosa.util.frame(audio, frame_length=320, hop_length=320, axis=0)
        if (frame := mirror.push(block))
    ]


@pytest.mark.parametrize("speed", [0.75, 0.5, 0.25])
@pytest.mark.parametrize("pitch", [85, 210, 340])
def test_slowing_keeps_the_pitch_and_the_timing(speed, pitch):
    time = np.arange(16_000) / 16_000
    voice = sum(np.sin(2 * np.pi * pitch * harmonic * time) / harmonic for harmonic in range(1, 9))
    slow = slowed((0.3 * voice * ((time > 0.3) & (time < 0.7))).astype(np.float32), speed)
    assert len(slow) == round(16_000 / speed)
    power = np.abs(np.fft.rfft(slow)) ** 2
    hertz = np.fft.rfftfreq(len(slow), 1 / 16_000)
    assert hertz[power.argmax()] == pytest.approx(pitch, rel=0.01)
    assert power[np.abs((hertz + pitch / 2) % pitch - pitch / 2) < 10].sum() > 0.9 * power.sum()
    sounding = np.flatnonzero(np.abs(slow) > 0.1) / 16_000 * speed
    assert (sounding[0], sounding[-1]) == pytest.approx((0.3, 0.7), abs=0.02)


def test_the_pictures_of_sound_show_a_tone_where_it_is():
    time = np.arange(32_000) / 16_000
    audio, edges = np.sin(2 * np.pi * 3000 * time) * (time > 1), np.linspace(0, 2, 101)
    low, high = acoustics.waveform(audio, edges)
    assert not high[:50].any() and (high[51:] > 0.9).all() and (low[51:] < -0.9).all()
    picture = acoustics.spectrogram(audio, edges)
    assert not picture[:, :49].any() and set(picture[:, 51:].argmax(axis=0)) == {3000 // 125}


def test_two_tracks_are_aligned_sound_for_sound(speaker, sentence):
    pairing = pair(reference_track(SENTENCE, speaker), sentence)
    assert (np.diff(pairing.knots, axis=0) > 0).all()
    under = [
        next(phone.label for phone in pairing.first.phones if phone.start <= time < phone.end)
        for time in pairing.own_time(0, np.array([pairing.middle_of(index) for index in range(len(sentence.phones))]))
    ]
    same = [one == phone.label for one, phone in zip(under, sentence.phones, strict=True)]
    assert sum(same) >= len(same) - 2, "only a dictionary's other pronunciation may differ"
    for passage in passages(pairing, (0, 1), 0.6, 1.0, 0.5):
        assert (passage.playhead(0), passage.playhead(passage.seconds)) == pytest.approx((0.6, 1.0))
        assert len(passage.audio()) == pytest.approx(16_000 * passage.seconds, abs=4)


def test_tracks_without_labels_are_aligned_by_their_sound(speaker, sentence):
    late_and_slow = np.concatenate([np.zeros(8000, np.float32), slowed(sentence.audio, 0.75)])
    pairing = pair(without_labels(sentence), take_track(late_and_slow, "", speaker))
    times = np.linspace(sentence.phones[1].start, sentence.phones[-2].end, 20)
    assert np.median(np.abs(pairing.own_time(0, 0.5 + times / 0.75) - times)) < 0.02


def test_text_without_a_recording_animates_until_a_teacher_records_it(speaker, demo):
    silent = reference_track("The cat is licking the zorp[K EY K]", speaker)
    assert silent.origin is Origin.TEXT and silent.audio is None
    assert np.ptp(silent.movement.positions[:, CHANNELS.index("dorsum_y")]) > 8

    def record(audio):
        return receive(audio, Aim(silent.text), speaker, Purpose.MODEL, keep_as_model).judged()

    assert record(np.zeros(16_000, np.float32)).remark == Problem.NO_SIGNAL.advice
    assert "not saved" in record(demo(3)).remark
    assert model_recording(silent.text) is None
    assert record(demo(7)).track
    taught = reference_track("the CAT is licking the zorp [K EY1 K]!", speaker)
    assert taught.origin is Origin.TEACHER and np.allclose(taught.audio, demo(7), atol=1e-4)
    remove_model_recording(silent.text)
    assert reference_track(silent.text, speaker).origin is Origin.TEXT


def test_the_reference_follows_typed_sounds_and_the_chosen_kind_of_r(speaker):
    assert reference_track("RABBIT!", speaker).origin is Origin.REFERENCE
    assert reference_track("rabbit[W AE B IH T]", speaker).phones[0].label == "W"
    bunched, curled = (reference_track("rabbit", dataclasses.replace(speaker, retroflex=on)) for on in (False, True))
    middle, tip = (bunched.phones[0].start + bunched.phones[0].end) / 2, CHANNELS.index("tip_y")
    assert curled.pose_at(middle)[0][tip] > bunched.pose_at(middle)[0][tip] + 2


def test_a_file_is_shown_even_when_it_cannot_be_scored(speaker, demo, tmp_path):
    write_audio(path := tmp_path / "take.wav", demo(3))
    assert [sound.phone for sound in file_track(path, "key", speaker).sounds] == ["K", "IY"]
    path.with_suffix(".txt").write_text("привет")
    track = file_track(path, "key", speaker)
    assert "take.wav" in track.problem and "привет" in track.problem and not track.sounds
    assert len(track.movement.positions) == len(demo(3)) // 160 + 1


@pytest.mark.parametrize("purpose", Purpose)
def test_the_references_own_voice_is_not_taken_for_the_learners(speaker, purpose):
    played = reference_track("rabbit", speaker).audio
    tried = receive(np.pad(0.3 * played, 3000), Aim("rabbit"), speaker, purpose, pytest.fail, played).judged()
    assert (tried.track, tried.remark) == (None, Problem.PLAYBACK.advice)


def test_history_keeps_takes_privately_and_survives_a_damaged_one(speaker, demo):
    person = person_named("Ana").saved()
    history, complaints = History(person), []
    wrong, right = (take_track(demo(number), "key", speaker) for number in (4, 3))
    for track in (wrong, wrong, dataclasses.replace(right, text="Key!"), right):
        history.adopt(track)
    kept = history.takes(pytest.fail)
    (history.folder / "broken.json").write_text(json.dumps({"format_version": 1, "text": "x"}))
    assert history.takes(complaints.append) == kept and "broken.json" in complaints[0]
    assert history.folder.parent == person.folder and not person.takes() and not History(None).takes(print)
    assert os.name != "posix" or not any(path.stat().st_mode & 0o077 for path in (history.folder, kept[0].path))
    assert np.allclose(kept[0].audio(), demo(4), atol=1e-4)
    assert [take.judged("K") for take in kept] == [[False], [False], [True], [True]]
    assert first_and_latest(kept[:3], "key", ENGLISH) == [kept[0], kept[2]]
    assert first_and_latest(kept[:1], "key", ENGLISH) == kept[:1]
    kept[0].delete()
    assert len(list(history.folder.glob("*.flac"))) == len(history.takes(print)) == 3


def background(kind):
    """Six seconds of noise, which starts with a device's zeros."""
    hiss, time = np.random.default_rng(0).normal(size=96_000), np.arange(96_000) / 16_000
    noise = {
        "hiss": hiss,
        "rumble": np.fft.irfft(np.fft.rfft(hiss) / np.maximum(np.arange(48_001), 300)),
        "hum": sum(np.sin(2 * np.pi * 100 * harmonic * time) / harmonic for harmonic in range(1, 12)) + 0.05 * hiss,
        "clicks": hiss * (0.01 + np.exp(-(time % 0.23) / 0.002)),
    }[kind]
    return (0.01 * noise / noise.std() * (time > 0.2)).astype(np.float32)


@pytest.mark.parametrize("kind", ["hiss", "rumble", "hum", "clicks"])
def test_the_mirror_rests_in_noise_and_moves_for_speech_over_it(speaker, demo, kind):
    audio = background(kind)
    audio[32_000 : 32_000 + len(demo(7))] += demo(7)
    mirror = Mirror(speaker)
    away = np.array([np.abs(frame.positions - mirror.rest).max() for frame in reflect(mirror, audio)])
    assert away[:95].max() < 0.1 and away[-20:].max() < 0.1
    assert np.median(away[120:170]) > 3


def test_the_mirror_gives_its_sign_only_for_the_chosen_sound(speaker, held_sh):
    audio, signs = np.pad(held_sh, 8000), {}
    for sound in ("SH", "S", "IY"):
        mirror = Mirror(speaker)
        mirror.aim_at(sound)
        signs[sound] = any(frame.held for frame in reflect(mirror, audio))
    assert signs == {"SH": True, "S": False, "IY": False}


def test_a_take_is_exported_as_sound_movement_and_labels(sentence, tmp_path):
    for name in ("take.wav", "take.csv", "take.TextGrid"):
        export_take(tmp_path / name, sentence)
    assert np.allclose(read_audio(tmp_path / "take.wav"), sentence.audio, atol=1e-4)
    table = np.genfromtxt(tmp_path / "take.csv", delimiter=",", names=True)
    assert table.dtype.names == ("time", *CHANNELS)
    assert np.allclose(table["tip_y"], sentence.movement.positions[:, 1], atol=1e-3)
    labels = read_labels(tmp_path / "take.TextGrid", sentence.duration)
    assert [word.label for word in labels.words] == ["the", "cat", "is", "licking", "the", "cake"]
    spoken = [phone for phone in labels.phones if phone.label != "SIL"]
    assert [(one.label, round(one.start, 2)) for one in spoken] == [
        (p.label, round(p.start, 2)) for p in sentence.phones
    ]
    with pytest.raises(InputError, match="missing"):
        export_take(tmp_path / "missing" / "take.wav", sentence)


def test_a_video_repeats_a_short_take_slowly_and_not_a_long_one(sentence):
    short, long = ([Passage(pair(sentence), 0, 0, seconds, 1)] for seconds in (1, 5))
    assert [passage.speed for passage in with_slow_repeat(short)] == [1, 0.5] and with_slow_repeat(long) == long


def test_a_video_that_fails_or_is_too_long_leaves_the_old_file(sentence, tmp_path):
    (path := tmp_path / "kept.webm").write_bytes(b"old")

    def give_up(passage, playhead):
        raise InputError("stopped")

    for seconds, cause in ((1, "stopped"), (700, "10 minutes")):
        with pytest.raises(InputError, match=cause):
            export_video(path, [Passage(pair(sentence), 0, 0, seconds, 1)], give_up)
    assert path.read_bytes() == b"old" and not list(tmp_path.glob(".draft*"))


def test_the_mirror_stays_up_through_a_long_held_vowel_and_then_rests(speaker, demo):
    vowel = take_track(demo(3), "key", speaker).phones[1]
    held = slowed(demo(3)[round(16_000 * vowel.start) : round(16_000 * vowel.end)], 0.15)
    mirror = Mirror(speaker)
    reflect(mirror, np.r_[np.zeros(16_000), held[:4000]].astype(np.float32))
    assert all(frame.speaking for frame in reflect(mirror, held[4000:-4000]))
    assert not reflect(mirror, np.zeros(16_000, np.float32))[-1].speaking
