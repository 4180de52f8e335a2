"""PostgreSQL through asyncpg, for several bridges that share one database."""

import asyncio
import itertools
import re
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import lru_cache
from typing import TYPE_CHECKING

import asyncpg

from bridge.store import migrate
from bridge.store.database import (
    BATCH,
    IN_USE,
    Access,
    Conflict,
    InUse,
    Row,
    Session,
    Statement,
    StoreError,
)

if TYPE_CHECKING:
    Connection = asyncpg.Connection[asyncpg.Record]
    Pooled = asyncpg.pool.PoolConnectionProxy[asyncpg.Record]


WHERE = "The PostgreSQL database"
PATIENCE = 5.0
POOL_SIZE = 10

# Advisory locks. Every open bridge shares _SERVING, so whoever takes it whole is alone.
_SERVING = 0x534E4C01
_MIGRATING = 0x534E4C02

# 32 MB, in rows too short to be compressed: a segment of the server's log, and as much for rows.
_FILLER = "AS SELECT repeat('x', 1900) FROM generate_series(1, 16384)"
_USE_SPARE = "DROP TABLE IF EXISTS spare_room"
_KEEP_SPARE = (
    _USE_SPARE,
    f"CREATE UNLOGGED TABLE spare_room {_FILLER}",
    f"CREATE UNLOGGED TABLE room_left {_FILLER}",
    "DROP TABLE room_left",
)

_SETTINGS = {
    "application_name": "snl-bridge",
    "lock_timeout": "2s",
    # A bridge that freezes in mid-commit must not keep its table's row from the others.
    "idle_in_transaction_session_timeout": "10s",
}
_FAULTS = (
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    OSError,
    OverflowError,
    ValueError,
)
# By SQLSTATE or its class. These never quote the server, which may repeat part of the address.
_CAUSES = {
    "08": "cannot be reached",
    "22": "refused a value that does not fit its column",
    "28": "refused the user name or password",
    "3D": "named in the address does not exist",
    "53100": "cannot grow: the disk is full",
    "53300": "has too many connections",
    "55P03": "is locked by another program",
    "57": "is shutting down or starting up",
}


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except _FAULTS as error:
        raise StoreError(f"{WHERE} {_cause(error)}.") from None


def _cause(error: Exception) -> str:
    if isinstance(error, TimeoutError):
        return "did not answer in time"
    if isinstance(error, asyncpg.PostgresError):
        state = str(getattr(error, "sqlstate", ""))
        return _CAUSES.get(state) or _CAUSES.get(state[:2]) or f"refused: {error.args[0]}"
    if isinstance(error, OSError):
        return "cannot be reached"
    return f"could not be used ({type(error).__name__})"


@lru_cache(maxsize=512)
def numbered(sql: str) -> str:
    """Turn each `?` outside quotes into `$1`, `$2` and so on."""
    count = itertools.count(1)
    return re.sub(
        r"""'[^']*'|"[^"]*"|\?""", lambda m: f"${next(count)}" if m[0] == "?" else m[0], sql
    )


def storable(values: Row) -> Row:
    """PostgreSQL's text cannot hold NUL, and a stray one must not look like an outage."""
    return tuple(v.replace("\0", "\ufffd") if isinstance(v, str) else v for v in values)


async def connect(url: str) -> "Connection":
    """Open one connection, outside any pool."""
    with explained():
        try:
            return await asyncpg.connect(url, timeout=PATIENCE, server_settings=_SETTINGS)
        except (ValueError, IndexError, OverflowError):
            raise StoreError(
                "The database address should look like postgresql://user:password@host:5432/name, "
                "with any @, /, ? or # in the password percent-encoded."
            ) from None


async def version_of(connection: "Connection") -> object:
    found = await connection.fetch(
        "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
    )
    if migrate.is_blank([name for (name,) in found], WHERE):
        return 0
    return await connection.fetchval(migrate.READ_VERSION)


async def bring_up_to_date(connection: "Connection") -> None:
    async with connection.transaction():
        await connection.execute("SET LOCAL lock_timeout = '30s'")
        await connection.execute(f"SELECT pg_advisory_xact_lock({_MIGRATING})")
        for step in migrate.steps_after(await version_of(connection), WHERE):
            if isinstance(step, str):
                await connection.execute(step)
                continue
            async for row in connection.cursor(step.select):
                for sql, values, _ in step.change(*row):
                    await connection.execute(numbered(sql), *storable(values))


