from itertools import pairwise

import numpy as np
import pytest

from cgmr_core.decoding import SILENT, Costs, Slot, decode
from cgmr_core.errors import InputError

COLUMNS = 12
COSTS = Costs(replace=np.full((COLUMNS, COLUMNS), 6.0))


def posteriors(said, frames=9):
    """Each of `said` heard plainly for that many frames, between silences."""
    columns = np.repeat([SILENT, SILENT, *said, SILENT, SILENT], frames)
    return np.log(np.where(np.arange(COLUMNS) == columns[:, None], 0.989, 0.001))


def text(*words):
    return [[[Slot(sound, (sound,)) for sound in word]] for word in words]


def fates(words, said):
    return " ".join(step.fate for step in decode(words, posteriors(said), COSTS).steps)


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ([1, 2, 3], "kept kept kept"),
        ([1, 7, 3], "kept replaced kept"),
        ([2, 3], "dropped kept kept"),
        ([1, 2], "kept kept dropped"),
        ([7, 1, 2, 3], "added kept kept kept"),
        ([1, 2, 7, 3], "kept kept added kept"),
        ([1, 2, 3, 7], "kept kept kept added"),
        ([7, 8, 9, 0, 0, 1, 2, 3, 0, 0, 9, 8], "kept kept kept"),
    ],
)
def test_each_departure_from_a_word(said, expected):
    assert fates(text([1, 2, 3]), said) == expected


def test_words_are_skipped_whole():
    words = text([1, 2], [3, 4, 5], [6, 7, 8])
    assert fates(words, [1, 2]) == "kept kept" + " skipped" * 6
    assert fates(words, [1, 2, 6, 7, 8]) == "kept kept" + " skipped" * 3 + " kept" * 3


def test_the_way_that_was_said_is_chosen_and_a_variant_is_kept():
    [[first]], [[second]] = text([1, 2, 3]), text([1, 4])
    assert {step.way for step in decode([[first, second]], posteriors([1, 4]), COSTS).steps} == {1}
    assert fates([[[Slot(1, (1, 5)), Slot(2, (2,))]]], [5, 2]) == "kept kept"


@pytest.mark.parametrize(("seed", "words"), [*((seed, 4) for seed in range(20)), (20, 150)])
def test_a_text_said_rightly_has_each_sound_at_its_own_frames(seed, words):
    chance = np.random.default_rng(seed)
    sounds = (np.cumsum(chance.integers(1, COLUMNS - 1, 3 * words)) % (COLUMNS - 1) + 1).tolist()
    lengths = chance.integers(5, 20, len(sounds) + 4)
    steps = decode(text(*np.reshape(sounds, (-1, 3)).tolist()), posteriors(sounds, lengths), COSTS).steps
    edges = np.cumsum(lengths)
    assert {step.fate for step in steps} == {"kept"}
    assert [(step.start, step.stop) for step in steps] == list(pairwise(edges[1:-2]))


def test_a_word_without_sounds_is_refused():
    with pytest.raises(InputError, match="at least one sound"):
        decode(text([]), posteriors([1]), COSTS)
