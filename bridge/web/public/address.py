"""The address by which the world reaches a venue's pages."""

from contextlib import suppress

from bridge import doctor
from bridge.inworld.channel import SILENT_SECONDS, Channel
from bridge.store import boards
from bridge.tables.records import codec
from bridge.tables.settings import Settings
from bridge.web.context import Bridge


async def venue_address(
    bridge: Bridge, venue: str, settings: Settings, board: str = "", asked_at: str = ""
) -> str:
    """The operator's; else the first that is public, or failing that the first that is known.

    `board` is the table that the page is about, and `asked_at` the address in the browser.
    """
    if bridge.config.public_url:
        return bridge.config.public_url
    if is_public(settings.address):
        return settings.address
    own = await _known_to(bridge, board) if board else ""
    if is_public(own):
        return own
    known = settings.address, own, await doctor.address_in_use(bridge.db, venue), asked_at
    return next(filter(is_public, known), "") or next(filter(None, known), "")


async def _known_to(bridge: Bridge, board: str) -> str:
    session = bridge.switchboard.tables.peek(board)
    # A board that is silent here may be calling another process.
    if session and bridge.clock.now() - session.heard < SILENT_SECONDS:
        return session.channel.facts.address
    row = await boards.get(bridge.db, board)
    return codec(Channel).validate_json(row.link).facts.address if row else ""


def is_public(address: str) -> bool:
    with suppress(ValueError):
        return bool(address) and not doctor.is_private(address)
    return False
