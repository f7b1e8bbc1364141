import json
import random
import re
import shutil
import zipfile
from dataclasses import replace

import pytest

from articulens import archives
from articulens.audio.files import read_audio
from articulens.backup import back_up, restore
from articulens.clinic.caseload import caseload, person_of
from articulens.clinic.corrections import delete_client
from articulens.clinic.model import Level, Opinion, Rescore, Score, WordList
from articulens.clinic.planning import Choice
from articulens.clinic.transfer import export_client, import_client
from articulens.demo import DEMO
from articulens.homework.doing import list_homework, open_homework
from articulens.homework.setting import assign, exercises_for, merge_returned
from articulens.inversion.speaker import Speaker
from articulens.packs.catalogue import open_pack
from articulens.people import person_named
from articulens.takes.attempts import Attempt
from articulens.takes.models import save_model_recording
from articulens.takes.tracks import Aim, take_track
from cgmr_core.errors import InputError
from tests.app.clinic.cases import AWKWARD, add_client, contents, play, put, repacked, sound, start

MANIFEST = "articulens.json"


def set_homework(records, client, path):
    exercises = exercises_for(records, client, [Choice(records.targets(client.id)[0], Level.WORD)])[:2]
    save_model_recording(exercises[0].text, sound(7))
    return assign(records, client, exercises, path, title="Week 1", message=AWKWARD, repeats=2)


@pytest.fixture
def files(computer, tmp_path):
    """One file of each kind, about a client of the computer "clinic"."""
    paths = {kind: tmp_path / kind for kind in ("homework", "practice", "client", "backup")}
    records = computer("clinic")
    client = add_client(records, AWKWARD, notes=AWKWARD)
    person_of(records, client).save_take("one", "one", sound())
    sitting = start(records, client, probe_before=True)
    trials = play(sitting, "+-", recorded=True)
    sitting.move("skip")
    put(records, Opinion(trials[0].id, 0.25, "wrong", "W", adapted=True), Rescore(trials[1].id, Score.CLOSE))
    set_homework(records, client, paths["homework"])
    person_named("Learner").saved().save_take("two", "two", sound(2))
    export_client(records, client, paths["client"])
    back_up(paths["backup"])
    computer("learner")
    homework = open_homework(paths["homework"])
    homework.keep(0, sound(3))
    homework.rate(Score.CLOSE)
    homework.send_back(paths["practice"])
    return paths


def opener(kind, computer):
    """The records of a computer on which a sound file of this kind would open, and the call that opens it."""
    records = computer("clinic" if kind == "practice" else "elsewhere")
    return records, {
        "homework": open_homework,
        "practice": lambda path: merge_returned(records, path),
        "client": lambda path: import_client(records, path),
        "backup": restore,
    }[kind]


def test_homework_merges_without_duplicates(files, computer, tmp_path):
    homework = open_homework(files["homework"])
    assert len(homework.attempts) == len(list_homework(pytest.fail)) == 1
    assert homework.model(0) == pytest.approx(sound(7), abs=1e-4)
    assert homework.next_exercise() == 0
    said = take_track(read_audio(DEMO / "practice/1-rabbit.opus"), "rabbit", Speaker(open_pack()))
    homework.keep(0, sound(4))(Attempt(Aim("rabbit", "R"), said))
    assert homework.next_exercise() == 1
    homework.send_back(tmp_path / "later")

    records = computer("clinic")
    merges = [merge_returned(records, path) for path in (files["practice"], tmp_path / "later", tmp_path / "later")]
    assert [(merged.added, merged.already_there) for merged in merges] == [(1, 0), (1, 1), (0, 2)]
    client = merges[0].client
    first, second = records.results(client.id, homework.assignment.id)
    assert (first.trial.self_rating, second.opinion.verdict, second.trial.score) == (Score.CLOSE, "right", None)
    assert read_audio(records.trial_path(client.id, second.trial.id)) == pytest.approx(sound(4), abs=1e-4)


def test_homework_holds_no_name_notes_or_probe_words(records, tmp_path):
    client = add_client(records, "Sample client", notes="a private remark")
    [target] = records.targets(client.id)
    own = WordList("Mine", "R", None, Level.WORD, ("rhino", *target.probe_words))
    [exercise] = exercises_for(records, client, [Choice(target, Level.WORD, own)])
    smuggled = replace(exercise, text=target.probe_words[0])
    assignment = assign(records, client, [exercise, smuggled], tmp_path / "h", title="Week 1", message="", repeats=1)
    assert assignment.exercises == (exercise,)
    with zipfile.ZipFile(tmp_path / "h") as archive:
        assert not re.search(b"Sample|private", archive.read(MANIFEST))


