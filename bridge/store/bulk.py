"""One long transaction on either database, for commands that copy. SQLite's calls block."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing
from pathlib import Path
from typing import Literal, Protocol

from bridge.store import sqlite_file
from bridge.store.connect import is_postgres, sqlite_path
from bridge.store.database import Row, StoreError

BATCH = 500
IN_USE = "is in use. Stop every bridge that serves from it, then try again."

# "read" sees one moment while others write. "alone" refuses a database that anyone has open.
Access = Literal["read", "write", "alone"]


class Session(Protocol):
    async def version(self) -> object: ...

    async def run(self, sql: str, *values: str) -> list[Row]: ...

    def batches(self, sql: str, *values: str) -> AsyncIterator[list[Row]]: ...

    async def insert(self, table: str, columns: list[str], rows: list[Row]) -> None: ...


def session(url: str, access: Access) -> AbstractAsyncContextManager[Session]:
    """Commits at the end of the block, unless that raises. Creates and migrates nothing."""
    if is_postgres(url):
        from bridge.store.postgres_bulk import postgres_session

        return postgres_session(url, access)
    return sqlite_session(existing_file(url), access)


def file_of(url: str) -> Path:
    path = sqlite_path(url)
    if path is None:
        raise StoreError("A database in memory cannot be copied to or from.")
    return path


def existing_file(url: str) -> Path:
    path = file_of(url)
    if not path.is_file():
        raise StoreError(f"There is no database at {path}.")
    return path


class InUse(StoreError):
    """A bridge has the database open."""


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
