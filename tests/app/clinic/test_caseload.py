import csv
from dataclasses import replace
from datetime import date, timedelta

import pytest

from articulens.clinic.caseload import caseload, person_of, save_client
from articulens.clinic.model import Level, Phase, Rescore, Score, Target
from articulens.clinic.notes import session_note
from articulens.clinic.planning import Choice, practice_items
from articulens.clinic.report import session_tallies, target_reports, write_trials
from articulens.clinic.reserved import WordSet, reserved_words
from articulens.language.text import spellings
from articulens.language.wordbank import TRAINED_CONSONANTS, Position
from articulens.tally import Tally
from cgmr_core.errors import InputError
from tests.app.clinic.cases import AWKWARD, add_client, play, put, start


def test_search_finds_names_notes_and_sounds(records):
    add_client(records, AWKWARD, notes="Tuesdays, 100%")
    add_client(records, "Sample client", ("SH",))

    def found(query):
        return [case.client.name for case in caseload(records) if case.matches(query)]

    assert found("zoe o’hara") == found("TUESDAYS") == found("%") == [AWKWARD]
    assert found("/sh/") == found("ʃ") == ["Sample client"]
    assert found("") == [AWKWARD, "Sample client"]


def test_targets_become_problem_sounds_and_used_ones_are_only_retired(records):
    client = add_client(records, sounds=("R", "S"))
    assert person_of(records, client).problem_sounds == ("R", "S")
    play(start(records, client), "+")
    unused = Target(client.id, "K")
    save_client(records, client, [*records.targets(client.id), unused])
    save_client(records, client, [target for target in records.targets(client.id) if target.sound == "S"])
    assert [(target.sound, target.active) for target in records.targets(client.id)] == [("S", True), ("R", False)]
    assert person_of(records, client).problem_sounds == ("S",)


def test_a_dialect_form_cannot_also_be_the_error(records):
    client = add_client(records, sounds=("V",))
    with pytest.raises(InputError, match="dialect"):
        save_client(
            records, client, records.targets(client.id), replace(person_of(records, client), dialect=(("V", "W"),))
        )


def test_a_practised_word_cannot_become_a_probe_word(records):
    client = add_client(records)
    [trial], [target] = play(start(records, client), "+"), records.targets(client.id)
    with pytest.raises(InputError, match="untreated"):
        save_client(records, client, [replace(target, probe_words=(trial.text,))])


def test_reserving_covers_case_inflections_and_sound_alikes():
    reserved = WordSet(["rabbit", "road", "peas", "run", "thing"])
    for text in ("The RABBIT'S hat", "two rabbits", "We rode home.", "a pea", "running", "x[R OW D]"):
        assert reserved.occurs_in(text)
    assert not reserved.occurs_in("The rabbi ran to the zorp.")


def test_no_probe_word_is_in_any_practice_list(records):
    client = add_client(records, sounds=())
    targets = [Target(client.id, each, position) for each in TRAINED_CONSONANTS[:5] for position in Position]
    save_client(records, client, targets)
    targets = records.targets(client.id)
    probe_words = [spellings(word)[0] for target in targets for word in target.probe_words]
    assert len(set(probe_words)) == len(probe_words) and all(len(target.probe_words) >= 4 for target in targets)
    reserved = reserved_words(targets)
    for target in targets:
        for level in Level:
            items = practice_items(Choice(target, level), level, reserved)
            assert items or level in (Level.SYLLABLE, Level.SENTENCE)
            assert not set(probe_words) & {word for item in items for word in spellings(item)}


def test_reports_keep_levels_days_and_treated_words_apart(records):
    client = add_client(records)
    sitting = start(records, client, trials=12, probe_before=True)
    while sitting.turn.phase is Phase.BEFORE:
        play(sitting, "+" if sitting.turn.treated else "-")
    play(sitting, "++++++++~-" + "+-")
    untreated = next(trial for trial in sitting.trials if not trial.treated)
    put(records, Rescore(untreated.id, Score.CORRECT))
    today, last = date.today(), sitting.trials[-1]
    put(records, replace(last, at=last.at + timedelta(days=1)))

    [report] = target_reports(records, client.id)
    assert report.practice[Level.WORD] == {today: Tally(8, 1, 10)}
    assert report.practice[Level.PHRASE] == {today: Tally(1, 0, 1), today + timedelta(days=1): Tally(0, 0, 1)}
    assert report.probes == {
        (Phase.BEFORE, True): {today: Tally(5, 0, 5)},
        (Phase.BEFORE, False): {today: Tally(0, 0, 10)},
    }
    assert target_reports(records, client.id, blind=True)[0].probes[Phase.BEFORE, False] == {today: Tally(1, 0, 10)}
    assert not target_reports(records, client.id, since=today + timedelta(days=2))
    assert session_tallies(records, client.id) == {sitting.session.id: (27, Tally(9, 1, 12))}
    note = session_note(records, sitting.session)
    assert "untreated words 0/10 (0%), treated words 5/5 (100%)" in note
    assert "words 8/10 (80%), phrases 1/2 (50%), 1 close; from words to phrases" in note


def test_the_table_of_trials_keeps_a_name_as_text(records, tmp_path):
    client = add_client(records, AWKWARD)
    play(start(records, client), "+~-")
    write_trials(records, client, tmp_path / "trials.csv")
    rows = list(csv.DictReader((tmp_path / "trials.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["client"], row["trial"], row["score"]) for row in rows] == [
        (f"'{AWKWARD}", str(number), score) for number, score in enumerate(Score, 1)
    ]
