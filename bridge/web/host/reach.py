"""Whether an address really leads to this bridge."""

import re
from typing import NamedTuple

from aiohttp import web

from bridge import doctor
from bridge.publish.client import PrivateAddress
from bridge.store import addresses, tickets
from bridge.web.context import BRIDGE, Bridge
from bridge.web.host import logins
from bridge.web.host.visit import HOME, Visit
from bridge.web.pages import day

ECHO = f"{HOME}/echo"

_ECHO_SECONDS = 60


class Verdict(NamedTuple):
    """With neither, nothing is known of the address."""

    proof: str = ""
    """How it is known to lead here."""
    trouble: str = ""


async def verdict(visit: Visit, address: str, boards: list[doctor.Checkup]) -> Verdict:
    """What has been seen of an address. Nothing is called."""
    if any(board.state == "connected" and board.info.address == address for board in boards):
        return Verdict(f"A board is calling the bridge at {address}.")
    if doctor.is_private(address):
        return Verdict(trouble=f"{address} works only on the bridge's computer or its own network.")
    if address == visit.here:
        return Verdict(f"You have reached the bridge at {address}.")
    tried = await addresses.get(visit.db, visit.venue.id)
    if tried is None or tried.address != address:
        return Verdict()
    if tried.trouble:
        return Verdict(trouble=tried.trouble)
    return Verdict(f"The bridge answered at {address} when it was last tried, on {day(tried.at)}.")


async def try_address(bridge: Bridge, venue: str, address: str) -> addresses.Tried | None:
    """Call the bridge by this address, and note how that went.

    A host chooses the address, so the call is kept out of the bridge's own network, as posts are.
    None if that kept it from being made.
    """
    db, now, secret = bridge.db, bridge.clock.now(), logins.new_secret()
    public_only = not bridge.config.allow_private_posts
    await db.commit(tickets.mark(f"echo {secret}", venue, now, _ECHO_SECONDS))
    try:
        findings = await doctor.probe(address, f"{ECHO}/{secret}", public_only=public_only)
    except PrivateAddress:
        # So a tunnel's name does on the tunnel's own computer, though it works from outside.
        await db.commit([addresses.forget(venue)])
        return None
    tried = addresses.Tried(address, " ".join(" ".join(found) for found in findings), now)
    await db.commit([addresses.note(venue, tried)])
    return tried


async def echo(request: web.Request) -> web.Response:
    """Answers only a call that this bridge has just made, so that no other passes for it."""
    bridge, secret = request.app[BRIDGE], request.match_info["secret"]
    if not (
        re.fullmatch(logins.SECRET, secret)
        and await tickets.is_marked(bridge.db, f"echo {secret}", bridge.clock.now())
    ):
        raise web.HTTPNotFound
    return web.Response(text="snl-bridge ok\n")
