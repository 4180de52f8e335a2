"""A board in a region that throttles it, restarts, or crashes back to an older state."""

import pytest

from tests.lsl.venue import told

SLOW = {"options": {"turn_seconds": 120}}


def spaces(v):
    return [v.player(name)["space"] for name in ("Ann", "Bob", "Cyd")]


async def test_a_throttle_is_sat_out_however_people_click_and_costs_no_turn(venue):
    v = await venue()
    ann, *_ = await v.stage(dice=[3])
    v.region.network.throttle(v.thing.key)
    for _ in range(8):
        await v.after(ann.say, "/where", seconds=2)
    await v.say(ann, "/pause")
    assert v.region.flavour.opensim or "holding back" in told(ann)[-1]
    assert await v.region.until(lambda: v.table.paused, 30)
    await v.region.run(5)
    await v.say(ann, "/resume")
    await v.say(ann, "/roll")
    assert spaces(v) == [3, 0, 0]


@pytest.mark.parametrize("in_a_later_epoch", [False, True])
async def test_after_a_crash_it_shows_the_present_and_takes_the_next_roll(venue, in_a_later_epoch):
    v = await venue()
    ann, bob, cyd = await v.stage(dice=[3, 2, 5], **SLOW)
    crash = v.region.save()
    if in_a_later_epoch:
        await v.after(v.thing.reset, seconds=8)
    await v.click(ann, "Roll")
    await v.after(bob.click, "Roll", seconds=8)
    places = [v.prim(name).position for name in ("Ann", "Bob")]
    crash(30)
    assert "Ann to roll" in v.title
    await v.region.run(45)
    assert "Cyd to roll" in v.title
    assert [v.prim(name).position for name in ("Ann", "Bob")] == places
    await v.click(cyd, "Roll")
    assert spaces(v) == [3, 2, 5]


async def test_the_first_pause_after_a_crash_is_not_taken_for_a_repeat(venue):
    v = await venue()
    ann, *_ = await v.stage(**SLOW)
    crash = v.region.save()
    for _ in range(6):
        await v.say(ann, "/where")
    await v.after(crash, 30, seconds=30.05)
    await v.after(ann.say, "PAUSE", seconds=8)
    assert v.table.paused


@pytest.mark.parametrize("crashes", [False, True])
async def test_a_command_that_waited_when_the_region_was_saved_is_done_once(venue, crashes):
    v = await venue()
    ann, *_ = await v.stage(**SLOW)
    v.region.network.loss = 1
    await v.say(ann, "/where")
    await v.after(ann.say, "/order", seconds=0.2)
    restart = v.region.save() if crashes else v.region.restart
    v.region.network.loss = 0
    if crashes:
        await v.region.run(10)
        await v.after(v.thing.reset, seconds=8)
    await v.after(restart, 30, seconds=45)
    assert sum(line.startswith("Order:") for line in told(ann)) == 1
