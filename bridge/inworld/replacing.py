"""An object that is paired again leaves its earlier table behind.

Whoever holds a pairing link can name any object's key. So the earlier table is only marked as
replaced, which keeps it off the host's page until it calls again, and is removed much later.
"""

from bridge.inworld.channel import Channel
from bridge.store import boards
from bridge.store.database import Database
from bridge.tables.records import codec

REPLACED = 410
"""In place of the status with which a board was last turned away."""

KEPT_SECONDS = 3600


async def mark_earlier(db: Database, paired: boards.BoardRow, now: float) -> list[str]:
    """Mark the venue's other tables of this object. Returns those that were marked long ago."""
    troubles = await boards.troubles(db, paired.venue)
    marked = {board: at for board, (status, at) in troubles.items() if status == REPLACED}
    marks = [
        boards.note_trouble(row.id, row.venue, REPLACED, now)
        for row in await boards.of_venue(db, paired.venue)
        if row.id != paired.id and row.id not in marked and _object(row) == _object(paired)
    ]
    if marks:
        await db.commit(marks)
    return [board for board, at in marked.items() if now - at > KEPT_SECONDS]


def _object(row: boards.BoardRow) -> str:
    return str(codec(Channel).validate_json(row.link).object)
