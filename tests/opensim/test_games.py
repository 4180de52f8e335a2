"""Whole games on a real OpenSimulator, on the kit's own archive, by avatars that log in."""

import asyncio
import math
import time

import pytest

from board_art import geometry
from tests.opensim.harness import CENTRE
from tests.opensim.night import NAMES, NO_HOLDS, report
from tests.opensim.viewer import text_of, until

pytestmark = pytest.mark.opensim

BOTTOM = 37
LABEL_RISE = 0.025
"""From a label's prim up to the middle of its text, in heights of the screen."""


def labelled(viewer, thing, start):
    """The lowest such prim, since a HUD puts what it hides above the screen."""
    found = (prim for prim in viewer.prims(thing)[1:] if text_of(prim.Text or "").startswith(start))
    return min(found, key=lambda prim: prim.Position.Z, default=None)


async def press(viewer, hud, label):
    """Touch the foremost plate that lies under the label."""
    await until(lambda: (prim := labelled(viewer, hud, label)) and prim.Position.Z < 1)
    at = labelled(viewer, hud, label).Position
    under = [
        prim
        for prim in viewer.prims(hud)[1:]
        if abs(prim.Position.Y - at.Y) < prim.Scale.Y / 2
        and abs(prim.Position.Z - at.Z - LABEL_RISE) < prim.Scale.Z / 2
    ]
    viewer.touch(min(under, key=lambda prim: prim.Position.X).FullID)


def is_riding(night, rider):
    """A sitter's place, like a prim's, is counted from the root prim."""
    body, token = rider.body, labelled(rider, night.board, rider.name)
    return body.ParentID and math.dist(tuple(body.Position)[:2], tuple(token.Position)[:2]) < 0.1


def space_of(night, player):
    match = night.table.match
    return match.state.players[match.seat_of(player.key)].space


async def test_a_hud_is_worn_and_pressed_and_a_token_is_ridden(night):
    bo, cyd, dee = await night.open(3, options=NO_HOLDS, files={"snl": {"board": "star = [90]"}})
    table = night.table
    bo.say("/hud")
    await bo.grant()
    [hud] = await until(bo.worn)
    await press(bo, hud, "PAUSE")
    await until(lambda: table.paused and labelled(bo, hud, "Paused by Bo Peep"))
    bo.say("/me RESUME, é😀")
    await until(lambda: not table.paused)

    token = labelled(cyd, night.board, cyd.name).FullID
    dee.sit(token)
    await until(lambda: dee.has_heard("Only its own player can ride"))
    await until(lambda: not dee.body.ParentID)
    cyd.sit(token)
    await until(lambda: cyd.has_heard("Stand up to get off") and is_riding(night, cyd))

    for _ in range(2):
        await night.play(lambda: table.is_asked(bo.key))
        await until(lambda: labelled(bo, hud, "Bo Peep to roll"))
        space = space_of(night, bo)
        await press(bo, hud, "Roll")
        await until(lambda space=space: space_of(night, bo) > space)
    await asyncio.sleep(6)
    assert space_of(night, cyd) > 0
    assert is_riding(night, cyd), (cyd.body.Position, labelled(cyd, night.board, cyd.name).Position)
    assert (bool(dee.sounds), bool(bo.chimes), dee.chimes) == (True, True, [])
    cyd.stand()
    await until(lambda: not cyd.body.ParentID)
    await night.play(lambda: table.is_asked(bo.key))
    await bo.move((20, 20, 24))
    await asyncio.sleep(5)
    space = space_of(night, bo)
    await press(bo, hud, "Roll")
    await until(lambda: space_of(night, bo) > space)


async def test_mario_snl_is_played_to_a_win_through_a_crash(night):
    bo, _, dee = await night.open(3, options=NO_HOLDS)
    match = night.table.match
    seat = match.seat_of(dee.key)
    await night.play(lambda: match.stored.moves > 10)
    await dee.crash()
    await night.play(lambda: dee.key in night.table.party.absent, 200)
    assert match.is_away(seat)
    await dee.log_in(CENTRE)
    await until(lambda: not match.is_away(seat))
    returned = len(await night.verbs())
    await night.play(lambda: not night.table.running)
    await asyncio.sleep(10)
    for player in night.players:
        token = labelled(bo, night.board, player.name).Position
        where = token.X / 16 + 0.5, 0.5 - token.Y / 16
        assert where == pytest.approx(geometry.centre(space_of(night, player)), abs=geometry.TILE)
    assert "timeout" not in (await night.verbs())[returned:]
    assert dee.dialogs[-1].at > dee.logged_in
    print(f"{match.stored.moves} moves, and {len(set(bo.sounds))} different sounds")


async def test_level_up_is_played_to_a_win(night):
    players = await night.open(6, game="levelup")
    table, spreads = night.table, []
    while table.running:
        if len(table.question.seats) == len(players):
            await until(lambda: night.asked() == players)
            times = [player.dialog.at for player in players]
            spreads.append(max(times) - min(times))
            number = table.asked
            await night.play(lambda n=number: table.asked != n)
        for player in night.asked():
            if time.monotonic() - player.dialog.at > 0.6 and len(table.question.seats) < 6:
                night.answer(player)
        await asyncio.sleep(0.05)
    assert table.match.state.round == 3
    assert "timeout" not in await night.verbs()
    report(f"{table.match.stored.moves} moves. The first vote dialog to the sixth", *spreads)


async def test_a_gamerunner_wears_the_spare_hud_and_runs_a_game_with_it(night):
    things, owner = await night.load_kit(), night.owner
    await night.pair()
    for name in NAMES[:2]:
        await night.join(await night.opensim.add_avatar(name))
    hud, table = await owner.wear(await owner.take(things["SNL HUD"]), BOTTOM), night.table
    await press(owner, hud, "Start")
    await until(lambda: table.running and labelled(owner, hud, "Skip turn"))
    mover = table.question.seats
    await asyncio.sleep(2)
    await press(owner, hud, "Skip turn")
    await until(lambda: table.question.seats != mover)
    await asyncio.sleep(2)
    await press(owner, hud, "Undo")
    await until(lambda: table.question.seats == mover)
    await owner.log_out()
    await asyncio.sleep(3)
    await owner.log_in(CENTRE)
    [hud] = await until(owner.worn)
    await asyncio.sleep(8)  # It arrives with the picture that it was saved with.
    await press(owner, hud, "PAUSE")
    await until(lambda: table.paused)
