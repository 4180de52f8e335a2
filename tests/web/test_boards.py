import asyncio
from contextlib import closing

import pytest

from bridge.inworld import wire
from bridge.sim.plain import ReplyError, Visitor
from bridge.tables.venue import create_venue
from bridge.web import boards
from tests.trials.served import StillClock, served
from trials.line import Line
from trials.party import Party, audit

NOWHERE = f"/t/{'0' * 24}/sync"
SIMULATOR = "192.0.2.1"


@pytest.fixture
async def here(tmp_path, monkeypatch):
    monkeypatch.setattr(boards, "SIGNED", (20, 1.0))
    monkeypatch.setattr(boards, "UNSIGNED", (5, 1.0))
    monkeypatch.setattr(boards, "GUESSES_BY_ADDRESS", (25, 1.0))
    async with served(tmp_path / "db", tables=2, clock=StillClock()) as here:
        here.bridge.clock.time += 20
        yield here


def path(party):
    return f"/t/{party.table}/sync"


async def statuses(here, times, *request):
    return [(await here.ask(*request))[0] for _ in range(times)]


async def test_a_flooding_board_waits_and_loses_nothing(here):
    party, other = here.parties
    assert await statuses(here, 21, path(party), party.request()) == [200] * 20 + [429]
    party.grant()
    with pytest.raises(ReplyError, match="429"):
        await party.sync()
    await other.play(1)
    here.bridge.clock.time += 5
    await party.settle()
    assert await audit(here.database, here.parties) == 4


async def test_a_stranger_cannot_use_up_a_tables_allowance(here):
    party = here.parties[0]
    forged = b"0" * 64 + party.request()[64:]
    assert await statuses(here, 30, path(party), forged, SIMULATOR) == [401] * 5 + [429] * 25
    assert await statuses(here, 20, path(party), party.request(), SIMULATOR) == [200] * 20


async def test_a_neighbour_cannot_lock_out_a_board_that_the_bridge_has_not_met(here):
    party = here.parties[0]
    async with served(here.database, tables=0, clock=here.bridge.clock) as fresh:
        assert await statuses(fresh, 6, NOWHERE, b"x", SIMULATOR) == [404] * 5 + [429]
        assert await statuses(fresh, 1, path(party), party.request(), SIMULATOR) == [200]
        assert await statuses(fresh, 1, NOWHERE, b"x", "192.0.2.2") == [404]


async def test_an_address_past_its_allowance_gets_one_look_up_at_a_time(here, monkeypatch):
    await statuses(here, 5, NOWHERE, b"x", SIMULATOR)
    asked, done = [], asyncio.Event()

    async def slow(db, table):
        asked.append(table)
        await done.wait()

    monkeypatch.setattr(boards.boards, "get", slow)
    requests = asyncio.as_completed([here.ask(NOWHERE, b"x", SIMULATOR) for _ in range(4)])
    for _ in range(3):
        assert (await next(requests))[0] == 429
    done.set()
    await next(requests)
    assert len(asked) == 1


async def test_an_unpaired_table_is_unknown_once_its_board_has_taken_the_names_down(here):
    party = here.parties[0]
    (venue,) = (await here.bridge.db.fetch("SELECT venue FROM boards WHERE id = ?", party.table))[0]
    await here.bridge.switchboard.unpair(venue, party.table)
    assert await statuses(here, 1, path(party), b"0" * 64 + party.request()[64:]) == [404]
    assert await party.sync()
    assert await statuses(here, 4, path(party), party.request()) == [404] * 3 + [429]


CHUNK = b"2000\r\n" + b"x" * 0x2000 + b"\r\n"


@pytest.mark.parametrize("route", [NOWHERE, "/pair"])
@pytest.mark.parametrize(
    ("rest", "status"),
    [
        (b"Content-Length: %d\r\n\r\n" % (wire.MAX_BYTES + 1), b"413"),
        (b"Transfer-Encoding: chunked\r\n\r\n" + CHUNK * 3, b"413"),
        (b"Content-Length: 100\r\n\r\nonly the start", b"408"),
        (b"Content-Encoding: gzip\r\nContent-Length: 8\r\n\r\nnot gzip", b"400"),
    ],
    ids=["announced too big", "grows too big", "never ends", "wrong encoding"],
)
async def test_an_unfit_body_is_refused_before_its_end(here, monkeypatch, route, rest, status):
    if status == b"408":
        monkeypatch.setattr(boards, "BODY_SECONDS", 0.05)
    with closing(Line()) as line:
        line.send(here.port, f"POST {route} HTTP/1.1\r\nHost: x\r\n".encode() + rest)
        assert (await line.receive())[9:12] == status


async def test_a_body_may_come_in_pieces(here):
    party = here.parties[0]
    body = party.request()
    head = f"POST {path(party)} HTTP/1.1\r\nHost: x\r\nContent-Length: {len(body)}\r\n\r\n"
    with closing(Line()) as line:
        for piece in (head.encode(), body[:70], body[70:]):
            line.send(here.port, piece)
            await asyncio.sleep(0.01)
        assert (await line.receive())[9:12] == b"200"


def guess(name, code="AAAA-AAAA"):
    key = Visitor.named(name).key
    return f"snl|1|{key}|{key}|{code}".encode()


async def new_code(here):
    return await here.bridge.switchboard.new_code(await create_venue(here.bridge.db, "V", 0))


async def test_one_owners_wrong_codes_do_not_stop_a_neighbour(here):
    assert await statuses(here, 40, "/pair", guess("A"), SIMULATOR) == [403] * 10 + [429] * 30
    assert await statuses(here, 1, "/pair", guess("B", await new_code(here)), SIMULATOR) == [200]


async def test_changing_owners_gives_no_endless_guesses(here):
    answers = [(await here.ask("/pair", guess(str(n)), SIMULATOR))[0] for n in range(26)]
    assert answers == [403] * 25 + [429]
    assert await statuses(here, 1, "/pair", guess("B", await new_code(here)), SIMULATOR) == [429]


async def test_right_codes_cost_nothing(here):
    parties = [Party(here) for _ in range(12)]
    for party in parties:
        await party.pair(await new_code(here))
    assert len({party.table for party in parties}) == 12
