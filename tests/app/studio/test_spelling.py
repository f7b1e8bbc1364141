"""Verdicts on a text's letters, a word by itself, and what changed between two takes."""

import random

import pytest

from articulens.language.dictionary import all_words, pronunciations
from articulens.language.english import ENGLISH, written_cues
from articulens.language.letters import places_in, spans_of
from articulens.language.notation import NOTATION
from articulens.language.text import spellings
from articulens.takes.drill import model_of_word, text_of_word
from articulens.takes.remarks import errors_in, remark_on_take, remark_on_two
from articulens.takes.spelling import spelling_of
from articulens.takes.tracks import Aim, Origin, reference_track, take_track

pytestmark = pytest.mark.studio


def marked(track, verdict="wrong"):
    spelling = spelling_of(track)
    return [(mark.span[0], spelling.text[slice(*mark.span)]) for mark in spelling.marks if mark.verdict == verdict]


@pytest.mark.parametrize(
    ("word", "letters"),
    [
        ("think", "th i n k"),
        ("knife", "kn i fe"),
        ("through", "th r ough"),
        ("box", "b o x x"),
        ("nation", "n a ti o n"),
    ],
)
def test_each_sound_gets_its_letters(word, letters):
    assert [word[start:end] for start, end in spans_of(word, pronunciations(word)[0])] == letters.split()


def test_any_words_sounds_lie_in_order_inside_it():
    for word, phones in random.Random(0).sample(list(all_words()), 500):
        spans = spans_of(word, phones)
        assert len(spans) == len(phones) and all(0 <= start < end <= len(word) for start, end in spans)
        assert [start for start, _ in spans] == sorted(start for start, _ in spans)


def test_words_that_are_read_out_share_their_figure():
    text = "Dr. Lee paid $3, didn’t she?"
    found = [text[slice(*place)] for place in places_in(text, spellings(text))]
    assert found == ["Dr", "Lee", "paid", "$3", "$3", "didn’t", "she"]


def test_every_error_is_marked_on_its_own_letters_and_listed(speaker, demo):
    take = take_track(demo(7), "The sat is licking the shake.", speaker)
    assert marked(take) == [(4, "s"), (23, "sh")]
    assert [line for _, line in errors_in(take)] == ["/s/ in “sat” sounded like /k/", "/ʃ/ in “shake” sounded like /k/"]
    NOTATION.symbols = False
    assert errors_in(take)[1][1] == "“sh” in “shake” sounded like “k” as in “key”"
    assert "".join(take.signs) == "Thesatislickingtheshake".lower()


def test_words_that_were_not_said_are_struck_out(speaker, demo):
    take = take_track(demo(7), "The cat is licking the cake every morning.", speaker)
    assert marked(take, "unsaid") == [(28, "every"), (34, "morning")]


def test_without_symbols_no_cue_has_one():
    NOTATION.symbols = False
    told = [ENGLISH.how_to_make(sound) for sound in ENGLISH.sounds] + [ENGLISH._told(row.cue) for row in written_cues()]
    assert not [text for text in told if "/" in text]
    assert len({ENGLISH.title(sound) for sound in ENGLISH.sounds}) == len(ENGLISH.sounds)


def test_two_takes_say_what_got_better_and_what_did_not(speaker, demo):
    wrong, right = (take_track(demo(number), "key", speaker) for number in (4, 3))
    assert remark_on_two(wrong, right).advice == "Better now: /k/ in “key”."
    assert remark_on_two(right, wrong).advice == "No longer right: /k/ in “key”."
    assert remark_on_take(right, Aim("key"), wrong).advice.endswith("Better now: /k/ in “key”.")


def test_a_word_that_nobody_said_alone_is_cut_from_its_sentence(speaker, demo):
    text = "The cat is licking the cake."
    take, model = take_track(demo(7), text, speaker), reference_track(text, speaker)
    word = text_of_word(take, next(index for index, sound in enumerate(take.sounds) if sound.phone == "L"))
    assert reference_track(word, speaker).origin is Origin.TEXT
    alone = model_of_word(word, model, speaker)
    assert alone.text == "licking" and [phone.label for phone in alone.phones] == ["L", "IH", "K", "IH", "NG"]
    assert 0.3 < alone.duration < 1
