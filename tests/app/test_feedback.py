import numpy as np
import pytest
from scipy.signal import butter, sosfilt

from articulens.audio.files import read_audio
from articulens.enrolment.fitting import adapt, utterance_of
from articulens.enrolment.pairing import habitual_errors
from articulens.enrolment.prompt_check import sounds_like_other_words
from articulens.feedback.compare import compare
from articulens.feedback.cues import movement_cue
from articulens.feedback.targets import text_target
from articulens.hearing import Hearing
from articulens.inversion.speaker import Speaker
from articulens.language.variants import Setting, accepted
from articulens.packs.catalogue import open_pack
from articulens.places import RESOURCES
from articulens.transcripts import transcript_of
from cgmr_core.articulation import importance, pose
from cgmr_core.channels import CHANNELS
from cgmr_core.metrics import rmse
from tests.benchmarks import arctic, planted


@pytest.fixture(scope="module")
def speaker():
    return Speaker(open_pack())


def demo(number):
    return read_audio(next((RESOURCES / "demo/practice").glob(f"{number}-*.opus")))


@pytest.mark.parametrize(
    ("number", "text", "heard", "advice"),
    [(1, "rabbit", "W", "tongue"), (3, "key", "T", "back of your tongue"), (5, "ship", "S", "tongue")],
)
def test_an_error_is_marked_named_and_cued_but_the_right_word_is_not(speaker, number, text, heard, advice):
    right, wrong = (compare(demo(n), text, speaker).sounds for n in (number, number + 1))
    assert (right[0].verdict, right[0].cue) == ("right", None)
    assert (wrong[0].verdict, wrong[0].heard) == ("wrong", heard)
    assert advice in wrong[0].cue.text
    assert "wrong" not in [sound.verdict for sound in (*right, *wrong[1:])]


def test_the_picture_does_not_depend_on_the_text(speaker):
    first, second = (compare(demo(4), text, speaker) for text in ("key", "tea"))
    np.testing.assert_array_equal(first.movement.positions, second.movement.positions)
    assert rmse(first.target, second.target) > 0.3


def test_a_voicing_error_is_cued_as_one(speaker):
    sound = compare(demo(6), "zip", speaker).sounds[0]
    assert (sound.verdict, sound.heard, sound.cue.articulator) == ("wrong", "S", "voice")


def test_a_dialect_form_is_right(speaker):
    assert compare(demo(4), "key", Speaker(speaker.pack, dialect=(("K", "T"),))).sounds[0].verdict == "right"


def test_variants_depend_on_their_place():
    assert "D" in accepted(Setting("T", "AH1", "ER0"))
    assert "D" not in accepted(Setting("T", "SIL", "ER0", "start")) | accepted(Setting("T", "AH0", "AE1"))
    assert "AA" in accepted(Setting("AO1", "K", "T"))
    assert "AA" not in accepted(Setting("AO1", "K", "R"))


def test_a_dialect_drops_a_sound_only_where_no_vowel_follows():
    non_rhotic = (("R", "SIL"),)
    assert "SIL" in accepted(Setting("R", "AA1", "SIL"), non_rhotic)
    assert "SIL" not in accepted(Setting("R", "SIL", "EH1"), non_rhotic)


def test_a_word_that_is_not_in_a_sentence_is_no_try_at_it(speaker):
    assert compare(demo(5), "The cat is licking the cake", speaker).problem


def test_no_cue_for_a_movement_within_the_error():
    assert (
        "ift the back of your tongue" in movement_cue(importance("K"), CHANNELS, pose("T"), pose("K"), np.ones(16)).text
    )
    assert movement_cue(importance("K"), CHANNELS, pose("K") + 0.9, pose("K"), np.ones(16)) is None


@pytest.mark.parametrize(
    "make",
    [
        lambda: np.zeros(16_000),
        lambda: np.random.default_rng(0).normal(0, 0.1, 32_000),
        lambda: np.sin(np.arange(24_000) * 0.17) / 2,
        lambda: demo(1)[6000:6800],
        lambda: np.zeros(1),
        lambda: demo(7),
    ],
    ids=["silence", "noise", "tone", "50 ms", "one sample", "other words"],
)
def test_no_verdict_without_the_words(speaker, make):
    result = compare(make().astype(np.float32), "show your mother", speaker)
    assert result.problem
    assert {(sound.score, sound.verdict, sound.heard) for sound in result.sounds} == {(None, "unsure", None)}
    assert np.isfinite(result.target).all()
    assert np.isfinite(result.movement.positions).all()


