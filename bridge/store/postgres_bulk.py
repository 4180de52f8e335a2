"""A bulk `Session` on PostgreSQL."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bridge.store import bulk, postgres
from bridge.store.database import Row
from bridge.store.postgres import explained, numbered, storable


@asynccontextmanager
async def postgres_session(url: str, access: bulk.Access) -> AsyncIterator[bulk.Session]:
    connection = await postgres.connect(url)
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
            await connection.close(timeout=postgres.PATIENCE)


async def _lock(connection: "postgres.Connection", *, alone: bool) -> None:
    lock = "pg_try_advisory_lock" if alone else "pg_try_advisory_lock_shared"
    # A connection that has just closed may not have let go yet. Queueing would stall the bridges.
    for _ in range(10):
        if await connection.fetchval(f"SELECT {lock}({postgres.IN_USE})"):
            return
        await asyncio.sleep(0.05)
    raise bulk.InUse(f"{postgres.WHERE} {bulk.IN_USE}")


class _PostgresSession:
    def __init__(self, connection: "postgres.Connection") -> None:
        self._connection = connection

    async def version(self) -> object:
        with explained():
            return await postgres.version_of(self._connection)

    async def run(self, sql: str, *values: str) -> list[Row]:
        with explained():
            return [tuple(row) for row in await self._connection.fetch(numbered(sql), *values)]

    async def batches(self, sql: str, *values: str) -> AsyncIterator[list[Row]]:
        with explained():
            cursor = await self._connection.cursor(numbered(sql), *values)
            while rows := await cursor.fetch(bulk.BATCH):
                yield [tuple(row) for row in rows]

    async def insert(self, table: str, columns: list[str], rows: list[Row]) -> None:
        with explained():
            records = [storable(row) for row in rows]
            await self._connection.copy_records_to_table(table, columns=columns, records=records)
