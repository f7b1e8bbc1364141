"""Consent, erasing, discharge and the PIN, without the window."""

import shutil
import signal
import time
from dataclasses import replace
from datetime import date

import pytest

from articulens.clinic import lock
from articulens.clinic.caseload import caseload, person_of, save_client
from articulens.clinic.corrections import erase_recordings, is_name_of, set_discharged
from articulens.clinic.keeping import may_keep
from articulens.clinic.model import Client, Consent
from articulens.clinic.records import Records
from articulens.clinic.report import target_reports
from articulens.clinic.screener import Screener
from articulens.people import person_named
from cgmr_core.errors import InputError
from tests.app.clinic.cases import add_client, play, sound, start


def with_recordings(records, name):
    client = add_client(records, name)
    play(start(records, client), "++-", recorded=True)
    Screener.start(records, client).keep(sound())
    person = person_of(records, client)
    person.save_take("one", "one", sound())
    person.profile_path.write_bytes(b"a voice model")
    return client


def files_of(records, client):
    return sorted(path.name for path in records.client_folder(client.id).rglob("*") if path.is_file())


@pytest.mark.parametrize("how", ["erase", "withdraw", "interrupted"])
def test_erasing_takes_every_recording_and_keeps_the_scores(records, monkeypatch, how):
    client, other = with_recordings(records, "Sample client"), with_recordings(records, "Another")
    scores, others = target_reports(records, client.id), files_of(records, other)
    if how == "withdraw":
        save_client(records, replace(client, consent=Consent(False, "Guardian")), records.targets(client.id))
    elif how == "erase":
        erase_recordings(records, client)
    else:
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(shutil, "rmtree", lambda folder: signal.raise_signal(signal.SIGINT))
            erase_recordings(records, client)
        Records()
    assert files_of(records, client) == ["person.json"] and files_of(records, other) == others
    assert target_reports(records, client.id) == scores
    assert not any(result.trial.recorded for result in records.results(client.id))
    assert not any(naming.recorded for naming in records.namings(records.screenings(client.id)[0].id))


def test_consent_keeps_its_history_whatever_the_form_held(records):
    client = add_client(records, consent=False)
    given, withdrawn = Consent(True, "Guardian", date(2026, 1, 5)), Consent(False, "Guardian", date(2026, 3, 2))
    for consent in (given, given, withdrawn, given):
        save_client(records, replace(client, consent=consent), records.targets(client.id))
    saved = records.get(Client, client.id)
    assert (saved.earlier_consents, saved.consent) == ((given, withdrawn), given)


def test_discharge_keeps_the_record_and_closes_the_session(records):
    client = with_recordings(records, "Sample client")
    before = files_of(records, client)
    set_discharged(records, client, date(2026, 5, 1))
    [case] = caseload(records)
    assert (case.client.discharged, case.interrupted, files_of(records, client)) == (date(2026, 5, 1), False, before)
    set_discharged(records, client, None)
    assert caseload(records)[0].client == client


def test_whose_takes_are_kept(records):
    assert may_keep(None)
    consenting, other = add_client(records), add_client(records, "Another", consent=False)
    people = (None, person_named("Learner"), person_of(records, consenting), person_of(records, other))
    assert [may_keep(person) for person in people] == [False, True, True, False]


def test_a_name_is_matched_as_people_type_it():
    client = Client("Zoë  O’Hara")
    assert is_name_of(client, " zoe o'hara") and not is_name_of(client, "Zoe") and not is_name_of(client, "")


def test_the_pin_is_checked_slows_guessing_and_is_not_on_the_disk(home, monkeypatch):
    for weak in ("123", "1234", "0000", "9876", "abcd"):
        with pytest.raises(InputError):
            lock.set_pin(weak, "CODE")
    assert not lock.has_pin()
    lock.set_pin("258047", code := lock.new_recovery_code())
    assert not [
        secret for secret in ("258047", code[:4] + code[5:9]) if secret in (home / "clinic/pin.json").read_text()
    ]
    keyhole = lock.Keyhole()
    keyhole.check(code.lower().replace("-", " "), recovery=True)
    for typed in (code, "1", "2", "3", "4"):
        with pytest.raises(InputError, match="not the PIN"):
            keyhole.check(typed)
    with pytest.raises(InputError, match="Too many"):
        keyhole.check("258047")
    later = time.monotonic() + lock.WAIT_SECONDS
    monkeypatch.setattr(time, "monotonic", lambda: later)
    keyhole.check("258047")
    (home / "clinic/pin.json").write_text("{")
    with pytest.raises(InputError, match=r"pin\.json.*Delete that file"):
        keyhole.check("258047")
