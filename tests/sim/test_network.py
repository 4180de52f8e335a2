import asyncio
import contextlib
import socket
from types import SimpleNamespace

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bridge.sim.clock import VirtualClock
from bridge.sim.region import Breach, Region

pytestmark = pytest.mark.lsl

# Fetches the address that its owner says.
CLIENT = """default {
    state_entry() { llListen(1, "", llGetOwner(), ""); }
    listen(integer channel, string name, key id, string url) {
        key request = llHTTPRequest(url, [HTTP_METHOD, "POST"], "é");
        if (request) return;
        llOwnerSay("refused " + (string)request);
    }
    http_response(key request, integer status, list meta, string body) {
        llOwnerSay((string)status + " " + (string)meta);
    }
}"""


@contextlib.asynccontextmanager
async def world(flavour="sl", seed=0, **faults):
    clock, served, holds = VirtualClock(), [], []

    async def handle(request):
        path = request.match_info["path"]
        served.append((path, await request.text(), request.headers["X-SecondLife-Object-Key"]))
        if path == "hold":
            holds.append(asyncio.get_running_loop().create_future())
            await clock.hold(holds[-1], 20)
        elif path == "release":
            holds.pop().set_result(None)
        elif path == "slow":
            await asyncio.sleep(0.05)
        return {
            "long": web.Response(text="a\r\n" + "é" * 2000),
            "image": web.Response(body=b"x", content_type="image/png"),
            "bare": web.Response(body="é".encode(), content_type="text/plain"),
            "error": web.Response(status=500),
        }.get(path, web.Response(text=path))

    app = web.Application()
    app.router.add_post("/{path}", handle)
    async with TestServer(app) as server, Region(clock, flavour, seed) as region:
        vars(region.network).update(faults)

        async def client():
            owner = region.add_avatar("Ann")
            thing = region.rez(owner, {"client": CLIENT})
            await region.run(1)
            return owner, thing

        async def fetch(path, seconds=1.0, by=None):
            (by or owner).say(path if ":" in path else str(server.make_url(path)), 1)
            await region.run(seconds)

        owner, thing = await client()
        log = region.network.log
        yield SimpleNamespace(**locals())


async def test_a_held_poll_ends_by_virtual_time_or_by_release():
    async with world(latency=(0.1, 0.1)) as w:
        await w.fetch("/hold", 19)
        assert w.region.network.in_flight == 1
        await w.region.run(2)
        await w.fetch("/hold", 5)
        await w.fetch("/release")
        await w.fetch("/slow")
        assert [each.reply for each in w.log] == ["hold", "hold", "release", "slow"]
        took = [each.time - each.sent for each in w.log]
        assert took == pytest.approx([20.2, 5.2, 0.2, 0.2], abs=1e-3)
        assert w.served[0] == ("hold", "é", w.thing.key)


@pytest.mark.parametrize(
    ("flavour", "path", "status", "reply", "told"),
    [
        ("sl", "/long", 200, "a\r\n" + "é" * 1022, "200 02048"),
        ("opensim", "/long", 200, "a\n" + "é" * 1022 + "\ufffd", "200 "),
        ("sl", "/image", 415, "Unsupported or unknown Content-Type.", "415 "),
        ("opensim", "/image", 200, "x", "200 "),
        ("sl", "/bare", 200, "Ã©", "200 "),
    ],
    ids=lambda value: str(value)[:8],
)
async def test_how_a_reply_is_read(flavour, path, status, reply, told):
    async with world(flavour) as w:
        await w.fetch(path)
        assert (w.log[0].status, w.log[0].reply, w.owner.heard[0].text) == (status, reply, told)


@pytest.mark.parametrize(("flavour", "timeout"), [("sl", 60), ("opensim", 30)])
async def test_a_lost_request_times_out(flavour, timeout):
    async with world(flavour, loss=1.0) as w:
        await w.fetch("/a", 70)
        assert [(each.status, each.time - each.sent) for each in w.log] == [(499, timeout)]
        assert w.served == []


@pytest.mark.parametrize(("flavour", "status"), [("sl", 502), ("opensim", 499)])
async def test_a_refused_connection(flavour, status):
    async with world(flavour) as w:
        with socket.socket() as deaf:
            deaf.bind(("127.0.0.1", 0))
            await w.fetch(f"http://127.0.0.1:{deaf.getsockname()[1]}/")
        w.region.network.down = True
        await w.fetch("/a")
        assert ([each.status for each in w.log], w.served) == ([status, status], [])


async def test_the_outbound_filter_gives_an_empty_key():
    async with world("opensim", filtered=True) as w:
        await w.fetch("/a")
        assert ([said.text for said in w.owner.heard], w.served) == (["refused "], [])


async def test_repeats_cuts_and_proxy_errors():
    async with world(repeat=1.0, cut=1.0) as w:
        await w.fetch("/abcdef", 5)
        assert (len(w.served), len(w.log)) == (2, 1)
        assert "abcde".startswith(w.log[0].reply)
        w.region.network.proxy_errors = 1.0
        await w.fetch("/a")
        assert w.log[1].status in (502, 503, 504)
        assert w.log[1].reply.startswith("<html>")


async def test_five_server_errors_in_a_minute_throttle_a_script_in_second_life():
    async with world() as w:
        for _ in range(7):
            await w.fetch("/error", 15)
        await w.region.run(60)
        for _ in range(5):
            await w.fetch("/error")
        with pytest.raises(Breach, match="500 or more"):
            await w.fetch("/a")


@pytest.mark.parametrize(("flavour", "stalled"), [("sl", False), ("opensim", True)])
async def test_eight_held_polls_stall_opensim(flavour, stalled):
    async with world(flavour) as w:
        for owner, _ in [await w.client() for _ in range(8)]:
            await w.fetch("/hold", 0.1, by=owner)
        await w.fetch("/a", 15)
        assert (w.owner.heard == []) is stalled
        await w.region.run(10)
        assert w.owner.heard[0].text == "200 "


async def test_a_restart_loses_requests_in_flight():
    async with world() as w:
        await w.fetch("/hold")
        w.region.restart(5)
        await w.region.run(100)
        assert (len(w.served), list(w.log), w.region.network.in_flight) == (1, [], 0)


async def test_a_seed_gives_the_same_faults_at_the_same_times():
    async def trace(seed):
        async with world(seed=seed, loss=0.2, repeat=0.2, reorder=3.0) as w:
            for number in range(30):
                await w.fetch("/hold" if number % 5 == 0 else f"/{number}")
            await w.region.run(90)
            return [(each.time, each.status, each.reply) for each in w.log]

    first = await trace(1)
    assert {status for _, status, _ in first} == {200, 499}
    assert first == await trace(1) != await trace(2)
