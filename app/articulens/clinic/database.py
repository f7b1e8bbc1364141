"""The SQLite file: transactions, migrations, and records as rows."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from typing import Any, TypeVar
from urllib.parse import quote

import msgspec

from articulens.clinic import schema
from articulens.storage import DamagedError, naming
from cgmr_core.errors import InputError
from cgmr_core.messages import to_translate

Record = TypeVar("Record")
WAIT_SECONDS = 5.0
"""How long to wait for another copy of the app to finish writing."""
_BATCH = 2000

# The rollback journal is deleted at each commit, so unlike a write-ahead log it keeps no old rows.
_PRAGMAS = (
    "foreign_keys = ON",
    "secure_delete = ON",
    "synchronous = EXTRA",
    "temp_store = MEMORY",
    "trusted_schema = OFF",
)
_DAMAGED = to_translate("damaged. Restore a backup.")
_EMPTIED = to_translate("empty or missing, though there are clients’ folders beside it. Restore a backup.")
_CAUSES = {
    sqlite3.SQLITE_BUSY: to_translate("another copy of Articulens is busy with it. Try again in a moment."),
    sqlite3.SQLITE_FULL: to_translate(
        "the disk is full. Free some space and try again; what was saved before is safe."
    ),
    sqlite3.SQLITE_IOERR: to_translate(
        "the disk could not be read or written. Check that it has space, and try again."
    ),
    sqlite3.SQLITE_READONLY: to_translate("it cannot be written. Check the permissions of its folder."),
    sqlite3.SQLITE_CANTOPEN: to_translate("it cannot be opened. Check that its disk is there and has space."),
    sqlite3.SQLITE_CONSTRAINT: to_translate(
        "this change clashes with what is saved, perhaps by another copy of Articulens."
    ),
}
_NOT_A_DATABASE = to_translate("not an Articulens database, or a damaged one. Restore a backup.")
sqlite3.register_converter("JSON", msgspec.json.decode)


class Transaction:
    """Reads and writes the records of `model`. Clauses are the app's own SQL; users' text goes in `values`."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection

    def run(self, statement: str, *values: object) -> list[Any]:
        return self.connection.execute(statement, values).fetchall()

    def select(self, kind: type[Record], clauses: str = "", *values: object) -> list[Record]:
        table = schema.TABLES[kind]
        cursor = self.connection.execute(f"SELECT {table}.* FROM {table} {clauses}", values)
        names = [column[0] for column in cursor.description]
        cells = [dict(zip(names, row, strict=True)) for row in cursor]
        return msgspec.convert(cells, list[kind], strict=False)  # type: ignore[valid-type]

    def add(self, *records: Any) -> None:
        for record in records:
            self._insert(record, replace=False)

    def put(self, *records: Any) -> None:
        """Add each record, or update the one with its key."""
        for record in records:
            self._insert(record, replace=True)

    def _insert(self, record: Any, *, replace: bool) -> None:
        try:
            row = msgspec.to_builtins(record)
            msgspec.convert(row, type(record))
        except ValueError as error:
            raise InputError("This cannot be saved: {0}.", error) from error
        statement = f"INSERT INTO {schema.TABLES[type(record)]} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        if replace:
            # INSERT OR REPLACE would delete the old row first, and with it every row that depends on it.
            changes = ", ".join(f"{name} = excluded.{name}" for name in row if name != "id")
            statement += f" ON CONFLICT ({'id' if 'id' in row else 'trial_id'}) DO UPDATE SET {changes}"
        self.run(statement, *(json.dumps(cell) if isinstance(cell, dict | tuple) else cell for cell in row.values()))


class Database:
    """Each transaction has a connection of its own, so any thread or process may use the file at any time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        emptied = DamagedError(_EMPTIED, file=path)
        with naming(path):
            if not path.exists():
                if has_client_folders(path):
                    raise emptied
                path.touch(mode=0o600)
        with self._connection() as connection:
            if self._version(connection) < len(schema.MIGRATIONS):
                connection.execute("BEGIN IMMEDIATE")
                if not (version := self._version(connection)) and has_client_folders(path):
                    raise emptied
                migrate(connection, version)
                connection.execute("COMMIT")

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[Transaction]:
        """All of its changes are on the disk when the block ends, or none are."""
        with self._connection() as connection:
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            self._version(connection)
            yield Transaction(connection)
            connection.execute("COMMIT")

    def rebuild(self) -> None:
        """Write the file afresh from its rows, which leaves it no free pages."""
        with self._connection() as connection:
            connection.execute("VACUUM")

    def verify(self, *, quickly: bool = False) -> None:
        """Refuse a file with a damaged page, row or link between rows, or a layout that is not the app's.

        Done `quickly`, it checks every page and link, but reads only the newest rows of a long table.
        """
        layout = "SELECT sql FROM sqlite_master ORDER BY name"
        with closing(sqlite3.connect(":memory:")) as fresh, self.transaction() as rows:
            migrate(fresh, 0)
            if (
                rows.run(layout) != fresh.execute(layout).fetchall()
                or rows.run("PRAGMA quick_check" if quickly else "PRAGMA integrity_check") != [("ok",)]
                or rows.run("PRAGMA foreign_key_check")
            ):
                raise DamagedError(_DAMAGED, file=self.path)
            try:
                for kind, table in schema.TABLES.items():
                    last = rows.run(f"SELECT ifnull(max(rowid), 0) FROM {table}")[0][0]
                    for top in range(last, 0, -_BATCH)[: 1 if quickly else None]:
                        rows.select(kind, "WHERE rowid > ? AND rowid <= ?", top - _BATCH, top)
            except InputError as error:
                raise DamagedError(_DAMAGED, file=self.path) from error

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(connect(self.path)) as connection:
                for pragma in _PRAGMAS:
                    connection.execute(f"PRAGMA {pragma}")
                yield connection
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in _CAUSES:
                raise InputError(_CAUSES[code], file=self.path) from error
            raise DamagedError(
                _NOT_A_DATABASE if code == sqlite3.SQLITE_NOTADB else _DAMAGED, file=self.path
            ) from error
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise DamagedError(_DAMAGED, file=self.path) from error

    def _version(self, connection: sqlite3.Connection) -> int:
        owner, version, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if owner != schema.APPLICATION_ID and (owner or version or tables):
            raise DamagedError(
                to_translate("another program's database. Move it away, or restore a backup."), file=self.path
            )
        if version > len(schema.MIGRATIONS):
            raise InputError("saved by a newer Articulens. Update the app to open it.", file=self.path)
        return version


def connect(path: Path) -> sqlite3.Connection:
    """To a file that exists."""
    address = f"{address_of(path.absolute())}?mode=rw"
    return sqlite3.connect(
        address, timeout=WAIT_SECONDS, detect_types=sqlite3.PARSE_DECLTYPES, isolation_level=None, uri=True
    )


def address_of(path: PurePath) -> str:
    """A `file:` URI without a host, which SQLite refuses: the server of a Windows share stays in the path."""
    return f"file:{quote(os.fsencode(path), safe=':')}"


def has_client_folders(path: Path) -> bool:
    """Beside the database at `path`."""
    return any(path.parent.glob("clients/[!.]*/"))


def migrate(connection: sqlite3.Connection, version: int, until: int | None = None) -> None:
    for migration in schema.MIGRATIONS[version:until]:
        # `executescript` would commit first, and a failed migration must change nothing.
        for statement in migration.split(";"):
            connection.execute(statement)
    connection.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS[:until])}")
