"""Wiping removed data from SQLite's files. Everything here blocks, on the writer's thread.

`secure_delete` zeroes a row where it lies, but two kinds of copy outlive that: earlier versions
of its page, until the log is emptied, and stale bytes in pages that the row was once moved out of.
So each table that can hold a name or a key is copied, and the copy takes its place. That is done in
short transactions, between which tables play on and triggers keep the copy true.
"""

import secrets
import sqlite3
import time
from collections.abc import Iterator

from bridge.store.sqlite_file import LOCK_WAIT, SCRATCH, drop_scratch

READER_WAIT = 0.03
"""Enough for the bridge's own reads. Commits queue meanwhile, so a backup is not waited for."""
AGAIN_SECONDS = 2.0
REST = 10
"""Rewriting gets one part in this many of the writer's time, beyond `FREE_SECONDS`."""
FREE_SECONDS = 0.25
STEP_REST = 2
"""After each transaction, so many times as long as it took."""

ROWS_A_STEP = {"seat_names": 250, "members": 250, "boards": 20, "venues": 10, "sites": 100}


class Scrubber:
    """Does what it can at once, and remembers what is still owed."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._rewriting: Iterator[bool] | None = None
        self._rewrite_owed = drop_scratch(connection)
        self._rested_at = 0.0
        self.due: float | None = None
        """When to call `work` again, by `time.monotonic`."""

    def scrub(self) -> None:
        self._rewrite_owed = True
        empty_log(self._connection)
        self.work()

    def work(self, *, closing: bool = False) -> None:
        began = time.monotonic()
        is_rested = closing or self._rested_at - began <= REST * FREE_SECONDS
        if self._rewrite_owed and is_rested and not self._rewriting:
            self._rewriting, self._rewrite_owed = _rewrite_tables(self._connection), False
        if self._rewriting:
            self._step(self._rewriting)
            now = time.monotonic()
            self._rested_at = max(self._rested_at, began) + REST * (now - began)
            self.due = now + STEP_REST * (now - began)
        if not self._rewriting:
            done = empty_log(self._connection) and not self._rewrite_owed
            self.due = None if done else time.monotonic() + AGAIN_SECONDS

    def finish(self) -> None:
        for _ in range(1 + bool(self._rewriting)):
            self.work(closing=True)
            while self._rewriting:
                self.work(closing=True)

    def _step(self, rewriting: Iterator[bool]) -> None:
        try:
            self._connection.execute("BEGIN IMMEDIATE")
            if not next(rewriting, False):
                self._rewriting = None
            self._connection.execute("COMMIT")
        except sqlite3.Error:
            self._connection.rollback()
            self._rewriting, self._rewrite_owed = None, True


def empty_log(connection: sqlite3.Connection) -> bool:
    """Move the log into the file and cut it to nothing. False if a reader still needs it."""
    try:
        connection.execute(f"PRAGMA busy_timeout = {READER_WAIT * 1000:.0f}")
        [(busy, _, _)] = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    except sqlite3.Error:
        return False
    finally:
        connection.execute(f"PRAGMA busy_timeout = {LOCK_WAIT * 1000:.0f}")
    return not busy


def _rewrite_tables(connection: sqlite3.Connection) -> Iterator[bool]:
    """Yields where a transaction ends. There is then a scratch table, to show that more is owed."""
    drop_scratch(connection)
    connection.execute("PRAGMA legacy_alter_table = ON")  # Views go on naming the table.
    for table, rows in ROWS_A_STEP.items():
        # Its own name, so that this fails if another process has dropped the copy.
        copy = f"{SCRATCH}{secrets.token_hex(4)}"
        made = "SELECT name, sql FROM sqlite_master WHERE tbl_name = ? AND sql <> '' ORDER BY type"
        *indexes, (_, create) = connection.execute(made, (table,)).fetchall()
        connection.execute(f"CREATE TABLE {copy} ({create.partition('(')[2]}")
        yield from _copy(connection, table, copy, rows)
        connection.execute(f"ALTER TABLE {table} RENAME TO {copy}_old")
        connection.execute(f"ALTER TABLE {copy} RENAME TO {table}")
        for index, create in indexes:
            connection.execute(f"DROP INDEX {index}")
            connection.execute(create)
        some = f"DELETE FROM {copy}_old WHERE rowid IN (SELECT rowid FROM {copy}_old LIMIT {rows})"
        while connection.execute(some).rowcount == rows:
            yield True
        connection.execute(f"DROP TABLE {copy}_old")


def _copy(connection: sqlite3.Connection, table: str, copy: str, rows: int) -> Iterator[bool]:
    found = connection.execute("SELECT name FROM pragma_table_info(?)", (table,))
    columns = ", ".join(["rowid", *(name for (name,) in found)])
    put = f"INSERT INTO {copy} ({columns}) SELECT {columns} FROM {table} WHERE"
    add, drop = f"{put} rowid = new.rowid;", f"DELETE FROM {copy} WHERE rowid = old.rowid;"
    triggers = {"INSERT": add, "UPDATE": drop + add, "DELETE": drop}
    for event, does in triggers.items():
        connection.execute(
            f"CREATE TRIGGER {copy}_{event} AFTER {event} ON {table} BEGIN {does} END"
        )
    lacking = f"NOT EXISTS (SELECT 1 FROM {copy} WHERE {copy}.rowid = {table}.rowid)"
    some, after = f"{put} rowid > ? AND {lacking} ORDER BY rowid LIMIT {rows}", 0
    while (copied := connection.execute(some, (after,))).rowcount == rows:
        after = copied.lastrowid or 0
        yield True
    for event in triggers:
        connection.execute(f"DROP TRIGGER {copy}_{event}")
