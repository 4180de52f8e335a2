"""Start a bridge, and stop it so that nothing in hand is lost."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial

from aiohttp import web

from bridge.clock import Clock
from bridge.housekeeping import rounds
from bridge.inworld.switchboard import Switchboard
from bridge.store import packing
from bridge.store.connect import MEMORY, open_database
from bridge.tables.recount import score_old_games
from bridge.web import host, operations, play, public
from bridge.web.boards import BoardRoutes
from bridge.web.context import BRIDGE, Bridge, Config
from bridge.web.operations import Runner

SHUTDOWN_SECONDS = 4
"""aiohttp waits this long twice for a request, which leaves 2 of the 10 s that we promise."""
BACKLOG = 1024
"""Connections that may wait to be accepted. After a restart, all the boards call at once."""

_BOARDS = web.AppKey("boards", BoardRoutes)


def make_app(bridge: Bridge) -> web.Application:
    app = web.Application()
    app[BRIDGE] = bridge
    operations.install(app)
    app[_BOARDS] = BoardRoutes(bridge, app[operations.METRICS])
    app.add_routes(app[_BOARDS].routes())
    public.install(app)
    play.install(app)
    host.install(app)
    return app


@dataclass(frozen=True)
class Server:
    url: str
    """Where this machine reaches it."""
    bridge: Bridge


@asynccontextmanager
async def serving(
    database: str = MEMORY,
    *,
    host: str = "127.0.0.1",
    port: int = 0,
    clock: Clock | None = None,
    config: Config | None = None,
) -> AsyncIterator[Server]:
    clock = clock or Clock()
    async with AsyncExitStack() as stack:
        db = await open_database(database)
        stack.push_async_callback(db.close)
        bridge = Bridge(db, clock, config or Config(), Switchboard(db, clock))
        await score_old_games(db)
        await bridge.switchboard.catch_up()
        for chore in (packing.keep_packing(db), rounds.keep_house(bridge.switchboard)):
            task = asyncio.create_task(chore)
            stack.push_async_callback(asyncio.wait, [task])
            stack.callback(task.cancel)
        runner = Runner(make_app(bridge), shutdown_timeout=SHUTDOWN_SECONDS)
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        assert runner.server
        routed = runner.server.request_handler
        runner.server.request_handler = partial(runner.app[_BOARDS].sync_at_once, routed)
        stack.callback(bridge.switchboard.close)
        await web.TCPSite(runner, host, port, backlog=BACKLOG).start()
        near = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        near = f"[{near}]" if ":" in near else near
        yield Server(f"http://{near}:{runner.addresses[0][1]}", bridge)
