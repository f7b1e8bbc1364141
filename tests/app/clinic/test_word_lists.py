import random

import pytest
from PySide6.QtCore import Qt

from articulens.clinic.list_import import edit_list, parse_list, read_list
from articulens.clinic.model import Level, WordList
from articulens.clinic.word_lists import built_in_items, generate_words, item_picture, item_problem
from articulens.language.dictionary import pronunciations
from articulens.language.wordbank import TRAINED_CONSONANTS, Position
from articulens.views.clinic.lists_screen import ListsScreen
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
    ("text", "items", "left_out"),
    [
        ("teddy bear\nfire truck\nword\nfur\nsir", "teddy bear|fire truck|word|fur|sir", ""),
        ("hot dog\nbun\nsun\nice cream", "hot dog|bun|sun|ice cream", ""),
        ("ice cream", "ice cream", ""),
        ("fan\nfinal\nfox\nend", "fan|final|fox|end", ""),
        (
            "Initial S\nsun\nsock\nMedial S\nfossil\n/s/ final\nbus",
            "sun|sock|fossil|bus",
            "Initial S|Medial S|/s/ final",
        ),
        ("INITIAL\nsun\n\nMIDDLE\nfossil\n\nFINAL\nbus", "sun|fossil|bus", "INITIAL|MIDDLE|FINAL"),
        ("farm animals\ncow\npig\n\nat sea\nfish\ncrab", "cow|pig|fish|crab", "farm animals|at sea"),
        ("Pets\n- cat\n- guinea pig\nFood\n- egg\n- jam", "cat|guinea pig|egg|jam", "Pets|Food"),
        ("**Pets**\ncat\ndog\nWeek 2\nsun\nCat\n42", "cat|dog|sun", "Pets|Week 2|Cat|42"),
        ("Initial: sun, sock\nFinal: bus", "sun|sock|bus", "Initial|Final"),
        ("Pets\ncat\ndog\n\nFood\nbun\negg", "cat|dog|bun|egg", "Pets|Food"),
        ("PETS\ncat\ndog\nFOOD\nbun\nTV\negg", "cat|dog|bun|TV|egg", "PETS|FOOD"),
        ("pets\n----\ncat\n== more ==\nbun\negg", "cat|bun|egg", "pets|== more =="),
        ("sun\nEnd of word\nbus\nHarder words\nscissors", "sun|bus|scissors", "End of word|Harder words"),
        ("cat\tdog\nword\tbird", "cat|dog|word|bird", ""),
        ("zorp\tzɔɹp\nfrim /frɪm/\ncat - a pet", "zorp[Z AO R P]|frim[F R IH M]|cat - a pet", ""),
        ("Word\nword\nbird", "word|bird", "Word"),
        ("SH words\nship shop shoe\nfish dish wish", "ship|shop|shoe|fish|dish|wish", "SH words"),
        ("Sam\t\nword\tnote\nL blends\t\nblue\thard\n\tflag", "blue", "Sam|L blends|hard, flag"),
        ("Initial K\tFinal K\nkey\tback\ncup\t", "key|cup|back", ""),
    ],
)
def test_no_title_becomes_an_item_and_nothing_is_left_out_unseen(text, items, left_out):
    imported = parse_list(text, Level.WORD)
    assert ("|".join(imported.items), "|".join(imported.left_out)) == (items, left_out)


def test_phrases_keep_their_everyday_words():
    phrases = ("the end", "start the day", "my list of toys", "a red rose")
    assert parse_list("\n".join(("R phrases", *phrases)), Level.PHRASE).items == phrases


@pytest.mark.parametrize(
    ("word", "cell", "item", "why"),
    [
        ("zorp", "/zɔɹp/", "zorp[Z AO R P]", ""),
        ("choyger", "ˈt͡ʃɔɪ.dʒər", "choyger[CH OY1 JH ER0]", ""),
        ("bim", "bim", "bim[B IY M]", ""),
        ("shoe", "ʃuː", "shoe[SH UW]", ""),
        ("zorp", "Z AO RR P", "zorp", "“RR” is not a sound"),
        ("zorp", "zɔɹq", "zorp", "“q” is not a sound"),
        ("shoop", "shoop", "shoop", "is not a sound"),
        ("car", "ar", "car", "only a part"),
        ("rails", "R L", "rails", "only a part"),
        ("hot dog", "hɑt dɔɡ", "hot dog", "not one word"),
    ],
)
def test_a_sounds_cell_is_used_or_shown_with_the_reason(word, cell, item, why):
    first, *rest = parse_list(f"Word\tIPA\n{word}\t{cell}", Level.WORD).found
    assert (first.text, [(piece.text, why in piece.reason) for piece in rest]) == (item, [(cell, True)] * bool(why))


def test_nothing_is_saved_until_the_preview_is_accepted(window, hands, records, tmp_path):
    screen = ListsScreen(window.state, records)
    window.page().layout().addWidget(screen)
    (tmp_path / "Mine.txt").write_text("Race car\nrabbit\nring\nkey\nMedial R\ncarrot")
    screen.import_file(tmp_path / "Mine.txt")
    preview = hands.dialog
    assert [(line.text(0), line.text(1)) for line in preview.left_out.rows] == [
        (title, "Taken for a title") for title in ("Race car", "Medial R")
    ]
    assert "Has no" in preview.items.rows[2].text(1) and not records.word_lists()
    preview.left_out.rows[0].setCheckState(0, Qt.CheckState.Checked)
    preview.items.rows[2].setCheckState(0, Qt.CheckState.Unchecked)
    preview.main_button.click()
    assert [each.items for each in records.word_lists()] == [("Race car", "rabbit", "ring", "carrot")]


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
