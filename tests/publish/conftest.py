import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bridge.publish.outbox import Outbox
from bridge.store.connect import open_database
from tests.publish.sites import LocalSite, StoppedClock, compose


@pytest.fixture
async def db(tmp_path):
    opened = await open_database(str(tmp_path / "bridge.db"))
    yield opened
    await opened.close()


@pytest.fixture
async def site():
    local = LocalSite()
    app = web.Application(client_max_size=1 << 24)
    app.router.add_route("*", "/{path:.*}", local.handle)
    async with TestServer(app, host="127.0.0.1") as server:
        local.port = server.port
        yield local


@pytest.fixture
def outbox(db):
    return Outbox(db, compose, allow_private=True, clock=StoppedClock())
