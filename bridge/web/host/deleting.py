"""Deleting a venue, with all that the bridge keeps of it."""

from contextlib import suppress

from bridge.store import boards
from bridge.store.database import Conflict
from bridge.store.transfer import delete_venue_rows
from bridge.tables.cache import NoSuchTable
from bridge.web.context import Bridge


async def delete_venue(bridge: Bridge, venue: str) -> None:
    """Its boards are unpaired first, so that none plays on from memory."""
    for board in await boards.of_venue(bridge.db, venue):
        with suppress(NoSuchTable, Conflict):
            await bridge.switchboard.unpair(venue, board.id)
    await bridge.db.commit(delete_venue_rows(venue))
    await bridge.db.scrub()
