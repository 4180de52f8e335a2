"""Venues, and what they remember of people."""

from typing import NamedTuple

from bridge.store.database import Database, Statement


class VenueRow(NamedTuple):
    id: str
    name: str
    settings: str
    revision: int


class MemberRow(NamedTuple):
    avatar: str
    name: str
    tokens: int
    banned: int
    accepts: str | None


_VENUES = "SELECT id, name, settings, revision FROM venues"


async def get(db: Database, venue: str) -> VenueRow | None:
    rows = await db.fetch(f"{_VENUES} WHERE id = ?", venue)
    return VenueRow(*rows[0]) if rows else None


async def every(db: Database) -> list[VenueRow]:
    return [VenueRow(*row) for row in await db.fetch(f"{_VENUES} ORDER BY name")]


async def changed_since(db: Database, when: float) -> list[tuple[str, int]]:
    """Ids and revisions."""
    rows = await db.fetch("SELECT id, revision FROM venues WHERE changed > ?", when)
    return [(row[0], row[1]) for row in rows]


async def members(db: Database, venue: str) -> list[MemberRow]:
    sql = "SELECT avatar, name, tokens, banned, accepts FROM members WHERE venue = ?"
    return [MemberRow(*row) for row in await db.fetch(sql, venue)]


async def seated(db: Database, venue: str) -> list[tuple[str, str, str]]:
    """The avatar, name and username of all who have played here and are not forgotten."""
    sql = "SELECT DISTINCT avatar, name, username FROM seats WHERE venue = ? AND avatar <> ''"
    return [(avatar, name, username) for avatar, name, username in await db.fetch(sql, venue)]


def create(venue: str, name: str, settings: str, now: float) -> Statement:
    return Statement("INSERT INTO venues VALUES (?, ?, ?, 0, ?)", (venue, name, settings, now))


def update(was: VenueRow, name: str, settings: str) -> Statement:
    """Its commit raises Conflict if someone else has saved since `was` was read."""
    return Statement(
        "UPDATE venues SET name = ?, settings = ? WHERE id = ? AND name = ? AND settings = ?",
        (name, settings, was.id, was.name, was.settings),
        guarded=True,
    )


def touch(venue: str, now: float) -> Statement:
    """Tell every process that holds this venue to read it again."""
    sql = "UPDATE venues SET revision = revision + 1, changed = ? WHERE id = ?"
    return Statement(sql, (now, venue))


def enrol(venue: str, avatar: str, name: str) -> Statement:
    return Statement(
        "INSERT INTO members VALUES (?, ?, ?, 0, 0, NULL)"
        " ON CONFLICT (venue, avatar) DO UPDATE SET name = excluded.name",
        (venue, avatar, name),
    )


def add_tokens(venue: str, avatar: str, count: int) -> Statement:
    return Statement(
        "UPDATE members SET tokens = CASE WHEN tokens + ? > 0 THEN tokens + ? ELSE 0 END"
        " WHERE venue = ? AND avatar = ?",
        (count, count, venue, avatar),
    )


def set_banned(venue: str, avatar: str, banned: bool) -> Statement:
    sql = "UPDATE members SET banned = ? WHERE venue = ? AND avatar = ?"
    return Statement(sql, (int(banned), venue, avatar))


def set_accepts(venue: str, avatar: str, accepts: str) -> Statement:
    sql = "UPDATE members SET accepts = ? WHERE venue = ? AND avatar = ?"
    return Statement(sql, (accepts, venue, avatar))


def forget(venue: str, avatar: str) -> list[Statement]:
    """Remove a person from all that a venue keeps. A ban stays, as a bare key."""
    who = "WHERE venue = ? AND avatar = ?"
    return [
        Statement(sql, (venue, avatar))
        for sql in (
            f"DELETE FROM members {who} AND banned = 0",
            f"UPDATE members SET name = '', tokens = 0, accepts = NULL {who}",
            f"UPDATE seats SET avatar = '', name = '', username = '', unnamed = 1 {who}",
        )
    ]
