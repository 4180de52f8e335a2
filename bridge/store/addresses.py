"""The address that was last tried for each venue, and the one at which the bridge last served."""

from typing import NamedTuple

from bridge.store.database import Database, Statement

SERVED = ""
"""In place of a venue's id."""


class Tried(NamedTuple):
    address: str
    trouble: str
    """Empty if this bridge answered there."""
    at: float


def note(venue: str, tried: Tried) -> Statement:
    return Statement(
        "INSERT INTO addresses VALUES (?, ?, ?, ?) ON CONFLICT (venue) DO UPDATE"
        " SET address = excluded.address, trouble = excluded.trouble, at = excluded.at",
        (venue, *tried),
    )


def forget(venue: str) -> Statement:
    return Statement("DELETE FROM addresses WHERE venue = ?", (venue,))


async def get(db: Database, venue: str) -> Tried | None:
    rows = await db.fetch("SELECT address, trouble, at FROM addresses WHERE venue = ?", venue)
    return Tried(*rows[0]) if rows else None
