"""A bridge in this process, on a clock that moves only when it is told to."""

from contextlib import asynccontextmanager
from types import SimpleNamespace
from urllib.parse import urlsplit

from bridge.clock import Clock
from bridge.web.context import Config
from bridge.web.server import serving
from trials.line import Line
from trials.party import seat


class StillClock(Clock):
    time = 1_800_000_000.0

    def now(self):
        return self.time


@asynccontextmanager
async def served(database, tables=1, clock=None, **options):
    """Has `port`, `bridge`, `parties` with games on, and `ask`, which can claim any address."""
    async with serving(str(database), clock=clock, config=Config(behind_proxy=True)) as server:
        port = urlsplit(server.url).port

        async def ask(path, body=None, caller=""):
            headers = f"X-Forwarded-For: {caller}\r\n" if caller else ""
            return await Line().ask(port, path, body, headers)

        here = SimpleNamespace(port=port, bridge=server.bridge, ask=ask, database=str(database))
        here.parties = await seat(here, str(database), tables, clock=clock, **options)
        yield here
