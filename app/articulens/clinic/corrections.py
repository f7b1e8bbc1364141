"""Changing and deleting what is on record."""

import contextlib
from dataclasses import replace

from articulens.clinic.model import Client, Score, Session, Trial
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
    for path in (records.trial_path(session.client_id, trial.id) for trial in trials):
        with naming(path):
            path.unlink(missing_ok=True)


def delete_client(records: Records, client: Client) -> None:
    """Remove every row and file of the client's. If this is interrupted, the next start completes it."""
    with records.writing() as rows:
        rows.note_erasure(client.id)
        rows.delete(Client, client.id)
    records.erase_files()
    # Deleted rows are zeroed already; a disk too full for this second measure must not fail the deletion.
    with contextlib.suppress(InputError):
        records.database.rebuild()
