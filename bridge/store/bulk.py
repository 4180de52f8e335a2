"""What backup, restore and move ask of a database: one long transaction."""

from collections.abc import AsyncIterator
from typing import Literal, Protocol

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


class InUse(StoreError):
    """A bridge has the database open."""
