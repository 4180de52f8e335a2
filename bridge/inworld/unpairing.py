"""What becomes of a table and its board when they part.

An unpaired board is told to take its players' names down, before it is turned away. A script
believes only a signed reply. So the secret outlasts the table, and is good for nothing else. It is
kept with these operations, under no venue, and with no name.

An object that is paired again leaves its earlier table behind. Whoever holds a pairing link can
name any object's key. So the earlier table is only marked as replaced, which keeps it off the
host's page until it calls again, and is removed much later.
"""

from bridge.inworld import ops, prims, wire
from bridge.inworld.channel import Channel
from bridge.inworld.differ import take_down
from bridge.store import boards, tickets
from bridge.store.database import Database, Statement
from bridge.tables.records import codec

FAREWELL_SECONDS = 365 * 86_400
"""A board may lie in an inventory for long, with the names on it."""

_BEFORE_FIRST = 1 << 30
"""Past any real operation's number, so a board's own cursor says how far it has got."""

REPLACED = 410
"""In place of the status with which a board was last turned away."""
REPLACED_SECONDS = 3600


def keep_farewell(table_id: str, secret: str, channel: Channel, now: float) -> list[Statement]:
    """To be committed as the table is deleted, or goes to a new board."""
    facts = channel.facts
    operations = take_down(facts)
    if channel.media:
        operations.append(ops.media(facts.root, prims.TOP_FACE, ""))
    key = f"farewell {table_id}"
    return [
        tickets.revoke(key),
        *tickets.issue("farewell", key, "", now, FAREWELL_SECONDS),
        tickets.use(key, "\n".join([secret, *operations])),
    ]


async def farewell(db: Database, table_id: str, body: bytes, now: float) -> bytes | None:
    """For a board that has lost its table. None if this is no such board, or it has done it all."""
    if (ticket := await tickets.find(db, "farewell", f"farewell {table_id}", now)) is None:
        return None
    secret, *operations = ticket.used_by.split("\n")
    if not wire.is_signed(secret, "up", body):
        return None
    head, reports = wire.read_request(body)
    if not head.epoch:
        return wire.seal(secret, "down", [f"epoch|{head.boot}|0|1"])
    acked = head.first - 1 + len(reports)
    channel = Channel(head.object, acked=acked, done=_BEFORE_FIRST, outbox=operations)
    if head.cursor >= channel.last:
        return None
    return wire.seal(secret, "down", channel.reply(head, 0, 1))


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
    return [board for board, at in marked.items() if now - at > REPLACED_SECONDS]


def _object(row: boards.BoardRow) -> str:
    return str(codec(Channel).validate_json(row.link).object)
