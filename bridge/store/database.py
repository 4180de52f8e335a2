"""What the rest of the bridge asks of a database. One SQL dialect, with `?`, serves both."""

from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from typing import Any, Literal, NamedTuple, Protocol

Row = tuple[Any, ...]


class StoreError(Exception):
    """The database is full, locked, lost or unfit. The message says which, without secrets."""


class Conflict(Exception):
    """A guarded statement changed no row: another writer came first. Nothing was saved."""


class Statement(NamedTuple):
    sql: str
    values: tuple[str | bytes | int | float | None, ...] = ()
    guarded: bool = False


class Rewrite(NamedTuple):
    """A step of a migration that SQL can't take, such as giving stored JSON a new shape."""

    select: str
    change: Callable[..., Iterable[Statement]]
    """Takes the columns of each row that `select` finds, and gives what is to be run for it."""


class Database(Protocol):
    async def fetch(self, sql: str, *values: str | int | float | None) -> list[Row]: ...

    async def commit(self, statements: Sequence[Statement]) -> None:
        """Save all of the statements durably, or none. Callers may share one write to disk."""

    async def scrub(self) -> None:
        """Wipe what earlier commits removed from the database's own files. Call it on forgetting.

        In a large database the wipe goes on in the background. It follows later if a backup is
        still reading, or if wipes are coming too fast.
        """

    async def keep_spare_room(self) -> None:
        """Set some of the disk aside, if it has plenty, so that deleting works when it is full."""

    async def use_spare_room(self) -> None: ...

    async def reclaim(self) -> None:
        """Let new rows have the room of those that were deleted. It may take a while."""

    async def close(self) -> None: ...


BATCH = 500
IN_USE = "is in use. Stop every bridge that serves from it, then try again."

# "read" sees one moment while others write. "alone" refuses a database that anyone has open.
Access = Literal["read", "write", "alone"]


class Session(Protocol):
    """What backup, restore and move ask of a database: one long transaction."""

    async def version(self) -> object: ...

    async def run(self, sql: str, *values: str) -> list[Row]: ...

    def batches(self, sql: str, *values: str) -> AsyncIterator[list[Row]]: ...

    async def insert(self, table: str, columns: list[str], rows: list[Row]) -> None: ...


class InUse(StoreError):
    """A bridge has the database open."""
