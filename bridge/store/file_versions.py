"""The texts that a venue's own board, pose list or cards had before they were replaced.

Drafts that were sent to a practice table are kept the same way, as versions of a file of their own.
"""

import hashlib
from typing import NamedTuple

from bridge.store.database import Database, Statement

KEPT = 20
"""Of each file."""


class Version(NamedTuple):
    id: str
    replaced: float
    lines: int


def id_of(venue: str, file: str, text: str) -> str:
    return hashlib.sha256(f"{venue}\n{file}\n{text}".encode()).hexdigest()[:24]


def keep(venue: str, file: str, text: str, now: float) -> list[Statement]:
    """A text that is already kept only moves to the top."""
    version = id_of(venue, file, text)
    own = "FROM file_versions WHERE venue = ? AND file = ?"
    newest = f"SELECT id {own} ORDER BY id = ? DESC, saved DESC LIMIT {KEPT}"
    return [
        Statement(
            "INSERT INTO file_versions VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT (id) DO UPDATE SET saved = excluded.saved",
            (version, venue, file, now, text),
        ),
        Statement(f"DELETE {own} AND id NOT IN ({newest})", (venue, file, venue, file, version)),
    ]


async def of_file(db: Database, venue: str, file: str) -> list[Version]:
    """Newest first."""
    rows = await db.fetch(
        "SELECT id, saved, 1 + length(rtrim(text, ?)) - length(replace(text, ?, ''))"
        " FROM file_versions WHERE venue = ? AND file = ? ORDER BY saved DESC",
        "\n",
        "\n",
        venue,
        file,
    )
    return [Version(*row) for row in rows]


async def text_of(db: Database, venue: str, file: str, version: str) -> str | None:
    sql = "SELECT text FROM file_versions WHERE id = ? AND venue = ? AND file = ?"
    rows = await db.fetch(sql, version, venue, file)
    return rows[0][0] if rows else None
