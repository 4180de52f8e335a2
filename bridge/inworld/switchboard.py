"""Connects signed requests to their tables, and saves before it answers."""

import asyncio
import hashlib
import logging
import secrets
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from urllib.parse import unquote

from bridge.clock import Clock, let_go
from bridge.commands import season, upkeep
from bridge.commands.context import Context
from bridge.commands.outputs import Outputs
from bridge.inworld import unpairing, wire
from bridge.inworld.channel import Channel
from bridge.inworld.session import BoardSession
from bridge.ration import Ration
from bridge.store import boards, tickets, venues
from bridge.store.database import Conflict, Database, StoreError
from bridge.tables import codes
from bridge.tables.cache import NoSuchTable, TableCache
from bridge.tables.people import AvatarKey
from bridge.tables.records import dump
from bridge.tables.season import Record
from bridge.tables.table import Snapshot
from bridge.tables.venue import Venue, finish_change

log = logging.getLogger(__name__)

CODE_SECONDS = 1800
NOTE_SECONDS = 60
MAX_BOARDS = 50
"""In one venue."""
REPORTS = 600, 5.0
"""A burst, and then so many a second, from all the boards of a venue that a giveaway made."""
MAX_CONFLICTS = 10
"""Each is a save by another process, which may make several for one request, such as to forget."""

_BAD_CODE = "That pairing code is wrong, used or too old. Get a new one from the host's page."


_NO_REPORT = 0


class _Fault(Exception):
    """A game's code has failed, on one of these reports."""

    def __init__(self, reports: set[int]) -> None:
        self.reports = reports


def _authenticate(board: BoardSession, body: bytes, signed_with: str | None) -> wire.Request:
    if signed_with != board.secret and not wire.is_signed(board.secret, "up", body):
        raise wire.BadRequest(401, "The signature is wrong. Pair the board again.")
    request = wire.read_request(body)
    if request.head.owner != board.table.owner:
        raise wire.BadRequest(403, "This board has a new owner, who must pair it afresh.")
    return request


