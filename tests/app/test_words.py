"""Syllables, stress, guessed sounds, and words that are read in two ways."""

import json

import numpy as np
import pytest

from articulens.cli import main
from articulens.demo import DEMO
from articulens.language.choices import choose, open_words
from articulens.language.dictionary import all_words, stressed_pronunciations, without_stress
from articulens.language.syllables import from_respelling, respelt, strongest, symbols, with_stress_shown
from articulens.language.text import parse_text
from cgmr_core.errors import InputError
from tests.benchmarks.guessing import outcomes


@pytest.mark.parametrize(
    ("word", "ipa", "shown"),
    [
        ("photography", "fəˈtɑ.ɡɹə.fi", "pho-TO-gra-phy"),
        ("hotel", "hoʊˈtɛl", "ho-TEL"),
        ("computer", "kəmˈpju.tɚ", "com-PU-ter"),
        ("understand", "ˌʌn.dɚˈstænd", "un-der-STAND"),
        ("table", "ˈteɪ.bəl", "TA-ble"),
        ("idea", "aɪˈdi.ə", "eye-DEE-uh"),
        ("strengths", "stɹɛŋkθs", "strengths"),
    ],
)
def test_stress_and_syllables_are_shown(word, ipa, shown):
    way = stressed_pronunciations(word)[0]
    assert ("".join(symbols(way)), with_stress_shown(word, way)) == (ipa, shown)


def test_plain_letters_read_back_as_they_were_written():
    ways = [way for word, _ in list(all_words())[::300] if strongest(way := stressed_pronunciations(word)[0])]
    assert np.mean([without_stress(from_respelling(respelt(way))) == without_stress(way) for way in ways]) > 0.99
    assert from_respelling("shiv-AWN") == ("SH", "IH0", "V", "AO1", "N")
    assert from_respelling("mike KELL") == ("M", "AY0", "K", "K", "EH1", "L")
    with pytest.raises(InputError, match="hyphen"):
        from_respelling("shivawn")


def test_most_unseen_words_are_guessed_wholly_right():
    assert np.mean(list(outcomes("test", 12)), axis=0)[0] >= 0.65


def test_a_guess_is_marked_and_can_be_corrected_for_good():
    [word] = open_words("Ask Zorpik now")
    assert word.is_guess and respelt(word.ways[0]) == "ZOR-pik"
    choose("Ask Zorpik now", "zorpik", from_respelling("zor-PEEK"))
    [own] = parse_text("ZORPIK'S")
    assert respelt(own.stressed[0]).endswith("-PEEKS") and not open_words("zorpik")[0].is_guess


def test_the_command_line_guesses_and_says_so(tmp_path, capsys):
    assert main(["compare", str(DEMO / "practice/1-rabbit.opus"), "--text", "rabbut", "--out", str(tmp_path)]) == 0
    [word] = json.loads((tmp_path / "1-rabbit.json").read_bytes())["words"]
    assert (word["word"], word["guessed"], word["stress"]) == ("rabbut", True, {"expected": 1, "heard": 1})
    assert "guessed" in capsys.readouterr().out


def test_a_text_that_is_all_unknown_words_is_refused_at_once():
    with pytest.raises(InputError, match="more than 200"):
        parse_text(" ".join(f"zq{a}{b}" for a in "abcdefghijklmnop" for b in "abcdefghijklmnop"))


def test_the_likelier_sense_is_the_model_and_the_other_can_be_chosen():
    said = [respelt(word.stressed[0]) for word in parse_text("I live to record a live record")]
    assert [said[index] for index in (1, 3, 5, 6)] == ["liv", "ri-KORD", "lyv", "RE-kerd"]
    [word] = open_words("Record it")
    switched = choose("Record it", "record", word.ways[1])
    assert open_words(switched)[0].ways == word.ways[::-1]
