"""Games, who sat in them, and the evening's standings after each."""

import hashlib
import secrets
from typing import NamedTuple

from bridge.store.database import Database, Statement


class GameRow(NamedTuple):
    id: str
    venue: str
    board: str
    kind: str
    started: float
    ended: float | None
    record: str
    setup: str = ""


class SeatRow(NamedTuple):
    game: str
    seat: str
    venue: str
    avatar: str
    name: str
    username: str
    unnamed: int
    serial: str | None


BENCH = "w"
"""Starts the `seat` of one who waited a game out. Only the evening's card names them."""

_ON_BENCH = f"substr(seat, 1, 1) = '{BENCH}'"
_GAMES = """SELECT id, venue, board, kind, started, ended, record,
    (SELECT text FROM setups WHERE setups.id = setup) FROM games"""
_SEATS = "SELECT game, seat, seats.venue, avatar, name, username, unnamed, serial FROM seats"


async def get(db: Database, game: str) -> GameRow | None:
    rows = await db.fetch(f"{_GAMES} WHERE id = ?", game)
    return GameRow(*rows[0]) if rows else None


async def of_venue(db: Database, venue: str, most: int) -> list[GameRow]:
    """Newest first."""
    rows = await db.fetch(f"{_GAMES} WHERE venue = ? ORDER BY started DESC LIMIT ?", venue, most)
    return [GameRow(*row) for row in rows]


async def any_started(db: Database, venue: str, since: float, until: float) -> bool:
    sql = "SELECT 1 FROM games WHERE venue = ? AND started >= ? AND started < ? LIMIT 1"
    return bool(await db.fetch(sql, venue, since, until))


async def seats(db: Database, game: str, *, bench: bool = False) -> list[SeatRow]:
    sql = f"{_SEATS} WHERE game = ?" + ("" if bench else f" AND NOT {_ON_BENCH}")
    return [SeatRow(*row) for row in await db.fetch(sql, game)]


async def by_serial(db: Database, serial: str) -> SeatRow | None:
    rows = await db.fetch(f"{_SEATS} WHERE serial = ?", serial)
    return SeatRow(*rows[0]) if rows else None


def setup_id(venue: str, setup: str) -> str:
    return hashlib.sha256(f"{venue}\n{setup}".encode()).hexdigest()[:24]


def keep_setup(venue: str, setup: str) -> Statement:
    sql = "INSERT INTO setups VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
    return Statement(sql, (setup_id(venue, setup), venue, setup))


def create(row: GameRow) -> Statement:
    """Its setup must be kept too."""
    values = row._replace(setup=setup_id(row.venue, row.setup))
    return Statement("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?)", tuple(values))


def set_ended(game: str, ended: float | None) -> Statement:
    return Statement("UPDATE games SET ended = ? WHERE id = ?", (ended, game))


def set_record(game: str, record: str) -> Statement:
    return Statement("UPDATE games SET record = ? WHERE id = ?", (record, game))


def clear_bench(game: str) -> Statement:
    return Statement(f"DELETE FROM taken_seats WHERE game = ? AND {_ON_BENCH}", (game,))


PERSON = "(SELECT id FROM seat_names WHERE venue = ? AND avatar = ? AND name = ? AND username = ?)"


def add_person(venue: str, avatar: str, name: str, username: str) -> Statement:
    """So that `PERSON` finds them."""
    sql = "INSERT INTO seat_names VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
    return Statement(sql, (secrets.token_hex(8), venue, avatar, name, username))


def put_seat(row: SeatRow) -> list[Statement]:
    sql = (
        f"INSERT INTO taken_seats VALUES (?, ?, {PERSON}, ?, ?) ON CONFLICT (game, seat) DO UPDATE"
        " SET person = excluded.person, unnamed = excluded.unnamed, serial = excluded.serial"
    )
    return [add_person(row.venue, row.avatar, row.name, row.username), Statement(sql, tuple(row))]


async def evening(db: Database, game: str) -> str | None:
    """The evening's standings as this win left them. They name nobody: the seats do."""
    rows = await db.fetch("SELECT standings FROM evenings WHERE game = ?", game)
    return str(rows[0][0]) if rows else None


def add_evening(game: str, standings: str) -> Statement:
    return Statement("INSERT INTO evenings VALUES (?, ?)", (game, standings))


def remove_evening(game: str) -> Statement:
    return Statement("DELETE FROM evenings WHERE game = ?", (game,))
