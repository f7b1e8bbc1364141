"""Changing and deleting what is on record."""

import contextlib
from dataclasses import replace
from datetime import date

from articulens.clinic.caseload import folded
from articulens.clinic.model import Client, Score, Screening, Session, Trial
from articulens.clinic.records import Records
from articulens.storage import naming
from cgmr_core.errors import InputError


def set_score(records: Records, trial: Trial, score: Score | None) -> None:
    with records.writing() as rows:
        rows.set_score(trial, score)


def set_session_note(records: Records, session_id: str, note: str) -> None:
    with records.writing() as rows:
        if session := rows.find(Session, session_id):
            rows.put(replace(session, note=note, revision=session.revision + 1))


def delete_session(records: Records, session: Session) -> None:
    with records.writing() as rows:
        trials = rows.trials(session.id)
        rows.delete(Session, session.id)
    _unlink(records, session.client_id, [trial.id for trial in trials])


def delete_screening(records: Records, screening: Screening) -> None:
    with records.writing() as rows:
        namings = rows.namings(screening.id)
        rows.delete(Screening, screening.id)
    _unlink(records, screening.client_id, [each.id for each in namings])


def delete_trial(records: Records, client_id: str, trial: Trial) -> None:
    with records.writing() as rows:
        rows.delete(Trial, trial.id)
    _unlink(records, client_id, [trial.id])


def _unlink(records: Records, client_id: str, recordings: list[str]) -> None:
    for path in (records.trial_path(client_id, name) for name in recordings):
        with naming(path):
            path.unlink(missing_ok=True)


def set_discharged(records: Records, client: Client, day: date | None) -> None:
    """Take a client off the caseload with their record whole; or, without a `day`, back onto it."""
    with records.writing() as rows:
        if current := rows.find(Client, client.id):
            rows.put(replace(current, discharged=day))
            rows.finish_sessions(client.id)


def erase_recordings(records: Records, client: Client) -> None:
    """Remove all the client's sound and the voice model made from it, and keep the scores. It survives a crash."""
    with records.writing() as rows:
        rows.note_silence(client.id)
    records.erase_files()


def is_name_of(client: Client, typed: str) -> bool:
    return folded(" ".join(typed.split())) == folded(" ".join(client.name.split()))


def delete_client(records: Records, client: Client) -> None:
    """Remove every row and file of the client's. If this is interrupted, the next start completes it."""
    with records.writing() as rows:
        rows.note_erasure(client.id)
        rows.delete(Client, client.id)
    records.erase_files()
    # Deleted rows are zeroed already; a disk too full for this second measure must not fail the deletion.
    with contextlib.suppress(InputError):
        records.database.rebuild()
