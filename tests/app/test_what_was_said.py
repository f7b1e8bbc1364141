"""Single words, held sounds, and sounds dropped or added. Errors are planted by changing the text."""

import json

import numpy as np
import pytest

from articulens.audio.files import read_audio, write_audio
from articulens.cli import main
from articulens.demo import DEMO
from articulens.feedback.compare import compare
from articulens.inversion.speaker import Speaker
from articulens.language.text import parse_text
from articulens.language.variants import as_natives_say
from articulens.packs.catalogue import open_pack
from articulens.takes.pairing import pair
from articulens.takes.remarks import remark_on_take
from articulens.takes.tracks import Aim, reference_track, take_track
from cgmr_core.errors import InputError
from tests.benchmarks import practice, practice_takes, spoiling

SENTENCE = "The cat is licking the cake"


@pytest.fixture(scope="module")
def speaker():
    return Speaker(open_pack())


def demo(number):
    return read_audio(next(DEMO.glob(f"practice/{number}-*.opus")))


def said(speaker, word):
    return speaker.pack.audio(speaker.pack.prompts_saying(word)[0])


def errors(found):
    return [(sound.phone, sound.error) for sound in (*found.sounds, *found.added) if sound.error]


@pytest.mark.parametrize(
    ("word", "meant", "expected"),
    [
        ("dog", "dogs", ("Z", "omitted")),
        ("key", "ski", ("S", "omitted")),
        ("top", "stop", ("S", "omitted")),
        ("cake", "kay", ("K", "added")),
        ("star", "tar", ("S", "added")),
        ("sheep", "ship", ("IH", "replaced")),
        ("ship", "sheep", ("IY", "replaced")),
    ],
)
def test_the_kind_of_error_is_named_and_has_a_cue(speaker, word, meant, expected):
    found = compare(said(speaker, word), meant, speaker)
    assert errors(found) == [expected]
    assert all(sound.verdict == "wrong" and sound.cue.text for sound in (*found.sounds, *found.added) if sound.error)


def test_no_part_is_pointed_at_for_a_dropped_sound(speaker):
    take = take_track(said(speaker, "top"), "stop", speaker)
    pairing = pair(reference_track("stop", speaker), take)
    _, own = pairing.poses_at(pairing.middle_of(0), frozen=True)
    assert (take.sounds[0].like, own.part, own.ghost is None) == ("top", "", False)


def test_a_tick_means_that_the_word_was_right(speaker):
    right, wrong = (
        remark_on_take(take_track(said(speaker, word), "ship", speaker), Aim("ship", "SH"))
        for word in ("ship", "sheep")
    )
    assert right.verdict == "right"
    assert (wrong.verdict, wrong.headline) == ("wrong", "That sounded like “sheep”")
    assert "relax" in wrong.advice.lower()


def test_the_heads_rest_on_the_vowel_of_a_right_word(speaker):
    assert take_track(said(speaker, "bee"), "bee", speaker).to_mention(Aim("bee")) == 1


def test_words_after_a_cut_off_are_not_said(speaker):
    whole = compare(demo(7), SENTENCE, speaker)
    found = compare(demo(7)[: round(16_000 * whole.words[2].end)], SENTENCE, speaker)
    missing = [sound for sound in found.sounds if sound.error == "not_said"]
    assert found.unsaid == ("licking", "the", "cake")
    assert {(sound.verdict, sound.score, sound.cue) for sound in missing} == {("unsure", None, None)}
    assert "wrong" not in {sound.verdict for sound in found.sounds}


def test_the_last_of_two_tries_is_judged_unless_another_is_chosen(speaker):
    model_then_try = np.concatenate([demo(3), np.zeros(4000, np.float32), demo(4)])
    last, first = (compare(model_then_try, "key", speaker, utterance=chosen) for chosen in (None, 0))
    assert (len(last.utterances), last.judged, errors(last)) == (2, 1, [("K", "replaced")])
    assert (first.judged, errors(first)) == (0, [])
    with pytest.raises(InputError, match="no try 3"):
        compare(model_then_try, "key", speaker, utterance=2)


