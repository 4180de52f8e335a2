"""A new board takes over an old one's table, by a one-time code from the host's page.

The old scripts have no part in it, so they may be of any release, or gone. The table keeps its id
and its game, and gets a new secret: the old board, and all copies of it, are shut out.
"""

import secrets
from contextlib import suppress
from urllib.parse import unquote

from bridge.clock import let_go
from bridge.inworld import unpairing, wire
from bridge.inworld.channel import Channel
from bridge.inworld.session import BoardSession
from bridge.inworld.switchboard import CODE_SECONDS, Switchboard
from bridge.store import boards, tickets, venues
from bridge.store.database import Conflict
from bridge.tables import codes
from bridge.tables.cache import NoSuchTable
from bridge.tables.records import dump

_SPENT = "That renewal link has been used, or its board is unpaired. Get a new one."
_OTHER_OWNER = "Only the old board's owner can renew it. To start a new table, get a pairing link."


async def new_code(switchboard: Switchboard, venue: str, table_id: str) -> str:
    code, now = codes.new_code(), switchboard.clock.now()
    # A second ticket names the table. Nobody can type its key, which has a space in it.
    key = f"renews {code}"
    await switchboard.db.commit(
        [
            *tickets.issue("pair", key, venue, now, CODE_SECONDS),
            tickets.use(key, table_id),
            *tickets.issue("pair", code, venue, now, CODE_SECONDS),
        ]
    )
    return code


async def pair(switchboard: Switchboard, body: bytes) -> str:
    """Trade any pairing code for a table and its secret. Raises BadRequest."""
    key, owner, typed = wire.read_pairing(body)
    code, db, now = codes.as_printed(unquote(typed)), switchboard.db, switchboard.clock.now()
    if (renews := await tickets.find(db, "pair", f"renews {code}", now)) is None:
        return await switchboard.pair(body)
    table_id = renews.used_by
    with suppress(NoSuchTable, Conflict):
        async with switchboard.tables.open(table_id) as board:
            if owner != board.table.owner:
                raise wire.BadRequest(403, _OTHER_OWNER)
            ticket = await tickets.find(db, "pair", code, now)
            if ticket and not ticket.used_by:
                return f"paired|{table_id}|{await _hand_over(switchboard, board, key, code)}"
            # The same object may ask again, until it has used the secret.
            if ticket and ticket.used_by == key == board.channel.object and not board.channel.boot:
                return f"paired|{table_id}|{board.secret}"
    raise wire.BadRequest(403, _SPENT)


async def _hand_over(switchboard: Switchboard, board: BoardSession, key: str, code: str) -> str:
    """Returns the new secret."""
    old, table, now = board.channel, board.table, switchboard.clock.now()
    new = Channel(key, renews=old.renews or old.facts, names_forgotten=old.names_forgotten)
    secret = secrets.token_hex(24)
    switchboard.tables.drop(board)
    await switchboard.db.commit(
        [
            tickets.use(code, key),
            boards.rekey(table.id, secret, now, dump(new)),
            venues.touch(table.venue.id, now),
            *unpairing.keep_farewell(table.id, board.secret, old, now),
        ]
    )
    if board.release:
        let_go(board.release)
    return secret
