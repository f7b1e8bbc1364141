import random

import pytest

from articulens.clinic.list_import import edit_list, parse_list, read_list
from articulens.clinic.model import Level, WordList
from articulens.clinic.word_lists import built_in_items, generate_words, item_picture, item_problem
from articulens.language.dictionary import pronunciations
from articulens.language.wordbank import TRAINED_CONSONANTS, Position
from cgmr_core.errors import InputError
from cgmr_core.phones import IPA

WORDS = ("rabbit", "ring", "rosé")
SAVED_LISTS = [
    ("a.txt", "rabbit\nring\nrosé"),
    ("a.txt", "\ufeffrabbit \r\n\r\n ring\xa0\r\nrosé\r\nRabbit\r\n"),
    ("a.txt", "rabbit, ring; rosé,"),
    ("a.txt", "rabbit ring rosé"),
    ("a.txt", "My list for week 2\n\nInitial:\n1. rabbit\n2) “ring”\n• rosé"),
    ("a.csv", "Word,Sound,Position\nrabbit,R,initial\nring,R,initial\nrosé,R,initial\n"),
    ("a.csv", "Week 2;;\n;;\nNo.;TARGET WORD;Notes\n1;rabbit;easy, mostly\n;;\n2;ring;\n3;rosé;\nTotal;3;\n"),
    ("a.csv", "1,rabbit,R,initial\n2,ring,R,initial\n3,rosé,R,initial\n"),
    ("a.csv", "Initial,Medial,Final\nrabbit,rosé,\nring,,\n"),
    ("a.csv", 'My list\n\n"Words"\n"rabbit"\n"ring"\n"rosé"\n'),
    ("a.tsv", "word\tsyllables\nrabbit\t2\nring\t1\nrosé\t2\n"),
]


@pytest.mark.parametrize(("name", "text"), SAVED_LISTS)
def test_lists_as_people_save_them(tmp_path, name, text):
    for encoding in ("utf-8", "utf-16", "cp1252"):
        (tmp_path / name).write_bytes(text.encode(encoding, "ignore"))
        assert read_list(tmp_path / name, Level.WORD).items == WORDS


def test_an_item_is_not_taken_for_a_heading():
    for text in ("bird\nword\nher\nend", "bird, word\nher, end"):
        assert parse_list(text, Level.WORD).items == ("bird", "word", "her", "end")
    assert parse_list("Say the word\nOne more word\nRead it", Level.PHRASE).items[0] == "Say the word"


def test_editing_a_list_keeps_its_own_items_whatever_they_look_like():
    old = WordList("Mine", "ER", None, Level.WORD, ("word", "a big bird", "her"))
    assert edit_list(old, "word\na big bird\nfur, sir\n").items == ("word", "a big bird", "fur", "sir")


def test_sentences_keep_their_commas_and_words_their_sounds(tmp_path):
    sentences = ("Run, rabbit, run!", "It is red.")
    for text in ("\n".join(sentences), 'sentence,level\n"Run, rabbit, run!",4\nIt is red.,4'):
        for name in ("a.txt", "a.csv"):
            (tmp_path / name).write_text(text)
            assert read_list(tmp_path / name, Level.SENTENCE).items == sentences
    assert parse_list("word\tsounds\nzorp\tZ AO1 R P\nred\tR", Level.WORD).items == ("zorp[Z AO R P]", "red")


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", b"rabbit,easy\nring,hard\n", "no heading"),
        ("a.txt", b"", "empty"),
        ("a.csv", b"word,sound,count\n", "no words"),
        ("a.txt", b"1\n2\n", "no words"),
        ("a.xlsx", b"PK", "save it as CSV"),
        ("a.txt", b"red\n" * 600_000, "limit"),
        ("a.txt", b"r" * 301, "longer than"),
    ],
    ids=range(7),
)
def test_a_bad_list_is_refused_with_its_name_and_the_cause(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read_list(tmp_path / name, Level.WORD)


def test_mangled_lists_give_clean_items_or_a_message(tmp_path):
    dice = random.Random(0)
    for _ in range(600):
        name, text = dice.choice(SAVED_LISTS)
        signs = list(text)
        for _ in range(dice.randint(1, 6)):
            at = dice.randrange(len(signs))
            signs[at : at + dice.randint(0, 2)] = dice.choice([*'"\n\r\t,;[]#:-\0\x85\u200b', "word", "sounds", "9."])
        try:
            items = parse_list("".join(signs), dice.choice(list(Level)), tmp_path / name).items
        except InputError:
            continue
        for item in items:
            assert item == item.strip() and item.isprintable() and any(map(str.isalpha, item))
            item_problem(item, "R", None)


def test_generated_words_have_the_sound_in_place():
    words = generate_words("R", Position.START, max_syllables=1)
    assert len(words) > 40 and all(pronunciations(word)[0][0] == "R" for word in words if word.isalpha())
    assert "rabbit" not in words and "rabbit" in generate_words("R", Position.START)
    assert "stop" in generate_words("S", Position.START)
    assert "stop" not in generate_words("S", Position.START, clusters=False)


def test_generated_words_are_fit_for_a_child():
    words = {word for each in IPA for word in generate_words(each, None, max_syllables=9)}
    unfit = {"shit", "fuck", "cock", "ass", "bitch", "damn", "rape", "sex", "negro", "pussy", "kill", "rahm", "reich"}
    assert len(words) > 2500 and not words & unfit


@pytest.mark.parametrize("sound", TRAINED_CONSONANTS)
def test_built_in_lists_cover_each_level(sound):
    for level in Level:
        items = built_in_items(sound, Position.START, level)
        assert items and not any(item_problem(item, sound, Position.START) for item in items)


def test_a_phrase_shows_the_picture_of_its_target_word():
    assert item_picture("The cat saw a rabbit", Level.SENTENCE, "R", Position.START).stem == "rabbit"
    assert "привет" in item_problem("привет", "R", None)
