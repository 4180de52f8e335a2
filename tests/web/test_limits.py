import asyncio
import subprocess
import sys
from contextlib import closing

import pytest
from aiohttp import web

from bridge.web import limits, operations
from tests.trials.served import StillClock, served
from trials.line import Line


def test_an_allowance_gives_a_burst_and_then_its_rate():
    clock = StillClock()
    allowance = limits.Allowance(clock, 2, 0.5, "tries")
    allowance.spend("a")
    allowance.spend("a")
    with pytest.raises(web.HTTPTooManyRequests) as refusal:
        allowance.spend("a")
    assert refusal.value.headers["Retry-After"] == "2"
    allowance.spend("b")
    clock.time += 2
    allowance.spend("a")
    allowance.refund("a")
    allowance.spend("a")
    with pytest.raises(web.HTTPTooManyRequests):
        allowance.spend("a")


@pytest.mark.parametrize(("hard", "soft", "room"), [(4000, 4000, 3872), (200, 200, 100)])
def test_the_limit_on_open_files_is_raised_as_far_as_it_goes(hard, soft, room):
    program = (
        f"from resource import *; setrlimit(RLIMIT_NOFILE, (100, {hard}));"
        "from bridge.web.limits import make_room; print(make_room(), getrlimit(RLIMIT_NOFILE)[0])"
    )
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert printed.stdout.split() == [b"%d" % room, b"%d" % soft]


async def test_a_connection_past_the_limit_is_closed_until_another_ends(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CONNECTIONS", 2)
    async with served(":memory:", tables=0) as here:
        with closing(Line(keep=True)) as one, closing(Line(keep=True)) as two:
            for line in (one, two):
                assert (await line.ask(here.port, "/healthz"))[0] == 200
            with pytest.raises(ConnectionError):
                await here.ask("/healthz")
            two.close()
            for line in (one, one, Line()):
                assert (await line.ask(here.port, "/healthz"))[0] == 200


async def test_a_connection_that_never_ends_its_headers_is_closed(monkeypatch):
    monkeypatch.setattr(operations, "IDLE_SECONDS", 0.2)
    async with served(":memory:", tables=0) as here:
        with closing(Line()) as line:
            line.send(here.port, b"GET / HT")
            with pytest.raises(ConnectionError):
                await asyncio.wait_for(line.receive(), 10)