def test_native_speech_is_seldom_marked_wrong(data, speaker):
    paths = arctic.sentences("bdl")[:10]
    verdicts = [sound.verdict for p in paths for sound in compare(read_audio(p), transcript_of(p), speaker).sounds]
    assert verdicts.count("wrong") < 0.05 * len(verdicts)
    assert verdicts.count("right") > 0.75 * len(verdicts)


def test_enrolment_on_any_text_does_not_learn_a_habitual_error(data, speaker):
    paths = arctic.sentences("bdl")
    later = [(arctic.heard(path), arctic.phones_of(path)) for path in arctic.with_phones(paths[-25:])]
    donors = [
        ("", hearing.audio[phone.frames.start * 160 : phone.frames.stop * 160])
        for hearing, phones in later
        for phone in phones
        if phone.label == "SH"
    ]
    random = np.random.default_rng(0)
    lisped = [
        utterance_of(planted.with_swaps(path, "S", donors, random), "", transcript_of(path), speaker.pack)
        for path in paths[:12]
    ]
    enrolled = Speaker(speaker.pack, adapt(speaker.pack, lisped))
    assert "S" in habitual_errors(lisped)
    assert planted.drawn_at(enrolled, later, "SH", "S", "SH") < 0.3
    assert planted.drawn_at(enrolled, later, "S", "S", "SH") > 0.7


def test_enrolling_on_one_word_does_no_harm(data, speaker):
    paths = arctic.with_phones(arctic.sentences("bdl")[-10:])
    word = utterance_of(Hearing(demo(3)), "", "key", speaker.pack)
    before, after = (
        arctic.errors([each.movement(arctic.heard(p)).positions for p in paths], map(arctic.modelled_truth, paths))[0]
        for each in (speaker, Speaker(speaker.pack, adapt(speaker.pack, [word])))
    )
    assert after < before + 0.05


def test_a_take_of_another_prompt_is_questioned(speaker):
    first, second = speaker.pack.prompts[:2]
    assert not sounds_like_other_words(speaker.pack.audio(first), speaker.pack, first)
    assert sounds_like_other_words(speaker.pack.audio(second), speaker.pack, first)


def test_any_text_has_a_target(speaker):
    target = text_target("zorpik[P AA K]", speaker)
    lips, back = target.positions[:, CHANNELS.index("lower_lip_y")], target.positions[:, CHANNELS.index("dorsum_y")]
    assert target.phones[1].start <= lips.argmax() / 100 <= target.phones[1].end
    assert target.phones[3].start - 0.02 <= back.argmax() / 100 <= target.phones[3].end


def test_live_frames_do_not_depend_on_blocks_or_on_the_future(speaker):
    audio, stream = demo(7), speaker.live()
    cuts = np.sort(np.random.default_rng(0).integers(0, 16_000, 40))
    early = np.concatenate([stream.push(block).movement.positions for block in np.split(audio[:16_000], cuts)])
    assert len(early) == (16_000 - 640) // 160 + 1
    np.testing.assert_allclose(early, speaker.live().whole(audio).positions[: len(early)], atol=0.01)


def test_long_audio_has_no_seam(speaker):
    sentence = demo(8)[: len(demo(8)) // 320 * 320]
    count, repeats = len(sentence) // 160, 62 * 16_000 // len(sentence)
    positions = speaker.invert(np.tile(sentence, repeats)).positions
    assert len(positions) == count * repeats + 1
    earlier = positions[5750 - 5 * count : 5850 - 5 * count]
    errors = [rmse(positions[5750 + lag : 5850 + lag], earlier) for lag in (-1, 0, 1)]
    assert errors[1] == min(errors) < 0.5


@pytest.mark.parametrize("band", [(500, 1200), (1200, 2200), (7000, 7900)])
def test_a_hiss_that_fits_no_phone_is_never_right(speaker, band):
    audio = demo(5).copy()
    sound = compare(audio, "ship", speaker).sounds[0]
    part = audio[round(16_000 * sound.start) : round(16_000 * sound.end)]
    hiss = sosfilt(butter(6, band, "band", fs=16_000, output="sos"), np.random.default_rng(0).normal(size=len(part)))
    part[:] = hiss * part.std() / hiss.std()
    assert (sound.verdict, compare(audio, "ship", speaker).sounds[0].verdict != "right") == ("right", True)
