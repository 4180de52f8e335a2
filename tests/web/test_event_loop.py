import asyncio
import errno
import socket
from contextlib import ExitStack

import pytest
from aiohttp import web

from bridge.web import event_loop

pytestmark = pytest.mark.both_loops


@pytest.fixture
async def runner():
    runner = web.AppRunner(web.Application())
    await runner.setup()
    yield runner
    await runner.cleanup()


async def test_connections_that_wait_are_taken_together(runner):
    await event_loop.listen(runner, "127.0.0.1", 0)
    with ExitStack() as stack:
        for _ in range(4):
            stack.enter_context(socket.create_connection(runner.addresses[0]))
        while not runner.server.connections:
            await asyncio.sleep(0)
        assert len(runner.server.connections) == 4


async def test_a_port_is_refused_while_it_is_served_and_free_afterwards(runner):
    await event_loop.listen(runner, "127.0.0.1", 0)
    [address] = set(runner.addresses)
    with pytest.raises(OSError) as refusal:
        await event_loop.listen(runner, *address)
    assert refusal.value.errno == errno.EADDRINUSE
    for site in list(runner.sites):
        await site.stop()
    await asyncio.sleep(0)
    socket.create_server(address).close()


async def test_an_address_that_a_name_gives_twice_is_served_once(runner):
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = free.getsockname()
    await event_loop.listen(runner, ["127.0.0.1", "127.0.0.1"], address[1])
    assert set(runner.addresses) == {address}
