"""How often one caller may do a thing, and how many may be connected."""

import asyncio
import math
import sys
from contextlib import suppress

from aiohttp import web

from bridge.clock import Clock
from bridge.ration import Ration

MAX_CONNECTIONS = 10_000
SPARE_FILES = 128
"""For the database, fonts and posts, which must still open when every connection is taken."""


class Allowance(Ration):
    def __init__(self, clock: Clock, burst: int, per_second: float, what: str) -> None:
        super().__init__(clock, burst, per_second)
        self._what = what

    def spend(self, caller: str) -> None:
        """Raises 429 when the caller has none left."""
        if wait := math.ceil(self.take(caller)):
            raise web.HTTPTooManyRequests(
                text=f"Too many {self._what}. Try again in {wait} s.",
                headers={"Retry-After": str(wait)},
            )


def make_room() -> int:
    """Raise the limit on open files, often 1,024 or 256. Returns how many connections fit."""
    if sys.platform == "win32":
        return MAX_CONNECTIONS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MAX_CONNECTIONS + SPARE_FILES
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return MAX_CONNECTIONS
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
        soft = allowed
    return max(soft - SPARE_FILES, soft // 2)


def limit_connections(server: web.Server, most: int) -> None:
    """Hang up on any connection past `most`. aiohttp has no setting for it."""
    made, lost = server.connection_made, server.connection_lost
    connected: set[web.RequestHandler] = set()

    def connection_made(handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        made(handler, transport)
        if len(connected) < most:
            connected.add(handler)
        else:
            # Not at once: aiohttp's task for the connection fails if it starts after the end.
            asyncio.get_running_loop().call_soon(transport.abort)

    def connection_lost(handler: web.RequestHandler, exc: BaseException | None = None) -> None:
        connected.discard(handler)
        lost(handler, exc)

    server.connection_made = connection_made  # type: ignore[method-assign]
    server.connection_lost = connection_lost  # type: ignore[method-assign]
