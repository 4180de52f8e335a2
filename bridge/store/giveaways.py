"""Which venues may give boards away, and the venues that those boards have made."""

from typing import NamedTuple

from bridge.store.database import Database, Statement


class Giveaway(NamedTuple):
    venue: str
    allowed: int
    """The operator's limit."""
    code: str
    """Empty while there is no giveaway."""
    most: int
    """The giver's limit."""
    made: int
    """Counts every venue ever made, and so fences two that are made at once."""

    @property
    def limit(self) -> int:
        return min(self.allowed, self.most)


class Gift(NamedTuple):
    venue: str
    name: str
    made: float
    heard: float | None
    """When one of its boards last called."""


_GIVEAWAYS = "SELECT venue, allowed, code, most, made FROM giveaways"


async def of_venue(db: Database, venue: str) -> Giveaway | None:
    rows = await db.fetch(f"{_GIVEAWAYS} WHERE venue = ?", venue)
    return Giveaway(*rows[0]) if rows else None


async def with_code(db: Database, code: str) -> Giveaway | None:
    rows = await db.fetch(f"{_GIVEAWAYS} WHERE code = ? AND code <> ''", code)
    return Giveaway(*rows[0]) if rows else None


async def gifts(db: Database, giver: str) -> list[Gift]:
    rows = await db.fetch(
        "SELECT id, name, made, (SELECT max(heard) FROM boards WHERE boards.venue = venues.id)"
        " FROM gifts JOIN venues ON id = gifts.venue WHERE giver = ? ORDER BY made DESC",
        giver,
    )
    return [Gift(*row) for row in rows]


async def not_given(db: Database) -> list[str]:
    """The venues that the operator made, and no giveaway board."""
    rows = await db.fetch("SELECT id FROM venues WHERE id NOT IN (SELECT venue FROM gifts)")
    return [row[0] for row in rows]


def allow(venue: str, allowed: int) -> Statement:
    """Allowing none also withdraws the giveaway."""
    return Statement(
        "INSERT INTO giveaways VALUES (?, ?, '', ?, 0) ON CONFLICT (venue) DO UPDATE SET"
        " allowed = excluded.allowed,"
        " most = CASE WHEN giveaways.code = '' THEN excluded.most ELSE giveaways.most END,"
        " code = CASE WHEN excluded.allowed > 0 THEN giveaways.code ELSE '' END",
        (venue, allowed, allowed),
    )


def offer(venue: str, code: str, most: int) -> Statement:
    """A giveaway that is open keeps its code."""
    return Statement(
        "UPDATE giveaways SET most = ?, code = CASE WHEN code = '' THEN ? ELSE code END"
        " WHERE venue = ? AND allowed > 0",
        (most, code, venue),
    )


def withdraw(venue: str) -> Statement:
    return Statement("UPDATE giveaways SET code = '' WHERE venue = ?", (venue,))


def give(giveaway: Giveaway, venue: str, now: float) -> list[Statement]:
    """The commit raises Conflict if the giveaway has changed since it was read."""
    return [
        Statement(
            "UPDATE giveaways SET made = made + 1"
            " WHERE venue = ? AND allowed = ? AND code = ? AND most = ? AND made = ?",
            tuple(giveaway),
            guarded=True,
        ),
        Statement("INSERT INTO gifts VALUES (?, ?, ?)", (venue, giveaway.venue, now)),
    ]
