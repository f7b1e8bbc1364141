"""The database's layout, as the migrations that build it. A released migration is never edited: add another."""

from articulens.clinic.model import (
    Assignment,
    Client,
    Naming,
    Opinion,
    Rescore,
    Screening,
    Session,
    Target,
    Trial,
    WordList,
)

APPLICATION_ID = int.from_bytes(b"Artc")

TABLES: dict[type, str] = {
    Client: "clients",
    Target: "targets",
    WordList: "word_lists",
    Session: "sessions",
    Trial: "trials",
    Opinion: "opinions",
    Rescore: "rescores",
    Assignment: "assignments",
    Screening: "screenings",
    Naming: "namings",
}

MIGRATIONS: tuple[str, ...] = (
    """
    CREATE TABLE clients (
        id TEXT PRIMARY KEY, name TEXT NOT NULL, notes TEXT NOT NULL, reads INTEGER NOT NULL,
        consent JSON TEXT NOT NULL
    );
    CREATE TABLE targets (
        id TEXT PRIMARY KEY, client_id TEXT NOT NULL REFERENCES clients ON DELETE CASCADE,
        sound TEXT NOT NULL, position TEXT, error TEXT NOT NULL, level TEXT NOT NULL, active INTEGER NOT NULL,
        probe_words JSON TEXT NOT NULL
    );
    CREATE INDEX targets_by_client ON targets (client_id);
    CREATE TABLE word_lists (
        id TEXT PRIMARY KEY, name TEXT NOT NULL, sound TEXT NOT NULL, position TEXT, level TEXT NOT NULL,
        items JSON TEXT NOT NULL
    );
    CREATE TABLE sessions (
        id TEXT PRIMARY KEY, client_id TEXT NOT NULL REFERENCES clients ON DELETE CASCADE,
        started TEXT NOT NULL, finished INTEGER NOT NULL, homework INTEGER NOT NULL, revision INTEGER NOT NULL,
        note TEXT NOT NULL, moves JSON TEXT NOT NULL, plan JSON TEXT NOT NULL
    );
    CREATE INDEX sessions_by_client ON sessions (client_id, homework, started, finished);
    CREATE TABLE trials (
        id TEXT PRIMARY KEY, session_id TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
        number INTEGER NOT NULL, target_id TEXT NOT NULL REFERENCES targets DEFERRABLE INITIALLY DEFERRED,
        phase TEXT NOT NULL, level TEXT NOT NULL, text TEXT NOT NULL, treated INTEGER NOT NULL,
        feedback INTEGER NOT NULL, recorded INTEGER NOT NULL, score TEXT, self_rating TEXT, at TEXT NOT NULL,
        UNIQUE (session_id, number)
    );
    CREATE INDEX trials_by_target ON trials (target_id);
    CREATE TABLE opinions (
        trial_id TEXT PRIMARY KEY REFERENCES trials ON DELETE CASCADE,
        score REAL, verdict TEXT NOT NULL, heard TEXT, adapted INTEGER NOT NULL
    );
    CREATE TABLE rescores (
        trial_id TEXT PRIMARY KEY REFERENCES trials ON DELETE CASCADE, score TEXT NOT NULL, at TEXT NOT NULL
    );
    CREATE TABLE assignments (
        id TEXT PRIMARY KEY, client_id TEXT NOT NULL REFERENCES clients ON DELETE CASCADE,
        title TEXT NOT NULL, message TEXT NOT NULL, exercises JSON TEXT NOT NULL, repeats INTEGER NOT NULL,
        dialect JSON TEXT NOT NULL, retroflex INTEGER NOT NULL, made TEXT NOT NULL
    );
    CREATE INDEX assignments_by_client ON assignments (client_id);
    CREATE TABLE erasures (id TEXT PRIMARY KEY)
    """,
    """
    ALTER TABLE clients ADD COLUMN born TEXT;
    ALTER TABLE clients ADD COLUMN discharged TEXT;
    ALTER TABLE clients ADD COLUMN earlier_consents JSON TEXT NOT NULL DEFAULT '[]';
    ALTER TABLE targets ADD COLUMN kind TEXT NOT NULL DEFAULT 'place';
    ALTER TABLE targets ADD COLUMN detail TEXT NOT NULL DEFAULT '';
    ALTER TABLE targets ADD COLUMN sounds JSON TEXT NOT NULL DEFAULT '[]';
    ALTER TABLE targets ADD COLUMN goal JSON TEXT;
    ALTER TABLE sessions ADD COLUMN group_id TEXT;
    CREATE INDEX sessions_by_group ON sessions (group_id) WHERE group_id IS NOT NULL;
    ALTER TABLE trials ADD COLUMN support TEXT;
    ALTER TABLE trials ADD COLUMN foil TEXT NOT NULL DEFAULT '';
    CREATE TABLE screenings (
        id TEXT PRIMARY KEY, client_id TEXT NOT NULL REFERENCES clients ON DELETE CASCADE,
        words JSON TEXT NOT NULL, started TEXT NOT NULL, finished INTEGER NOT NULL
    );
    CREATE INDEX screenings_by_client ON screenings (client_id);
    CREATE TABLE namings (
        id TEXT PRIMARY KEY, screening_id TEXT NOT NULL REFERENCES screenings ON DELETE CASCADE,
        number INTEGER NOT NULL, meant JSON TEXT NOT NULL, said JSON TEXT NOT NULL, proposed JSON TEXT NOT NULL,
        confirmed INTEGER NOT NULL, skipped INTEGER NOT NULL, imitated INTEGER NOT NULL, recorded INTEGER NOT NULL,
        UNIQUE (screening_id, number)
    )
    """,
)
