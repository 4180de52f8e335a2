"""What is typed while two things are going on is heard as meant."""

import pytest

from bridge.rehearsal.rig import rehearse
from bridge.tables.settings import Settings
from tests.lsl.hud import Hud
from tests.lsl.test_pose_stand import ASKED
from tests.lsl.venue import Venue, one_flavour, told


@pytest.fixture
async def v():
    async with rehearse(Settings()) as rig:
        yield Venue(rig, await rig.add_board())


async def test_a_yes_that_may_be_for_the_vote_poses_nobody(v):
    _, bob, cyd = await v.stage(**ASKED)
    await v.say(v.owner, "/gr poll")
    for line in ("/yes", "yes", "/no"):
        await v.say(bob, line)
    assert v.table.is_asked(bob.key) and v.table.poll.votes[bob.key] is None
    assert told(bob)[-1].startswith("That could answer the vote or the game's question")
    await v.say(cyd, "/yes")
    assert v.table.poll.votes[cyd.key] is True
    await v.say(bob, "/poll no")
    assert "asks you for" in bob.dialog.text
    await v.say(bob, "/yes")
    assert v.table.match.poses()


async def test_a_no_from_one_in_a_pose_ends_it_even_in_a_pause_and_for_good(v):
    ann, bob, _ = await v.stage(**ASKED)
    for avatar, line in ((bob, "/yes"), (ann, "/me PAUSE"), (bob, "/no")):
        await v.say(avatar, line)
    assert (v.public[-1], v.table.match.poses()) == ("» Bob stops dancing.", ())


async def test_going_away_in_a_pause_is_not_punished_as_silence(v):
    _, bob, _ = await v.stage(**ASKED)
    for line in ("/me PAUSE", "/afk"):
        await v.say(bob, line)
    assert (v.table.is_asked(bob.key), v.player("Bob")["space"]) == (True, 9)
    assert "your question waits" in told(bob)[-1]


async def test_one_who_is_slow_and_yet_in_time_is_nudged_once_until_they_miss_a_turn(v):
    ann, bob = await v.stage(["Ann", "Bob"], board={}, dice=[1, 2] * 6)
    for seconds in (9, 9, 9, None, 9):
        await v.rig.wait(lambda: v.table.is_asked(ann.key), "Ann's turn")
        await v.region.run(seconds or 22)
        if seconds:
            await v.after(ann.say, "/roll", seconds=1.5)
        await v.after(bob.say, "/roll", seconds=1)
    nudges = [line[:14] for line in told(ann) if line[0].isdigit()]
    assert nudges == ["10 seconds to ", "3 seconds left", "10 seconds to "]


@one_flavour
async def test_a_hud_offers_resume_only_to_a_player_who_may(venue):
    v = await venue()
    ann, bob, _ = await v.stage(options={"turn_seconds": 120})
    anns, bobs = await Hud.worn(ann), await Hud.worn(bob)
    await v.say(bob, "/me PAUSE")
    assert "Resume" not in anns.lines
    await bobs.press("Resume", "Resume")
    assert not v.table.paused and "Resume" not in bobs.lines


@one_flavour
async def test_a_stop_is_heard_although_another_table_that_they_joined_is_nearer(venue):
    v = await venue()
    x, y, z = v.thing.position
    other = await v.rig.add_board(position=(x + 15, y, z))
    _, bob, _ = await v.stage(**ASKED)
    await v.say(bob, "/yes")
    await v.rig.ask(bob, other, "Join")
    await v.region.run(3)
    bob.position = x + 12, y, z
    assert v.table.match.poses()
    await v.say(bob, "/stop")
    assert not v.table.match.poses()
