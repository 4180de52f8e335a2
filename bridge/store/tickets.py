"""Secrets that expire: login links, logins and pairing codes. Only their hashes are kept."""

import hashlib
from typing import Literal, NamedTuple

from bridge.store.database import Database, Statement

Kind = Literal["invite", "login", "pair", "practice", "farewell"]


class Ticket(NamedTuple):
    venue: str
    used_by: str
    expires: float


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def issue(kind: Kind, secret: str, venue: str, now: float, seconds: float) -> list[Statement]:
    values = (_hash(secret), kind, venue, now + seconds)
    return [
        Statement("DELETE FROM tickets WHERE expires < ?", (now,)),
        Statement("INSERT INTO tickets VALUES (?, ?, ?, ?, '')", values),
    ]


def mark(
    fact: str, venue: str, now: float, seconds: float, *, alone: bool = False
) -> list[Statement]:
    """Keep a fact for a time. If `alone`, the commit raises Conflict when it is already kept.

    A fact has a space in it, so that it can't pass for a link's secret.
    """
    *sweep, insert = issue("invite", fact, venue, now, seconds)
    return [*sweep, Statement(f"{insert.sql} ON CONFLICT DO NOTHING", insert.values, alone)]


async def is_marked(db: Database, fact: str, now: float) -> bool:
    return await find(db, "invite", fact, now) is not None


async def find(db: Database, kind: Kind, secret: str, now: float) -> Ticket | None:
    sql = "SELECT venue, used_by, expires FROM tickets WHERE hash = ? AND kind = ? AND expires >= ?"
    rows = await db.fetch(sql, _hash(secret), kind, now)
    return Ticket(*rows[0]) if rows else None


def use(secret: str, by: str) -> Statement:
    """Of two who use one ticket at once, only one commit goes through."""
    sql = "UPDATE tickets SET used_by = ? WHERE hash = ? AND used_by = ''"
    return Statement(sql, (by, _hash(secret)), guarded=True)


def claim(secret: str, by: str, until: float) -> Statement:
    """Like `use`, but the same user may repeat it, until a time that the first use sets."""
    sql = """UPDATE tickets SET expires = CASE WHEN used_by = '' THEN ? ELSE expires END,
        used_by = ? WHERE hash = ? AND used_by IN ('', ?)"""
    return Statement(sql, (until, by, _hash(secret), by), guarded=True)


def revoke(secret: str) -> Statement:
    return Statement("DELETE FROM tickets WHERE hash = ?", (_hash(secret),))


def revoke_links(before: float) -> Statement:
    """End the links of every venue that expire before then. Logins stay."""
    return Statement("DELETE FROM tickets WHERE kind <> 'login' AND expires < ?", (before,))


def revoke_all(kind: Kind, venue: str) -> Statement:
    return Statement("DELETE FROM tickets WHERE kind = ? AND venue = ?", (kind, venue))
