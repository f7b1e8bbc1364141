"""Finding the sounds worth working on."""

import json

import pytest

from articulens.assessment.findings import worth_working_on
from articulens.assessment.summary import summary_of
from articulens.assessment.words import DISTORTED, SaidWord, said_words
from articulens.audio.files import read_audio
from articulens.cli import main
from articulens.demo import DEMO
from articulens.feedback.compare import compare
from articulens.inversion.speaker import Speaker
from articulens.packs.catalogue import open_pack
from articulens.transcripts import transcript_of
from tests.benchmarks.placement import planted


def word(spelling, meant, said):
    return SaidWord(spelling, tuple(meant.split()), tuple(None if s == "-" else s for s in said.split()))


def assessed(tmp_path, paths, errors=()):
    (folder := tmp_path / "takes").mkdir()
    for path in paths:
        (folder / path.name).symlink_to(path)
        (folder / f"{path.stem}.txt").write_text(planted(transcript_of(path), errors))
    assert main(["assess", str(folder), "--out", str(tmp_path / "found.json")]) == 0
    return json.loads((tmp_path / "found.json").read_text())


def test_three_errors_planted_in_real_speech_are_found_and_named(data, tmp_path):
    errors = {"TH": "S", "R": "W", "IH": "IY"}
    found = assessed(tmp_path, sorted((data / "arctic/bdl").glob("*.flac"))[:20], errors.items())["sounds"]
    assert {sound["phone"]: sound["heard"] for sound in found}.items() >= errors.items()
    assert len(found) <= 4 and all(0 < sound["errors"] <= sound["chances"] for sound in found)


def test_a_native_is_clear(data, tmp_path):
    found = assessed(tmp_path, sorted((data / "arctic/slt").glob("*.flac"))[:20])
    assert (found["sounds"], found["clear"], found["takes"]) == ([], True, 20)


def test_a_take_without_its_text_is_named_and_the_rest_are_used(tmp_path, capsys):
    for name in ("3-key.opus", "3-key.txt", "5-ship.opus"):
        (tmp_path / name).symlink_to(DEMO / "practice" / name)
    assert main(["assess", str(tmp_path), "--out", str(tmp_path / "o/found.json")]) == 0
    assert "5-ship.opus: has no text" in capsys.readouterr().err
    found = json.loads((tmp_path / "o/found.json").read_text())
    assert (found["sounds"], found["clear"], found["takes_not_judged"]) == ([], False, 1), "one word shows nothing"


def test_a_takes_words_keep_their_stress_and_what_was_said():
    found = compare(read_audio(DEMO / "practice/4-key-said-as-tea.opus"), "key", Speaker(open_pack()))
    (said,) = said_words((*found.sounds, *found.added))
    assert (said.spelling, said.meant, said.said) == ("key", ("K", "IY1"), ("T", "IY"))


@pytest.mark.parametrize(("wrong", "right", "is_found"), [(1, 0, False), (2, 1, True), (2, 30, False), (5, 30, True)])
def test_a_slip_is_not_a_habit(wrong, right, is_found):
    words = [word("red", "R EH1 D", "W EH D")] * wrong + [word("red", "R EH1 D", "R EH D")] * right
    assert [(f.sound, f.heard, f.errors, f.chances) for f in worth_working_on(words)] == (
        [("R", "W", wrong, wrong + right)] * is_found
    )


def test_a_listeners_one_error_counts_and_a_distortion_names_no_sound():
    (found,) = worth_working_on([word("sun", "S AH1 N", f"{DISTORTED} AH -")], confirmed=True)
    assert (found.sound, found.heard) == ("S", None)


def test_errors_that_all_differ_name_no_usual_one():
    (found,) = worth_working_on([word("red", "R EH1 D", f"{said} EH D") for said in ("T", "L", "W", "N")])
    assert (found.errors, found.heard) == (4, None)


def test_of_two_equal_habits_the_one_that_matters_more_comes_first():
    words = [word("thin", "TH IH1 N", "S IH N"), word("leg", "L EH1 G", "R EH G")] * 5
    assert [found.sound for found in worth_working_on(words)] == ["L", "TH"]


def test_a_weak_vowel_in_a_small_word_is_no_error():
    assert not worth_working_on([word("to", "T UW1", "T AH")] * 9)
    assert worth_working_on([word("soon", "S UW1 N", "S AH N")] * 9)


def test_nobody_is_called_clear_whose_takes_were_mostly_not_understood():
    good = [word("red", "R EH1 D", "R EH D")] * 20
    assert summary_of([good] * 3).is_clear and not summary_of([good] * 3 + [[]] * 3).is_clear
