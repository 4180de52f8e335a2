"""The event loop that a bridge serves on: uvloop where it is installed, and else Python's own."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from aiohttp import web

try:
    from uvloop import new_event_loop
except ImportError:
    from asyncio import new_event_loop  # type: ignore[assignment]

BACKLOG = 1024
LISTENERS = 8
"""For uvloop, which takes one connection a pass from each. With too few, a busy bridge handles
every request alone, which costs more. With too many, most are woken for nothing."""


def run(main: Coroutine[Any, Any, None]) -> None:
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(main)


async def listen(runner: web.BaseRunner, host: str, port: int) -> None:
    """Raises OSError."""
    loop = asyncio.get_running_loop()
    if isinstance(loop, asyncio.BaseEventLoop):
        await web.TCPSite(runner, host, port, backlog=BACKLOG).start()
        return
    async with await loop.create_server(asyncio.Protocol, host, port, start_serving=False) as bound:
        for each in [*bound.sockets] * LISTENERS:
            await web.SockSite(runner, each.dup(), backlog=BACKLOG).start()
