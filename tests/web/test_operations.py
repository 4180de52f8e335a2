import asyncio
from contextlib import closing

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bridge.commands import dispatch
from tests.trials.served import served
from trials import process
from trials.club.audit import audit
from trials.club.crowd import Crowd
from trials.club.table import Plan, open_tables
from trials.line import Line
from trials.party import seat

SYNC = "/t/{table}/sync"


async def metrics(port):
    status, text = await Line().ask(port, "/metrics")
    assert status == 200
    families = text_string_to_metric_families(text.decode())
    return {(s.name, *s.labels.values()): s.value for f in families for s in f.samples}


async def hold_poll(port, party):
    held = (await metrics(port))["snl_polls_held",]
    poll = asyncio.create_task(party.sync(held=True))
    while (await metrics(port))["snl_polls_held",] == held:
        assert not poll.done()
    return poll


async def test_metrics_count_what_happens_and_name_nobody(tmp_path):
    async with served(tmp_path / "db", tables=2) as here:
        party = here.parties[0]
        before = await metrics(here.port)
        party.act()
        await party.sync()
        await here.ask(f"/t/{party.table}/sync", b"unsigned")
        await here.ask("/no/such/page")
        poll = await hold_poll(here.port, party)
        after = await metrics(here.port)
    await poll
    grown = {key: value - before.get(key, 0) for key, value in after.items()}
    assert grown["snl_requests_total", SYNC, "200"] == 1
    assert grown["snl_requests_total", SYNC, "401"] == 1
    assert grown["snl_requests_total", "none", "404"] == 1
    assert grown["snl_command_seconds_count",] == 1
    assert after["snl_tables", "playing"] == after["snl_requests_open",] == 2
    assert not any(word in str(after) for word in (party.table, "Ada", "Venue", "such"))


async def test_a_sync_that_waits_to_be_asked_for_its_body_is_answered_and_counted(tmp_path):
    async with served(tmp_path / "db") as here, aiohttp.ClientSession() as session:
        party, before = here.parties[0], await metrics(here.port)
        url = f"http://127.0.0.1:{here.port}/t/{party.table}/sync"
        async with asyncio.timeout(30):
            async with session.post(url, data=party.request(), expect100=True) as reply:
                assert (await reply.text()).splitlines()[1].startswith("ok|")
        async with session.get(url) as reply:
            assert reply.status == 405
        counted = "snl_requests_total", SYNC, "200"
        assert (await metrics(here.port))[counted] == before[counted] + 1


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ("Host: localhost", 200),
        ("Host: 127.0.0.1:8080", 200),
        ("Host: [::1]:8080", 200),
        ("Host: bridge.example", 404),
        ("Host: localhost\r\nX-Forwarded-For: 127.0.0.1", 404),
        ("Host: localhost\r\nForwarded: for=192.0.2.1", 404),
    ],
)
async def test_metrics_are_for_this_machine_alone(tmp_path, headers, status):
    async with served(tmp_path / "db", tables=0) as here:
        with closing(Line()) as line:
            line.send(here.port, f"GET /metrics HTTP/1.1\r\n{headers}\r\n\r\n".encode())
            assert int((await line.receive())[9:12]) == status


async def test_metrics_are_not_for_another_machine(tmp_path, monkeypatch):
    async with served(tmp_path / "db", tables=0) as here:
        monkeypatch.setattr("aiohttp.web.BaseRequest.remote", "192.0.2.1")
        assert (await here.ask("/metrics"))[0] == 404


@pytest.mark.parametrize(
    "broken",
    [
        b"GET /login/SECRET x y\r\n\r\n",
        b"GET / HTTP/1.1\r\nCookie: SECRET\x00\r\n\r\n",
        b"GET /" + b"SECRET" * 2000 + b" HTTP/1.1\r\n\r\n",
        b"POST /pair HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\nSECRET\r\n",
    ],
    ids=["line", "header", "long path", "chunk"],
)
async def test_broken_http_is_refused_and_not_quoted_in_the_log(tmp_path, caplog, broken):
    async with served(tmp_path / "db", tables=0) as here:
        with closing(Line()) as line:
            line.send(here.port, broken)
            assert (await line.receive())[9:12] == b"400"
    assert not caplog.text


@pytest.mark.logs_error("A fault at table")
async def test_a_fault_is_logged_and_counted_without_the_chat(tmp_path, monkeypatch, caplog):
    async with served(tmp_path / "db") as here:
        monkeypatch.setattr(dispatch, "run", lambda ctx, request: int(request.text))
        party = here.parties[0]
        party.say(party.owner, "gr whispered words")
        await party.settle()
        assert (await metrics(here.port))["snl_errors_total",] == 1
    assert "ValueError" in caplog.text
    assert "int(request.text)" in caplog.text
    assert not any(word in caplog.text for word in ("whispered", party.table, party.secret))


async def test_sigterm_answers_held_polls_and_loses_nothing(tmp_path):
    database = str(tmp_path / "db")
    async with process.bridge(database, tmp_path / "log") as server:
        parties = await seat(server, database, 2)
        crowd = Crowd(await open_tables(server, database, 2, 0, Plan(think_seconds=0.01)))
        polls = [await hold_poll(server.port, party) for party in parties]
        async with crowd.playing():
            await crowd.goes_on(2)
            assert await server.stop() == 0
            assert await asyncio.gather(*polls) == [False, False]
            await server.start()
            await crowd.goes_on(2)
    assert all(ledger.rounds[0].orders for ledger in crowd.ledgers)
    await audit(database, crowd.ledgers)
    server.check_log()
    log = server.log.read_text()
    assert not any(word in log for p in parties for word in (p.table, p.secret, "Ada"))
