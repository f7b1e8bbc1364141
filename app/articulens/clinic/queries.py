"""Every statement that the clinic runs on its records. Users' text only ever goes in as a value."""

import json
from collections.abc import Collection
from datetime import date, datetime
from typing import Any

from articulens.clinic.database import Record, Transaction
from articulens.clinic.model import (
    Assignment,
    Client,
    Level,
    Naming,
    Opinion,
    Rescore,
    Score,
    Screening,
    Session,
    Target,
    Trial,
    WordList,
)
from articulens.clinic.schema import TABLES
from articulens.clinic.skill import Skill

_OF_CLIENT = "JOIN sessions ON sessions.id = trials.session_id WHERE sessions.client_id = ?"
_NOT_STRAY = "(? = '[]' OR target_id || text NOT IN (SELECT value FROM json_each(?)))"
VOICE_OF = "voice of "
"""An erasure that begins so takes a client's recordings, and leaves the rest."""


class Rows(Transaction):
    def find(self, kind: type[Record], record_id: str) -> Record | None:
        return next(iter(self.select(kind, "WHERE id = ?", record_id)), None)

    def has(self, kind: type, record_id: str) -> bool:
        return bool(self.run(f"SELECT 1 FROM {TABLES[kind]} WHERE id = ?", record_id))

    def delete(self, kind: type, record_id: str) -> None:
        self.run(f"DELETE FROM {TABLES[kind]} WHERE {'trial_id' if kind is Rescore else 'id'} = ?", record_id)

    def clients(self) -> list[Client]:
        return self.select(Client)

    def targets(self, client_id: str) -> list[Target]:
        return self.select(Target, "WHERE client_id = ? ORDER BY active DESC, sound, position DESC", client_id)

    def active_skills(self) -> list[tuple[str, Skill]]:
        """Each with its client's id. Clients share a few skills, so only one target is read for each."""
        skill, active = "sound, position, kind, detail, sounds", "FROM targets WHERE active"
        samples = self.select(Target, f"WHERE id IN (SELECT min(id) {active} GROUP BY {skill})")
        skills = {target.id: target.skill for target in samples}
        sample_id = f"min(id) OVER (PARTITION BY {skill})"
        found = self.run(f"SELECT client_id, {sample_id} {active} ORDER BY sound, position DESC")
        return [(client_id, skills[sample]) for client_id, sample in found]

    def is_planned(self, target: Target) -> bool:
        return bool(
            self.run("SELECT 1 FROM sessions WHERE client_id = ? AND instr(plan, ?)", target.client_id, target.id)
        )

    def set_level(self, target_id: str, level: Level) -> None:
        self.run("UPDATE targets SET level = ? WHERE id = ?", level, target_id)

    def word_lists(self) -> list[WordList]:
        return self.select(WordList, "ORDER BY name COLLATE NOCASE")

    def assignments(self, client_id: str) -> list[Assignment]:
        return self.select(Assignment, "WHERE client_id = ? ORDER BY made DESC", client_id)

    def sessions(self, client_id: str) -> list[Session]:
        """Newest first."""
        return self.select(Session, "WHERE client_id = ? ORDER BY started DESC", client_id)

    def last_visit(self, client_id: str) -> Session | None:
        found = self.select(Session, "WHERE client_id = ? AND NOT homework ORDER BY started DESC LIMIT 1", client_id)
        return found[0] if found else None

    def last_visits(self) -> dict[str, tuple[date, bool]]:
        """For each client, the day of their last visit, and whether its session was interrupted."""
        # Beside max(), SQLite takes the other columns from the row that has the maximum.
        latest = self.run("SELECT client_id, max(started), finished FROM sessions WHERE NOT homework GROUP BY 1")
        return {client_id: (date.fromisoformat(started[:10]), not finished) for client_id, started, finished in latest}

    def group(self, group_id: str) -> list[Session]:
        """In the order of their turns."""
        return self.select(Session, "WHERE group_id = ? ORDER BY started", group_id)

    def moments(self, session: Session) -> list[datetime]:
        """When each trial of a session, or of its whole group, was made."""
        found = self.run(
            "SELECT at FROM trials WHERE session_id IN (SELECT id FROM sessions WHERE id = ? OR group_id = ?)",
            *(session.id, session.group_id),
        )
        return sorted(datetime.fromisoformat(at) for (at,) in found)

    def screenings(self, client_id: str) -> list[Screening]:
        """Newest first."""
        return self.select(Screening, "WHERE client_id = ? ORDER BY started DESC", client_id)

    def namings(self, screening_id: str) -> list[Naming]:
        return self.select(Naming, "WHERE screening_id = ? ORDER BY number", screening_id)

    def revision(self, session_id: str) -> int | None:
        return next((found for (found,) in self.run("SELECT revision FROM sessions WHERE id = ?", session_id)), None)

    def finish_sessions(self, client_id: str) -> None:
        self.run(
            "UPDATE sessions SET finished = 1, revision = revision + 1 WHERE client_id = ? AND NOT finished", client_id
        )

    def trials(self, session_id: str) -> list[Trial]:
        return self.select(Trial, "WHERE session_id = ? ORDER BY number", session_id)

    def trials_in_full(
        self, client_id: str, session_id: str | None
    ) -> tuple[list[Trial], list[Opinion], list[Rescore]]:
        """Of one of a client's sessions, or of all, in order."""
        where = _OF_CLIENT + (" AND sessions.id = ?" if session_id else "")
        values = (client_id, session_id) if session_id else (client_id,)
        of_trial = f"JOIN trials ON trials.id = trial_id {where}"
        trials = self.select(Trial, f"{where} ORDER BY started, number", *values)
        return trials, self.select(Opinion, of_trial, *values), self.select(Rescore, of_trial, *values)

    def treated_texts(self, client_id: str) -> list[str]:
        return [text for (text,) in self.run(f"SELECT DISTINCT text FROM trials {_OF_CLIENT} AND treated", client_id)]

    def set_score(self, trial: Trial, score: Score | None) -> None:
        self.run("UPDATE trials SET score = ? WHERE id = ?", score, trial.id)
        self.run("UPDATE sessions SET revision = revision + 1 WHERE id = ?", trial.session_id)

    def texts_of(self, target_id: str) -> list[str]:
        """What has been said for a target."""
        found = self.run("SELECT DISTINCT text FROM trials WHERE target_id = ? AND phase != 'listening'", target_id)
        return [text for (text,) in found]

    def daily_sums(self, client_id: str, strays: Collection[tuple[str, str]], *, blind: bool) -> list[Any]:
        """Rows of target, day, phase, level, being treated and support; then the trials correct, close and scored."""
        return self.run(
            f"""
            SELECT target_id, day, phase, level, treated, support,
                sum(verdict = 'correct'), sum(verdict = 'close'), count(*)
            FROM (
                SELECT target_id, substr(trials.at, 1, 10) AS day, phase, level, treated, support,
                    coalesce(CASE WHEN ? THEN rescores.score END, trials.score) AS verdict
                FROM sessions JOIN trials ON session_id = sessions.id LEFT JOIN rescores ON trial_id = trials.id
                WHERE client_id = ? AND {_NOT_STRAY}
            )
            WHERE verdict IS NOT NULL GROUP BY day, target_id, phase, level, treated, support ORDER BY day
            """,
            *(blind, client_id, *_listed(strays)),
        )

    def session_sums(self, client_id: str, strays: Collection[tuple[str, str]]) -> list[Any]:
        """Rows of session and its number of trials, then its practice or homework correct, close and scored."""
        return self.run(
            f"""
            SELECT session_id, count(*), total(counts AND score = 'correct'), total(counts AND score = 'close'),
                total(counts AND score IS NOT NULL)
            FROM (SELECT trials.*, phase IN ('practice', 'homework') AND {_NOT_STRAY} AS counts FROM sessions
                JOIN trials ON session_id = sessions.id WHERE client_id = ?)
            GROUP BY session_id
            """,
            *(*_listed(strays), client_id),
        )

    def agreement(self, client_id: str, since: date, strays: Collection[tuple[str, str]]) -> tuple[int, int]:
        [(same, judged)] = self.run(
            f"""
            SELECT total((verdict = 'right') = (trials.score = 'correct')), count(*)
            FROM trials JOIN opinions ON trial_id = trials.id {_OF_CLIENT} AND {_NOT_STRAY}
                AND verdict != 'unsure' AND trials.score != 'close' AND substr(at, 1, 10) >= ?
            """,
            *(client_id, *_listed(strays), since.isoformat()),
        )
        return int(same), judged

    def note_silence(self, client_id: str) -> None:
        """No row of the client's has a recording any more, and the files count as ones to erase."""
        for table, parents in (("trials", "sessions"), ("namings", "screenings")):
            owned = f"{parents[:-1]}_id IN (SELECT id FROM {parents} WHERE client_id = ?)"
            self.run(f"UPDATE {table} SET recorded = 0 WHERE recorded AND {owned}", client_id)
        self.run("UPDATE sessions SET revision = revision + 1 WHERE client_id = ?", client_id)
        self.note_erasure(client_id)
        self.run("INSERT OR IGNORE INTO erasures VALUES (?)", VOICE_OF + client_id)

    def note_erasure(self, client_id: str) -> None:
        """The folders of the client and of their homework count as ones to erase, unless the client exists by then."""
        self.run("INSERT OR IGNORE INTO erasures VALUES (?)", client_id)
        self.run("INSERT OR IGNORE INTO erasures SELECT id FROM assignments WHERE client_id = ?", client_id)

    def has_erasures(self) -> bool:
        return bool(self.run("SELECT id FROM erasures"))

    def take_erasures(self) -> set[str]:
        names = {name for (name,) in self.run("SELECT id FROM erasures EXCEPT SELECT id FROM clients")}
        self.run("DELETE FROM erasures")
        return names


def _listed(strays: Collection[tuple[str, str]]) -> list[str]:
    return [json.dumps([target_id + text for target_id, text in strays])] * 2
