"""The browser's terminal: a player's seat, the gamerunner's console, and practice tables."""

from aiohttp import web

from bridge.web.context import BRIDGE
from bridge.web.play.entrances import EntranceRoutes, practice_link
from bridge.web.play.routes import PageRoutes
from bridge.web.play.sessions import SESSIONS, Sessions

__all__ = ["install", "practice_link"]


def install(app: web.Application) -> None:
    bridge = app[BRIDGE]
    sessions = app[SESSIONS] = Sessions(bridge)
    app.add_routes(PageRoutes(bridge, sessions).routes())
    app.add_routes(EntranceRoutes(bridge, sessions).routes())

    async def stop(_: web.Application) -> None:
        sessions.close()

    app.on_shutdown.append(stop)
