"""A player who sits on their own token is carried with it, and never without their consent."""

import math

import numpy as np
import pytest

from bridge.inworld import channel
from bridge.sim.prim import turned
from bridge.sim.viewer.camera import Camera
from tests.lsl.venue import one_flavour, told
from tests.web.play.tabs import Tab

PLAYERS = [{"name": "Ann", "space": 5}, {"name": "Bob", "space": 44}, "Cyd"]


async def mount(v, avatar, name=None):
    link = 1 + v.thing.prims.index(v.prim(name or avatar.name))
    await v.after(avatar.sit, v.thing, link, seconds=1.5)


def is_on_token(v, avatar):
    x, y, z = v.thing.in_region(v.prim(avatar.name).position)
    over = math.dist(avatar.position[:2], (x, y)) < 0.01 and 0.4 < avatar.position[2] - z < 1
    return avatar.seat is v.thing and over


def times_told(avatar, words):
    return sum(words in line for line in told(avatar))


async def pulled_rider(v, **options):
    ann, bob, _ = await v.stage(PLAYERS, board={"pull": [9]}, dice=[4, 1, 1], options=options)
    await mount(v, bob)
    sat_at = bob.position
    await v.say(ann, "/roll")
    await v.after(ann.say, "/pick Bob", seconds=4)
    assert (bob.position, is_on_token(v, bob)) == (sat_at, False)
    assert times_told(bob, "unless you say yes") == 1
    return ann, bob, sat_at


async def test_a_rider_is_told_is_carried_and_is_left_alone_once_they_stand(venue):
    v = await venue()
    ann, bob, _ = await v.stage(PLAYERS, dice=[6, 3])
    for avatar in (ann, bob):
        await mount(v, avatar)
    assert times_told(ann, "Stand up to get off") == 1
    before = ann.position, bob.position
    await v.after(bob.stand)
    await v.say(ann, "/roll")
    await v.say(bob, "/roll")
    assert is_on_token(v, ann)
    assert (ann.position != before[0], bob.position) == (True, before[1])


async def test_a_pause_stops_a_rider_at_once_and_resume_brings_them_on(venue):
    v = await venue()
    ann, _, cyd = await v.stage(PLAYERS, dice=[11])
    await mount(v, ann)
    await v.after(ann.say, "/roll", seconds=1.2)
    await v.after(cyd.say, "/me PAUSE", seconds=0.1)
    stopped_at = ann.position
    await v.region.run(5)
    assert (ann.position, is_on_token(v, ann)) == (stopped_at, False)
    await v.say(cyd, "/me RESUME")
    assert is_on_token(v, ann)


async def test_a_pulled_rider_is_carried_after_their_yes(venue):
    v = await venue()
    _, bob, _ = await pulled_rider(v)
    await v.say(bob, "/accept")
    await v.say(bob, "/stop")
    assert is_on_token(v, bob)


@pytest.mark.parametrize("ending", ["no", "silence", "undo", "outage"])
async def test_any_other_end_to_a_pull_leaves_the_rider_where_they_were(venue, ending):
    v = await venue()
    _, bob, sat_at = await pulled_rider(v, refusal_penalty=False)
    if ending == "outage":
        v.region.network.down = True
        await v.after(bob.touch, v.thing, seconds=40)
        v.region.network.down = False
        await v.rig.wait(lambda: "Bob" in v.title, "the board to come back")
        await v.region.run(4)
        assert (bob.seat, bob.position) == (v.thing, sat_at)
    if ending == "undo":
        await v.say(v.owner, "/gr undo")
    elif ending != "silence":
        await v.say(bob, "/refuse")
    await v.rig.wait(lambda: times_told(bob, "You were not carried"), "Bob to be told", 90)
    assert (bob.seat, bob.position) == (None, sat_at)


async def test_a_rider_stays_on_when_the_board_is_drawn_afresh(venue):
    v = await venue(whole=True)
    ann, *_ = await v.stage(PLAYERS, dice=[6])
    await mount(v, ann)
    await v.after(v.thing.reset, "snl-show", seconds=5)
    await v.after(ann.say, "/roll", seconds=5)
    assert is_on_token(v, ann)
    assert times_told(ann, "Stand up to get off") == 1


