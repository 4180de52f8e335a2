"""An unpaired board is told to take its players' names down, before it is turned away.

A script believes only a signed reply. So the secret outlasts the table, and is good for
nothing else. It is kept with these operations, under no venue, and with no name.
"""

from bridge.inworld import ops, prims, wire
from bridge.inworld.channel import Channel
from bridge.inworld.hud import picture
from bridge.inworld.info import BoardInfo
from bridge.store import tickets
from bridge.store.database import Database, Statement

KEPT_SECONDS = 365 * 86_400
"""A board may lie in an inventory for long, with the names on it."""

_BEFORE_FIRST = 1 << 30
"""Past any real operation's number, so a board's own cursor says how far it has got."""


def take_down(facts: BoardInfo) -> list[str]:
    """The operations that leave a board with no names, no countdown and nobody posed."""
    return [
        *ops.furniture("clear"),
        ops.title("", 0),
        ops.STOP_CLOCK,
        ops.to_huds("draw", "*", *map(str, range(picture.CLOCK, picture.END))),
        ops.rest(1),  # Another script may still be writing the old title on one of these prims.
        *(ops.prim(link, prims.text("")) for link in facts.links),
        ops.watch(0, ()),
    ]


def keep(table_id: str, secret: str, channel: Channel, now: float) -> list[Statement]:
    """To be committed as the table is deleted."""
    facts = channel.facts
    operations = take_down(facts)
    if channel.media:
        operations.append(ops.media(int(facts.prims > 1), prims.TOP_FACE, ""))
    key = f"farewell {table_id}"
    return [
        tickets.revoke(key),
        *tickets.issue("farewell", key, "", now, KEPT_SECONDS),
        tickets.use(key, "\n".join([secret, *operations])),
    ]


async def reply(db: Database, table_id: str, body: bytes, now: float) -> bytes | None:
    """For a table that is gone. None if this is not its board, or the board has done it all."""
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
