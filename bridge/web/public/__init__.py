"""The public side: live tables, stored games, halls of fame, and the posts that link to them."""

import asyncio
from functools import partial

from aiohttp import web

from board_art import Size, Subject
from bridge.publish.outbox import Outbox
from bridge.web import pages
from bridge.web.context import BRIDGE
from bridge.web.public import regulars
from bridge.web.public.front import FrontRoutes
from bridge.web.public.hall import HallRoutes
from bridge.web.public.limiter import ViewerLimiter
from bridge.web.public.live import LiveRoutes
from bridge.web.public.painter import PAINTER, Order, Painter
from bridge.web.public.posting import compose
from bridge.web.public.refusals import stray_addresses
from bridge.web.public.replay import GameRoutes
from bridge.web.public.seasons import SeasonRoutes

__all__ = ["OUTBOX", "PAINTER", "install", "picture"]

OUTBOX = web.AppKey("outbox", Outbox)


async def picture(app: web.Application, scene: Subject, size: Size = Size.SQUARE) -> bytes:
    """A PNG, drawn off the event loop. Raises 503 when too many wait."""
    return await app[PAINTER].paint(Order(scene, size))


def install(app: web.Application) -> None:
    bridge = app[BRIDGE]
    painter = app[PAINTER] = Painter()
    outbox = app[OUTBOX] = Outbox(
        bridge.db,
        partial(compose, bridge, painter),
        allow_private=bridge.config.allow_private_posts,
        clock=bridge.clock,
    )
    limiter = ViewerLimiter(bridge, painter)
    live = LiveRoutes(bridge, limiter)
    pages.install(app)
    app.middlewares.append(stray_addresses)
    app.add_routes(live.routes())
    for part in (GameRoutes, HallRoutes, SeasonRoutes, FrontRoutes):
        app.add_routes(part(bridge, limiter).routes())
    tasks: list[asyncio.Task[None]] = []

    async def start(_: web.Application) -> None:
        tasks.append(asyncio.create_task(outbox.run()))
        tasks.append(asyncio.create_task(regulars.watch(bridge.db, bridge.clock)))

    async def stop(_: web.Application) -> None:
        live.feeds.close()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await painter.close()

    app.on_startup.append(start)
    app.on_shutdown.append(stop)
