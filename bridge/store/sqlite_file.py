"""A SQLite file: opened private, durable, ours and up to date, or for one long copy.

Everything here blocks.
"""

import os
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from pathlib import Path

from bridge.store import migrate
from bridge.store.database import BATCH, IN_USE, Access, InUse, Rewrite, Row, Session, StoreError

# A caller can wait out the group ahead of it and then its own, so twice this in all.
LOCK_WAIT = 1.2
# Another process may be building the schema.
START_WAIT = 3.0

SCRATCH = "scratch_"
"""Starts the name of each table and trigger that a scrub makes for its own use."""

# What binding an unfit value raises, besides SQLite's own errors.
FAULTS = (sqlite3.Error, OverflowError, ValueError)

_CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another program",
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full",
    sqlite3.SQLITE_IOERR: "cannot be read or written: the disk is full or failing",
    sqlite3.SQLITE_READONLY: "may not be written: check its permissions",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened: check its path and permissions",
    sqlite3.SQLITE_CORRUPT: "is damaged: restore a backup",
    sqlite3.SQLITE_NOTADB: "is not a snl-bridge database. It was left as it is",
}


def code_of(error: BaseException) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def explain(error: BaseException, where: object) -> StoreError:
    if isinstance(error, OSError):
        return StoreError(f"{where} cannot be opened: {error.strerror}.")
    return StoreError(f"{where} {_CAUSES.get(code_of(error), f'refused a statement: {error}')}.")


@contextmanager
def explained(where: object) -> Iterator[None]:
    try:
        yield
    except (*FAULTS, OSError) as error:
        raise explain(error, where) from error


def connect(path: Path | None, mode: str = "rw") -> sqlite3.Connection:
    """A bare connection, which never creates the file. No path means a database in memory."""
    uri = f"{path.absolute().as_uri()}?mode={mode}" if path else ":memory:"
    return sqlite3.connect(
        uri, uri=True, timeout=LOCK_WAIT, isolation_level=None, check_same_thread=False
    )


def look(path: Path) -> sqlite3.Connection:
    """A connection for reading that leaves the file and its folder as they were."""
    # Read-write would fold a left-over log into the file; read-only would leave an empty log.
    return connect(path, "ro" if Path(f"{path}-wal").exists() else "rw")


def version_of(connection: sqlite3.Connection, where: object) -> object:
    found = connection.execute("SELECT name FROM sqlite_master").fetchall()
    if migrate.is_blank([name for (name,) in found], str(where)):
        return 0
    return connection.execute(migrate.READ_VERSION).fetchall()[0][0]


def create(path: Path) -> None:
    """Make an empty file that only its owner can read, or raise FileExistsError."""
    # Never open a file that exists: closing it would drop this process's SQLite locks.
    os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))


def open_writer(path: Path | None) -> sqlite3.Connection:
    """Create or migrate the database, and return a connection whose commits are durable."""
    deadline = time.monotonic() + START_WAIT
    with explained(path):
        if path:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with suppress(FileExistsError):
                create(path)
        while True:
            try:
                return _prepare(path)
            except sqlite3.OperationalError as error:
                # SQLite does not wait by itself when two processes switch to WAL at once.
                if code_of(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)


_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "wal_autocheckpoint=500",  # Pages. Every caller waits while they are copied.
    "cache_size=-32768",  # KiB, for the pages that thousands of live tables write to.
    "journal_size_limit=16777216",
    "secure_delete=ON",  # A removed name must not linger in a free page.
)


def _prepare(path: Path | None) -> sqlite3.Connection:
    if path:
        if 0 < path.stat().st_size < 512:  # SQLite takes some very short files for empty ones
            raise StoreError(f"{path} {_CAUSES[sqlite3.SQLITE_NOTADB]}.")
        with closing(look(path)) as reader:
            _steps(reader, path)
    connection = connect(path)
    try:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}").fetchall()
        if _steps(connection, path):
            connection.execute("BEGIN IMMEDIATE")
            drop_scratch(connection)
            for step in _steps(connection, path):  # again, now that nobody else can migrate
                _take(connection, step)
            connection.execute("COMMIT")
    except BaseException:
        connection.close()
        raise
    return connection


def drop_scratch(connection: sqlite3.Connection) -> bool:
    """Drop what an unfinished scrub has left. True if there was any."""
    sql = "SELECT type, name FROM sqlite_master WHERE name GLOB ? ORDER BY type DESC"
    found = connection.execute(sql, (f"{SCRATCH}*",)).fetchall()
    for kind, name in found:
        connection.execute(f"DROP {kind} IF EXISTS {name}")
    return bool(found)


def _take(connection: sqlite3.Connection, step: str | Rewrite) -> None:
    if isinstance(step, str):
        connection.execute(step)
        return
    for row in connection.execute(step.select):
        for sql, values, _ in step.change(*row):
            connection.execute(sql, values)


def _steps(connection: sqlite3.Connection, path: Path | None) -> list[str | Rewrite]:
    return migrate.steps_after(version_of(connection, path), str(path))


@asynccontextmanager
async def sqlite_session(path: Path, access: Access) -> AsyncIterator[Session]:
    with explained(path):
        connection = look(path) if access == "read" else connect(path)
    with closing(connection):
        with explained(path):
            _begin(connection, path, access)
        yield _SqliteSession(connection, path)
        with explained(path):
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
        if code_of(error) == sqlite3.SQLITE_BUSY:
            raise InUse(f"{path} {IN_USE}") from None
        raise


class _SqliteSession:
    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self._connection = connection
        self._path = path

    async def version(self) -> object:
        with explained(self._path):
            return version_of(self._connection, self._path)

    async def run(self, sql: str, *values: str) -> list[Row]:
        with explained(self._path):
            return self._connection.execute(sql, values).fetchall()

    async def batches(self, sql: str, *values: str) -> AsyncIterator[list[Row]]:
        with explained(self._path):
            cursor = self._connection.execute(sql, values)
            while rows := cursor.fetchmany(BATCH):
                yield rows

    async def insert(self, table: str, columns: list[str], rows: list[Row]) -> None:
        marks = ", ".join("?" * len(columns))
        with explained(self._path):
            sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})"
            self._connection.executemany(sql, rows)
