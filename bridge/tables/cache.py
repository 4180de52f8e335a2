"""The tables that this process serves: read when first asked for, saved before any answer.

Memory is only a cache. A save names the version that it replaces, so of two processes that hold
one table only one can write; the other gets a Conflict, and reads the table again.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar
from weakref import WeakValueDictionary

from bridge.clock import Clock
from bridge.games.registry import GAMES
from bridge.store import boards, games, move_log, venues
from bridge.store.database import Database
from bridge.tables.history import winning_move
from bridge.tables.match import KEPT_MOVES, Match
from bridge.tables.records import GameRecord, codec
from bridge.tables.table import Snapshot, Table
from bridge.tables.venue import Venue, read_venue

VENUE_SECONDS = 2
"""How long another process's change to a venue can go unnoticed."""

TABLE_SECONDS = 25
"""The same for a table that this process has no cause to save."""

_CLOCK_SKEW = 60

IDLE_SECONDS = 600


class NoSuchTable(LookupError):
    pass


class Terminal(Protocol):
    """What connects people to a table. It is saved with the table, in one commit."""

    table: Table
    heard: float

    def dump(self) -> str: ...


T = TypeVar("T", bound=Terminal)


@dataclass(slots=True)
class _Slot(Generic[T]):
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    users: int = 0
    terminal: T | None = None
    version: int = 0
    checked: float = 0.0
    used: float = 0.0


@dataclass(slots=True)
class _Turn(Generic[T]):
    """One user's time with a slot. It is no generator, since every request takes one."""

    slots: OrderedDict[str, _Slot[T]]
    table_id: str
    fill: Callable[[_Slot[T], str], Awaitable[T]]
    has_lock: bool = False

    async def __aenter__(self) -> T:
        slot = self.slots.get(self.table_id) or self.slots.setdefault(self.table_id, _Slot())
        self.slots.move_to_end(self.table_id)
        slot.users += 1
        try:
            self.has_lock = await slot.lock.acquire()
            return await self.fill(slot, self.table_id)
        except BaseException:
            await self.__aexit__()
            raise

    async def __aexit__(self, *_: object) -> None:
        slot = self.slots[self.table_id]
        if self.has_lock:
            slot.lock.release()
        slot.users -= 1
        if slot.terminal is None and not slot.users:
            del self.slots[self.table_id]


class TableCache(Generic[T]):
    def __init__(
        self, db: Database, clock: Clock, attach: Callable[[Table, boards.BoardRow], T]
    ) -> None:
        self.db, self.clock, self._attach = db, clock, attach
        self._slots: OrderedDict[str, _Slot[T]] = OrderedDict()
        self._looked = clock.now()
        self._venues: WeakValueDictionary[str, Venue] = WeakValueDictionary()

    def loaded(self) -> list[T]:
        return [slot.terminal for slot in self._slots.values() if slot.terminal]

    def peek(self, table_id: str) -> T | None:
        """A table as it is in memory, without asking whether another process has changed it."""
        slot = self._slots.get(table_id)
        return slot.terminal if slot else None

    async def venue(self, venue_id: str) -> Venue | None:
        """The venue as the database has it now."""
        venue = await read_venue(self.db, venue_id)
        known = self._venues.get(venue_id)
        if venue is None:
            self._venues.pop(venue_id, None)
        elif known and (known.revision > venue.revision or known == venue):
            return known
        else:
            self._venues[venue_id] = venue
        return venue

    def open(self, table_id: str) -> AbstractAsyncContextManager[T]:
        """The table, to one user at a time. Whoever changes it must `save` or `drop` it."""
        return _Turn(self._slots, table_id, self._current)

    async def save(self, terminal: T) -> bool:
        """Returns whether the venue has changed, which its other tables then have to show."""
        table = terminal.table
        slot = self._slots[table.id]
        own = boards.save(table.id, slot.version, terminal.heard, table.dump(), terminal.dump())
        writes = [own, *table.writes]
        table.writes.clear()
        try:
            await self.db.commit(writes)
            venue_changed = table.venue is not self._venues.get(table.venue.id)
            if venue_changed:
                table.take_venue(await self.venue(table.venue.id) or table.venue)
        except BaseException:
            self.drop(terminal)
            raise
        slot.version += 1
        slot.checked = slot.used
        return venue_changed

    async def is_current(self, terminal: T) -> bool:
        """Ask the database now. A table that another process has written to is dropped."""
        slot = self._slots[terminal.table.id]
        await self._check(slot, terminal.table)
        return slot.terminal is terminal

    def drop(self, terminal: T) -> None:
        """Forget what is in memory: the database has the truth."""
        self._slots[terminal.table.id].terminal = None

    async def _current(self, slot: _Slot[T], table_id: str) -> T:
        now = slot.used = self.clock.now()
        if now - self._looked > VENUE_SECONDS:
            await self._look_for_changes(now)
        if slot.terminal and self._is_doubtful(slot, slot.terminal.table, now):
            await self._check(slot, slot.terminal.table)
        if slot.terminal is None:
            slot.terminal = await self._read(slot, table_id)
            self._evict(now)
        return slot.terminal

    def _is_doubtful(self, slot: _Slot[T], table: Table, now: float) -> bool:
        """Whether the database should be asked if this table is still current.

        What another process does to a table, such as unpair it, also changes the venue.
        """
        is_old = table.venue is not self._venues.get(table.venue.id)
        return is_old or now - slot.checked > TABLE_SECONDS

    async def _check(self, slot: _Slot[T], table: Table) -> None:
        versions = await boards.versions(self.db, table.id)
        venue = self._venues.get(table.venue.id)
        if versions and (venue is None or venue.revision != versions[1]):
            venue = await self.venue(table.venue.id)
        if versions is None or venue is None or versions[0] != slot.version:
            slot.terminal = None
        else:
            table.take_venue(venue)
        slot.checked = self.clock.now()

    async def _look_for_changes(self, now: float) -> None:
        since, self._looked = self._looked - _CLOCK_SKEW, now
        for venue_id, revision in await venues.changed_since(self.db, since):
            if (venue := self._venues.get(venue_id)) and venue.revision != revision:
                del self._venues[venue_id]

    async def _read(self, slot: _Slot[T], table_id: str) -> T:
        while True:
            row = await boards.get(self.db, table_id)
            venue = await self.venue(row.venue) if row else None
            if row is None or venue is None:
                raise NoSuchTable(table_id)
            snapshot = codec(Snapshot).validate_json(row.snapshot)
            table = Table(table_id, venue, snapshot)
            if stored := snapshot.sitting:
                saved = await games.get(self.db, stored.id)
                if saved is None:
                    raise NoSuchTable(table_id)
                game, record = GAMES[saved.kind], GameRecord.model_validate_json(saved.record)
                moves = await move_log.read(self.db, stored.id, KEPT_MOVES)
                won = (
                    await winning_move(self.db, game, stored.id)
                    if saved.ended is not None
                    else None
                )
                versions = await boards.versions(self.db, table_id)
                if versions is None or versions[0] != row.version:
                    continue  # Another process wrote between these reads.
                table.match = Match(game, record, saved.setup, stored, venue.id, table.writes)
                table.match.restore(moves, won)
                table.restart_clock()
            slot.version, slot.checked = row.version, self.clock.now()
            # The clock may have been set back since the row was saved.
            return self._attach(table, row._replace(heard=min(row.heard, slot.checked)))

    def _evict(self, now: float) -> None:
        while True:
            table_id, oldest = next(iter(self._slots.items()))
            if oldest.users or now - oldest.used < IDLE_SECONDS:
                return
            del self._slots[table_id]