def test_other_speech_round_the_text_is_left_aside(speaker):
    found = compare(np.concatenate([demo(8), demo(5), demo(7)]), "ship", speaker)
    assert not found.problem and not errors(found)
    assert len(demo(8)) <= 16_000 * found.sounds[0].start <= len(demo(8)) + len(demo(5))


def test_a_vowel_for_a_held_r_is_a_try_at_it(speaker):
    vowel = compare(demo(3), "key", speaker).sounds[1]
    held = spoiling.held_for(demo(3)[round(16_000 * vowel.start) + 800 : round(16_000 * vowel.end)], 1.5)
    [sound] = compare(spoiling.in_a_take(held), "rrr", speaker).sounds
    assert sound.verdict == "wrong" and sound.cue and sound.end - sound.start > 1


def test_everyday_forms_are_accepted_but_weak_forms_only_in_a_phrase():
    [comfortable, small] = parse_text("comfortable can")
    assert ("K", "AH", "M", "F", "T", "ER", "B", "AH", "L") in as_natives_say(comfortable, alone=True).pronunciations
    assert [("K", "AH", "N") in as_natives_say(small, alone=alone).pronunciations for alone in (True, False)] == [0, 1]


def test_the_command_line_tells_what_was_dropped_and_why_it_is_unsure(speaker, tmp_path, capsys):
    write_audio(tmp_path / "dog.wav", said(speaker, "dog"))
    write_audio(tmp_path / "noisy.wav", spoiling.with_noise(spoiling.in_a_take(demo(8)), 0))
    for name, text in (("dog", "dogs"), ("noisy", "The red rabbit ran around the rock")):
        arguments = ["compare", str(tmp_path / f"{name}.wav"), "--text", text, "--out", str(tmp_path)]
        assert main(arguments) == 0
    dog, noisy = (json.loads((tmp_path / f"{name}.json").read_bytes()) for name in ("dog", "noisy"))
    assert ([phone["error"] for phone in dog["phones"]], dog["added"]) == ([None, None, None, "omitted"], [])
    assert "noise" in noisy["caution"] and noisy["caution"] in capsys.readouterr().out


def test_the_references_own_words_pass(speaker):
    words = [prompt for prompt in speaker.pack.prompts if prompt.kind == "word"][::8]
    results = [compare(speaker.pack.audio(prompt), prompt.text, speaker) for prompt in words]
    assert np.mean([not r.added and {sound.verdict for sound in r.sounds} == {"right"} for r in results]) > 0.95


def test_childrens_vowels_are_right_and_their_neighbours_wrong(data):
    takes = [pair for pair in practice_takes.vowels("test") if pair[0].group == "children"][:40]
    own, other = (
        [practice.judged(take.audio, f"h[HH {meant(vowel)}1 D]").sounds[1].verdict for take, vowel in takes]
        for meant in (str, lambda vowel: practice.NEIGHBOURS[vowel][0])
    )
    assert own.count("right") >= 32 and other.count("wrong") >= 30


@pytest.mark.parametrize("phone", ["S", "SH", "R", "IY", "AE"])
def test_a_held_sound_is_right_and_its_pose_lasts(data, speaker, phone):
    audio = read_audio(data / f"held-sounds/quest_{phone}_1.flac")
    take = spoiling.in_a_take(spoiling.held_for(audio, 2))
    assert compare(take, f"x[{phone}]", speaker).sounds[0].verdict == "right"
    assert all(practice.pose_lasts(way(take).positions, phone) for way in (speaker.invert, speaker.live().whole))


@pytest.mark.parametrize("spoil", [spoiling.with_noise, spoiling.in_a_live_room, spoiling.through_suppression])
def test_poor_audio_seldom_makes_a_right_sound_wrong(data, speaker, spoil):
    takes = practice_takes.sentences("test")[::8]
    results = [compare(spoil(spoiling.in_a_take(audio)), text, speaker) for audio, text in takes]
    verdicts = [sound.verdict for result in results for sound in result.sounds]
    assert verdicts.count("wrong") <= 0.04 * len(verdicts) and verdicts.count("right") >= 0.6 * len(verdicts)
