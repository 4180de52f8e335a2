"""What an operator watches: health and metrics."""

from aiohttp import web


async def _health(request: web.Request) -> web.Response:
    return web.Response(text="snl-bridge ok\n")


def install(app: web.Application) -> None:
    app.add_routes([web.get("/healthz", _health)])
