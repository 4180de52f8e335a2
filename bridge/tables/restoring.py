"""Making a restored backup safe to play on.

Since the backup, someone may have said PAUSE or stopped a pose, and chat may have revealed
any seed that it holds. A link that works once may have been used, and a post sent.
"""

from dataclasses import dataclass

from bridge.clock import Clock
from bridge.store import boards, games, posts, tickets, venues
from bridge.store.database import Database
from bridge.tables import dice
from bridge.tables.cache import TableCache
from bridge.tables.records import GameRecord
from bridge.tables.table import Table

_LONGEST_LINK_SECONDS = 30 * 86400
"""Any ticket that lasts longer is a login, or a fact that is kept for good."""


@dataclass
class _Unchanged:
    """A terminal that is saved as it was read."""

    table: Table
    heard: float
    saved: str

    def dump(self) -> str:
        return self.saved


async def make_safe(db: Database) -> None:
    """Pause every match that is being played, draw every seed afresh, and end unused links."""
    now = Clock().now()
    await db.commit([tickets.revoke_links(now + _LONGEST_LINK_SECONDS), *posts.note_restore(now)])
    tables = TableCache(db, Clock(), lambda table, row: _Unchanged(table, row.heard, row.link))
    for venue in await venues.every(db):
        for board in await boards.of_venue(db, venue.id):
            async with tables.open(board.id) as terminal:
                await _make_safe(db, terminal.table)
                await tables.save(terminal)
                tables.drop(terminal)


async def _make_safe(db: Database, table: Table) -> None:
    table.next.choose_seed()
    table.pages.keep_only(lambda page: page.browser)
    for avatar in table.roles.handed:
        table.roles.dismiss(avatar)
    table.polls.cancel()  # A ready check would start a game over a PAUSE that was lost.
    if (match := table.match) is None:
        return
    for seat in match.seats:
        match.agreed.withdraw(seat)
    if table.running or match.question or match.poses():
        table.pause.hold_for_restore()
    if table.running and (row := await games.get(db, match.id)):
        record = GameRecord.model_validate_json(row.record)
        record.seed, record.restored = dice.new_seed(), True
        table.writes.append(games.set_record(match.id, record.model_dump_json()))
