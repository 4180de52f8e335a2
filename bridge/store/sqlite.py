"""SQLite off the event loop: one thread writes, in groups, and a few others read."""

import asyncio
import os
import shutil
import sqlite3
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NamedTuple

from bridge.store import sqlite_file, sqlite_scrub
from bridge.store.database import Conflict, Row, Statement, StoreError

READERS = 4
MAX_GROUP = 256
GATHER_SECONDS = 0.01
"""Between groups, while callers overlap. A sync to disk costs more than the statements in it."""
SPARE_BYTES = 16_000_000
"""Even deleting takes room: for the log, and for what a full disk has kept in the log."""


class _Job(NamedTuple):
    statements: Sequence[Statement]
    done: asyncio.Future[None] | None
    scrub: bool = False


class Sqlite:
    """A `Database` in a file, or in memory if there is no path. Making one blocks."""

    def __init__(self, path: Path | None, loop: asyncio.AbstractEventLoop) -> None:
        self._path = path.resolve() if path else None
        self._where = str(path or "The database")
        self._loop = loop
        self._closed = False
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._idle: SimpleQueue[sqlite3.Connection] = SimpleQueue()
        self._readers = ThreadPoolExecutor(READERS, "store-read")
        self._connect()
        with sqlite_file.explained(self._where):
            self._scrubber = sqlite_scrub.Scrubber(self._writer)
        if path:
            self._scrubber.work()  # The last bridge may have been killed with a name in its log.
        self._thread = threading.Thread(target=self._write, name="store-write", daemon=True)
        self._thread.start()

    async def fetch(self, sql: str, *values: str | int | float | None) -> list[Row]:
        self._check_open()
        return await self._loop.run_in_executor(self._readers, self._read, sql, values)

    async def commit(self, statements: Sequence[Statement]) -> None:
        self._check_open()
        if statements:
            saved: asyncio.Future[None] = self._loop.create_future()
            self._jobs.put(_Job(tuple(statements), saved))
            await saved

    async def scrub(self) -> None:
        self._check_open()
        done: asyncio.Future[None] = self._loop.create_future()
        self._jobs.put(_Job((), done, scrub=True))
        await done

    async def keep_spare_room(self) -> None:
        if self._path:
            await asyncio.to_thread(_keep_spare, Path(f"{self._path}-spare"))

    async def use_spare_room(self) -> None:
        if self._path:
            await asyncio.to_thread(Path(f"{self._path}-spare").unlink, missing_ok=True)

    async def reclaim(self) -> None:
        """Nothing: SQLite reuses a page as soon as it is free."""

    async def close(self) -> None:
        """Finish the commits that were asked for, and let go of the file."""
        if not self._closed:
            self._closed = True
            self._jobs.put(None)
            await asyncio.to_thread(self._finish)

    def _check_open(self) -> None:
        if self._closed:
            raise StoreError(f"{self._where} is closed.")

    def _connect(self) -> None:
        self._writer = sqlite_file.open_writer(self._path)
        if self._path is None:
            self._idle.put(self._writer)  # memory has one connection, which all take in turn
            return
        with sqlite_file.explained(self._where):
            for _ in range(READERS):
                self._idle.put(sqlite_file.connect(self._path, "ro"))
        self._files = {name: _identity(name) for name in (str(self._path), f"{self._path}-wal")}

    def _moved(self) -> bool:
        """Whether the file was deleted or replaced. SQLite would go on writing to the old one."""
        return bool(self._path) and any(_identity(n) != was for n, was in self._files.items())

    def _gone(self) -> StoreError:
        return StoreError(
            f"{self._where} or its -wal file was deleted or replaced while in use. "
            "Put it back, or restart the bridge."
        )

    def _read(self, sql: str, values: Row) -> list[Row]:
        if self._moved():
            # An empty commit has the writer put the log in order, even if nobody is playing.
            self._jobs.put(_Job((), None))
            raise self._gone()
        connection = self._idle.get()
        try:
            with sqlite_file.explained(self._where):
                return connection.execute(sql, values).fetchall()
        finally:
            self._idle.put(connection)

    def _write(self) -> None:
        running = True
        while running:
            taken = [self._next_job()]
            while len(taken) < MAX_GROUP and not self._jobs.empty():
                taken.append(self._jobs.get())
            running = None not in taken
            if jobs := [job for job in taken if job]:
                outcomes: Sequence[Exception | None]
                try:
                    outcomes = self._save([job.statements for job in jobs])
                except Exception as error:  # whatever it was, every caller must hear of it
                    outcomes = [error] * len(jobs)
                if self._path and any(job.scrub for job in jobs):
                    self._scrubber.scrub()
                is_busy = len(jobs) > 1 or not self._jobs.empty()
                with suppress(RuntimeError):  # the loop has closed, so nobody is waiting
                    self._loop.call_soon_threadsafe(self._answer, jobs, outcomes)
                if is_busy and self._path and len(taken) < MAX_GROUP:
                    time.sleep(GATHER_SECONDS)

    def _next_job(self) -> _Job | None:
        """Wait for a job, and meanwhile keep trying a scrub that is still owed."""
        while (due := self._scrubber.due) is not None:
            if (wait := due - time.monotonic()) <= 0:
                self._scrubber.work()
            with suppress(Empty):
                return self._jobs.get(timeout=max(wait, 0))
        return self._jobs.get()

    def _save(self, group: list[Sequence[Statement]]) -> list[Exception | None]:
        if self._path is None:
            connection = self._idle.get()
            try:
                return save_group(connection, group)
            finally:
                self._idle.put(connection)
        if self._moved():
            self._empty_log()
            raise self._gone()
        return save_group(self._writer, group)

    def _empty_log(self) -> None:
        # Makes our file whole wherever it went, and leaves no log to corrupt one put in its place.
        sqlite_scrub.empty_log(self._writer)

    def _answer(self, jobs: list[_Job], outcomes: Sequence[Exception | None]) -> None:
        for (_, saved, _), outcome in zip(jobs, outcomes, strict=True):
            if saved is None or saved.cancelled():
                continue
            if outcome is None:
                saved.set_result(None)
            elif isinstance(outcome, Conflict | StoreError):
                saved.set_exception(type(outcome)(*outcome.args))
            else:
                saved.set_exception(sqlite_file.explain(outcome, self._where))

    def _finish(self) -> None:
        self._thread.join()
        self._readers.shutdown()
        if self._scrubber.due is not None:
            self._scrubber.finish()
        if self._moved():
            self._empty_log()
        while not self._idle.empty():
            self._idle.get().close()
        self._writer.close()


def _keep_spare(spare: Path) -> None:
    if not spare.exists() and shutil.disk_usage(spare.parent).free > 2 * SPARE_BYTES:
        spare.write_bytes(os.urandom(SPARE_BYTES))  # A file system may compress zeros away.


def _identity(name: str) -> tuple[int, int] | None:
    try:
        found = os.stat(name)
    except OSError:
        return None
    return found.st_dev, found.st_ino


# These are the statement's fault. Any other code is the database's, and fails the whole group.
_CALLERS_FAULT = {
    0,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_MISMATCH,
    sqlite3.SQLITE_RANGE,
    sqlite3.SQLITE_TOOBIG,
}


def save_group(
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
        except (Conflict, *sqlite_file.FAULTS) as error:
            if sqlite_file.code_of(error) not in _CALLERS_FAULT:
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
    except (Conflict, *sqlite_file.FAULTS) as error:
        if sqlite_file.code_of(error) not in _CALLERS_FAULT:
            raise
        cursor.execute("ROLLBACK TO caller")
        outcome = error
    cursor.execute("RELEASE caller")
    return outcome
