"""One client, whole, as a file."""

import re
import sqlite3
from dataclasses import dataclass, field, replace
from pathlib import Path

from articulens.archives import CLIENT, Archive, files_under, open_archive, write_archive
from articulens.clinic.caseload import person_of
from articulens.clinic.model import Assignment, Client, Naming, Opinion, Rescore, Screening, Session, Target, Trial
from articulens.clinic.records import Records
from articulens.clinic.skill import Kind
from articulens.inversion.profile import load_profile
from cgmr_core.errors import InputError
from cgmr_core.mixture import Progress, no_progress

_OWN_FILE = re.compile(r"person/.+|trials/[0-9a-f]{32}\.flac")


@dataclass(frozen=True)
class Dossier:
    client: Client
    targets: list[Target]
    sessions: list[Session]
    trials: list[Trial]
    opinions: list[Opinion]
    rescores: list[Rescore]
    assignments: list[Assignment]
    screenings: list[Screening] = field(default_factory=list)
    namings: list[Naming] = field(default_factory=list)

    @property
    def is_closed(self) -> bool:
        """Whether every row belongs to this client, so that importing it can touch nobody else."""
        targets, sessions, trials = ({row.id for row in rows} for rows in (self.targets, self.sessions, self.trials))
        owned = (self.targets, self.sessions, self.assignments, self.screenings)
        owners, words = {row.client_id for rows in owned for row in rows}, {s.id: s.words for s in self.screenings}
        return (
            owners <= {self.client.id}
            and all(trial.session_id in sessions and trial.target_id in targets for trial in self.trials)
            and all(course.target_id in targets for session in self.sessions for course in session.plan.courses)
            and all(exercise.target_id in targets for given in self.assignments for exercise in given.exercises)
            and all(row.trial_id in trials for rows in (self.opinions, self.rescores) for row in rows)
            and all(naming.number < len(words.get(naming.screening_id, ())) for naming in self.namings)
        )


def export_client(
    records: Records, client: Client, path: Path, progress: Progress = no_progress, *, passphrase: str = ""
) -> None:
    results, screenings = records.results(client.id), records.screenings(client.id)
    dossier = Dossier(
        records.get(Client, client.id),
        records.targets(client.id),
        records.sessions(client.id),
        [result.trial for result in results],
        [result.opinion for result in results if result.opinion],
        [result.rescore for result in results if result.rescore],
        records.assignments(client.id),
        screenings,
        [naming for screening in screenings for naming in records.namings(screening.id)],
    )
    files = {
        name: file for name, file in files_under(records.client_folder(client.id)).items() if _OWN_FILE.match(name)
    }
    write_archive(path, CLIENT, dossier, files, progress, passphrase=passphrase)


def import_client(records: Records, path: Path, progress: Progress = no_progress, *, passphrase: str = "") -> Client:
    """Add an exported client to the caseload. A refused file changes nothing."""
    with open_archive(path, CLIENT, passphrase=passphrase) as archive:
        dossier = archive.content(Dossier)
        client = dossier.client
        if archive.version == 1:
            dossier = replace(dossier, targets=[replace(target, kind=Kind.PLACE) for target in dossier.targets])
        if not dossier.is_closed or not all(map(_OWN_FILE.fullmatch, archive.names)):
            raise archive.damaged("its parts do not belong together")
        with records.writing() as rows:
            if rows.has(Client, client.id):
                raise InputError(
                    "this client is in the caseload already. To replace them, delete them first.", file=path
                )
            # Until the rows are in, the folder counts as one to erase, even after a crash.
            rows.note_erasure(client.id)
        try:
            _add(records, archive, dossier, progress)
        finally:
            records.finish_erasures()
    return client


def _add(records: Records, archive: Archive, dossier: Dossier, progress: Progress) -> None:
    with records.writing() as rows:
        try:
            rows.add(dossier.client, *dossier.targets, *dossier.sessions, *dossier.trials)
            rows.add(*dossier.opinions, *dossier.rescores, *dossier.assignments, *dossier.screenings, *dossier.namings)
        except sqlite3.IntegrityError as error:
            raise archive.damaged("it holds a record twice, or one of another client's") from error
        archive.unpack(records.client_folder(dossier.client.id), progress)
        try:
            person = person_of(records, dossier.client)
            person.takes()
            if person.has_profile:
                load_profile(person.profile_path)
        except InputError as error:
            raise archive.damaged("the enrolment in it is unreadable, or from a newer Articulens") from error
