"""What a newcomer is told, and what nobody has to read twice."""

from random import Random

from bridge.sim.players import Player
from tests.lsl.venue import one_flavour, told


@one_flavour
async def test_she_is_told_once_what_follows_whether_to_walk_and_which_token_is_hers(venue):
    v = await venue()
    _, bob = await v.rig.seat(v.thing, "Ann", "Bob")
    await v.touch(bob)
    assert bob.dialog.text == "Mario SNL: 2 in, waiting for the start."
    for line in ("/leave", "/join"):
        await v.say(bob, line)
    for line in ("/gr start", "/gr again"):
        await v.say(v.owner, line)
    assert sum("wait for the start" in line and "not walk" in line for line in told(bob)) == 1
    assert [line for line in told(bob) if "token" in line] == ["Your token is number 2."]
    (cyd,) = await v.rig.seat(v.thing, "Cyd")
    await v.region.run(3)
    assert "Your token is number 3." in told(cyd)
    assert not any("wait for the start" in line for line in told(cyd))


@one_flavour
async def test_a_board_with_no_pieces_speaks_of_none(venue):
    v = await venue(prims=1)
    ann, _ = await v.rig.seat(v.thing, "Ann", "Bob")
    await v.say(v.owner, "/gr start")
    assert any("wait for the start" in line for line in told(ann))
    assert not any("token" in line or "not walk" in line for line in told(ann))


@one_flavour
async def test_level_up_leaves_who_is_awaited_to_the_title(venue):
    v = await venue(game="levelup")
    for avatar in await v.rig.seat(v.thing, "Ann", "Bob", "Cyd"):
        Player(avatar, Random(avatar.name), think=(0.5, 1))
    await v.rig.start(v.thing)
    await v.rig.wait(lambda: any("vote" in line and "YES" in line for line in v.public), "a vote")
    assert "aiting for" in v.title
    assert not any("aiting for" in line or "has voted" in line for line in v.public)
