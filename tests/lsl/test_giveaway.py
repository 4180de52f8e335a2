"""A board to give away, from the giver's paste to a stranger's first roll."""

import re

import aiohttp
import pytest

from bridge.doctor import address_in_use
from bridge.housekeeping.rounds import close_venue
from bridge.inworld import renewing
from bridge.store import boards, giveaways, tickets, venues
from tests.lsl.venue import last_heard, one_flavour, told

CODE = "AAAA-BBBB-CCCC-DDDD"


@pytest.fixture
async def v(venue):
    """Its `gift` is a copy of the giver's own board, made into a giveaway as the Kit says."""
    v = await venue(media=True)
    v.db = v.rig.server.bridge.db
    await v.db.commit([giveaways.allow(v.rig.venue, 5), giveaways.offer(v.rig.venue, CODE, 2)])
    await v.stage(["Zelda", "Bob"])
    v.gift = v.region.rez_again(v.thing, (60, 60, 22))
    await v.region.run(6)
    for _ in range(2):  # The top shows the live page, and takes no touch.
        v.owner.touch(v.gift, face=1)
        await v.region.run(2)
    await v.click(v.owner, "Pair as new")
    await v.after(v.owner.type, f"{v.rig.server.url}/giveaway/{CODE}", seconds=5)
    v.gift.take()
    return v


async def rez_copy(v, name, x=200):
    stranger = v.region.add_avatar(name, position=(x, 200, 22))
    thing = v.region.rez_again(v.gift, stranger.position, stranger)
    await v.region.run(3)
    await v.rig.ask(stranger, thing, "")
    return stranger, thing


async def set_up(v, name, x=200):
    stranger, thing = await rez_copy(v, name, x)
    await v.after(stranger.click, "Set it up", seconds=15)
    return stranger, thing


async def venue_of(v, url):
    secret = re.fullmatch(f"{v.rig.server.url}/host/login/(.*)", url)[1]
    return (await tickets.find(v.db, "invite", secret, v.region.now)).venue


async def claim(v, key, owner, nonce):
    body = f"snl|1|{key}|{owner}|{CODE}|{nonce}|Ann"
    async with (
        aiohttp.ClientSession() as session,
        session.post(f"{v.rig.server.url}/giveaway/pair", data=body) as reply,
    ):
        return reply.status, await reply.text()


@one_flavour
async def test_it_carries_nothing_of_the_givers_venue(v):
    assert any("now a board to give away" in line for line in told(v.owner))
    held = repr([v.gift.data, [script.globals for script in v.gift.scripts.values()]])
    held += repr([(prim.text, prim.media) for prim in v.gift.prims])
    for private in (v.rig.board(v.thing).secret, v.table.id, "Zelda", *v.table.party):
        assert private not in held


async def test_a_stranger_is_told_whose_bridge_it_is_and_rolls_within_a_minute(v):
    began = v.region.now
    stranger, thing = await rez_copy(v, "Ann")
    assert "“The Rehearsal Room”" in stranger.dialog.text
    assert "can see who plays here" in stranger.dialog.text
    assert not any(stranger.key in exchange.body for exchange in v.region.network.log)
    stranger.click("Set it up")
    await v.rig.wait(lambda: stranger.urls, "the link")
    table = v.rig.board(thing).table
    assert (table.venue.name, table.venue.id) == ("Venue 1", await venue_of(v, *stranger.urls))
    await v.rig.ask(stranger, thing, "Join")
    [friend] = await v.rig.seat(thing, "Cyd")
    await v.rig.ask(stranger, thing, "Start game")
    await v.rig.wait(lambda: table.running, "the start")
    await v.region.run(3)
    await v.say(stranger if table.is_asked(stranger.key) else friend, "/roll")
    assert any(" rolls " in said.text for said in friend.heard)
    assert v.region.now - began < 60


@one_flavour
async def test_only_its_owner_gets_a_login_and_only_from_that_board(v):
    stranger, thing = await set_up(v, "Ann")
    venue = v.rig.board(thing).table.venue.id
    await v.after(stranger.say, "/host", seconds=5)
    assert [await venue_of(v, url) for url in set(stranger.urls)] == [venue, venue]
    assert not any("/host/login" in said.text for said in v.region.chat)
    guest = v.region.add_avatar("Guest", position=thing.position)
    for refused in (guest, v.owner):  # The giver, at their own board.
        await v.after(refused.say, "/host", seconds=5)
        assert "Only the owner of a giveaway board" in told(refused)[-1]
        assert not refused.urls


