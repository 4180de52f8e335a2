"""The event loop that a bridge serves on: uvloop where it is installed, and else Python's own."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from aiohttp import web

try:
    from uvloop import new_event_loop
except ImportError:
    from asyncio import new_event_loop  # type: ignore[assignment, unused-ignore]

BACKLOG = 1024
LISTENERS = 8
"""Copies of each listening socket, since uvloop accepts only one connection from a socket in each
pass of the loop. With too few, a busy bridge handles its requests one by one, which costs more
than handling them together. With too many, most of the copies are woken for nothing."""


def run(main: Coroutine[Any, Any, None]) -> None:
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(main)


async def listen(runner: web.BaseRunner, host: str, port: int) -> None:
    """Raises OSError."""
    loop = asyncio.get_running_loop()
    if isinstance(loop, asyncio.BaseEventLoop):  # Python's own, which accepts all that wait.
        await web.TCPSite(runner, host, port, backlog=BACKLOG).start()
        return
    # This server only finds the host's addresses and binds them. It may find one twice.
    async with await loop.create_server(asyncio.Protocol, host, port, start_serving=False) as bound:
        for each in {each.getsockname(): each for each in bound.sockets}.values():
            with each.dup() as listening:
                listening.listen(BACKLOG)  # uvloop would not raise an error from this.
                for _ in range(LISTENERS):
                    await web.SockSite(runner, listening.dup(), backlog=BACKLOG).start()
