"""Level Up!, on the same board and the same scripts."""

from random import Random

from bridge.sim.players import Player
from tests.lsl.test_hud import Hud
from tests.lsl.venue import told

SIX = ["Ann", "Bob", "Cyd", "Dee", "Eve", "Fay"]


async def test_switching_game_rearranges_the_prims_into_a_staircase(venue):
    v = await venue()
    await v.touch(v.owner)
    await v.click(v.owner, "Gamerunner", "Switch game", "Level Up!")
    await v.region.run(5)
    labels = [prim.text for prim in v.thing.prims[1:] if prim.alpha]
    assert len(labels) >= 20
    assert all(any(label.startswith(name) for label in labels) for name in ("Mario", "Diddy Kong"))
    await v.say(v.owner, "/gr game snl")
    await v.region.run(5)
    assert not any(prim.alpha for prim in v.thing.prims[1:])


async def test_touching_a_character_moves_it(venue):
    v = await venue()
    ann, *_ = await v.stage(game="levelup", levels={"1": ["Mario", "Toad"]})
    await v.region.run(4)
    toad = v.prim("Toad")
    height = toad.position[2]
    await v.touch(ann, 1 + v.thing.prims.index(toad))
    assert v.staging.outcome()["levels"]["2"] == ["Toad"]
    assert toad.position[2] > height


async def test_six_vote_dialogs_come_within_two_seconds_and_six_votes_at_once_count(venue):
    v = await venue()
    people = await v.stage(SIX, game="levelup", levels={"5": ["Mario"], "0": ["Toad"]})
    await v.region.run(5)
    began = v.region.now
    await v.after(people[0].say, "/up Mario", seconds=2)
    assert all(avatar.dialog.at - began < 2 for avatar in people)
    for avatar in people:
        avatar.click(next(b for b in avatar.dialog.buttons if b.upper().startswith("NO")))
    await v.region.run(4)
    assert [v.player(name)["no"] for name in SIX] == [1] * 6


async def test_one_person_plays_a_whole_game_with_bots_and_a_hud(venue):
    v = await venue(game="levelup")
    [ann] = await v.rig.seat(v.thing, "Ann")
    Player(ann, Random(1))
    hud = await Hud.worn(v.owner)
    await hud.press("Start")
    assert any("Wispbot" in line for line in hud.lines)
    await v.say(ann, "/where")
    assert any("Your Line Up" in line for line in told(ann))
    await v.rig.wait(lambda: v.table.status == "over", "the end", 7200)
    assert v.table.match.state.round == 3


async def test_bots_try_out_a_mario_snl_board_and_never_pose(venue):
    v = await venue(files={"snl": {"board": f"pull = {list(range(1, 60))}"}})
    [ann] = await v.rig.seat(v.thing, "Ann")
    Player(ann, Random(1))
    await v.say(v.owner, "/gr bots 3")
    await v.say(v.owner, "/gr start")
    await v.rig.wait(lambda: v.table.status == "over", "the end", 7200)
    assert not any(signal.startswith("pose") for signal in v.signals)
    assert not any("Yes" in dialog.buttons for dialog in ann.dialogs)
