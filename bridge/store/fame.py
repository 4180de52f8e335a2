"""What the public pages ask of stored games. No answer holds an avatar's key or a table's id."""

from collections.abc import Sequence
from typing import NamedTuple

from bridge.store.database import Database


class Champion(NamedTuple):
    name: str
    wins: int
    game: str
    """Their latest win, from which the name comes too."""
    seat: str
    started: float


class Played(NamedTuple):
    id: str
    kind: str
    started: float


_NAMED_WIN = "serial IS NOT NULL AND unnamed = 0"
"""A win under no name is left out: counting it would tell whose it was."""


async def champions(db: Database, venue: str) -> list[Champion]:
    """Most wins first, and then the latest to win."""
    rows = await db.fetch(
        "SELECT name, CAST(wins AS BIGINT), game, seat, started FROM ("
        " SELECT name, game, seat, started, SUM(won) OVER (PARTITION BY avatar) AS wins,"
        " ROW_NUMBER() OVER (PARTITION BY avatar ORDER BY started DESC) AS age"
        " FROM tallies JOIN seats USING (game, seat) JOIN games ON games.id = game"
        " WHERE tallies.venue = ? AND won > 0 AND unnamed = 0) AS winners"
        " WHERE age = 1 ORDER BY wins DESC, started DESC, seat",
        venue,
    )
    return [Champion(*row) for row in rows]


async def ended_games(
    db: Database, venue: str, won_by: Sequence[Champion] | None, skip: int, most: int
) -> list[Played]:
    """Newest first: all of them, or those that these people won."""
    source, values = _ended(venue, won_by)
    sql = f"SELECT id, kind, started {source} ORDER BY started DESC, id LIMIT ? OFFSET ?"
    return [Played(*row) for row in await db.fetch(sql, *values, most, skip)]


async def count_ended(db: Database, venue: str, won_by: Sequence[Champion] | None) -> int:
    source, values = _ended(venue, won_by)
    return int((await db.fetch(f"SELECT COUNT(*) {source}", *values))[0][0])


def _ended(venue: str, won_by: Sequence[Champion] | None) -> tuple[str, list[str]]:
    source = "FROM games WHERE venue = ? AND ended IS NOT NULL"
    if won_by is None:
        return source, [venue]
    seats = " OR ".join(["(game = ? AND seat = ?)"] * len(won_by)) or "1 = 0"
    source += (
        f" AND id IN (SELECT game FROM seats WHERE venue = ? AND {_NAMED_WIN}"
        f" AND avatar IN (SELECT avatar FROM seats WHERE {seats}))"
    )
    return source, [venue, venue, *(part for each in won_by for part in (each.game, each.seat))]
