"""An act lands on the question that its sender saw, or on none."""

import pytest

from tests.desk import ANN, BOB, CYD, RUNNER


async def waiting_for_a_slow_player(desk):
    await desk.start(ANN, BOB, CYD)
    await desk.wait(8)
    return desk.awaited


@pytest.mark.parametrize("act", ["gr skip", "gr undo"])
async def test_one_that_was_sent_before_the_roll_was_shown_does_nothing(desk, act):
    desk.click(await waiting_for_a_slow_player(desk), "Roll")
    await desk.do(RUNNER, act)
    assert await desk.verbs() == ["start", "roll"]
    assert "moved on" in desk.told(RUNNER)[-1]


async def test_a_skip_just_after_a_slow_roll_does_nothing_and_a_later_one_acts(desk):
    desk.click(await waiting_for_a_slow_player(desk), "Roll")
    await desk.wait(1)
    await desk.do(RUNNER, "gr skip")
    assert await desk.verbs() == ["start", "roll"]
    await desk.wait(2)
    await desk.do(RUNNER, "gr skip")
    assert await desk.verbs() == ["start", "roll", "timeout"]


async def test_a_double_click_skips_one_player(desk):
    await waiting_for_a_slow_player(desk)
    await desk.do(RUNNER, "gr skip")
    await desk.do(RUNNER, "gr skip")
    assert await desk.verbs() == ["start", "timeout"]


async def test_the_button_of_an_old_menu_does_not_skip_a_new_question(desk):
    slow = await waiting_for_a_slow_player(desk)
    await desk.do(RUNNER, "gr")
    desk.click(slow, "Roll")
    await desk.wait(4)
    [skip] = [label for label, act in desk.menus[RUNNER.key].actions.items() if act == "gr skip"]
    desk.click(RUNNER, skip)
    await desk.settle()
    assert await desk.verbs() == ["start", "roll"]
    await desk.do(RUNNER, "gr")
    desk.click(RUNNER, skip)
    await desk.settle()
    assert await desk.verbs() == ["start", "roll", "timeout"]
