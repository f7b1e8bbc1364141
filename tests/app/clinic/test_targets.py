"""Which items count for a target, and the material that each kind gets."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from articulens.assessment.patterns import PATTERNS
from articulens.clinic.caseload import release_probe_words, save_client
from articulens.clinic.material import items_for
from articulens.clinic.model import Activity, Client, Exercise, Level, Phase, Score, Target, WordList
from articulens.clinic.pictures import Pictures, hard_to_name, save_photo
from articulens.clinic.planning import Choice, Reason, left_out, pairs_for, practice_items, usual_options
from articulens.clinic.report import target_reports
from articulens.clinic.reserved import WordSet, reserved_words
from articulens.clinic.skill import Kind, Skill
from articulens.clinic.word_lists import generate_words, save_list
from articulens.homework.setting import assign
from articulens.language import wordbank
from articulens.language.base import Position
from articulens.language.dictionary import listed
from articulens.language.text import shown_text, spellings
from cgmr_core.errors import InputError
from tests.app.clinic.cases import add_client, play, start, with_target

START, MIDDLE, END = Position
PAIRS_LIST = ("key", "tea", "cap", "tap", "cool", "tool", "cake", "take", "car", "tar", "can", "tan")


@pytest.mark.parametrize(
    ("skill", "having", "lacking"),
    [
        (Skill("R", MIDDLE), "carrot arrow", "tree bread broom horse bird red"),
        (Skill("S", START), "sun cereal", "snow star bus"),
        (Skill("K", END), "duck", "milk desk key"),
        (Skill("R", MIDDLE, Kind.PLACE), "carrot tree horse", "red car"),
        (Skill.cluster("S"), "snow star string", "sun nest basket"),
        (Skill.cluster("S T", None), "star nest", "snow string"),
        (Skill.cluster("R"), "tree frog", "red heart"),
        (Skill.vocalic("ar"), "car arm heart", "carrot horse bird"),
        (Skill.vocalic("ire"), "fire tire", "bird pie"),
        (Skill.vocalic("er", END), "fur tiger", "bird car"),
        (Skill.pattern("fronting", ["K", "G"]), "key dog clock", "tea ring shoe"),
        (Skill.pattern("gliding"), "red blue", "car ball"),
        (Skill.pattern("final_consonant_deletion"), "cup moon", "key car nest"),
        (Skill.pattern("weak_syllable_deletion"), "banana", "cat fire"),
    ],
)
def test_items_are_classed_by_syllable(skill, having, lacking):
    assert [word for word in (*having.split(), *lacking.split()) if skill.is_lacking_in(word)] == lacking.split()
    words = items_for(skill, Level.WORD)
    assert words and not [word for word in words if skill.is_lacking_in(word) or word in lacking.split()]


def test_a_child_who_says_only_the_foils_of_a_list_earns_nothing(records):
    client = with_target(records, Skill("K", START))
    sitting = start(records, client, words=PAIRS_LIST, trials=20)
    while sitting.turn:
        sitting.score(Score.CORRECT if sitting.turn.text.startswith("t") else Score.INCORRECT)
    [report] = target_reports(records, client.id)
    assert sitting.accuracy == (0, 20) and max(report.practice, key=lambda level: level.rank) is Level.WORD
    assert not any(tally.correct for tally in report.practice[Level.WORD].values())


def test_nothing_leaves_a_list_unseen_and_probe_words_can_be_released(records):
    client = with_target(records, Skill("K", START))
    [target] = records.targets(client.id)
    own = WordList("Mine", "K", START, Level.WORD, ("key", "tea", target.probe_words[0]))
    choice, reserved = Choice(target, Level.WORD, own), reserved_words([target])
    assert practice_items(choice, Level.WORD, reserved) == ("key",)
    assert [(each.text, each.reason) for each in left_out(choice, reserved)] == [
        ("tea", Reason.LACKS_TARGET),
        (own.items[2], Reason.PROBE_WORD),
    ]
    release_probe_words(records, client, own.items)
    [after] = records.targets(client.id)
    assert len(after.probe_words) == 10 and after.probe_words[:9] == target.probe_words[1:]
    assert practice_items(choice, Level.WORD, reserved_words([after])) == ("key", own.items[2])


def test_probe_words_spare_the_clinicians_lists_and_must_have_the_target(records):
    taken = records.targets(with_target(records, Skill("K", START)).id)[0].probe_words
    save_list(records, WordList("Mine", "K", START, Level.WORD, taken))
    client = with_target(records, Skill("K", START), "Another")
    [target] = records.targets(client.id)
    assert len(target.probe_words) == 10 and not set(target.probe_words) & {*taken, "key", "cap"}
    with pytest.raises(InputError, match="lacks"):
        save_client(records, client, [replace(target, probe_words=("tea",))])
    with pytest.raises(InputError, match="does not have"):
        assign(records, client, [Exercise(target.id, "K", START, Level.WORD, "tea")], title="A", message="", repeats=1)


@pytest.mark.parametrize(
    "skill", [Skill("R", START), Skill("TH", START), Skill.cluster("L"), Skill.pattern("stopping")]
)
def test_a_client_who_cannot_read_gets_only_pictures_that_they_could_name(records, skill):
    client = with_target(records, skill, reads=False)
    [target] = records.targets(client.id)
    save_client(records, client, [replace(target, probe_words=(*target.probe_words, *generate_rare(skill)))])
    [course] = start(records, client).session.plan.courses
    spoken = [(text, Level.WORD) for text in (*course.untreated, *course.treated)]
    spoken += [(text, level) for level in (Level.WORD, Level.PHRASE, Level.SENTENCE) for text in course.items[level]]
    for text, _ in spoken:
        assert any(wordbank.picture(word) and word not in hard_to_name() for word in spellings(text)), text
    assert spoken


def generate_rare(skill):
    return [word for word in items_for(skill, Level.WORD) if not wordbank.picture(word)][:1]


def test_a_photo_lets_a_word_in(records):
    [target] = records.targets(with_target(records, Skill("R", START), reads=False).id)
    choice, free = Choice(target, Level.WORD, WordList("Mine", "R", START, Level.WORD, ("Rosa",))), WordSet(())
    assert [each.reason for each in left_out(choice, free, reads=False)] == [Reason.NO_PICTURE]
    save_photo("rosa", b"jpeg")
    assert practice_items(choice, Level.WORD, free, reads=False) == ("Rosa",)
    assert Pictures().of_item("I can say Rosa", Level.PHRASE, target.skill).read_bytes() == b"jpeg"


def test_no_unfit_word_is_offered_and_phrases_make_sense():
    unfit = {"razor", "kiss", "vampire", "zombie", "knife", "war"}
    assert unfit <= set(listed("unfit_words"))
    for sound in ("R", "K", "V", "Z", "N", "W"):
        offered = [*generate_words(sound, None), *items_for(Skill(sound), Level.PHRASE)]
        assert not unfit & {word for text in offered for word in spellings(text)}
    assert not [text for text in items_for(Skill("R", START), Level.PHRASE) if text.endswith((" the run", "it is run"))]
    pictured = {path.stem for path in wordbank.PICTURES.glob("*.svg")}
    assert hard_to_name() & pictured and not pictured & unfit


@pytest.mark.parametrize("name", [name for name in PATTERNS if name != "weak_syllable_deletion"])
def test_each_pattern_has_pictured_pairs_whose_first_word_has_it(name):
    target = Target.on("0" * 32, Skill.pattern(name))
    pairs = pairs_for(target, WordSet(()), reads=False)
    assert len(pairs) >= 3
    for word, foil in pairs:
        assert not target.skill.is_lacking_in(word)
        assert wordbank.picture(word).read_bytes() != wordbank.picture(foil).read_bytes()


def test_pairs_follow_the_usual_error():
    def pairs(skill, error=""):
        return pairs_for(Target.on("0" * 32, skill, error=error), WordSet(()))

    assert ("key", "tea") in pairs(Skill("K", START), "T") and ("ring", "wing") in pairs(Skill("R", START), "W")
    assert ("beach", "bee") in pairs(Skill("CH", END), "left out")
    assert ("fan", "pan") in pairs(Skill.pattern("stopping")) and ("chair", "pear") not in pairs(
        Skill.pattern("stopping")
    )


def test_listening_comes_before_speaking_and_is_no_part_of_accuracy(records):
    client = with_target(records, Skill.pattern("fronting"))
    sitting = start(records, client, activity=Activity.PAIRS, trials=12, listening=8)
    trials = play(sitting, "+" * 8 + "-" * 12)
    heard, said = trials[:8], trials[8:]
    assert {trial.phase for trial in heard} == {Phase.LISTENING} and sitting.accuracy == (0, 12)
    [target], pairs = records.targets(client.id), sitting.session.plan.courses[0].pairs
    assert all((trial.text, trial.foil) in pairs for trial in said) and target.level is Level.WORD
    assert all({trial.text, trial.foil} in map(set, pairs) for trial in heard)
    [report] = target_reports(records, client.id)
    assert [str(*series.values()) for series in (report.listening, *report.practice.values())] == [
        "8/8 (100%)",
        "0/12 (0%)",
    ]


def test_a_chain_goes_on_while_it_is_right_and_is_left_after_two_misses(records):
    sitting = start(records, add_client(records), activity=Activity.CHAINS, words=("ring", "rock", "rope"))
    said = [shown_text(trial.text).split()[-1] for trial in play(sitting, "+-++" + "+--" + "+")]
    assert said[:7] == ["ree", "ring", "ring", "ring", "rah", "rock", "rock"] and said[7] != "rock"
    assert [trial.level for trial in sitting.trials[:4]] == [Level.SYLLABLE, Level.WORD, Level.WORD, Level.PHRASE]


@pytest.mark.parametrize(("years", "reads", "trials"), [(3, False, 20), (5, False, 40), (8, True, 60), (30, True, 100)])
def test_the_first_plan_fits_the_age(records, years, reads, trials):
    client = add_client(records, reads=reads, born=date.today() - timedelta(365 * years + 30))
    assert usual_options(records, client).trials == trials


def test_a_plan_from_before_the_age_was_known_is_fitted_to_it(records):
    client = add_client(records)
    start(records, client, trials=200, random_order=True)
    options = usual_options(records, replace(client, born=date.today() - timedelta(5 * 366)))
    assert (options.trials, options.random_order) == (40, True)
    assert Client("A", born=date(2020, 3, 25)).age_in_months(date(2025, 3, 24)) == 59
