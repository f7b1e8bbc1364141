"""A sound database made of whatever can still be read in a damaged one."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from articulens.clinic import schema
from articulens.clinic.database import Transaction, connect, migrate
from articulens.clinic.model import Assignment, Client, Session
from articulens.people import Person
from cgmr_core.errors import InputError
from cgmr_core.messages import tr

_UNREADABLE = (sqlite3.Error, ValueError, TypeError, msgspec.ValidationError, InputError)
_ROWS_IN_A_PAGE = 256
_LAST_ROW = 1 << 32


def salvaged(path: Path) -> tuple[bytes, int]:
    """The database and its number of clients, without the rows that cannot be read or that depend on those."""
    with contextlib.closing(
        sqlite3.connect(":memory:", detect_types=sqlite3.PARSE_DECLTYPES, isolation_level=None)
    ) as fresh:
        version = 0
        with contextlib.suppress(*_UNREADABLE), contextlib.closing(connect(path)) as damaged:
            # The second setting lets SQLite read a file that was cut short.
            damaged.executescript("PRAGMA trusted_schema = OFF; PRAGMA writable_schema = ON; PRAGMA query_only = ON")
            (version,) = damaged.execute("SELECT max(0, user_version) FROM pragma_user_version").fetchone()
            migrate(fresh, 0, version)
            for (table,) in fresh.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
                _copy(table, damaged, fresh)
        migrate(fresh, version)
        rows = Transaction(fresh)
        _drop_unreadable_records(rows)
        _recover_clients(rows, path.parent / "clients")
        _drop_plans_for_lost_targets(rows)
        while orphans := fresh.execute("PRAGMA foreign_key_check").fetchall():
            for table, row, *_ in orphans:
                fresh.execute(f"DELETE FROM {table} WHERE rowid = ?", (row,))
        fresh.execute("VACUUM")
        return fresh.serialize(), count_clients(fresh)


def count_clients(connection: sqlite3.Connection) -> int:
    return int(connection.execute("SELECT count(*) FROM clients").fetchone()[0])


def _copy(table: str, damaged: sqlite3.Connection, fresh: sqlite3.Connection) -> None:
    columns = [name for _, name, *_ in fresh.execute(f"PRAGMA table_info({table})")]
    insert = f"INSERT INTO {table} (rowid, {', '.join(columns)}) VALUES (?{', ?' * len(columns)})"
    # A plus sign keeps each cell as it is stored.
    cells = ", ".join(f"+{name}" for name in columns)
    for row in _readable_rows(damaged, f"SELECT rowid, {cells} FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT 1"):
        with contextlib.suppress(sqlite3.IntegrityError):
            fresh.execute(insert, row)


def _readable_rows(damaged: sqlite3.Connection, next_from: str) -> Iterator[tuple[Any, ...]]:
    """One at a time, stepping over a bad page row by row, and over a longer gap in growing strides."""
    number = gap = 0
    while number < _LAST_ROW:
        try:
            row = damaged.execute(next_from, (number,)).fetchone()
        except _UNREADABLE:
            stride = 1 + gap // _ROWS_IN_A_PAGE
            number, gap = number + stride, gap + stride
            continue
        if row is None:
            return
        yield row
        number, gap = max(number, row[0]) + 1, 0


def _drop_unreadable_records(rows: Transaction) -> None:
    for kind, table in schema.TABLES.items():
        for (number,) in rows.run(f"SELECT rowid FROM {table}"):
            try:
                rows.select(kind, "WHERE rowid = ?", number)
            except _UNREADABLE:
                rows.run(f"DELETE FROM {table} WHERE rowid = ?", number)


def _recover_clients(rows: Transaction, folders: Path) -> None:
    """A client's folder has their name. With a row again, their other rows stay, and their voice can be erased."""
    known = {name for (name,) in rows.run("SELECT id FROM clients UNION SELECT id FROM erasures")}
    note = tr("Recovered from damaged records. The notes and the consent were lost.")
    for folder in sorted(folders.glob("[!.]*/")):
        if folder.name not in known:
            name = tr("Recovered client")
            with contextlib.suppress(InputError):
                name = Person.open(folder / "person").name
            with contextlib.suppress(InputError):
                rows.add(Client(name, note, id=folder.name))


def _drop_plans_for_lost_targets(rows: Transaction) -> None:
    targets = {name for (name,) in rows.run("SELECT id FROM targets")}
    for session in rows.select(Session):
        if any(course.target_id not in targets for course in session.plan.courses):
            rows.run("DELETE FROM sessions WHERE id = ?", session.id)
    for assignment in rows.select(Assignment):
        if any(exercise.target_id not in targets for exercise in assignment.exercises):
            rows.run("DELETE FROM assignments WHERE id = ?", assignment.id)
