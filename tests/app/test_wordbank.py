import pytest
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from articulens.language import wordbank
from articulens.language.text import spellings
from articulens.language.wordbank import TRAINED_CONSONANTS, Entry, Position
from cgmr_core.phones import IPA, VOWELS

# No English word ends in /w/.
SCARCE = {("W", Position.END): 0, ("Z", Position.START): 14}
CONTRASTS = [
    "R W", "R L", "L W", "L Y", "S TH", "S SH", "S T", "TH F", "TH T", "DH D", "DH Z", "DH V", "K T", "G D",
    "SH CH", "V W", "V B", "F P", "N NG", "S Z", "F V", "K G", "P B", "T D", "CH JH",
    "IY IH", "IH EH", "EH AE", "AE AH", "AA AH", "UW UH", "EY EH",
]  # fmt: skip


def test_an_entry_counts_a_sound_by_its_place_in_each_word():
    entry = Entry("Six[S IH K S] nests", (("S", "IH", "K", "S"), ("N", "EH", "S", "T", "S")))
    assert [entry.count("S", position) for position in (*Position, None)] == [1, 1, 2, 4]
    assert entry.shown == "Six nests"


def test_a_cluster_does_not_cross_words():
    entry = Entry("big red tree", (("B", "IH", "G"), ("R", "EH", "D"), ("T", "R", "IY")))
    assert entry.has_cluster("T") and not entry.has_cluster("G")


@pytest.mark.parametrize("sound", TRAINED_CONSONANTS)
def test_each_trained_consonant_has_material_at_every_level(sound):
    for position in Position:
        assert len(wordbank.words(sound, position)) >= SCARCE.get((sound, position), 15), position
        assert wordbank.syllables(sound, position) or (sound, position) == ("W", Position.END)
    assert sum(entry.count(sound) >= 2 for entry in wordbank.sentences(sound)) >= 4


def test_there_are_over_800_words_with_every_vowel_and_many_clusters():
    assert len(wordbank.words()) >= 800
    assert all(len(wordbank.words(vowel)) >= 5 for vowel in VOWELS)
    assert all(sum(entry.has_cluster(sound) for entry in wordbank.words()) >= 25 for sound in "RLS")
    r_colours = {entry.phones[-2] for entry in wordbank.words("R", Position.END)}
    assert r_colours >= {"AA", "AO", "EH", "IH"} and len(wordbank.words("ER")) >= 30


def test_every_consonant_stands_between_vowels():
    between = {entry.phones[1] for entry in wordbank.syllables() if [p in VOWELS for p in entry.phones] == [1, 0, 1]}
    assert between == set(IPA) - VOWELS


def test_no_two_prompts_read_the_same():
    entries = (*wordbank.syllables(), *wordbank.words(), *wordbank.sentences())
    assert len({spellings(entry.text) for entry in entries}) == len(entries)


def test_the_easiest_words_and_the_richest_sentences_come_first():
    words = wordbank.words("S", Position.START)
    assert wordbank.picture(words[0].text) and not words[0].has_cluster("S") and words[-1].has_cluster("S")
    counts = [entry.count("R") for entry in wordbank.sentences("R")]
    assert counts == sorted(counts, reverse=True) and counts[0] >= 4 and counts[-1] == 1


@pytest.mark.parametrize("contrast", CONTRASTS)
def test_each_contrast_has_pairs_that_differ_in_just_that_sound(contrast):
    sound, other = contrast.split()
    pairs = wordbank.minimal_pairs(sound, other)
    assert len(pairs) >= 2 and other in wordbank.contrasts(sound)
    for pair in pairs:
        differences = [(a, b) for a, b in zip(pair.first.phones, pair.second.phones, strict=True) if a != b]
        assert differences == [(sound, other)]
        assert pair.first.count(sound, pair.position)


def test_pairs_can_be_limited_to_a_position():
    named = {(pair.first.shown, pair.second.shown) for pair in wordbank.minimal_pairs("K", "T", Position.START)}
    assert ("key", "tea") in named and ("back", "bat") not in named
    assert wordbank.minimal_pairs("K", "AA") == ()


def test_words_with_pictures_cover_every_sound():
    assert {phone for entry in wordbank.words() if wordbank.picture(entry.text) for phone in entry.phones} == set(IPA)


def test_a_picture_is_found_as_people_type_the_word_and_never_by_path():
    assert wordbank.picture(" Rabbit[R AE B IH T]") == wordbank.PICTURES / "rabbit.svg"
    assert wordbank.picture("though") is None
    assert wordbank.picture("../pictures/rabbit") is None


def test_qt_draws_every_picture_and_each_belongs_to_a_word(qapp):
    paths = list(wordbank.PICTURES.glob("*.svg"))
    assert set(paths) == {wordbank.picture(entry.text) for entry in wordbank.words()} - {None}
    for path in paths:
        image = QImage(24, 24, QImage.Format.Format_Alpha8)
        image.fill(0)
        with QPainter(image) as painter:
            QSvgRenderer(str(path)).render(painter)
        assert sum(alpha > 0 for alpha in bytes(image.constBits())) > 50, path.name