class Switchboard:
    def __init__(self, db: Database, clock: Clock) -> None:
        self.db, self.clock = db, clock
        self.tables = TableCache(db, clock, BoardSession.attach)
        self.on_change: list[Callable[[BoardSession], None]] = []
        """Called, with the table still locked, after each save and when a clock starts."""
        self._since = clock.now()
        self._ration = Ration(clock, *REPORTS)
        self._closing = False

    async def new_code(self, venue: str) -> str:
        code = codes.new_code()
        await self.db.commit(tickets.issue("pair", code, venue, self.clock.now(), CODE_SECONDS))
        return code

    async def pair(self, body: bytes) -> str:
        """Trade a code for a table and its secret. The same object may ask again."""
        key, owner, typed = wire.read_pairing(body)
        code, now = codes.as_printed(unquote(typed)), self.clock.now()
        table_id = hashlib.sha256(f"{code}:{key}:{owner}".encode()).hexdigest()[:24]
        ticket = await tickets.find(self.db, "pair", code, now)
        if ticket and not ticket.used_by:
            if len(await boards.of_venue(self.db, ticket.venue)) >= MAX_BOARDS:
                raise wire.BadRequest(403, f"A venue has {MAX_BOARDS} boards at most. Unpair one.")
            snapshot, link = dump(Snapshot(AvatarKey(owner))), dump(Channel(key))
            row = boards.BoardRow(
                table_id, ticket.venue, secrets.token_hex(24), 0, now, snapshot, link
            )
            try:
                await self.db.commit([tickets.use(code, table_id), boards.create(row)])
            except Conflict:
                log.info("Two requests used one pairing code at once")
        paired = await boards.get(self.db, table_id) if ticket else None
        # Once the board has used its secret, the code gives it to nobody else.
        if paired is None or paired.version:
            raise wire.BadRequest(403, _BAD_CODE)
        for replaced in await unpairing.mark_earlier(self.db, paired, now):
            with suppress(NoSuchTable, Conflict):
                await self.unpair(paired.venue, replaced)
        return f"paired|{paired.id}|{paired.secret}"

    async def sync(self, table_id: str, body: bytes, signed_with: str | None = None) -> bytes:
        """Raises BadRequest, NoSuchTable and StoreError.

        `signed_with` is the secret whose signature the caller has found on the body, if any.
        """
        faulty: set[int] = set()
        conflicts = 0
        while True:
            try:
                return await self._sync(table_id, body, signed_with, faulty)
            except _Fault as fault:
                # Leave the report out and go on, or the board would resend it for ever.
                log.error("A fault at table %s", table_id[:6], exc_info=fault.__cause__)
                if fault.reports <= faulty:
                    raise StoreError("a table can't be shown") from None
                faulty |= fault.reports
            except Conflict:
                conflicts += 1
                if conflicts == MAX_CONFLICTS:
                    raise StoreError("another process keeps writing to this table") from None

    async def _sync(
        self, table_id: str, body: bytes, signed_with: str | None, faulty: set[int]
    ) -> bytes:
        async with self.tables.open(table_id) as board:
            now = self.clock.now()
            try:
                request = _authenticate(board, body, signed_with)
            except wire.BadRequest as trouble:
                if not await self.tables.is_current(board):
                    raise Conflict from None  # Another process may have renewed the board.
                await self._note(board, body, trouble.status, now)
                raise
            head = request.head
            if not board.channel.follows(head) and not await self.tables.is_current(board):
                raise Conflict
            if refusal := board.admit(head, now, self._since):
                await self._save(board)
                return wire.seal(board.secret, "down", [refusal])
            is_latest = head.cursor >= board.channel.done
            if is_latest and board.release:
                let_go(board.release)
                board.release = None
            await self._take(board, request, now, faulty)
            idle = is_latest and not request.reports and head.cursor == board.channel.last
            reply = wire.seal(board.secret, "down", board.reply(head, now))
            release = None
            if idle and head.hold and board.holds_polls() and not self._closing:
                release = board.release = asyncio.get_running_loop().create_future()
        if board.table.venue.unfinished:
            await self._finish(board.table.venue.id)
        if release is None:
            return reply
        await self.clock.hold(release, min(head.hold, wire.MAX_HOLD, board.due_in(now)))
        if board.release is not release:
            return reply
        async with self.tables.open(table_id) as current:
            if current.channel.follows(head):
                now = self.clock.now()
                await self._change(current, partial(current.tick, now))
                reply = wire.seal(current.secret, "down", current.reply(head, now))
        return reply

    async def _note(self, board: BoardSession, body: bytes, status: int, now: float) -> None:
        """Anyone can send rubbish here, so only what names the board's own key is noted."""
        if board.channel.object.encode() in body and now - board.troubled > NOTE_SECONDS:
            board.troubled, table = now, board.table
            with suppress(StoreError):
                await self.db.commit([boards.note_trouble(table.id, table.venue.id, status, now)])

    async def _take(
        self, board: BoardSession, request: wire.Request, now: float, faulty: set[int]
    ) -> None:
        deadline = board.table.deadline
        unstarted = deadline is not None and deadline.ends is None
        numbers = range(request.head.first, request.head.first + len(request.reports))
        saved = await self._change(
            board, partial(board.take, request, now, faulty, self._ration), numbers
        )
        if not saved and unstarted and deadline and deadline.ends is not None:
            self._notify(board)

    async def _change(
        self,
        board: BoardSession,
        change: Callable[[], Iterable[None] | None],
        reports: Sequence[int] = (),
    ) -> bool:
        """All or nothing: a table that a fault has left half changed is read again."""
        try:
            for _ in change() or ():
                await asyncio.sleep(0)
        except asyncio.CancelledError:
            self.tables.drop(board)
            raise
        except Exception as error:
            self.tables.drop(board)
            raise _Fault({board.in_hand} if board.in_hand else {*reports, _NO_REPORT}) from error
        saved, venue = await self._save(board), board.table.venue
        for who in board.table.members.take_askers():
            now = self.clock.now()
            record = await Record.read(self.db, venue, who.avatar, now)
            telling = partial(season.tell_record, who, record)
            await self._change(board, partial(board.perform, telling, now))
        return saved

    async def _save(self, board: BoardSession) -> bool:
        if not board.unsaved:
            return False
        needs_scrub = board.needs_scrub
        if await self.tables.save(board):
            self._wake(board.table.venue.id)
        if needs_scrub:
            await self.db.scrub()
        self._notify(board)
        return True

    def _notify(self, board: BoardSession) -> None:
        for listener in self.on_change:
            listener(board)

    async def perform(self, table_id: str, change: Callable[[Context], Outputs]) -> None:
        """Change a table from outside its board, and wake the board. Raises NoSuchTable."""
        venue = await self._perform(table_id, change)
        if venue.unfinished:
            await self._finish(venue.id)

    async def _perform(self, table_id: str, change: Callable[[Context], Outputs]) -> Venue:
        while True:
            with suppress(Conflict):
                async with self.tables.open(table_id) as board:
                    await self._change(board, partial(board.perform, change, self.clock.now()))
                    if board.release:
                        let_go(board.release)
                    return board.table.venue

    async def forget(self, venue_id: str, avatar: AvatarKey, username: str = "") -> None:
        """Remove a person's name from all that a venue keeps, its live tables included."""
        saving = venues.begin_forgetting(venue_id, avatar, username)
        await self.db.commit([*saving, venues.touch(venue_id, self.clock.now())])
        await self._finish(venue_id)

    async def catch_up(self) -> None:
        """Call before serving: finishes what a bridge that was killed has left half done."""
        for venue_id in await venues.unfinished(self.db):
            await self._finish(venue_id)

    async def _finish(self, venue_id: str) -> None:
        """Have all of a venue's tables take up its members' changes, even if no board calls."""
        while todo := [member for member in await venues.members(self.db, venue_id) if member.todo]:
            await self.tables.venue(venue_id)
            for row in await boards.of_venue(self.db, venue_id):
                if any(member.avatar in row.snapshot + row.link for member in todo):
                    with suppress(NoSuchTable):
                        await self._perform(row.id, upkeep.settle)
            for member in todo:
                with suppress(Conflict):
                    await finish_change(self.db, venue_id, member, self.clock.now())
        await self.venue_changed(venue_id)

    async def venue_changed(self, venue_id: str) -> None:
        """Call after saving a change to a venue: its tables here show it at once."""
        await self.tables.venue(venue_id)
        self._wake(venue_id)

    def _wake(self, venue_id: str) -> None:
        for board in self.tables.loaded():
            if board.table.venue.id == venue_id and board.release:
                let_go(board.release)

    async def unpair(self, venue_id: str, table_id: str) -> None:
        """Raises NoSuchTable, for another venue's board too. Its games are kept."""
        async with self.tables.open(table_id) as board:
            if board.table.venue.id != venue_id:
                raise NoSuchTable(table_id)
            now = self.clock.now()
            board.table.put_match(None, now)
            self.tables.drop(board)
            gone = boards.delete(venue_id, table_id), venues.touch(venue_id, now)
            last_words = unpairing.keep_farewell(table_id, board.secret, board.channel, now)
            await self.db.commit([*board.table.writes, *gone, *last_words])
            if board.release:
                let_go(board.release)

    def close(self) -> None:
        """Answer every held poll, and hold no more."""
        self._closing = True
        for board in self.tables.loaded():
            if board.release:
                let_go(board.release)
