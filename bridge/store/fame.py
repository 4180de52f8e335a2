"""What the public pages ask of stored games. No answer holds an avatar's key or a table's id."""

from typing import NamedTuple

from bridge.store.database import Database


class Champion(NamedTuple):
    name: str
    username: str
    wins: int
    game: str
    """Their latest win, from which the name comes too."""
    seat: str


class Played(NamedTuple):
    id: str
    kind: str
    ended: float


async def champions(db: Database, venue: str, most: int) -> list[Champion]:
    """Most wins first. A win under no name is left out: counting it would tell whose it was."""
    rows = await db.fetch(
        "SELECT name, username, wins, game, seat FROM ("
        " SELECT name, username, game, seat, started, COUNT(*) OVER (PARTITION BY avatar) AS wins,"
        " ROW_NUMBER() OVER (PARTITION BY avatar ORDER BY started DESC) AS age"
        " FROM seats JOIN games ON games.id = game"
        " WHERE seats.venue = ? AND serial IS NOT NULL AND unnamed = 0) AS won"
        " WHERE age = 1 ORDER BY wins DESC, started, seat LIMIT ?",
        venue,
        most,
    )
    return [Champion(*row) for row in rows]


async def ended_games(db: Database, venue: str, most: int) -> list[Played]:
    """Newest first."""
    rows = await db.fetch(
        "SELECT id, kind, ended FROM games WHERE venue = ? AND ended IS NOT NULL"
        " ORDER BY started DESC LIMIT ?",
        venue,
        most,
    )
    return [Played(*row) for row in rows]


async def move_numbers(db: Database, game: str, up_to: int) -> list[int]:
    """The numbers of the moves that were not undone, in order."""
    sql = "SELECT number FROM moves WHERE game = ? AND undone = 0 AND number <= ? ORDER BY number"
    return [row[0] for row in await db.fetch(sql, game, up_to)]