@one_flavour
@pytest.mark.parametrize("same_key", [False, True])
async def test_its_secret_is_not_enough_for_a_login(v, same_key):
    """The copy has the secret and the owner's key, as whoever reads them could send them."""
    owner, thing = await set_up(v, "Ann")
    venue, links = v.rig.board(thing).table.venue.id, len(owner.urls)
    if same_key:
        thing.reset()
    else:
        thing.position = (20, 200, 22)
        copy = v.region.rez_again(thing, owner.position)
        await v.region.run(6)
        await v.rig.ask(owner, copy, "Take over")
    await v.region.run(20)
    # A first hello is answered with a link, so try that way in too.
    table = v.rig.board(thing if same_key else copy)
    table.channel.facts.scripts = []
    (thing if same_key else copy).reset("snl-setup")
    await v.region.run(10)
    await v.after(owner.say, "/host", seconds=5)
    assert (len(owner.urls), venue in told(owner)[-1]) == (links, True)
    assert await address_in_use(v.db, venue) == ""
    if not same_key:
        copy.take()
        thing.position = owner.position
        await v.rig.ask(owner, thing, "Take over")
        await v.region.run(10)
        await v.after(owner.say, "/host", seconds=5)
        assert await venue_of(v, owner.urls[links]) == venue


@one_flavour
async def test_a_regions_restart_keeps_the_login(v):
    owner, _ = await set_up(v, "Ann")
    v.region.restart(60)
    await v.region.run(120)
    await v.after(owner.say, "/host", seconds=5)
    assert len(owner.urls) == 2


@one_flavour
async def test_its_holder_renews_it_with_a_fresh_copy_and_can_log_in_from_that(v):
    owner, old = await set_up(v, "Ann")
    table = v.rig.board(old).table
    old.reset()
    new = v.region.rez_again(v.gift, owner.position, owner)
    await v.region.run(5)
    await v.rig.ask(owner, new, "Paste a link")
    await v.region.run(2)
    code = await renewing.new_code(v.rig.server.bridge.switchboard, table.venue.id, table.id)
    await v.after(owner.type, f"{v.rig.server.url}/pair/{code}", seconds=15)
    old.take()
    assert (v.rig.board(new).table.id, len(owner.urls)) == (table.id, 1)
    assert len(await giveaways.gifts(v.db, v.rig.venue)) == 1
    await v.after(owner.say, "/host", seconds=5)
    assert await venue_of(v, owner.urls[1]) == table.venue.id


@one_flavour
async def test_the_code_never_finds_a_venue_that_exists(v):
    stranger, thing = await set_up(v, "Ann")
    board = v.rig.board(thing)
    used = thing.scripts["snl-setup"].globals["gNonce"]
    assert (await claim(v, thing.key, stranger.key, used))[0] == 403
    _, answer = first = await claim(v, thing.key, stranger.key, "f" * 32)
    assert await claim(v, thing.key, stranger.key, "f" * 32) == first
    assert (await boards.get(v.db, answer.split("|")[1])).venue != board.table.venue.id
    assert len(await venues.every(v.db)) == 3


@one_flavour
async def test_a_copy_that_is_handed_on_makes_another_venue_until_the_limit(v):
    _, v.gift = await set_up(v, "Ann")
    await set_up(v, "Cyd", 130)
    late, _ = await set_up(v, "Dee", 60)
    assert "as many venues as it may" in last_heard(late)
    gifts = await giveaways.gifts(v.db, v.rig.venue)
    assert [gift.name for gift in gifts] == ["Venue 2", "Venue 1"]


@one_flavour
async def test_a_withdrawn_giveaway_says_so_and_the_board_can_use_another_bridge(v):
    await v.db.commit([giveaways.withdraw(v.rig.venue)])
    stranger, thing = await set_up(v, "Ann")
    assert "withdrawn" in last_heard(stranger)
    await v.rig.ask(stranger, thing, "Paste a link")
    await v.region.run(2)
    code = await v.rig.server.bridge.switchboard.new_code(v.rig.venue)
    await v.after(stranger.type, f"{v.rig.server.url}/pair/{code}", seconds=15)
    assert "touch to join" in thing.prims[0].text
    assert not stranger.urls


@one_flavour
async def test_a_board_that_changes_hands_shows_nothing_of_its_last_table(v):
    def shown(thing):
        return repr([thing.data, [(prim.text, prim.media) for prim in thing.prims]])

    private = ("Zelda", v.table.id)
    kept = v.region.rez_again(v.thing, (20, 20, 22))
    given = v.region.rez_again(v.thing, (200, 200, 22), v.region.add_avatar("Ann"))
    await v.region.run(3)
    assert all(word in shown(kept) for word in private)
    assert not any(word in shown(given) for word in private)


@one_flavour
async def test_a_deeded_board_says_why_nobody_can_set_it_up(v):
    group = v.region.add_avatar("The Club")
    thing = v.region.rez_again(v.gift, v.owner.position, group)
    thing.group = group.key
    await v.region.run(3)
    await v.after(v.owner.touch, thing)
    assert "deeded to a group" in last_heard(v.owner)


@one_flavour
async def test_the_owner_of_a_closed_venue_is_told_the_way_to_a_new_one(v):
    stranger, thing = await set_up(v, "Ann")
    await close_venue(v.rig.server.bridge.switchboard, v.rig.board(thing).table.venue.id)
    await v.region.run(40)
    await v.rig.ask(stranger, thing, "")
    assert "a fresh copy of the board" in stranger.dialog.text
