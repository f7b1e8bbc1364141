"""What version 1 stored keeps its meaning: "medial" was any sound inside a word, and any item could be counted."""

import csv
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from articulens.clinic.caseload import caseload
from articulens.clinic.model import Level, Phase, Score
from articulens.clinic.notes import session_note
from articulens.clinic.planning import Choice, practice_items
from articulens.clinic.records import Records
from articulens.clinic.report import session_tallies, target_reports, write_trials
from articulens.clinic.reserved import WordSet
from articulens.clinic.sitting import Sitting
from articulens.clinic.skill import Kind
from articulens.clinic.transfer import export_client, import_client
from articulens.homework.doing import open_homework
from articulens.homework.setting import merge_returned
from articulens.tally import Tally
from tests.app.clinic.cases import repacked

SAID = ("tree", "bread", "tea", "carrot")
"""In place of the fixture's four trials, which are correct, correct, close and incorrect."""


@pytest.fixture
def saved(tmp_path):
    shutil.unpack_archive(Path(__file__).parents[2] / "fixtures/version-1.tar.xz", tmp_path / "saved", filter="data")
    return tmp_path / "saved"


def medial_in_the_folder(saved, home):
    shutil.copytree(saved / "data", home)
    with closing(sqlite3.connect(home / "clinic/records.sqlite")) as old, old:
        assert old.execute("PRAGMA user_version").fetchone() == (1,)
        old.execute("UPDATE targets SET position = 'middle'")
        old.executemany("UPDATE trials SET text = ? WHERE number = ?", [(text, at) for at, text in enumerate(SAID, 1)])
    return Records()


def medial_in_an_export(saved, home):
    def rewrite(manifest):
        record = json.loads(manifest)
        record["content"]["targets"][0]["position"] = "middle"
        for trial, text in zip(record["content"]["trials"], SAID, strict=True):
            trial["text"] = text
        return json.dumps(record)

    import_client(records := Records(), repacked(saved / "one.articulens-client", {"articulens.json": rewrite}))
    return records


@pytest.mark.parametrize("opened", [medial_in_the_folder, medial_in_an_export])
def test_an_old_medial_target_keeps_its_clusters_and_only_items_without_it_stop_counting(opened, saved, home, computer):
    records = opened(saved, home)
    [case] = caseload(records)
    [target], client = records.targets(case.client.id), case.client
    assert (target.kind, target.title, target.goal) == (Kind.PLACE, "/ɹ/ medial (clusters too)", None)
    own = practice_items(Choice(target, Level.WORD), Level.WORD, WordSet(()))
    assert own and not target.skill.is_lacking_in("broom")
    [report], [session] = target_reports(records, client.id), records.sessions(client.id)
    assert list(report.practice[Level.WORD].values()) == [Tally(2, 0, 3)]
    assert session_tallies(records, client.id) == {session.id: (4, Tally(2, 0, 3))}
    note = session_note(records, session)
    assert "words 2/3 (67%)" in note and "lacks the target: 1" in note and "Support" not in note
    write_trials(records, client, saved / "trials.csv")
    rows = csv.DictReader((saved / "trials.csv").read_text("utf-8-sig").splitlines())
    assert [(row["item"], row["counts"], row["support"]) for row in rows] == [(w, "01"[w != "tea"], "") for w in SAID]
    export_client(records, client, saved / "again")
    import_client(elsewhere := computer("elsewhere"), saved / "again")
    assert elsewhere.targets(client.id) == [target]


def test_an_old_paused_session_goes_on_without_the_items_that_lack_its_target(saved, home):
    shutil.copytree(saved / "data", home)
    with closing(sqlite3.connect(home / "clinic/records.sqlite")) as old, old:
        old.execute(
            """UPDATE sessions SET finished = 0, plan = json_set(plan, '$.courses[0].items.word', json(?))""",
            ['["rope", "tea", "rug"]'],
        )
    records = Records()
    [case] = caseload(records)
    sitting = Sitting(records, records.last_visit(case.client.id).id)
    assert case.interrupted and sitting.progress.position(Phase.PRACTICE) == (4, 200)
    assert {sitting.score(Score.CORRECT if at % 3 else Score.CLOSE).text for at in range(16)} == {"rope", "rug"}


def test_old_homework_is_done_and_returned_to_its_old_target(saved, home):
    shutil.copytree(saved / "data", home)
    records, homework = Records(), open_homework(saved / "set.articulens-homework")
    assert (homework.aim(0).sound, homework.aim(0).position) == ("R", "start") and homework.picture(0).suffix == ".svg"
    client = merge_returned(records, saved / "done.articulens-practice").client
    [returned] = records.results(client.id, homework.assignment.id)
    assert returned.counts and returned.trial.target_id == records.targets(client.id)[0].id