class Postgres:
    """A `Database` on a pool of connections. The server groups the commits."""

    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]") -> None:
        self._pool = pool
        self._may_try_spare = True

    @classmethod
    async def open(cls, url: str) -> "Postgres":
        first = await connect(url)
        with explained():
            try:
                await bring_up_to_date(first)
            finally:
                await first.close()
            pool = await asyncpg.create_pool(
                url,
                min_size=1,
                max_size=POOL_SIZE,
                max_inactive_connection_lifetime=0,
                server_settings=_SETTINGS,
                timeout=PATIENCE,
                init=_set_up,
                reset=_no_reset,
            )
        return cls(pool)

    async def fetch(self, sql: str, *values: str | int | float | None) -> list[Row]:
        async with self._connection() as connection:
            return [tuple(row) for row in await connection.fetch(numbered(sql), *storable(values))]

    async def commit(self, statements: Sequence[Statement]) -> None:
        if len(statements) == 1:
            async with self._connection() as connection:
                await _run(connection, statements[0])
        elif statements:
            async with self._connection() as connection:
                await connection.execute("BEGIN")
                try:
                    for statement in statements:
                        await _run(connection, statement)
                except Conflict:
                    await connection.execute("ROLLBACK")
                    raise
                await connection.execute("COMMIT")

    async def scrub(self) -> None:
        """Nothing: the server's files are its own, and it reuses the space of old rows in time."""

    async def keep_spare_room(self) -> None:
        """The server can't be asked what is free, and a try may fill its disk for a moment.

        So there is one try, and another after each use. It fails unless as much again stays free.
        """
        if self._may_try_spare:
            self._may_try_spare = False
            with suppress(StoreError):
                await self.commit([Statement(sql) for sql in _KEEP_SPARE])

    async def use_spare_room(self) -> None:
        self._may_try_spare = True
        await self.commit([Statement(_USE_SPARE)])

    async def reclaim(self) -> None:
        """Now, as the server's own vacuum would come too late, when the spare room has filled."""
        with explained():
            await self._pool.execute("VACUUM (SKIP_LOCKED)")

    async def close(self) -> None:
        try:
            await asyncio.wait_for(self._pool.close(), PATIENCE)
        except _FAULTS:
            self._pool.terminate()

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator["Pooled"]:
        with explained():
            async with asyncio.timeout(PATIENCE), self._pool.acquire() as connection:
                try:
                    yield connection
                except Conflict:
                    raise
                except BaseException:
                    # Hanging up rolls back, without waiting for a server that may be gone.
                    with suppress(asyncpg.InterfaceError):
                        connection.terminate()
                    raise


async def _run(connection: "Pooled", statement: Statement) -> None:
    status = await connection.execute(numbered(statement.sql), *storable(statement.values))
    if statement.guarded and status.endswith(" 0"):
        raise Conflict


async def _set_up(connection: "Connection") -> None:
    await connection.execute(f"SELECT pg_advisory_lock_shared({_SERVING})")
    # sum() and avg() give plain numbers, as in SQLite.
    await connection.set_type_codec(
        "numeric",
        schema="pg_catalog",
        encoder=str,
        decoder=lambda text: float(text) if "." in text else int(text),
    )


async def _no_reset(connection: "Connection") -> None:
    """Do nothing: asyncpg's own reset would cost a round trip and let go of _SERVING."""


@asynccontextmanager
async def postgres_session(url: str, access: Access) -> AsyncIterator[Session]:
    connection = await connect(url)
    try:
        with explained():
            # This side sits idle while the other one works.
            await connection.execute("SET idle_in_transaction_session_timeout = 0")
            await _lock(connection, alone=access == "alone")
            transaction = connection.transaction(isolation="repeatable_read")
            await transaction.start()
        yield _PostgresSession(connection)
        with explained():
            await transaction.commit()
    finally:
        with explained():
            await connection.close(timeout=PATIENCE)


async def _lock(connection: "Connection", *, alone: bool) -> None:
    lock = "pg_try_advisory_lock" if alone else "pg_try_advisory_lock_shared"
    # A connection that has just closed may not have let go yet. Queueing would stall the bridges.
    for _ in range(10):
        if await connection.fetchval(f"SELECT {lock}({_SERVING})"):
            return
        await asyncio.sleep(0.05)
    raise InUse(f"{WHERE} {IN_USE}")


class _PostgresSession:
    def __init__(self, connection: "Connection") -> None:
        self._connection = connection

    async def version(self) -> object:
        with explained():
            return await version_of(self._connection)

    async def run(self, sql: str, *values: str) -> list[Row]:
        with explained():
            return [tuple(row) for row in await self._connection.fetch(numbered(sql), *values)]

    async def batches(self, sql: str, *values: str) -> AsyncIterator[list[Row]]:
        with explained():
            cursor = await self._connection.cursor(numbered(sql), *values)
            while rows := await cursor.fetch(BATCH):
                yield [tuple(row) for row in rows]

    async def insert(self, table: str, columns: list[str], rows: list[Row]) -> None:
        with explained():
            records = [storable(row) for row in rows]
            await self._connection.copy_records_to_table(table, columns=columns, records=records)
