"""Exactly once, and nobody loses a turn to our outage."""

import asyncio
import copy

import pytest

from bridge.inworld import wire
from bridge.inworld.channel import MAX_OPERATIONS
from bridge.inworld.switchboard import MAX_CONFLICTS
from bridge.sim.plain import ReplyError
from bridge.store import boards
from bridge.store.database import Statement, StoreError
from tests.desk import ANN, BOB, RUNNER, open_desk


async def stored(desk):
    return await boards.get(desk.switchboard.db, desk.table)


async def test_a_repeat_is_acknowledged_again_and_changes_nothing(desk):
    await desk.start(ANN, BOB)
    desk.say(desk.awaited, "roll")
    request = desk.request()
    first, row = await desk._post("", request), await stored(desk)
    assert await desk._post("", request) == first
    assert await stored(desk) == row


async def test_a_reply_lost_in_a_crash_is_sent_by_the_next_process(desk):
    await desk.start(ANN, BOB)
    desk.say(desk.awaited, "roll")
    await desk._post("", desk.request())
    desk.restart()
    await desk.settle()
    assert await desk.verbs() == ["start", "roll"]
    assert sum(" rolls " in line for line in desk.public) == 1


async def test_a_request_from_before_a_reset_changes_nothing(desk):
    desk.say(ANN, "join")
    old = desk.request()
    desk.boot, desk.epoch, desk.unacked = "afresh", 0, []
    await desk.settle()
    assert "\nepoch|" in await desk._post("", old)
    await desk.do(BOB, "join")
    assert list(desk.board.table.party) == [BOB.key]


async def test_a_board_that_is_ahead_of_a_restored_database_starts_a_new_epoch(desk):
    desk.cursor += 50
    await desk.settle()
    await desk.do(ANN, "join")
    assert (desk.epoch, desk.public[-1]) == (2, "✚ Ann is in. That makes 1.")


async def test_a_clock_starts_only_when_the_board_has_the_question(desk):
    await desk.start(ANN, BOB)
    desk.say(desk.awaited, "roll")
    lost = desk.request()
    for _ in range(20):
        await desk._post("", lost)
        desk.clock.time += 3
    await desk.settle()
    await desk.wait(16)
    assert "timeout" not in await desk.verbs()
    await desk.wait(2)
    assert "timeout" in await desk.verbs()


async def test_a_request_that_was_sent_before_the_deadline_cannot_end_the_turn(desk):
    await desk.start(ANN, BOB)
    slow_poll = desk.request()
    desk.say(desk.awaited, "roll")
    desk.clock.time += 20
    await desk._post("", slow_poll)
    await desk._post("", slow_poll)
    await desk.settle()
    assert await desk.verbs() == ["start", "roll"]


@pytest.mark.parametrize("restart", [False, True])
async def test_after_an_outage_the_clock_starts_afresh(desk, restart):
    await desk.start(ANN, BOB)
    desk.clock.time += 300
    if restart:
        desk.restart()
    await desk.wait(15)
    assert await desk.verbs() == ["start"]


async def test_a_new_poll_releases_the_old(desk):
    await desk.start(ANN, BOB)
    held = asyncio.create_task(desk.sync(held=True))
    while not desk.clock.parked():
        await asyncio.sleep(0)
    await desk.sync()
    assert await held is False


async def test_a_reply_holds_whole_operations_and_says_how_many_are_left(desk):
    desk.board.channel.send(*[f"say|0|{'é' * 400}"] * 9)
    text = desk.request().decode().split("\n")[1].replace("|16384|", "|2048|")
    reply = await desk.switchboard.sync(desk.table, wire.seal(desk.secret, "up", [text]))
    assert wire.is_signed(desk.secret, "down", reply)
    _, head, *operations = reply.decode().split("\n")
    assert (len(operations), head.split("|")[-1]) == (2, "7")


async def test_a_board_far_behind_gets_the_present(desk):
    await desk.start(ANN, BOB)
    desk.board.channel.send(*["say|0|old news"] * (MAX_OPERATIONS + 1))
    desk.menus.clear()
    await desk.wait(3)
    assert "old news" not in desk.public
    assert desk.awaited.key in desk.menus


@pytest.mark.parametrize("event", ["say|nokey|a|a|0|join", "touch", "hello|x", "presence|x|||"])
async def test_a_broken_event_is_acknowledged_and_changes_nothing(desk, event):
    before = (await stored(desk)).snapshot
    desk.queue(event)
    await desk.sync()
    assert desk.unacked == []
    assert desk.operations[0].startswith("owner|The bridge ignored a broken event")
    assert (await stored(desk)).snapshot == before


async def test_an_unknown_command_gets_a_private_line(desk):
    await desk.do(ANN, "fly")
    assert desk.told(ANN) == ["The board does not know that command. /help lists them."]


async def test_a_wrong_secret_or_owner_is_refused_and_noted_for_the_doctor(desk):
    for field, value, status in (("secret", "wrong", 401), ("owner", ANN, 403)):
        impostor = copy.copy(desk)
        setattr(impostor, field, value)
        desk.clock.time += 100
        with pytest.raises(wire.BadRequest) as refusal:
            await impostor.sync()
        assert refusal.value.status == status
        assert (await boards.troubles(desk.switchboard.db, desk.venue))[desk.table][0] == status


async def test_a_restart_does_not_hand_the_table_to_a_copy(desk):
    desk.clock.time += 1000
    desk.restart()
    twin = copy.copy(desk)
    twin.key = ANN.key
    with pytest.raises(ReplyError, match="Another copy"):
        await twin.sync()


async def test_a_lost_pairing_reply_can_be_asked_for_again_until_the_secret_is_used(desk):
    code = await desk.switchboard.new_code(desk.venue)
    body = f"snl|1|{ANN.key}|{RUNNER.key}|{code}".encode()
    first = await desk.switchboard.pair(body)
    assert await desk.switchboard.pair(body) == first
    twin = type(desk)(desk.switchboard, desk.venue)
    twin.key = ANN.key
    await twin.pair(code)
    with pytest.raises(wire.BadRequest, match="wrong, used or too old"):
        await desk.switchboard.pair(body)


async def test_of_two_processes_that_hold_a_table_neither_loses_the_others_move(tmp_path):
    async with open_desk(str(tmp_path / "db"), files={"snl": {"board": "star = [50]"}}) as desk:
        await desk.start(ANN, BOB)
        one = desk.switchboard
        desk.restart()
        for switchboard in [desk.switchboard, one] * 4:
            desk.switchboard = switchboard
            await desk.settle()
            await desk.do(desk.awaited, "roll")
        assert await desk.verbs() == ["start"] + ["roll"] * 8


async def test_a_command_outlasts_several_saves_by_another_process_but_not_endless_ones(
    desk, monkeypatch
):
    await desk.start(ANN, BOB)
    db, rivals = desk.switchboard.db, []
    commit = db.commit

    async def beaten_to_it(statements):
        if rivals:
            await commit([rivals.pop()])
        await commit(statements)

    monkeypatch.setattr(db, "commit", beaten_to_it)
    rival = Statement("UPDATE boards SET version = version + 1", ())
    desk.say(desk.awaited, "roll")
    rivals += [rival] * MAX_CONFLICTS
    with pytest.raises(StoreError, match="keeps writing"):
        await desk.switchboard.sync(desk.table, desk.request())
    rivals += [rival] * 5
    await desk.settle()
    assert (await desk.verbs(), rivals) == (["start", "roll"], [])
