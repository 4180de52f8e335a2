"""Paired boards, each with the saved state of its table."""

from typing import NamedTuple

from bridge.store.database import Database, Statement


class BoardRow(NamedTuple):
    id: str
    venue: str
    secret: str
    version: int
    heard: float
    snapshot: str
    link: str


_BOARDS = "SELECT id, venue, secret, version, heard, snapshot, link FROM boards"


async def get(db: Database, board: str) -> BoardRow | None:
    rows = await db.fetch(f"{_BOARDS} WHERE id = ?", board)
    return BoardRow(*rows[0]) if rows else None


async def of_venue(db: Database, venue: str) -> list[BoardRow]:
    return [
        BoardRow(*row) for row in await db.fetch(f"{_BOARDS} WHERE venue = ? ORDER BY id", venue)
    ]


async def versions(db: Database, board: str) -> tuple[int, int] | None:
    """The board's version and its venue's revision."""
    rows = await db.fetch(
        "SELECT version, revision FROM boards JOIN venues ON venues.id = venue WHERE boards.id = ?",
        board,
    )
    return (rows[0][0], rows[0][1]) if rows else None


def create(row: BoardRow) -> Statement:
    return Statement("INSERT INTO boards VALUES (?, ?, ?, ?, ?, ?, ?)", tuple(row))


def save(board: str, version: int, heard: float, snapshot: str, link: str) -> Statement:
    """Replace `version`. The whole commit fails if another writer has replaced it first."""
    return Statement(
        "UPDATE boards SET version = version + 1, heard = ?, snapshot = ?, link = ?"
        " WHERE id = ? AND version = ?",
        (heard, snapshot, link, board, version),
        guarded=True,
    )


def rekey(board: str, secret: str, now: float, link: str) -> Statement:
    """Give a table to another object. Whoever holds it in memory has to read it again."""
    return Statement(
        "UPDATE boards SET version = version + 1, secret = ?, heard = ?, link = ? WHERE id = ?",
        (secret, now, link, board),
        guarded=True,
    )


def delete(venue: str, board: str) -> Statement:
    return Statement("DELETE FROM boards WHERE venue = ? AND id = ?", (venue, board), guarded=True)


def note_trouble(board: str, venue: str, status: int, now: float) -> Statement:
    return Statement(
        "INSERT INTO troubles VALUES (?, ?, ?, ?)"
        " ON CONFLICT (board) DO UPDATE SET status = excluded.status, at = excluded.at",
        (board, venue, status, now),
    )


async def troubles(db: Database, venue: str) -> dict[str, tuple[int, float]]:
    """By board: the status that it was last turned away with, and when, if not heard since."""
    rows = await db.fetch(
        "SELECT board, status, at FROM troubles JOIN boards ON id = board"
        " WHERE troubles.venue = ? AND at >= heard",
        venue,
    )
    return {board: (status, at) for board, status, at in rows}


async def venue_changed(db: Database, venue: str) -> float:
    """When its venue last had something new for a board to fetch."""
    rows = await db.fetch("SELECT changed FROM venues WHERE id = ?", venue)
    return rows[0][0] if rows else 0.0
