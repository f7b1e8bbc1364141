"""Homework for a family with only a phone: cards, a video, and the voice memo that comes back."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import av
import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage

from articulens.audio.files import read_audio, write_audio
from articulens.clinic.caseload import save_client
from articulens.clinic.clinician import set_clinician_name
from articulens.clinic.model import Consent, Level, WordList, now
from articulens.clinic.pictures import photo_path
from articulens.clinic.planning import Choice
from articulens.clinic.review import BlindScoring, homework_to_score, sample_of
from articulens.clinic.skill import Skill
from articulens.homework.doing import open_homework
from articulens.homework.h264 import Encoder
from articulens.homework.memo import answers_among, cut_memo, keep_tries
from articulens.homework.setting import assign, exercises_for, merge_returned
from articulens.language.base import Position
from articulens.views.clinic.cards import write_cards
from articulens.views.clinic.photos import add_photo
from articulens.views.clinic.video import write_homework_video
from cgmr_core.errors import InputError
from tests.app.clinic.cases import AWKWARD, add_client, contents, pdf_text, sound, with_target
from tests.app.clinic.hands import memo_of


def set_homework(records, client, words, path=None, repeats=2):
    [target] = records.targets(client.id)
    save_client(records, client, [replace(target, probe_words=("kite" if target.sound == "K" else "rug",))])
    [target] = records.targets(client.id)
    choice = Choice(target, Level.WORD, WordList("Mine", target.sound, None, Level.WORD, tuple(words)))
    return assign(
        records,
        client,
        exercises_for(records, client, [choice]),
        path,
        title="Week 1",
        message=AWKWARD,
        repeats=repeats,
    )


@pytest.fixture
def client(records):
    return with_target(records, Skill("K", Position.START), "Private name")


def test_cards_have_the_cue_a_chart_and_a_picture_each_but_no_name(qapp, records, client, tmp_path):
    set_clinician_name("Sample clinician")
    write_cards(records, set_homework(records, client, ("key", "cow", "call")), tmp_path / "cards.pdf")
    text = pdf_text(tmp_path / "cards.pdf")
    assert all(part in text for part in (AWKWARD, "Lift the back of your tongue", "Mon", "Sample clinician", "Twemoji"))
    assert text.count("cow") == 2 and "Private" not in text and "page 2" in text


def test_the_encoder_loses_nothing():
    dice, encoder, frames, units = np.random.default_rng(0), Encoder(64, 48), [], []
    frame = np.full((72, 64), 200, np.uint8)
    for index in range(40):
        frame = frame.copy()
        if index % 3:
            top, left = dice.integers(0, 64), dice.integers(0, 56)
            frame[top : top + 8, left : left + 8] = dice.choice([0, 0, 1, 3, 255], (8, 8))
        frames.append(frame)
        units.append(encoder.encode(frame, key=index in (0, 2, 5, 6, 30)))
    decoder = av.CodecContext.create("h264", "r")
    decoded = [picture.to_ndarray() for unit in units for picture in decoder.decode(av.Packet(unit))]
    assert np.array_equal(decoded, frames) and len(units[0]) < 5 * 384 and len(units[3]) < 16


def test_the_video_says_each_item_and_leaves_a_pause(qapp, records, client, tmp_path):
    path = tmp_path / "video.mp4"
    remark = write_homework_video(records, set_homework(records, client, ("key", "cow", "kazoo")), path)
    assert "kazoo" in remark
    with av.open(path) as file:
        video, sound_track = file.streams.video[0], file.streams.audio[0]
        assert (video.codec_context.name, video.profile, sound_track.codec_context.name) == (
            "h264",
            "Constrained Baseline",
            "aac",
        )
        frames = [(frame.time, frame.key_frame) for frame in file.decode(video)]
    audio = read_audio(path)
    assert frames[-1][0] == pytest.approx(len(audio) / 16_000, abs=0.2) and sum(key for _, key in frames) == 3
    pieces = cut_memo(records.assignments(client.id)[0], path).pieces
    assert [piece.exercise for piece in pieces] == [0, 0, 1, 1]
    assert all(later.start - earlier.end > 1.5 for earlier, later in pairwise(pieces))


def test_a_memo_is_cut_named_and_kept_once_and_only_where_confirmed(records, client, tmp_path):
    given = set_homework(records, client, ("key", "cow", "carrot"))
    write_audio(path := tmp_path / "memo.wav", memo_of(["cow", "tea", "umbrella", "carrot", "cow"]))
    memo = cut_memo(given, path)
    assert [piece.exercise for piece in memo.pieces] == [1, 0, None, 2, 1]
    first = keep_tries(records, memo, {piece: piece.exercise for piece in memo.pieces[:2]}, now())
    again = cut_memo(given, path)
    second = keep_tries(records, again, {again.pieces[0]: 1, again.pieces[3]: 2}, now())
    assert [(each.added, each.already_there) for each in (first, second)] == [(2, 0), (1, 1)]
    trials = [result.trial for result in records.results(client.id)]
    assert [(trial.text, trial.score) for trial in trials] == [("cow", None), ("key", None), ("carrot", None)]
    assert len(list(records.folder.rglob("*.flac"))) == 3
    assert all(0.3 < len(records.trial_audio(client.id, trial)) / 16_000 < 1.5 for trial in trials)


def test_a_memo_without_speech_is_refused_by_name(records, client, tmp_path):
    given = set_homework(records, client, ("key",))
    before = contents(records)
    for name, audio in (("quiet.wav", np.zeros(48_000)), ("click.wav", sound(samples=200))):
        write_audio(tmp_path / name, audio)
        with pytest.raises(InputError, match=f"{name}: no speech"):
            cut_memo(given, tmp_path / name)
    assert contents(records) == before


def test_answers_are_every_second_try_at_an_item():
    assert answers_among([0, 0, 0, 0, None, 1, 2, 2, None, None]) == {1, 3, 7}


def test_homework_that_came_without_consent_gets_its_sound_later(computer, tmp_path):
    records = computer("clinic")
    client = add_client(records, consent=False)
    set_homework(records, client, ("ring",), tmp_path / "set")
    with pytest.raises(InputError, match="not consented"):
        open_homework(tmp_path / "set").keep(0, sound())
    computer("family")
    homework = open_homework(tmp_path / "set")
    homework.keep(0, sound(1))
    homework.send_back(tmp_path / "back")
    records = computer("clinic")
    assert merge_returned(records, tmp_path / "back").added == 1 and not list(records.folder.rglob("*.flac"))
    save_client(records, replace(client, consent=Consent(True)), records.targets(client.id))
    assert [merge_returned(records, tmp_path / "back").given_sound for _ in range(2)] == [1, 0]
    [waiting] = homework_to_score(records.results(client.id))
    assert records.trial_audio(client.id, waiting.trial) == pytest.approx(sound(1), abs=1e-4)


def test_a_sample_is_spread_over_the_items_and_a_stray_clip_can_be_deleted(records, client, tmp_path):
    set_homework(records, client, ("key", "cow", "car"), tmp_path / "set")
    homework = open_homework(tmp_path / "set")
    for exercise in [0] * 20 + [1] * 6 + [2] * 2:
        homework.keep(exercise, sound())
    homework.send_back(tmp_path / "back")
    merge_returned(records, tmp_path / "back")
    sample = sample_of(homework_to_score(records.results(client.id)), 12)
    assert Counter(result.trial.text for result in sample) == {"key": 5, "cow": 5, "car": 2}
    BlindScoring(records, sample).discard(client.id)
    assert len(records.results(client.id)) == len(list(records.folder.rglob("*.flac"))) == 27


def test_a_photo_is_kept_small_and_goes_home_with_its_word(qapp, computer, tmp_path):
    records, large = computer("clinic"), QImage(3000, 2000, QImage.Format.Format_RGB32)
    large.fill(QColor("red"))
    large.setText("Comment", "where it was taken")
    large.save(str(tmp_path / "photo.png"))
    (tmp_path / "photo.png").rename(tmp_path / "misnamed.jpg")
    add_photo("Rosa", tmp_path / "misnamed.jpg")
    kept = photo_path("ROSA").read_bytes()
    assert b"taken" not in kept and QImage.fromData(kept).size().toTuple() == (640, 426)
    (tmp_path / "notes.png").write_text("no picture")
    with pytest.raises(InputError, match=r"notes\.png: not a picture"):
        add_photo("Rosa", tmp_path / "notes.png")
    set_homework(records, add_client(records), ("Rosa", "ring"), tmp_path / "set")
    computer("family")
    homework = open_homework(tmp_path / "set")
    assert homework.picture(0).read_bytes() == kept and homework.picture(1).name == "ring.svg"
