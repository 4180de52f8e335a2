"""A note of each person forgotten and each venue deleted, and the files that must follow suit.

A backup from before still has them, and so does the file that a restore sets aside. A note names
nobody: it has a hash that can only be matched against an avatar's key in such a file.
"""

import hashlib
import secrets
from typing import NamedTuple

from bridge.store.database import Database, Statement


class Erasure(NamedTuple):
    id: str
    venue: str
    """Empty if a whole venue was deleted."""
    mark: str
    """The `mark_of` the person, or the id of the venue."""


class Aside(NamedTuple):
    path: str
    readable: int
    followed: str
    """The `tally` when the file last followed suit."""


def mark_of(venue: str, avatar: str) -> str:
    return hashlib.sha256(f"{venue}:{avatar}".encode()).hexdigest()[:16]


def note(venue: str, mark: str, known_as: str = "") -> Statement:
    values = known_as or secrets.token_hex(8), venue, mark
    return Statement("INSERT INTO erasures VALUES (?, ?, ?) ON CONFLICT DO NOTHING", values)


async def every(db: Database) -> set[Erasure]:
    return {Erasure(*row) for row in await db.fetch("SELECT id, venue, mark FROM erasures")}


async def tally(db: Database) -> str:
    """Differs after any new erasure."""
    ids = sorted(erasure.id for erasure in await every(db))
    return hashlib.sha256(" ".join(ids).encode()).hexdigest()[:16]


async def asides(db: Database) -> list[Aside]:
    return [Aside(*row) for row in await db.fetch("SELECT path, readable, followed FROM asides")]


def put_aside(aside: Aside) -> Statement:
    return Statement(
        "INSERT INTO asides VALUES (?, ?, ?, '')"
        " ON CONFLICT (path) DO UPDATE SET followed = excluded.followed",
        tuple(aside),
    )
