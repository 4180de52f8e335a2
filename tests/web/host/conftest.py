import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bridge import doctor
from bridge.clock import Clock
from bridge.tables.venue import create_venue
from bridge.web.context import Config
from bridge.web.server import serving
from tests.publish.sites import LocalSite
from tests.web.host.hosting import Host


class SetClock(Clock):
    time = 1_800_000_000.0

    def now(self):
        return self.time


@pytest.fixture(autouse=True)
def tunnels(monkeypatch):
    """The test's own servers, by the public address that stands for each. No other is called."""
    known, probe = {}, doctor.probe

    async def through_a_tunnel(address, *args, **options):
        if address not in known:
            return [doctor.Finding(f"The name in {address} is unknown.", "Check its spelling.")]
        return await probe(known[address], *args, **options)

    monkeypatch.setattr(doctor, "probe", through_a_tunnel)
    return known


@pytest.fixture
async def server():
    async with serving(clock=SetClock(), config=Config(allow_private_posts=True)) as running:
        yield running


@pytest.fixture
async def browser_for():
    """Makes browsers, and closes them."""
    made = []

    def make(server, venue):
        made.append(Host(server, venue))
        return made[-1]

    yield make
    for each in made:
        await each.session.close()


@pytest.fixture
async def guest(server, browser_for):
    """A host who has not logged in yet."""
    return browser_for(server, await create_venue(server.bridge.db, "The Lounge", 0))


@pytest.fixture
async def host(guest):
    await guest.log_in()
    return guest


@pytest.fixture
async def site():
    local = LocalSite()
    app = web.Application(client_max_size=1 << 24)
    app.router.add_route("*", "/{path:.*}", local.handle)
    async with TestServer(app, host="127.0.0.1") as running:
        local.port = running.port
        yield local
