"""A bulk `Session` on SQLite. Its calls block."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

from bridge.store import sqlite_file
from bridge.store.bulk import BATCH, IN_USE, Access, InUse, Session
from bridge.store.database import Row


@asynccontextmanager
async def sqlite_session(path: Path, access: Access) -> AsyncIterator[Session]:
    with sqlite_file.explained(path):
        connection = sqlite_file.look(path) if access == "read" else sqlite_file.connect(path)
    with closing(connection):
        with sqlite_file.explained(path):
            _begin(connection, path, access)
        yield _SqliteSession(connection, path)
        with sqlite_file.explained(path):
            connection.commit()


def _begin(connection: sqlite3.Connection, path: Path, access: Access) -> None:
    if access != "alone":
        connection.execute("BEGIN" if access == "read" else "BEGIN IMMEDIATE")
        return
    # In WAL mode even an idle connection holds a shared lock, which this one collides with.
    connection.execute("PRAGMA locking_mode=EXCLUSIVE")
    try:
        connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if sqlite_file.code_of(error) == sqlite3.SQLITE_BUSY:
            raise InUse(f"{path} {IN_USE}") from None
        raise


class _SqliteSession:
    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self._connection = connection
        self._path = path

    async def version(self) -> object:
        with sqlite_file.explained(self._path):
            return sqlite_file.version_of(self._connection, self._path)

    async def run(self, sql: str, *values: str) -> list[Row]:
        with sqlite_file.explained(self._path):
            return self._connection.execute(sql, values).fetchall()

    async def batches(self, sql: str, *values: str) -> AsyncIterator[list[Row]]:
        with sqlite_file.explained(self._path):
            cursor = self._connection.execute(sql, values)
            while rows := cursor.fetchmany(BATCH):
                yield rows

    async def insert(self, table: str, columns: list[str], rows: list[Row]) -> None:
        marks = ", ".join("?" * len(columns))
        with sqlite_file.explained(self._path):
            sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})"
            self._connection.executemany(sql, rows)
