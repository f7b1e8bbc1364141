"""What the mirror makes of a held sound, the vowel chart, and the lips from the front."""

import numpy as np
import pytest
from scipy.signal import lfilter

from articulens.head.lips import mouth_of
from articulens.practice.mirror import Mirror, model_of_sound
from articulens.practice.vowels import WINDOW, VowelDot, formants, places, sizes_in
from articulens.takes.tracks import take_track
from cgmr_core.articulation import pose
from tests.benchmarks.vowel_chart import dot, tokens

pytestmark = pytest.mark.studio


def vowel(resonances, pitch):
    sound = lfilter([1], [1, -0.97], np.arange(4000) % round(16_000 / pitch) == 0)
    for hertz in resonances:
        pole = np.exp((-np.pi * 80 + 2j * np.pi * hertz) / 16_000)
        sound = lfilter([1], np.poly([pole, pole.conjugate()]).real, sound)
    return sound[-WINDOW:] / abs(sound).max()


@pytest.mark.parametrize(("size", "pitch"), [(-0.08, 110), (0.08, 200), (0.2, 250)])
@pytest.mark.parametrize("sound", ["IY", "EH", "AA", "UH"])
def test_a_known_vowel_lands_on_its_place_whatever_the_size_of_voice(sound, size, pitch):
    samples = vowel(np.exp(size) * np.r_[np.exp(places()[sound]), 2900, 3900, 4900], pitch)
    live = VowelDot(size)
    point = [live.push(samples, "") for _ in range(2)][-1]
    assert min(places(), key=lambda other: np.hypot(*(places()[other] - point))) == sound


def test_real_vowels_are_measured_as_the_study_measured_them(data):
    errors = [
        abs(dot(windows, 0.1) - measured) for own in tokens("test").values() for windows, measured in own.values()
    ]
    assert (np.median(errors, axis=0) < 0.04).all()
    assert formants(np.zeros(WINDOW)) is None


def test_a_wrong_vowel_never_scales_the_chart(speaker, demo):
    right, wrong = (take_track(demo(5), text, speaker) for text in ("ship", "shop"))
    assert (len(sizes_in(demo(5), right.sounds)), sizes_in(demo(5), wrong.sounds)) == (1, [])


def test_the_mirror_names_what_it_hears_and_gives_the_cue_for_the_difference(speaker, held_sh):
    remarks = {}
    for sound in (None, "S", "SH"):
        mirror = Mirror(speaker)
        mirror.aim_at(sound)
        frames = [mirror.push(block) for block in np.array_split(np.pad(held_sh, (8000, 0)), 150)]
        remarks[sound] = mirror.remark(frames[100])
    assert frames[100].frication > 0.5 and frames[100].vowel is None
    assert remarks[None].headline == remarks["SH"].headline == "That sounds like /ʃ/ as in “ship”"
    assert (remarks["SH"].verdict, remarks["S"].verdict) == ("right", "unsure")
    assert remarks["S"].advice == speaker.pack.language.cue("S", "SH", ["S"], 0).text


def test_every_sound_has_a_model_to_hear(speaker):
    for sound in speaker.pack.language.sounds:
        model = model_of_sound(sound, speaker)
        assert model.audio is not None and sound in {phone.label for phone in model.phones}


def test_from_the_front_lips_close_round_spread_and_open():
    size = {sound: np.ptp(mouth_of(pose(sound)).opening, axis=0) for sound in ("P", "UW", "IY", "AA")}
    assert size["P"][1] < 1 < size["UW"][1] < size["IY"][1] < size["AA"][1]
    assert size["UW"][0] < 0.5 * size["IY"][0]
    assert [sound for sound in ("TH", "S", "F", "T", "L") if mouth_of(pose(sound)).tip_between_teeth is not None] == [
        "TH"
    ]
