"""Time for the social game: holds, the pace, own clocks, more time, nudges and reminders."""

import pytest

from tests.desk import ANN, BOB, CYD, RUNNER, open_desk

PULLS = {"snl": {"board": f"pull = {list(range(1, 13))}"}}


async def lasts(desk):
    """Seconds until the open question has closed by itself."""
    table = desk.board.table
    asked, began = table.asked, desk.clock.now()
    while table.asked == asked:
        await desk.wait(1)
        assert desk.clock.now() < began + 700
    return desk.clock.now() - began


async def pull(desk):
    """Returns the one who pulls, and the one who is now asked."""
    puller = desk.awaited
    pulled = next(who for who in (ANN, BOB, CYD) if who != puller)
    await desk.do(puller, "roll")
    await desk.do(puller, f"pick {pulled.name}")
    return puller, pulled


@pytest.mark.parametrize(("pace", "seconds"), [("house", 20), ("relaxed", 60)])
async def test_after_a_yes_the_table_waits_for_as_long_as_it_says(pace, seconds):
    async with open_desk(files=PULLS, pace=pace) as desk:
        await desk.start(ANN, BOB, CYD)
        _, pulled = await pull(desk)
        await desk.do(pulled, "yes")
        assert f"play goes on in {seconds} seconds" in desk.public[-1]
        assert await lasts(desk) == seconds


async def test_skips_are_paid_one_at_a_time_and_one_undo_passes_over_them():
    options = {"snl": {"double_skip": True}}
    async with open_desk(files=PULLS, options=options, pace="relaxed") as desk:
        await desk.start(ANN, BOB)
        _, pulled = await pull(desk)
        await desk.do(pulled, "yes")
        await desk.do(RUNNER, "gr skip")
        assert [await lasts(desk) for _ in range(4)] == [3] * 4
        assert [line.count("skips a turn") for line in desk.public[-5:]] == [1, 1, 1, 1, 0]
        await desk.do(RUNNER, "gr undo")
        assert (desk.awaited, desk.board.table.question.kind) == (pulled, "pose")


async def test_a_partner_can_ask_for_longer_in_a_pose_and_a_bystander_cannot():
    async with open_desk(files=PULLS) as desk:
        await desk.start(ANN, BOB, CYD)
        puller, pulled = await pull(desk)
        await desk.do(pulled, "yes")
        [other] = {ANN, BOB, CYD} - {puller, pulled}
        await desk.do(other, "more")
        assert desk.told(other)[-1] == "No clock is running for you just now."
        await desk.do(pulled, "more")
        assert await lasts(desk) == 50


async def test_a_pace_holds_at_once_never_cuts_a_clock_and_yields_to_the_host(desk):
    await desk.start(ANN, BOB)
    await desk.do(RUNNER, "gr pace")
    desk.click(RUNNER, "Relaxed")
    await desk.settle()
    desk.restart()
    await desk.settle()
    assert await lasts(desk) == 45 + 2
    await desk.do(RUNNER, "gr pace house")
    assert [await lasts(desk), await lasts(desk)] == [45 + 2, 15 + 2]
    await desk.host_saves(pace="relaxed")
    assert desk.board.table.next.pace == "relaxed"
    await desk.do(RUNNER, "gr pace house")
    await desk.host_saves(side=10)
    assert desk.board.table.next.pace == "house"


async def test_an_own_clock_is_one_players_from_round_to_round_until_they_leave(desk):
    await desk.do(BOB, "join")
    await desk.do(RUNNER, "gr time bo 60")
    await desk.start(ANN)
    await desk.do(RUNNER, "gr again")
    took = [(desk.awaited, await lasts(desk)) for _ in range(2)]
    assert dict(took) == {ANN: 15 + 2, BOB: 60 + 2}
    await desk.do(BOB, "leave")
    assert not any(map(desk.board.table.next.own_clock, (ANN.key, BOB.key)))


async def test_an_own_clock_is_set_and_taken_away_by_buttons(desk):
    await desk.start(ANN, BOB)
    who = desk.awaited
    for last, seconds in (("90 s", 90), ("No own clock", 90)):
        await desk.do(RUNNER, "gr pace")
        for label in ("Own clock", who.name, last):
            desk.click(RUNNER, label)
            await desk.wait(1)
        assert desk.board.table.deadline.seconds == seconds
    assert not any(map(desk.board.table.next.own_clock, (ANN.key, BOB.key)))


@pytest.mark.parametrize("seconds", ["4", "601", "-30", "1.5", "9" * 150])
async def test_a_clock_out_of_range_is_refused(desk, seconds):
    await desk.start(ANN, BOB)
    await desk.do(RUNNER, f"gr time Ann {seconds}")
    assert desk.told(RUNNER)[-1] == "Choose a number from 5 to 600."


async def test_more_time_is_given_once_a_question(desk):
    await desk.start(ANN, BOB)
    who = desk.awaited
    await desk.wait(10)
    desk.click(who, "More time")
    await desk.settle()
    assert set(desk.menus[who.key].actions) == {"Roll", "Menu", "Pause"}
    await desk.do(who, "more")
    assert "has had its extra time" in desk.told(who)[-1]
    assert await lasts(desk) == 5 + 30 + 2


async def test_one_who_is_silent_gets_their_dialog_again_once_unless_they_are_in_another():
    async with open_desk(files=PULLS) as desk:
        await desk.start(ANN, BOB, CYD)
        puller, pulled = await pull(desk)
        seen = []
        for second in range(1, 31):
            desk.menus.clear()
            await desk.wait(1)
            seen += [(second, key) for key in desk.menus]
        assert seen == [(18, pulled.key)]
        await desk.do(RUNNER, "gr skip")
        await desk.do(RUNNER, "gr undo")
        await desk.do(RUNNER, "gr undo")
        await desk.wait(1)
        desk.click(puller, pulled.name)
        await desk.wait(25)
        assert desk.menus[puller.key].text.startswith("Which pose")


async def test_only_those_who_may_resume_are_told_to(desk):
    await desk.start(ANN, BOB)
    await desk.do(ANN, "pause")
    for who, may in ((ANN, True), (BOB, False), (CYD, False)):
        await desk.do(who, "menu")
        assert ("Resume" in desk.menus[who.key].actions) == may
    await desk.do(BOB, "roll")
    assert desk.told(BOB)[-1].startswith("Paused by Ann. They or a gamerunner can resume")
    await desk.wait(120)
    await desk.do(BOB, "roll")
    assert desk.told(BOB)[-1].endswith("say /me RESUME.")
