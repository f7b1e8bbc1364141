import contextlib
import multiprocessing
import os
import random
import resource
import shutil
import signal
import sqlite3
import time

import pytest

from articulens.audio.files import read_audio
from articulens.clinic import database, schema
from articulens.clinic.caseload import caseload
from articulens.clinic.corrections import delete_client
from articulens.clinic.group import Group, plan_group
from articulens.clinic.lock import set_pin
from articulens.clinic.model import Opinion, Options, Score
from articulens.clinic.planning import usual_choices
from articulens.clinic.records import Records
from articulens.clinic.sitting import Sitting
from cgmr_core.errors import InputError
from tests.app.clinic import doomed_app
from tests.app.clinic.cases import AWKWARD, add_client, contents, play, put, sound, start
from tests.app.clinic.hands import PIN, RECOVERY_CODE


@pytest.mark.clinic
def test_fifty_kills_in_a_group_session_lose_nothing(records):
    clients = [add_client(records, f"Sample client {sound}", (sound,)) for sound in "RSK"]
    long = Options(5000, probe_before=False, probe_after=False)
    plans = plan_group(records, clients, {each.id: (usual_choices(records, each), long) for each in clients})
    session = Group.start(records, plans).sitting.session
    set_pin(PIN, RECOVERY_CODE)
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([doomed_app.__name__])
    dice, finished = random.Random(0), []
    for _ in range(50):
        ours, theirs = context.Pipe(duplex=False)
        child = context.Process(target=doomed_app.resume_and_score, args=(theirs,))
        child.start()
        theirs.close()
        ours.recv()
        finished += [ours.recv() for _ in range(dice.randint(0, 2))]
        time.sleep(dice.uniform(0, 0.03))
        child.kill()
        child.join()
        assert child.exitcode == -signal.SIGKILL
        with contextlib.suppress(EOFError):
            while True:
                finished.append(ours.recv())
        members = Group.resume(Records(), session).members
        assert set(finished) <= {trial.id for member in members for trial in member.scored}
    records.database.verify()
    assert len(finished) >= 40 and [member.client for member in members] == clients
    for member in members:
        trials, [target] = member.trials, records.targets(member.client.id)
        assert len(trials) > 5 and [trial.number for trial in trials] == list(range(1, len(trials) + 1))
        assert target.level is member.progress.levels[target.id]
        for trial in trials:
            assert trial.score is list(Score)[trial.number % 3] or trial is trials[-1]
            kept = read_audio(records.trial_path(member.client.id, trial.id))
            assert (
                trial.target_id == target.id and abs(kept - doomed_app.take(member.client, trial.number)).max() < 1e-4
            )


def test_only_the_owner_can_read_the_records(records, home):
    play(start(records, add_client(records)), "+", recorded=True)
    assert not [path for path in home.rglob("*") if path.stat().st_mode & 0o077]


def test_deleting_a_client_leaves_no_trace_and_spares_the_others(records, home):
    other = add_client(records, "Sample client", ("S",))
    play(start(records, other), "+-", recorded=True)
    before = contents(records)
    client = add_client(records, AWKWARD, notes="a private remark " * 900)
    trials = play(start(records, client), "+" * 30, recorded=True)
    put(records, Opinion(trials[0].id, 0.5, "unsure", None, adapted=False))
    traces = [b"O'Hara", b"private remark", client.id.encode(), trials[0].id.encode(), trials[0].session_id.encode()]
    assert all(trace in records.database.path.read_bytes() for trace in traces)
    delete_client(records, client)
    assert contents(records) == before
    everything = b"".join(
        os.fsencode(path) + (path.read_bytes() if path.is_file() else b"") for path in home.rglob("*")
    )
    assert not [trace for trace in traces if trace in everything]
    with records.database.transaction() as rows:
        assert rows.run("PRAGMA freelist_count") == [(0,)]


def test_an_interrupted_deletion_is_completed_at_the_next_start(records, monkeypatch):
    client = add_client(records)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(shutil, "rmtree", lambda folder: signal.raise_signal(signal.SIGINT))
        delete_client(records, client)
    assert records.client_folder(client.id).exists()
    Records()
    assert not records.client_folder(client.id).exists()


def test_a_migration_keeps_the_rows_and_a_failed_one_changes_nothing(records, monkeypatch):
    add_client(records)
    before, released = contents(records), schema.MIGRATIONS
    with monkeypatch.context() as patch, pytest.raises(InputError):
        patch.setattr(schema, "MIGRATIONS", (*released, "DELETE FROM clients; SELECT * FROM nowhere"))
        Records()
    assert contents(records) == before
    with monkeypatch.context() as patch:
        patch.setattr(schema, "MIGRATIONS", (*released, "UPDATE clients SET notes = notes || 'migrated'"))
        Records()
        assert caseload(Records())[0].client.notes == "migrated"
    newer = records.database.path.read_bytes()
    for older_version in (Records, lambda: add_client(records)):
        with pytest.raises(InputError, match=r"records\.sqlite: saved by a newer"):
            older_version()
    assert records.database.path.read_bytes() == newer


def test_a_foreign_or_damaged_database_is_refused_untouched(records, tmp_path):
    add_client(records)
    path = records.database.path
    with contextlib.closing(sqlite3.connect(tmp_path / "other")) as other:
        other.execute("CREATE TABLE recipes (name)")
    cases = {
        "another program": (tmp_path / "other").read_bytes(),
        "not an": b"x" * 999,
        "damaged": path.read_bytes()[:5000],
    }
    for cause, data in cases.items():
        path.write_bytes(data)
        with pytest.raises(InputError, match=cause):
            caseload(Records())
        assert path.read_bytes() == data


def test_a_busy_database_says_so(records, monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.01)
    with records.database.transaction(write=True), pytest.raises(InputError, match="another copy"):
        add_client(records)


def test_a_disk_that_takes_no_more_loses_nothing_and_the_session_goes_on(records):
    sitting = start(records, add_client(records))
    play(sitting, "++", recorded=True)
    before, limits = contents(records), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(InputError, match=r"\.flac"):
            sitting.record(sound())
        with pytest.raises(InputError, match="has space"):
            sitting.score(Score.CORRECT)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert contents(records) == before and sitting.accuracy == (2, 2)
    play(sitting, "-", recorded=True)
    assert Sitting(records, sitting.session.id).accuracy == (2, 3)
