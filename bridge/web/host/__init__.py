"""The host's pages, all behind a login."""

import asyncio

from aiohttp import web

from bridge.web.context import BRIDGE
from bridge.web.host import (
    editor,
    files,
    game,
    kit,
    look,
    more,
    people,
    posting,
    reach,
    season,
    start,
)
from bridge.web.host.balancer import BALANCER, Balancer
from bridge.web.host.login import LoginGuard
from bridge.web.host.logins import first_invite

__all__ = ["PAGES", "first_invite", "install"]

PAGES = [
    page
    for part in (start, kit, game, look, files, editor, season, people, posting, more)
    for page in part.PAGES
]


def install(app: web.Application) -> None:
    app[kit.PACKING], app[look.DECODING] = asyncio.Lock(), asyncio.Lock()
    app[BALANCER] = Balancer(app[BRIDGE].clock)
    app.on_shutdown.append(app[BALANCER].close)
    app.add_routes(LoginGuard(app[BRIDGE]).routes(PAGES))
    app.router.add_get(f"{reach.ECHO}/{{secret}}", reach.echo)
