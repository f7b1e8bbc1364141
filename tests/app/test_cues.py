import numpy as np
import pytest

from articulens.language.english import ENGLISH, written_cues
from articulens.language.sounds import is_among
from cgmr_core.articulation import pose
from cgmr_core.channels import CHANNELS
from cgmr_core.phones import SILENCE, SOUNDS


def cue(meant, said, **options):
    return ENGLISH.cue(meant, said, [meant, "IY"], 0, **options).text.lower()


def pairs_of(row):
    named = ([sound for sound in SOUNDS if is_among(sound, names)] for names in (row.meant, row.said))
    meant, said = named
    return [(one, other) for one in meant for other in said if one != other]


def test_there_is_a_written_cue_for_at_least_80_confusions():
    assert len({row.cue for row in written_cues()}) >= 80
    assert [row.cue for row in written_cues() if not pairs_of(row) and SILENCE not in (row.meant, row.said)] == []


@pytest.mark.parametrize(
    ("meant", "said", "words"),
    [("TH", "T", "teeth"), ("V", "B", "teeth"), ("IH", "IY", "relax"), ("IH", "IY", "short"), ("R", "W", "bunch")],
)
def test_a_cue_says_what_a_teacher_would(meant, said, words):
    assert words in cue(meant, said)


def test_the_cue_for_r_follows_the_model_that_is_shown():
    for said in ("W", "L", "D", "Y", "AH"):
        assert "curl" not in cue("R", said) and "curl" in cue("R", said, retroflex=True)


def test_the_part_that_a_cue_points_at_differs_between_the_two_pictures():
    still = []
    for row in written_cues():
        columns = [index for index, name in enumerate(CHANNELS) if row.part and name.startswith(row.part)]
        pairs = [pair for pair in pairs_of(row) if SILENCE not in pair]
        moves = [np.linalg.norm((pose(meant) - pose(said))[columns]) for meant, said in pairs]
        if columns and moves and max(moves) < 1:
            still.append((row.meant, row.said, row.part))
    assert still == []


def test_a_cue_about_the_voice_is_for_sounds_that_differ_in_it():
    pairs = [pair for row in written_cues() if row.part == "voice" for pair in pairs_of(row) if SILENCE not in pair]
    assert pairs and [pair for pair in pairs if len(set(map(ENGLISH.is_voiced, pair))) == 1] == []
