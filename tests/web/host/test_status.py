"""The Boards page says only what has been seen."""

import html
import re

import pytest

from bridge.inworld import unpairing, wire
from bridge.inworld.switchboard import CODE_SECONDS
from bridge.store import addresses, boards, games
from bridge.tables.venue import create_venue
from bridge.web.context import Config
from bridge.web.server import serving
from tests.web.host.hosting import add_board

PUBLIC = "https://games.example.com"
TICKED = re.compile(r'step done" id="step1"')
OBJECT, OTHER, OWNER = (f"00000000-0000-0000-0000-00000000000{n}" for n in "123")


async def test_an_address_is_ticked_only_when_this_very_bridge_answers(server, host, tunnels):
    mistyped = await host.post("/host", "address", address=PUBLIC)
    async with serving() as another:
        tunnels[PUBLIC] = another.url
        elsewhere = await host.post("/host", "address", address=PUBLIC)
    assert "is unknown" in mistyped.text and "is not this bridge" in elsewhere.text
    assert "may not work" in (await host.post("/host", "pair")).text
    assert "may not open" in (await host.post("/host/more", "invite")).text
    tunnels[PUBLIC] = server.url
    right = await host.post("/host", "address", address=PUBLIC)
    assert [bool(TICKED.search(r.raw)) for r in (mistyped, elsewhere, right)] == [0, 0, 1]
    assert "may not open" not in (await host.post("/host/more", "invite")).text


async def test_a_stale_address_form_undoes_nothing(host):
    stale = (await host.get("/host")).form("address")
    await host.post("/host", "address", address=PUBLIC)
    assert "that is kept" in (await host.post("/host", "address", stale)).text
    clash = await host.post("/host", "address", stale, address="https://mine.example.com")
    assert "someone has changed" in clash.text and (await host.settings()).address == PUBLIC
    await host.post("/host", "address", clash.form("address"))
    assert (await host.settings()).address == "https://mine.example.com"


async def test_its_button_keeps_a_local_address_until_the_field_is_emptied(host):
    local = "http://192.168.1.20:8080"
    form = (await host.post("/host", "address", address=local)).form("address")
    await host.post("/host", "address", form)
    assert (form["address"], (await host.settings()).address) == (local, local)
    assert "Address cleared" in (await host.post("/host", "address", form, address="")).text


@pytest.mark.parametrize("runners", ["bo.vale", "someone.else"])
async def test_removing_a_gamerunners_name_says_that_it_ends_that_too(server, host, runners):
    seat = games.SeatRow("g", "1", host.venue, "b", "Bo", "bo.vale", 0, None)
    await server.bridge.db.commit(games.put_seat(seat))
    before = await host.post("/host/people", "runners", runners=runners)
    after = await host.post("/host/people", "forget", avatar="b")
    gone = not (await host.settings()).runners
    assert gone == (runners == "bo.vale") == ("also stop being a gamerunner" in before.text)
    assert gone == ("no longer a gamerunner" in after.text)


async def test_a_name_that_leads_into_the_bridges_network_is_not_called(browser_for, tunnels, site):
    async with serving(config=Config()) as server:
        host = browser_for(server, await create_venue(server.bridge.db, "Bar", 0))
        await host.log_in()
        tunnels[PUBLIC] = f"http://127.0.0.1:{site.port}"
        reply = await host.post("/host", "address", address=PUBLIC)
    assert "can't be tried from here" in reply.text
    assert not (site.calls or TICKED.search(reply.raw))


async def test_a_co_hosts_link_at_a_private_address_is_warned_of(host):
    assert "works only on the bridge's computer" in (await host.post("/host/more", "invite")).text


async def pair(host, key):
    """Returns the new table, and the address of the page's part about the link."""
    page = await host.post("/host", "pair")
    part = html.unescape(re.search(r'data-refresh="(/host/pairing.*?)"', page.raw)[1])
    assert "Waiting for the board" in (await host.get(part)).text
    body = f"snl|{wire.PROTOCOL}|{key}|{OWNER}|{part.partition('=')[2]}"
    return (await host.ask("POST", "/pair", data=body)).text.split("|")[1], part


async def test_a_pairing_link_says_when_it_is_used_or_too_old(server, host):
    _, part = await pair(host, OBJECT)
    assert "A board has used this link" in (await host.get(part)).text
    code = await server.bridge.switchboard.new_code(host.venue)
    server.bridge.clock.time += CODE_SECONDS + 1
    assert "has expired" in (await host.get(f"/host/pairing?code={code}")).text


async def test_pairing_again_leaves_no_ghost_and_removes_no_board_that_calls(server, host):
    db, clock = server.bridge.db, server.bridge.clock

    async def listed():
        return set(re.findall(r'href="/t/(\w+)"', (await host.get("/host/boards")).raw))

    first, second, other = [(await pair(host, key))[0] for key in (OBJECT, OBJECT, OTHER)]
    assert await listed() == {second, other}
    # The first calls after all: whoever paired the second had only named its key.
    row, clock.time = await boards.get(db, first), clock.time + 1
    await db.commit([boards.save(first, row.version, clock.time, row.snapshot, row.link)])
    assert await listed() == {first, second, other}
    third, _ = await pair(host, OBJECT)
    clock.time += unpairing.REPLACED_SECONDS + 1
    fourth, _ = await pair(host, OWNER)
    assert {row.id for row in await boards.of_venue(db, host.venue)} == {third, other, fourth}


async def test_two_boards_alike_are_told_apart(server, host):
    db, now = server.bridge.db, server.bridge.clock.now()
    one, two = [await add_board(db, host.venue, now) for _ in "12"]
    names = [f"SNL board in Sandbox ({board[:4]})" for board in (one, two)]
    page = await host.get("/host")
    assert all(f"Unpair {name}?" in page.text for name in names)
    await host.post("/host", "speak", board=one)
    assert ["calls" in (await boards.get(db, board)).link for board in (one, two)] == [True, False]
    assert f"{names[1]} is unpaired" in (await host.post("/host", "unpair", board=two)).text


@pytest.mark.parametrize("ago", [20, -3600], ids=["restart", "and the clock set back"])
async def test_a_board_is_not_connected_until_it_has_called_this_start(server, host, ago):
    db, now = server.bridge.db, server.bridge.clock.now()
    await add_board(db, host.venue, now - ago)
    await db.commit([addresses.note(addresses.SERVED, addresses.Tried(server.url, "", now - 5))])
    assert ">Waiting for its call<" in (await host.get("/host")).text
    assert "waits for SNL board in Sandbox" in (await host.post("/host/more", "save")).text


async def test_a_change_is_said_to_wait_until_the_board_has_called(server, host):
    db, clock = server.bridge.db, server.bridge.clock
    board = await add_board(db, host.venue, clock.time - 1)
    assert "at its next call" in (await host.post("/host/more", "save", side="10")).text
    assert "A change is waiting" in (await host.get("/host")).text
    async with server.bridge.switchboard.tables.open(board) as session:
        session.heard = clock.time
    assert "A change is waiting" not in (await host.get("/host")).text