def test_deleting_a_client_removes_homework_tried_out_on_this_computer(files, computer):
    records = computer("clinic")
    open_homework(files["homework"]).keep(0, sound())
    delete_client(records, caseload(records)[0].client)
    assert not list(records.folder.parent.glob("homework/*"))
    with pytest.raises(InputError, match="deleted"):
        merge_returned(records, files["practice"])


def test_a_client_arrives_whole(files, computer):
    rows, recordings = contents(computer("clinic"))
    records = computer("elsewhere")
    assert import_client(records, files["client"]).name == AWKWARD
    assert contents(records) == (rows, {path: data for path, data in recordings.items() if path.parts[0] == "clinic"})
    with pytest.raises(InputError, match="already"):
        import_client(records, files["client"])
    assert contents(records)[0] == rows


def test_a_client_file_cannot_reach_into_another_record(files, computer):
    records = computer("elsewhere")
    other = add_client(records)

    def adopt(manifest):
        record = json.loads(manifest)
        record["content"]["targets"][0]["client_id"] = other.id
        return json.dumps(record)

    with pytest.raises(InputError, match="do not belong together"):
        import_client(records, repacked(files["client"], {MANIFEST: adopt}))


@pytest.mark.parametrize("kind", ["homework", "practice", "client", "backup"])
def test_a_bad_file_is_refused_with_the_reason_and_changes_nothing(files, computer, tmp_path, monkeypatch, kind):
    records, open_file = opener(kind, computer)
    before, path = contents(records), files[kind]

    def refused(bad, cause):
        with pytest.raises(InputError, match=f"{re.escape(bad.name)}.*{cause}"):
            open_file(bad)
        assert contents(records) == before

    for name in ("../out", "a/../../out", str(tmp_path / "out"), "..\\out", "C:out"):
        refused(repacked(path, {name: b"x"}), "out of its folder")
    assert not list(tmp_path.rglob("out"))
    refused(repacked(path, {MANIFEST: lambda data: data.replace(b'_version":', b'_version":9')}), "newer")
    refused(repacked(path, {MANIFEST: None}), "not an Articulens file")
    refused(repacked(path, {MANIFEST: lambda data: data[:-9]}), "damaged")
    refused(files["client" if kind != "client" else "backup"], "Open it with")
    data = path.read_bytes()
    at = data.index(b"fLaC") + 200
    for cause, bad in (("cut off", data[:-30]), ("not an", b""), ("damaged", data[:at] + b"????" + data[at + 4 :])):
        (tmp_path / "bad").write_bytes(bad)
        refused(tmp_path / "bad", cause)
    refused(tmp_path / "missing", "No such file")
    if kind in ("client", "backup"):
        nearly_full = shutil.disk_usage(tmp_path)._replace(free=9)
        monkeypatch.setattr(shutil, "disk_usage", lambda _: nearly_full)
        refused(path, "Free some space")


def test_archives_past_their_limits_are_refused_unread(files):
    for limit, cause in (({"max_bytes": 10**6}, "limit of 1 MB"), ({"max_files": 2}, "limit of 2 files")):
        swelling = repacked(files["homework"], {"zeros": bytes(2 * 10**6)})
        with (
            pytest.raises(InputError, match=cause),
            archives.open_archive(swelling, replace(archives.HOMEWORK, **limit)),
        ):
            pass


def mangled(value, dice):
    """`value` with one part of it, at any depth, replaced by something else."""
    if isinstance(value, dict | list) and value and dice.random() < 0.92:
        key = dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = mangled(value[key], dice)
        return value
    return dice.choice([None, -1, 7, 10**30, 0.5, "", "../x", "0" * 32, "\ud800", "9999-12-31T23:59:59-23:00", [], {}])


@pytest.mark.parametrize("kind", ["homework", "practice", "client", "backup"])
def test_mangled_files_open_or_change_nothing(files, computer, tmp_path, kind):
    dice = random.Random(0)
    records, open_file = opener(kind, computer)
    for turn in range(60):
        bad = repacked(files[kind], {MANIFEST: lambda data: json.dumps(mangled(json.loads(data), dice))})
        if turn % 2:
            data = bytearray(files[kind].read_bytes())
            for _ in range(3):
                data[-dice.randint(1, 400)] = dice.randrange(256)
            bad.write_bytes(data)
        before = contents(records)
        try:
            open_file(bad)
        except InputError:
            assert contents(records) == before
        else:
            records.database.verify()
            if kind == "client":
                delete_client(records, caseload(records)[0].client)
