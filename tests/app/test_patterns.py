import pytest

from articulens.assessment.patterns import PATTERNS, count_patterns, find_patterns
from articulens.assessment.summary import Summary
from articulens.assessment.words import DISTORTED, SaidWord
from articulens.language.dictionary import stressed_pronunciations
from articulens.language.slots import slots
from cgmr_core.phones import SILENCE

# Each word with what came out; - is a dropped sound.
CASES = {
    "fronting": "key T IY, goat D OW T, duck D AH T, ring R IH N",
    "backing": "tea K IY, dog G AO G, two K UW, door G AO R",
    "stopping": "sun T AH N, fish P IH T, zoo D UW, thumb T AH M",
    "gliding": "red W EH D, leaf Y IY F, tree T W IY, lion W AY AH N",
    "deaffrication": "chair SH EH R, watch W AA SH, jam ZH AE M, cheese SH IY Z",
    "voicing": "pig B IH G, two D UW, key G IY, sun Z AH N",
    "devoicing": "pig P IH K, bed B EH T, nose N OW S, web W EH P",
    "cluster_reduction": "star - T AA R, tree T - IY, blue B - UW, snake - N EY K",
    "final_consonant_deletion": "cup K AH -, moon M UW -, fish F IH -, bed B EH -",
    "weak_syllable_deletion": "banana - - N AE N AH, balloon - - L UW N, guitar - - T AA R, tomato - - M EY T OW",
}


def heard(text):
    words = []
    for spelling, *said in map(str.split, text.split(",")):
        marks = {"-": SILENCE, "?": None, "~": DISTORTED}
        words.append(SaidWord(spelling, stressed_pronunciations(spelling)[0], tuple(marks.get(s, s) for s in said)))
    return words


@pytest.mark.parametrize("name", PATTERNS)
def test_each_pattern_is_named_alone_and_needs_four_errors(name):
    words = heard(CASES[name])
    assert [finding.name for finding in find_patterns(words)] == [name]
    assert not find_patterns(words[2:])


def test_a_pattern_needs_a_fifth_of_its_chances_and_an_unsure_sound_is_no_chance():
    errors = heard("key T IY") * 4
    [found] = find_patterns(errors + heard("key K IY") * 16 + heard("key ? IY") * 9)
    assert found.to_record() == {"name": "fronting", "errors": 4, "chances": 20}
    assert not find_patterns(errors + heard("key K IY") * 17)
    assert not find_patterns(heard("key ~ IY, sun ~ AH N") * 9)


def test_final_devoicing_is_not_hidden_by_right_initial_sounds():
    [found] = find_patterns(heard("pig P IH K") * 4 + heard("bee B IY") * 30)
    assert (found.name, found.errors, found.chances, found.sounds) == ("devoicing", 4, 4, ("G",))


def test_a_lost_r_colour_is_neither_a_reduced_cluster_nor_a_lost_final_consonant():
    assert not any(finding.errors for finding in count_patterns(heard("heart HH AA - T, car K AA -")))


@pytest.mark.parametrize(
    ("word", "phone", "expected"),
    [
        ("tree", "R", ("middle", False, "")),
        ("carrot", "R", ("middle", True, "")),
        ("snow", "S", ("start", False, "")),
        ("pencil", "S", ("middle", True, "")),
        ("box", "S", ("end", False, "")),
        ("star", "R", ("end", False, "ar")),
        ("arm", "R", ("start", False, "ar")),
        ("horse", "R", ("middle", False, "or")),
        ("chair", "R", ("end", False, "air")),
        ("deer", "R", ("end", False, "ear")),
        ("fire", "ER", ("end", True, "ire")),
        ("bird", "ER", ("middle", True, "er")),
        ("giraffe", "ER", ("middle", True, "")),
    ],
)
def test_sounds_are_classed_by_syllable(word, phone, expected):
    [slot] = [slot for slot in slots(stressed_pronunciations(word)[0]) if slot.phone == phone]
    assert (slot.position, slot.is_single, slot.vocalic) == expected


def test_assess_gives_them():
    record = Summary(tuple(heard(CASES["gliding"])), 4).to_record()
    assert record["patterns"] == [{"name": "gliding", "errors": 4, "chances": 4}]
