"""Venues, and what they remember of people."""

import re
from typing import NamedTuple

from bridge.store import erasures, games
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
    unnamed: int | None
    language: str
    todo: str
    username: str
    listed: int | None
    agreed: str


HIDE, FORGET = "hide", "forget"
"""What a member's `todo` can be."""

_MEMBER = "WHERE venue = ? AND avatar = ?"
_VENUES = "SELECT id, name, settings, revision FROM venues"


async def get(db: Database, venue: str) -> VenueRow | None:
    rows = await db.fetch(f"{_VENUES} WHERE id = ?", venue)
    return VenueRow(*rows[0]) if rows else None


async def every(db: Database) -> list[VenueRow]:
    return [VenueRow(*row) for row in await db.fetch(f"{_VENUES} ORDER BY name")]


async def with_sites(db: Database) -> list[VenueRow]:
    rows = await db.fetch(f"{_VENUES} WHERE id IN (SELECT venue FROM sites)")
    return [VenueRow(*row) for row in rows]


async def changed_since(db: Database, when: float) -> list[tuple[str, int]]:
    """Ids and revisions."""
    rows = await db.fetch("SELECT id, revision FROM venues WHERE changed > ?", when)
    return [(row[0], row[1]) for row in rows]


async def members(db: Database, venue: str) -> list[MemberRow]:
    sql = f"SELECT {', '.join(MemberRow._fields)} FROM members WHERE venue = ?"
    return [MemberRow(*row) for row in await db.fetch(sql, venue)]


async def unfinished(db: Database) -> list[str]:
    """The venues in which some member has a `todo`."""
    return [row[0] for row in await db.fetch("SELECT DISTINCT venue FROM members WHERE todo <> ''")]


async def seated(db: Database, venue: str) -> list[tuple[str, str, str]]:
    """The avatar, name and username of all who have played here and are not forgotten."""
    sql = "SELECT DISTINCT avatar, name, username FROM seats WHERE venue = ? AND avatar <> ''"
    return [(avatar, name, username) for avatar, name, username in await db.fetch(sql, venue)]


async def avatars_at_tables(db: Database, venue: str) -> set[str]:
    """Every key that its games or its boards hold."""
    saved = await db.fetch("SELECT snapshot || link FROM boards WHERE venue = ?", venue)
    found = {key for (text,) in saved for key in re.findall("[0-9a-f-]{36}", text)}
    return found | {avatar for avatar, _, _ in await seated(db, venue)}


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
        "INSERT INTO members (venue, avatar, name, tokens, banned) VALUES (?, ?, ?, 0, 0)"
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


def set_language(venue: str, avatar: str, language: str) -> Statement:
    return Statement(f"UPDATE members SET language = ? {_MEMBER}", (language, venue, avatar))


def set_listed(venue: str, avatar: str, listed: bool) -> Statement:
    return Statement(f"UPDATE members SET listed = ? {_MEMBER}", (int(listed), venue, avatar))


def set_agreed(venue: str, avatar: str, terms: str) -> Statement:
    return Statement(f"UPDATE members SET agreed = ? {_MEMBER}", (terms, venue, avatar))


def set_unnamed(venue: str, avatar: str, unnamed: bool) -> Statement:
    return Statement(
        f"UPDATE members SET unnamed = ?, todo = ? {_MEMBER} AND todo <> ?",
        (int(unnamed), HIDE if unnamed else "", venue, avatar, FORGET),
    )


def begin_forgetting(venue: str, avatar: str, username: str) -> list[Statement]:
    """With no username, the one that they played under is looked up."""
    played_as = f"(SELECT max(username) FROM seat_names {_MEMBER})"
    marking = Statement(
        f"UPDATE members SET todo = ?, username = coalesce(nullif(?, ''), {played_as}, username)"
        f" {_MEMBER}",
        (FORGET, username, venue, avatar, venue, avatar),
    )
    noting = erasures.note(venue, erasures.mark_of(venue, avatar))
    return [enrol(venue, avatar, ""), marking, noting, *_blank(venue, avatar)]


def finish(venue: str, member: MemberRow) -> list[Statement]:
    """The commit raises Conflict if the `todo` has been finished or replaced meanwhile."""
    who = venue, member.avatar
    sql = f"UPDATE members SET todo = '', username = '' {_MEMBER} AND todo = ?"
    done = Statement(sql, (*who, member.todo), guarded=True)
    if member.todo != FORGET:
        return [done]
    # A table may have written the name again before it heard. A ban stays, as a bare key.
    return [done, *_blank(*who), Statement(f"DELETE FROM members {_MEMBER} AND banned = 0", who)]


def _blank(venue: str, avatar: str) -> list[Statement]:
    who, nobody = (venue, avatar), (venue, "", "", "")
    return [
        Statement(
            "UPDATE members SET name = '', tokens = 0, accepts = NULL, unnamed = NULL,"
            f" language = '', listed = NULL, agreed = '' {_MEMBER}",
            who,
        ),
        games.add_person(*nobody),
        Statement(
            f"UPDATE taken_seats SET person = {games.PERSON}, unnamed = 1"
            f" WHERE person IN (SELECT id FROM seat_names {_MEMBER})",
            (*nobody, *who),
        ),
        Statement(f"DELETE FROM seat_names {_MEMBER}", who),
    ]
