"""Group commit: many callers' statements in one transaction, each caller failing alone."""

import sqlite3
from collections.abc import Sequence

from bridge.store.database import Conflict, Statement
from bridge.store.sqlite_file import FAULTS, code_of

# These are the statement's fault. Any other code is the database's, and fails the whole group.
_CALLERS_FAULT = {
    0,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_MISMATCH,
    sqlite3.SQLITE_RANGE,
    sqlite3.SQLITE_TOOBIG,
}


def save(
    connection: sqlite3.Connection, group: Sequence[Sequence[Statement]]
) -> list[Exception | None]:
    """Commit the group. Returns, for each caller, what kept its statements out, if anything."""
    cursor = connection.cursor()
    try:
        cursor.execute("BEGIN IMMEDIATE")
        outcomes: list[Exception | None] = [None] * len(group)
        try:
            # Failures are rare, and savepoints would double the work.
            for statements in group:
                _run(cursor, statements)
        except (Conflict, *FAULTS) as error:
            if code_of(error) not in _CALLERS_FAULT:
                raise
            connection.rollback()
            cursor.execute("BEGIN IMMEDIATE")
            outcomes = [_run_apart(cursor, statements) for statements in group]
        cursor.execute("COMMIT")
        return outcomes
    finally:
        connection.rollback()


def _run(cursor: sqlite3.Cursor, statements: Sequence[Statement]) -> None:
    for sql, values, guarded in statements:
        cursor.execute(sql, values)
        if guarded and cursor.rowcount < 1:
            raise Conflict


def _run_apart(cursor: sqlite3.Cursor, statements: Sequence[Statement]) -> Exception | None:
    outcome = None
    cursor.execute("SAVEPOINT caller")
    try:
        _run(cursor, statements)
    except (Conflict, *FAULTS) as error:
        if code_of(error) not in _CALLERS_FAULT:
            raise
        cursor.execute("ROLLBACK TO caller")
        outcome = error
    cursor.execute("RELEASE caller")
    return outcome
