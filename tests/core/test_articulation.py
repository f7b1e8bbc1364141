import csv

import numpy as np
import pytest
from scipy.io import loadmat

from cgmr_core.articulation import REST, articulate, importance, movement, pose, tract
from cgmr_core.articulation.shapes import SHAPES
from cgmr_core.channels import CHANNELS
from cgmr_core.errors import InputError
from cgmr_core.metrics import correlation
from cgmr_core.phones import PHONES, VOICED_TWIN, Segment


def say(text, each=0.1, **options):
    """Each channel's track, and the middle frame of each phone."""
    phones = [Segment(label, 0.3 + each * i, 0.3 + each * (i + 1)) for i, label in enumerate(text.split())]
    tracks = articulate(phones, round(100 * phones[-1].end) + 50, **options)
    return dict(zip(CHANNELS, tracks.T, strict=True)), [(p.frames.start + p.frames.stop - 1) // 2 for p in phones]


def at(text, index, **options):
    tracks, middles = say(text, **options)
    return {name: track[middles[index]] for name, track in tracks.items()}


def gap(frame, part):
    if part == "lips":
        return frame["upper_lip_y"] - frame["lower_lip_y"] - tract.LIPS_TOUCH
    return np.interp(frame[f"{part}_x"], *tract.ROOF.T) - frame[f"{part}_y"]


@pytest.mark.parametrize("each", [0.04, 0.08, 0.3])
@pytest.mark.parametrize(("sounds", "part"), [("P B M", "lips"), ("T D N", "tip"), ("K G NG", "dorsum")])
def test_stops_close_between_open_vowels_at_any_speed(sounds, part, each):
    for sound in sounds.split():
        assert gap(at(f"AA {sound} AA", 1, each=each), part) < 0.5


@pytest.mark.parametrize("sound", ["S", "Z", "SH", "ZH"])
def test_sibilants_stay_open_between_stops(sound):
    assert gap(at(f"T {sound} T", 1), "tip") > 2


@pytest.mark.parametrize("sound", ["AA", "IY", "UW", "S", "M", "ER"])
def test_a_held_sound_is_its_pose(sound):
    assert list(at(sound, 0, each=1.0).values()) == pytest.approx(pose(sound), abs=0.1)


def test_a_consonant_takes_from_its_vowel_what_it_does_not_need():
    assert at("IY P IY", 1)["blade_y"] > at("AA P AA", 1)["blade_y"] + 10
    assert at("S UW", 0)["upper_lip_x"] > at("S IY", 0)["upper_lip_x"] + 2
    assert at("K IY", 0)["dorsum_x"] > at("K AO", 0)["dorsum_x"] + 3


def test_variants():
    assert at("IY L", 1)["dorsum_x"] < at("L IY", 0)["dorsum_x"] - 2
    assert at("T UW", 1)["dorsum_x"] > at("P UW", 1)["dorsum_x"] + 1
    assert at("EH N TH", 1)["tip_x"] > at("EH N D", 1)["tip_x"] + 3
    assert at("HH AH HH", 1, each=0.05)["jaw_y"] > at("HH AH HH", 1, each=0.15)["jaw_y"] + 1.5
    bunched, curled = (at("AA R AA", 1, retroflex=retroflex) for retroflex in (False, True))
    assert bunched["blade_y"] > bunched["tip_y"] + 3
    assert curled["tip_y"] > curled["blade_y"] + 3


def test_diphthongs_and_affricates_have_two_targets():
    tracks, (middle,) = say("AY", each=0.3)
    assert tracks["blade_y"][middle + 10] > tracks["blade_y"][middle - 8] + 7
    tracks, (_, middle, _) = say("AA CH AA", each=0.16)
    assert gap(tracks, "tip")[middle - 3] < 0.1
    assert 2 < gap(tracks, "tip")[middle + 5] < 6


def test_the_velum_opens_ahead_of_a_nasal():
    oral, ahead, nasal = (at(*case)["velum_y"] for case in (("B AA D", 1), ("B AA N", 1), ("B AA N", 2)))
    assert oral - 1 > ahead > nasal + 1


def test_pauses_return_to_rest():
    tracks = articulate([Segment("AA", 1.0, 1.2)], 250)
    assert np.abs(tracks[[0, 50, 200, -1]] - REST).max() < 0.1


def test_voiced_twins_look_alike():
    for voiceless, voiced in VOICED_TWIN.items():
        assert np.array_equal(pose(voiceless), pose(voiced))


@pytest.mark.parametrize(("sound", "channel"), [("P", "lower_lip_y"), ("K", "dorsum_y"), ("T", "tip_y")])
def test_importance_names_the_articulator_that_makes_the_sound(sound, channel):
    assert importance(sound)[CHANNELS.index(channel)] == 1
    assert importance(sound).min() < 0.2


def test_any_timing_gives_positions_inside_the_mouth():
    rng = np.random.default_rng(0)
    for frame_count in [0, 1, 2, 3, *rng.integers(4, 300, 100)]:
        starts = rng.uniform(-0.5, 3, rng.integers(0, 30))
        phones = [Segment(rng.choice(PHONES), start, start + rng.choice([0, 1e-4, 0.03, 0.2])) for start in starts]
        tracks = articulate(phones, frame_count)
        assert tracks.shape == (frame_count, 16)
        assert (np.abs(tracks - REST) < 25).all()
        assert (tracks[:, 1:6:2] <= np.interp(tracks[:, 0:6:2], *tract.ROOF.T)).all()


def test_smoothing_equals_dense_least_squares():
    rng = np.random.default_rng(0)
    targets, weights, inertia = rng.normal(size=(12, 2)), rng.uniform(0.1, 5, (12, 2)), np.array([20.0, 45.0])
    first, second = (np.diff(np.eye(12), order, axis=0) for order in (1, 2))
    for column, found in enumerate(movement._smooth(targets, weights, inertia).T):
        system = np.diag(weights[:, column]) + movement.DRAG * first.T @ first + inertia[column] * second.T @ second
        assert found == pytest.approx(np.linalg.solve(system, (weights * targets)[:, column]))


def test_bad_input_is_named():
    with pytest.raises(InputError, match="AH0"):
        articulate([Segment("AH0", 0, 1)], 100)
    with pytest.raises(InputError, match="finite"):
        articulate([Segment("AH", 0, np.nan)], 100)


def test_it_moves_as_measured_coils_do(data):
    path = data / "ema-formats/mview/F01_B01_S01_R01_N.mat"
    streams = {s.NAME: s for s in loadmat(path, squeeze_me=True, struct_as_record=False)[path.stem]}
    phones = [Segment(p.LABEL.rstrip("012"), *p.OFFS) for p in streams["AUDIO"].PHONES if p.LABEL != "sp"]
    measured = np.hstack([streams[name].SIGNAL[:, [0, 2]] for name in ("TT", "TB", "TR", "JAW", "UL", "LL")])
    speech = slice(phones[0].frames.start, phones[-1].frames.stop)
    r = correlation(articulate(phones, len(measured))[speech, :12], measured[speech])
    print(f"mean r against F01: {r:.3f}")
    assert r > 0.7


def test_the_vowels_differ_as_measured_speakers_do(data):
    vowels, coils = ("IY", "IH", "EH", "AE", "AH", "AA", "AO", "UH", "UW"), ("TT", "TB", "TR", "JAW", "UL", "LL")
    with (data / "vowel-shapes/hprc.csv").open() as file:
        rows = {(row["Speaker"], row["Vowel"]): row for row in csv.DictReader(file) if row["TimeAt"] == "0.5"}
    modelled, found = np.array([pose(vowel)[:12] for vowel in vowels]), []
    for speaker in {speaker for speaker, _ in rows}:
        measured = np.array(
            [[float(rows[speaker, v + "1"][coil + axis]) for coil in coils for axis in "xz"] for v in vowels]
        )
        found.append(correlation(modelled, measured))
    print(f"r {np.mean(found):.3f}")
    assert np.mean(found) >= 0.92


def test_dark_l_is_plainly_further_back_than_clear_l():
    back = [CHANNELS.index(name) for name in ("dorsum_x", "root_x")]
    assert (SHAPES["L"].target - SHAPES["dark"].target)[back].min() > 5
