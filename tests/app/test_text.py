import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from articulens.language.dictionary import UnknownWordsError
from articulens.language.text import parse_text, spellings
from articulens.storage import file_name, read_text, replacing
from articulens.transcripts import transcript_of
from cgmr_core.errors import InputError
from cgmr_core.phones import parse_phone


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_transcript_reads_the_same_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "take.TXT").write_bytes("\r\n“It’s 21 CAFÉS,”\r\nwell-known.\r\n".encode(encoding))
    assert spellings(transcript_of(tmp_path / "take.wav")) == ("it's", "twenty", "one", "cafes", "well", "known")


@pytest.mark.parametrize(
    ("text", "words"),
    [("3rd", "third"), ("1,200", "one thousand two hundred"), ("1984", "nineteen eighty four"), ("5%", "five percent")],
)
def test_numbers_are_spelt_out(text, words):
    assert spellings(text) == tuple(words.split())


def test_a_held_sound_is_known_by_its_spelling():
    held = [word.pronunciations for word in parse_text("Ssss rrr shhhh aaah eee")]
    assert held == [((sound,),) for sound in ("S", "R", "SH", "AA", "IY")]


def test_a_word_that_cannot_be_guessed_is_asked_for_and_its_sounds_are_taken():
    with pytest.raises(UnknownWordsError, match="привет") as raised:
        parse_text("a привет")
    assert pickle.loads(pickle.dumps(raised.value)).words == ("привет",)
    assert parse_text("zorpik[z AO1 ɹ p]")[0].pronunciations == (("Z", "AO", "R", "P"),)


@pytest.mark.parametrize(
    ("name", "phone"), [("r", "R"), ("/ɹ/", "R"), ("ʃ", "SH"), ("t͡ʃ", "CH"), ("iy1", "IY"), ("j", "Y")]
)
def test_sounds_are_named_in_arpabet_or_ipa(name, phone):
    assert parse_phone(name) == phone


@pytest.mark.parametrize(
    ("typed", "sounds"),
    [
        ("zɔɹp", "Z AO R P"),
        ("/bim/", "B IY M"),
        ("bəˈnæ.nə", "B AH0 N AE1 N AH0"),
        ("ˈbɜːrdʒər", "B ER1 JH ER0"),
        ("'kʰaʊtʃ", "K AW1 CH"),
        ("ˈbʌtn̩", "B AH1 T AH0 N"),
        ("pəˈreɪd", "P AH0 R EY1 D"),
        ("t ʃ ɪ p", "T SH IH P"),
    ],
)
def test_ipa_needs_no_spaces(typed, sounds):
    assert parse_text(f"zorp[{typed}]")[0].stressed == (tuple(sounds.split()),)


@pytest.mark.parametrize(
    "note", ["[UH]", "[Er]", "[uh uh]", "[ə]", "[ɹ]", "[/s/]", "[s t]", "[laughs]", "<um>", "{NS}"]
)
def test_a_note_is_neither_read_nor_taken_for_the_sounds_of_the_word_before(note):
    assert parse_text(f"THE CAT {note} SAT") == parse_text("THE CAT SAT")


def test_sounds_may_follow_a_space():
    assert parse_text("zorp [Z AO R P] zim [zɪm] a [EY]") == parse_text("zorp[Z AO R P] zim[Z IH M] a[EY]")


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text(max_size=40) | st.text("0123456789,.[]' thAH$:/-%½٣sm", max_size=30))
def test_any_text_is_parsed_or_refused_plainly(text):
    try:
        assert all(word.pronunciations for word in parse_text(text))
    except InputError as error:
        assert str(error)


def test_names_make_safe_and_distinct_file_names():
    names = ["../x", "..\\x", "x", "CON", "é", "è", "=1+1", "名"]
    assert len(set(map(file_name, names))) == len(names)
    assert all(file_name(name).replace("-", "").isalnum() for name in names)
    assert file_name(" ÉVA") == file_name("e\u0301va")


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "kept.txt"
    path.write_text("old")
    with pytest.raises(InputError, match=r"kept\.txt: No space"), replacing(path) as file:
        file.write(b"new")
        raise OSError(28, "No space left on device")
    assert read_text(path) == "old"
    assert list(tmp_path.iterdir()) == [path]
