"""The host's pages, all behind a login."""

import asyncio

from aiohttp import web

from bridge.web.context import BRIDGE
from bridge.web.host import files, game, kit, more, people, posting, reach, start
from bridge.web.host.login import LoginGuard
from bridge.web.host.logins import first_invite

__all__ = ["PAGES", "first_invite", "install"]

PAGES = [page for part in (start, kit, game, files, people, posting, more) for page in part.PAGES]


def install(app: web.Application) -> None:
    app[kit.PACKING] = asyncio.Lock()
    app.add_routes(LoginGuard(app[BRIDGE]).routes(PAGES))
    app.router.add_get(f"{reach.ECHO}/{{secret}}", reach.echo)
