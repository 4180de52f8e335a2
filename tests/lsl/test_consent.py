"""A pause, a stop or a leave is never lost, overtaken or undone."""

import pytest

from tests.lsl.test_pose_stand import ASKED, stand
from tests.lsl.venue import told

SLOW = {"options": {"turn_seconds": 120}}


async def posing(v):
    """Bob, on a stand, dances with Ann."""
    seat = stand(v)
    ann, bob, cyd = await v.stage(**ASKED)
    bob.sit(seat)
    await v.click(bob, "Yes")
    assert bob.animations
    return ann, bob, cyd


async def in_an_outage(v, *lines):
    v.region.network.down = True
    await v.after(v.owner.say, "/order", seconds=25)
    v.region.network.log.clear()
    await v.rig.wait(lambda: v.region.network.log, "a try, so that none comes between the lines")
    for avatar, line in lines:
        await v.say(avatar, line)
    v.region.network.down = False
    await v.region.run(70)


async def test_a_gamerunners_resume_does_not_end_a_pause_that_came_after_it(venue):
    v = await venue()
    _, bob, _ = await v.stage(script=["Ann: /pause"], **SLOW)
    await in_an_outage(v, (v.owner, "/gr resume"), (bob, "/me PAUSE"))
    assert v.title == "Paused by Ann, Bob."
    assert any("has paused since" in line for line in told(v.owner))


async def test_a_start_does_not_follow_a_pause_that_came_after_it(venue):
    v = await venue()
    _, bob = await v.rig.seat(v.thing, "Ann", "Bob")
    await in_an_outage(v, (v.owner, "/gr start"), (bob, "/me PAUSE"))
    assert v.table.status == "waiting"


async def test_a_second_pause_counts_however_soon_it_follows(venue):
    v = await venue()
    _, bob, _ = await v.stage(**SLOW)
    await v.region.run(6.05 - v.region.now % 3)
    for avatar, line in ((bob, "/pause"), (v.owner, "/gr resume"), (bob, "/pause")):
        await v.after(avatar.say, line, seconds=1.3)
    assert v.table.paused


async def test_the_last_word_stands_after_an_outage(venue):
    v = await venue()
    _, bob, _ = await v.stage(**SLOW)
    await in_an_outage(v, (bob, "/leave"), (bob, "/join"), (bob, "/leave"))
    assert not v.table.match.plays(bob.key)


async def test_a_stop_counts_when_its_sender_is_too_fast_for_anything_else(venue):
    v = await venue()
    _, bob, _ = await posing(v)
    await v.region.run(3.1 - v.region.now % 3)
    for _ in range(5):
        await v.after(bob.touch, v.thing, seconds=0.2)
    assert "too fast" in told(bob)[-1]
    await v.after(bob.say, "/stop", seconds=5)
    assert not bob.animations


async def test_bystanders_cannot_crowd_out_a_stop(venue):
    v = await venue()
    _, bob, _ = await posing(v)
    crowd = [v.region.add_avatar(f"Watcher {n}") for n in range(8)]
    await in_an_outage(v, *((pest, "/gr " + "é" * 40) for pest in crowd * 2), (bob, "/stop"))
    assert not v.player("Bob")["posed"]


@pytest.mark.parametrize("stopped", [True, False])
async def test_an_undo_brings_a_pose_back_only_if_nobody_has_said_stop(venue, stopped):
    v = await venue()
    ann, bob, cyd = await posing(v)
    await v.say(cyd, "/roll")
    await v.say(ann, "/roll")
    await v.say(bob, "/stop" if stopped else "/where")
    await v.say(v.owner, "/gr undo")
    assert (v.player("Bob")["posed"], bob.animations) == (not stopped, set())
    assert any("back in your pose" in line for line in told(bob)) is not stopped


async def test_a_board_that_is_rezzed_again_keeps_a_pause_for_when_it_takes_over(venue):
    v = await venue()
    _, bob, _ = await posing(v)
    v.thing.take()
    v.thing = v.region.rez_again(v.thing)
    await v.region.run(8)
    assert not bob.animations
    await v.after(bob.say, "/me PAUSE", seconds=80)
    assert (v.title, bob.animations) == ("Paused by Bob.", set())


async def test_a_board_that_is_moved_out_of_an_adult_region_drops_the_adult_theme(venue):
    v = await venue(rating="ADULT", theme="classic")
    v.thing.take()
    v.region.rating, v.region.network.latency = "PG", (0.55, 0.6)
    moved = v.region.rez_again(v.thing)
    await v.region.run(100)
    board = v.rig.board(moved)
    assert (board.channel.facts.rating, board.context(0).theme) == ("PG", "party")


async def test_one_who_pauses_and_walks_off_is_not_answered_for_in_the_pause(venue):
    v = await venue()
    _, bob, _ = await v.stage(**ASKED)
    await v.click(bob, "Pause")
    await v.after(bob.leave, seconds=8)
    assert v.player("Bob")["space"] == 9
    await v.say(v.owner, "/gr resume")
    assert (v.player("Bob")["away"], v.player("Bob")["posed"]) == (True, False)


async def test_coming_back_to_the_region_does_not_end_a_chosen_absence(venue):
    v = await venue()
    _, bob, _ = await v.stage(script=["Bob: /afk"], **SLOW)
    await v.after(bob.leave, seconds=8)
    await v.after(bob.arrive, seconds=8)
    assert v.player("Bob")["away"]


async def test_a_pause_after_the_win_holds_up_the_victory_pose(venue):
    v = await venue()
    script = ["Ann: /roll", "Bob: /me PAUSE", "Ann: /victory"]
    await v.stage([{"name": "Ann", "space": 99}, "Bob"], dice=[1], script=script)
    assert v.table.question is None
