import asyncio
import io

import pytest

from bridge.cli import common, main
from bridge.store import addresses, tickets, venues
from bridge.tables.settings import Settings
from bridge.tables.venue import create_venue
from bridge.web.server import serving
from tests.web.host.hosting import Host, add_board


@pytest.fixture
def run(tmp_path, capsys):
    async def command(*arguments):
        code = await asyncio.to_thread(main, [*arguments, "--data", str(tmp_path)])
        out, err = capsys.readouterr()
        return code, out.strip(), err

    return command


@pytest.fixture
async def server(tmp_path):
    async with serving(str(tmp_path / "bridge.sqlite3")) as running:
        yield running


async def test_invite_makes_a_venue_once_and_its_link_logs_in(server, run):
    await run("invite", "Moon Bar")
    code, link, _ = await run("invite", " moon  BAR", "--url", server.url)
    [venue] = await venues.every(server.bridge.db)
    host = Host(server, venue.id)
    async with host.session:
        await host.log_in(link)
        assert (code, "Moon Bar" in (await host.get("/host")).text) == (0, True)
    assert (await run("invite", " "))[0] == 1


async def test_pair_needs_a_name_only_among_several(server, run):
    db, now = server.bridge.db, server.bridge.clock.now()
    await run("invite", "Moon Bar")
    _, link, said = await run("pair")
    assert link.startswith("http://127.0.0.1:8080/pair/")
    assert "not public" in said
    await run("invite", "Sun Deck")
    code, _, said = await run("pair")
    assert (code, "Moon Bar, Sun Deck" in said) == (1, True)
    deck = (await venues.every(db))[1].id
    await add_board(db, deck, now)
    base, pairing = (await run("pair", "sun deck"))[1].split("/pair/")
    assert base == "https://games.example.com"
    assert (await tickets.find(db, "pair", pairing, now)).venue == deck


async def test_links_use_the_address_that_the_host_gave(server, run):
    await create_venue(server.bridge.db, "Moon Bar", 0, Settings(address="https://moon.example"))
    assert (await run("pair"))[1].startswith("https://moon.example/pair/")
    assert (await run("invite", "Moon Bar"))[1].startswith("https://moon.example/host/login/")


async def test_pair_in_the_wrong_folder_makes_no_database(run, tmp_path):
    code, _, said = await run("pair")
    assert (code, "where serve runs" in said, list(tmp_path.iterdir())) == (1, True, [])


async def test_at_a_terminal_a_new_name_is_asked_about(server, run, monkeypatch):
    await run("invite", "Moon Bar")
    monkeypatch.setattr(common, "is_attended", lambda: True)
    for answer, code, count in [("\n", 1, 1), ("", 1, 1), ("y\n", 0, 2)]:
        monkeypatch.setattr("sys.stdin", io.StringIO(answer))
        got, link, said = await run("invite", "Moon Bra")
        assert (got, bool(link), "nearest is Moon Bar" in said) == (code, not code, True)
        assert len(await venues.every(server.bridge.db)) == count
    assert (await run("invite"))[0] == 1


async def test_invite_in_the_wrong_folder_asks_before_it_makes_a_database(
    run, tmp_path, monkeypatch
):
    assert (await run("invite"))[0] == 1
    monkeypatch.setattr(common, "is_attended", lambda: True)
    monkeypatch.setattr("sys.stdin", io.StringIO("n\n"))
    assert ((await run("invite", "My venue"))[0], list(tmp_path.iterdir())) == (1, [])


async def test_an_address_that_failed_does_not_lock_the_host_out(server, run):
    db, typo = server.bridge.db, "https://mon.example"
    venue = await create_venue(db, "Moon Bar", 0, Settings(address=typo))
    await db.commit([addresses.note(addresses.SERVED, addresses.Tried(server.url, "", 0))])
    _, link, said = await run("invite")
    assert (link.startswith(typo), server.url in said) == (True, True)
    await db.commit([addresses.note(venue, addresses.Tried(typo, "Its name is unknown.", 0))])
    assert (await run("invite"))[1].startswith(server.url)
