"""Each seat's points in a game that was won, and their sums for each evening.

Neither table names anyone: a row points at a seat. A season is read from the sums alone, so it
costs the same however many games its nights had. An evening is known by when it `began`.
"""

from collections.abc import Iterable
from typing import NamedTuple

from bridge.store.database import Database, Statement
from bridge.store.games import GameRow


class Score(NamedTuple):
    seat: str
    points: int
    played: int
    """0 for one who found no seat. Like the next two, it is otherwise 1 or 0."""
    won: int
    second: int
    serial: str
    """Of the champion's card, should a champion's last sum of the season point here."""


class TallyRow(NamedTuple):
    """One person's games of one evening. Those that they played unnamed have a row apart."""

    avatar: str
    name: str
    unnamed: int
    began: float
    points: int
    played: int
    won: int
    second: int
    serial: str


_TALLIES = (
    "SELECT avatar, name, unnamed, began, points, played, won, second, tallies.serial"
    " FROM tallies JOIN seats ON seats.game = tallies.game AND seats.seat = tallies.seat"
)
_EVENING = "began = (SELECT max(began) FROM scores WHERE game = ?)"


def add(venue: str, game: str, began: float, scores: Iterable[Score]) -> list[Statement]:
    """After the statements that save the game's seats and its end."""
    sql = "INSERT INTO scores VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
    adding = [Statement(sql, (venue, began, game, *score)) for score in scores]
    return [*adding, *_sum_up(venue, game, without="")]


def remove(venue: str, game: str) -> list[Statement]:
    removing = Statement("DELETE FROM scores WHERE game = ?", (game,))
    return [*_sum_up(venue, game, without=game), removing]


def _sum_up(venue: str, game: str, without: str) -> list[Statement]:
    """Make the sums of this game's evening afresh. Each points at its latest win, or else seat."""
    summing = f"""INSERT INTO tallies
        SELECT venue, began, game, seat, points, played, won, second, serial FROM (
            SELECT scores.venue, began, scores.game, scores.seat, scores.serial,
                sum(points) OVER person AS points, sum(played) OVER person AS played,
                sum(won) OVER person AS won, sum(second) OVER person AS second,
                row_number() OVER (person ORDER BY scores.won DESC, started DESC, id) AS age
            FROM scores JOIN seats ON seats.game = scores.game AND seats.seat = scores.seat
                JOIN games ON games.id = scores.game
            WHERE scores.venue = ? AND {_EVENING} AND scores.game <> ?
            WINDOW person AS (PARTITION BY avatar, unnamed)) AS summed
        WHERE age = 1"""
    return [
        Statement(f"DELETE FROM tallies WHERE venue = ? AND {_EVENING}", (venue, game)),
        Statement(summing, (venue, game, without)),
    ]


async def named_between(db: Database, venue: str, since: float, until: float) -> list[TallyRow]:
    """Oldest first, without the games that anyone played unnamed or has been forgotten from."""
    sql = f"""{_TALLIES} WHERE tallies.venue = ? AND began >= ? AND began < ? AND unnamed = 0
        ORDER BY began, tallies.seat, tallies.game"""
    return [TallyRow(*row) for row in await db.fetch(sql, venue, since, until)]


async def of_person(db: Database, venue: str, avatar: str) -> list[TallyRow]:
    """Oldest first."""
    sql = f"{_TALLIES} WHERE seats.venue = ? AND avatar = ? ORDER BY began"
    return [TallyRow(*row) for row in await db.fetch(sql, venue, avatar)]


async def latest_evening(db: Database, venue: str, before: float = 1e18) -> float | None:
    sql = "SELECT max(began) FROM tallies WHERE venue = ? AND began < ?"
    began: float | None = (await db.fetch(sql, venue, before))[0][0]
    return began


async def evening_of(db: Database, game: str) -> float | None:
    rows = await db.fetch("SELECT began FROM scores WHERE game = ? LIMIT 1", game)
    return float(rows[0][0]) if rows else None


async def by_serial(db: Database, serial: str) -> tuple[str, float] | None:
    """The venue and the evening."""
    rows = await db.fetch("SELECT venue, began FROM tallies WHERE serial = ?", serial)
    return (rows[0][0], rows[0][1]) if rows else None


async def unscored(db: Database) -> list[GameRow]:
    """The games that had ended before scores were kept, by board and time, with no record."""
    sql = """SELECT id, venue, board, kind, started, ended, '' FROM games
        WHERE id IN (SELECT game FROM unscored) ORDER BY board, started"""
    return [GameRow(*row) for row in await db.fetch(sql)]


def note_scored(game: str) -> Statement:
    """Its commit raises Conflict if another process has scored the game."""
    return Statement("DELETE FROM unscored WHERE game = ?", (game,), guarded=True)