async def test_nobody_stays_on_a_token_that_is_not_theirs_or_is_no_longer(venue):
    v = await venue()
    ann, bob, _ = await v.stage(PLAYERS)
    for stranger in (bob, v.region.add_avatar("Guest")):
        await mount(v, stranger, "Ann")
        assert (stranger.seat, times_told(stranger, "Only its own player")) == (None, 1)
    await mount(v, ann)
    sat_at = ann.position
    await v.say(v.owner, "/gr remove Ann")
    assert (ann.seat, ann.position, times_told(ann, "no longer yours")) == (None, sat_at, 1)
    assert sum(prim.sit_target is not None for prim in v.thing.prims) == 2


async def test_a_host_can_turn_riding_off(venue):
    v = await venue()
    ann, *_ = await v.stage(PLAYERS)
    await mount(v, ann)
    await v.host_saves(riding=False)
    await v.region.run(5)
    assert ann.seat is None
    assert not any(prim.sit_target for prim in v.thing.prims)


async def test_a_guest_may_sit_on_a_board_that_has_no_tokens(venue):
    v = await venue(game="levelup")
    guest = v.region.add_avatar("Guest")
    await v.after(guest.sit, v.thing)
    assert (guest.seat, guest.sits_on, told(guest)) == (v.thing, None, [])


async def test_a_rider_goes_to_the_start_with_their_token_when_a_new_round_begins(venue):
    v = await venue()
    ann, bob, _ = await v.stage([{"name": "Ann", "space": 99}, *PLAYERS[1:]], dice=[1])
    await mount(v, bob)
    before = bob.position
    await v.after(ann.say, "/roll", seconds=5)
    await v.after(v.owner.say, "/gr again", seconds=5)
    assert (bob.position != before, is_on_token(v, bob)) == (True, True)


@one_flavour
@pytest.mark.parametrize("loss", ["restart", "backlog"])
async def test_a_pull_that_the_board_never_heard_of_carries_nobody(venue, loss, monkeypatch):
    v = await venue()
    players = [*PLAYERS[:2], {"name": "Cyd", "space": 70}]
    ann, bob, _ = await v.stage(players, board={"pull": [9]}, dice=[4, 1, 1])
    await mount(v, bob)
    sat_at, (anns, bobs) = bob.position, (Tab(), Tab())
    async with anns.web, bobs.web:
        for avatar, page in ((ann, anns), (bob, bobs)):
            await v.after(avatar.say, "/seat", seconds=2)
            await page.open(avatar.urls[-1])
        v.region.network.down = True
        await v.after(ann.say, "/order", seconds=40)
        with monkeypatch.context() as patch:
            patch.setattr(channel, "MAX_OPERATIONS", 0)
            for page, line in ((anns, "roll"), (anns, "pick Bob"), (bobs, "refuse")):
                v.rig.board(v.thing).heard = v.region.now  # Or no page could roll.
                await page.look()
                assert not (await page.do(line))["refusal"]
                if loss == "backlog":  # As when requests arrive, and their replies don't.
                    list(v.rig.board(v.thing).tick(v.region.now))
    assert v.player("Bob")["space"] == 7
    if loss == "restart":
        v.rig.server.bridge.switchboard.tables.drop(v.rig.board(v.thing))
    v.region.network.down = False
    await v.rig.wait(lambda: times_told(bob, "You were not carried"), "Bob to be told", 90)
    assert (bob.seat, bob.position) == (None, pytest.approx(sat_at))


@one_flavour
async def test_a_rider_sees_their_token_and_the_whole_scoreboard_from_every_corner(venue):
    v = await venue(whole=True)
    riders = await v.stage([{"name": f"On{at}x", "space": at} for at in (1, 10, 91, 99)])
    panel = max(v.thing.prims[1:], key=lambda prim: prim.alpha * prim.size[0] * prim.size[2])
    half_width, _, half_height = (side / 2 for side in panel.size)
    corners = [
        np.add(panel.position, turned((x, 0, z), panel.rotation))
        for x in (-half_width, half_width)
        for z in (-half_height, half_height)
    ]
    for rider in riders:
        await mount(v, rider)
        camera, points = Camera.of(rider), [*corners, v.prim(rider.name).position]
        seen = camera.project(np.array([v.thing.in_region(tuple(at)) for at in points]))
        assert all(0 < x < camera.width and 0 < y < camera.height for x, y, _ in seen), seen
