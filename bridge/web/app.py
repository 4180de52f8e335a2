"""The application, put together from its parts."""

from aiohttp import web

from bridge.web import host, operations, play, public
from bridge.web.boards import BoardRoutes
from bridge.web.context import BRIDGE, Bridge


def make_app(bridge: Bridge) -> web.Application:
    app = web.Application()
    app[BRIDGE] = bridge
    app.add_routes(BoardRoutes(bridge).routes())
    operations.install(app)
    public.install(app)
    play.install(app)
    host.install(app)
    return app
