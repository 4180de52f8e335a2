"""The yardstick: an aiohttp server that reads a body and answers "ok".

Its argument is "served" for the event loop that the bridge uses, or "asyncio" for Python's own.
"""

import asyncio
import sys

from aiohttp import web

from bridge.web import event_loop


async def _answer(request: web.Request) -> web.Response:
    await request.read()
    return web.Response(text="ok")


async def _serve() -> None:
    app = web.Application()
    app.add_routes([web.post("/", _answer)])
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await event_loop.listen(runner, "127.0.0.1", 0)
    print(f"127.0.0.1:{runner.addresses[0][1]}", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    (event_loop.run if sys.argv[1] == "served" else asyncio.run)(_serve())
