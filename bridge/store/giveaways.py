"""Which venues may give boards away, and the venues that those boards have made."""

from typing import NamedTuple

from bridge.store.database import Database, Statement

MB = 1_000_000
LAST_GAME_BYTES = 5 * MB
"""What a game that is on may add to a venue that is full."""
UNUSED_DAYS, WARNING_DAYS = 30, 7
"""A gift in which no game has started is deleted after so long, with so much notice."""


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
    giver: str
    made: float
    room: int
    used: int
    """Bytes, as last measured."""
    expires: float
    """0 until its host is to be warned."""
    heard: float | None
    """When one of its boards last called."""
    is_played: bool

    @property
    def is_full(self) -> bool:
        return self.used >= self.room

    @property
    def overflows(self) -> bool:
        return self.used >= self.room + LAST_GAME_BYTES


_GIFTS = """SELECT id, name, giver, made, room, used, expires,
    (SELECT max(heard) FROM boards WHERE boards.venue = venues.id),
    EXISTS (SELECT 1 FROM games WHERE games.venue = venues.id)
    FROM gifts JOIN venues ON id = gifts.venue"""
_OF_GAMES = "WHERE game IN (SELECT id FROM games WHERE venue = ?)"
_SIZES = (
    f"sum(length(move) + length(state) + 100) FROM moves {_OF_GAMES}",
    f"sum(length(packed) + 200) FROM move_blocks {_OF_GAMES}",
    f"300 * count(*) FROM taken_seats {_OF_GAMES}",
    "sum(length(record) + 200) FROM games WHERE venue = ?",
    "sum(length(snapshot) + length(link)) FROM boards WHERE venue = ?",
    "sum(length(text)) FROM setups WHERE venue = ?",
    "sum(length(text)) FROM file_versions WHERE venue = ?",
    "sum(length(settings)) FROM venues WHERE id = ?",
    "1000 * count(*) FROM members WHERE venue = ?",
    "100 * count(*) FROM erasures WHERE venue = ?",
)
_GIVEAWAYS = "SELECT venue, allowed, code, most, made FROM giveaways"


async def of_venue(db: Database, venue: str) -> Giveaway | None:
    rows = await db.fetch(f"{_GIVEAWAYS} WHERE venue = ?", venue)
    return Giveaway(*rows[0]) if rows else None


async def with_code(db: Database, code: str) -> Giveaway | None:
    rows = await db.fetch(f"{_GIVEAWAYS} WHERE code = ? AND code <> ''", code)
    return Giveaway(*rows[0]) if rows else None


async def gifts(db: Database, giver: str) -> list[Gift]:
    rows = await db.fetch(f"{_GIFTS} WHERE giver = ? ORDER BY made DESC", giver)
    return [Gift(*row) for row in rows]


async def every_gift(db: Database) -> list[Gift]:
    return [Gift(*row) for row in await db.fetch(_GIFTS)]


async def gift(db: Database, venue: str) -> Gift | None:
    rows = await db.fetch(f"{_GIFTS} WHERE id = ?", venue)
    return Gift(*rows[0]) if rows else None


async def measure(db: Database, venue: str) -> int:
    """About how many bytes a venue stores."""
    return sum([int((await db.fetch(f"SELECT {sql}", venue))[0][0] or 0) for sql in _SIZES])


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
        Statement(
            "INSERT INTO gifts (venue, giver, made) VALUES (?, ?, ?)", (venue, giveaway.venue, now)
        ),
    ]


def update(gift: Gift) -> Statement:
    sql = "UPDATE gifts SET used = ?, expires = ? WHERE venue = ?"
    return Statement(sql, (gift.used, gift.expires, gift.venue))


def set_room(venue: str, room: int) -> Statement:
    return Statement("UPDATE gifts SET room = ? WHERE venue = ?", (room, venue))
