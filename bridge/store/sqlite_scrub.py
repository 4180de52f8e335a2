"""Wiping removed data from SQLite's files. Everything here blocks, on the writer's thread.

`secure_delete` zeroes a row where it lies, but two kinds of copy outlive that: earlier versions
of its page, until the log is emptied, and stale bytes in pages that the row was once moved out of.
"""

import sqlite3
import time

from bridge.store.sqlite_file import LOCK_WAIT

READER_WAIT = 0.03
"""Enough for the bridge's own reads. Commits queue meanwhile, so a backup is not waited for."""
AGAIN_SECONDS = 2.0
REST = 100
"""Rewriting gets one part in this many of the writer's time, beyond `FREE_SECONDS`."""
FREE_SECONDS = 0.25

_NAMELESS = ("games", "moves", "move_blocks", "file_versions", "posts", "tickets")


class Scrubber:
    """Does what it can at once, and remembers what is still owed."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._rewrite_owed = False
        self._rested_at = 0.0
        self.due: float | None = None
        """When to call `work` again, by `time.monotonic`."""

    def scrub(self) -> None:
        self._rewrite_owed = True
        self.work()

    def work(self, *, closing: bool = False) -> None:
        began = time.monotonic()
        if self._rewrite_owed and (closing or self._rested_at - began <= REST * FREE_SECONDS):
            self._rewrite_owed = not _rewrite_tables(self._connection)
            self._rested_at = max(self._rested_at, began) + REST * (time.monotonic() - began)
        done = empty_log(self._connection) and not self._rewrite_owed
        self.due = None if done else time.monotonic() + AGAIN_SECONDS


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


def _rewrite_tables(connection: sqlite3.Connection) -> bool:
    """Write afresh each table that may name people. VACUUM would copy every game as well."""
    try:
        connection.execute("PRAGMA temp_store = MEMORY")
        connection.execute("BEGIN IMMEDIATE")
        tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        for (table,) in tables.fetchall():
            if table not in _NAMELESS:
                connection.execute(f'CREATE TEMP TABLE kept AS SELECT * FROM "{table}"')
                connection.execute(f'DELETE FROM "{table}"')
                connection.execute(f'INSERT INTO "{table}" SELECT * FROM temp.kept')
                connection.execute("DROP TABLE temp.kept")
        connection.execute("COMMIT")
    except sqlite3.Error:
        connection.rollback()
        return False
    return True
