"""The Kit page's giveaway, and the command that allows it."""

import asyncio
import re
import uuid

import pytest

from bridge.cli import main
from bridge.cli.host import choose
from bridge.sim.plain import PlainBoard, Visitor
from bridge.store import giveaways, venues
from bridge.tables.settings import Settings
from bridge.tables.venue import create_venue
from bridge.web import pages
from bridge.web.host.logins import FIRST_NAME, first_invite
from tests.web.host.hosting import add_board

KIT = "/host/kit"


@pytest.fixture
async def code(server, host):
    await server.bridge.db.commit([giveaways.allow(host.venue, 3)])
    page = await host.post(KIT, "offer", (await host.get(KIT)).form("offer") | {"most": "2"})
    return re.search(f'value="{server.url}/giveaway/(.*?)"', page.raw)[1]


async def claim(host, code, name="Ann", key=None, owner=None):
    body = f"snl|1|{key or uuid.uuid4()}|{owner or uuid.uuid4()}|{code}|{'0' * 16}|{name}"
    return await host.ask("POST", "/giveaway/pair", data=body)


async def test_only_the_operator_can_allow_it_and_sets_the_most(server, host):
    assert f"{pages.program()} giveaway {host.venue} --allow" in (await host.get(KIT)).text
    assert "has not let this venue" in (await host.post(KIT, "offer", most="1")).text
    await server.bridge.db.commit([giveaways.allow(host.venue, 3)])
    assert "from 1 to 3" in (await host.post(KIT, "offer", most="4")).text
    assert (await claim(host, "")).status == 403


async def test_of_many_copies_at_once_no_more_than_the_limit_get_a_venue(host, code):
    replies = await asyncio.gather(*(claim(host, code) for _ in range(5)))
    assert sorted(reply.status for reply in replies) == [200, 200, 403, 403, 403]


async def test_the_giver_sees_and_closes_only_the_venues_that_it_made(server, host, code):
    db = server.bridge.db
    await claim(host, code, "<b>Ann")
    page = await host.get(KIT)
    assert ("Venue 1" in page.text, "Ann" in page.text) == (True, False)
    other = await create_venue(db, "Another", 0)
    assert (await host.post(KIT, "close", gift=other)).status == 422
    assert "is closed" in (await host.post(KIT, "close", page.form("close"))).text
    assert {venue.id for venue in await venues.every(db)} == {host.venue, other}


async def test_a_given_board_starts_with_its_givers_neutral_names(server, host, code):
    await host.post("/host/game", "neutral", neutral="on")
    await claim(host, code)
    (gift,) = [venue for venue in await venues.every(server.bridge.db) if venue.id != host.venue]
    assert Settings.model_validate_json(gift.settings) == Settings(neutral=True)


async def test_a_withdrawn_code_stays_dead_even_from_a_stale_page(host, code):
    stale = (await host.get(KIT)).form("offer")
    assert code in (await host.post(KIT, "offer", stale | {"most": "3"})).text
    await host.post(KIT, "withdraw")
    assert "has been withdrawn" in (await host.post(KIT, "offer", stale)).text
    assert "/giveaway/" in (await host.post(KIT, "offer", most="1")).text
    assert "withdrawn" in (await claim(host, code)).text


async def test_the_boards_link_opens_the_new_venue(server, host, code, browser_for):
    board = PlainBoard(host.session, server.url, Visitor.named("Ann"))
    _, board.table, board.secret = (
        await claim(host, code, "Ann", board.key, board.owner.key)
    ).text.split("|")
    while not (offers := [op for op in board.operations if op.startswith("*url|")]):
        assert await board.sync()
    stranger = browser_for(server, "")
    await stranger.log_in(offers[0].split("|")[3])
    assert "Venue 1" in (await stranger.get("/host/more")).text
    assert "never give you a login link again" in (await stranger.get("/host")).text
    assert "must allow it first" in (await stranger.get(KIT)).text


async def test_a_picture_of_the_board_before_it_was_edited_is_named(server, host):
    async def wanted(text):
        await host.post("/host/game/snl/board", "save", text=text)
        return re.search(r"/host/kit/(snl-mine_\w{4}).png", (await host.get(KIT)).raw)[1]

    first = await wanted('name = "Mine"\nstar = [5]')
    await add_board(server.bridge.db, host.venue, server.bridge.clock.now(), textures=[first])
    assert "out of date" not in (await host.get("/host/boards")).text
    assert await wanted('# The same.\nname = "Mine"\nstar = [5]') == first
    second = await wanted('name = "Mine"\nstar = [6]')
    said = f"{first}, is out of date: this board's is {second}."
    assert said in (await host.get("/host/boards")).text


def test_the_command_allows_shows_and_forbids(tmp_path, capsys):
    def run(*words):
        return main(["giveaway", *words, "--data", str(tmp_path)]), capsys.readouterr().out

    assert run("--allow", "5")[0] == 1
    main(["invite", "Club", "--data", str(tmp_path)])
    assert "may not give" in run()[1]
    run("club", "--allow", "5")
    assert "0, of at most 5" in run()[1]
    assert "may not give" in run("--allow", "0")[1]


async def test_the_giver_is_told_when_it_is_full_and_what_deleting_does(host, code):
    await claim(host, code)
    assert "is full" not in (await host.get(KIT)).text
    await claim(host, code)
    assert "is full, so no new copy can be set up. Raise" in (await host.get(KIT)).text
    assert "Its giveaway ends too" in (await host.get("/host/more")).text
    assert "not for a browser" in (await host.get(f"/giveaway/{code}")).text


async def test_allowing_it_again_offers_the_new_limit(server, host):
    await server.bridge.db.commit([giveaways.allow(host.venue, 0), giveaways.allow(host.venue, 7)])
    assert (await host.get(KIT)).form("offer")["most"] == "7"


async def test_a_strangers_venue_is_never_taken_for_the_operators(server, host, code):
    db = server.bridge.db
    await claim(host, code)
    [gift] = await giveaways.gifts(db, host.venue)
    await db.commit(
        [venues.update(row := await venues.get(db, gift.venue), "The Lounge", row.settings)]
    )
    chosen = [(await choose(db, wanted)).id for wanted in ("", "the lounge", gift.venue)]
    assert chosen == [host.venue, host.venue, gift.venue]
    await host.post("/host/more", "delete", sure="The Lounge")
    assert FIRST_NAME in (await host.get(await first_invite(server.bridge, server.url))).text
    assert await venues.get(db, gift.venue)
