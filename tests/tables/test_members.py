"""A personal choice follows the person: to every table, through leaving, and through a crash."""

import pytest

from bridge.inworld.switchboard import Switchboard
from bridge.store import games, venues
from bridge.store.transfer import layout
from tests.desk import ANN, BOB, CYD, RUNNER, Visitor, open_desk

ZARA = Visitor.named("Zaramoon")


async def is_hidden(desk, who):
    seats = await games.seats(desk.switchboard.db, desk.match.id)
    return [bool(seat.unnamed) for seat in seats if seat.avatar == who.key] == [True]


async def everything(db):
    return str([await db.fetch(f"SELECT * FROM {table}") for table in layout()]).lower()


async def test_one_who_joined_unnamed_stays_so_after_leaving_and_joining(desk):
    await desk.do(ANN, "join unnamed")
    await desk.start(BOB, CYD)
    await desk.do(ANN, "leave")
    await desk.do(ANN, "join")
    assert desk.match.plays(ANN.key) and await is_hidden(desk, ANN)
    await desk.do(RUNNER, "gr again")
    assert await is_hidden(desk, ANN) and not await is_hidden(desk, BOB)


async def test_unnamed_works_after_leaving_and_at_a_board_that_is_silent(desk):
    other = await desk.another()
    await other.start(ANN, BOB, CYD)
    await desk.start(ANN, BOB, CYD)
    await desk.do(ANN, "leave")
    await desk.do(ANN, "unnamed")
    assert await is_hidden(desk, ANN) and await is_hidden(other, ANN)


async def test_named_again_counts_from_the_next_game(desk):
    await desk.do(ANN, "join unnamed")
    await desk.start(BOB, CYD)
    for command in ("named", "leave", "join"):
        await desk.do(ANN, command)
    assert await is_hidden(desk, ANN)
    await desk.do(RUNNER, "gr again")
    assert not await is_hidden(desk, ANN)


@pytest.mark.parametrize("command", ["unnamed", "join unnamed"])
async def test_going_unnamed_leaves_a_game_that_was_won_as_it_is(desk, command):
    other = await desk.another()
    for each in desk, other:
        await each.start(ANN, BOB)
        await each.do(RUNNER, "gr sudden")
        while not each.match.winners:
            await each.do(RUNNER, "gr skip")
    await desk.do(ANN, command)
    assert ("From your next game on" in str(desk.told(ANN))) is (command == "unnamed")
    assert not (await is_hidden(desk, ANN) or await is_hidden(other, ANN))
    await desk.do(RUNNER, "gr again")
    await other.do(RUNNER, "gr undo")
    assert await is_hidden(desk, ANN) and await is_hidden(other, ANN)


async def test_an_unnamed_member_is_told_so_on_a_first_touch(desk):
    await desk.do(ANN, "unnamed")
    await desk.do(ANN, "menu")
    assert "You are unnamed here" in desk.menus[ANN.key].text
    desk.click(ANN, "Join by name")
    await desk.settle()
    assert not desk.board.table.party[ANN.key].unnamed


@pytest.mark.parametrize("finisher", ["the start", "the next request"])
async def test_a_kill_after_the_first_commit_of_forgetting_loses_nothing(monkeypatch, finisher):
    async def killed(*_):
        raise SystemError

    async with open_desk(runners=["Zaramoon Resident", "bob"]) as desk:
        other, db = await desk.another(), desk.switchboard.db
        await other.start(ZARA, BOB, CYD)
        other.say(ZARA, "afk")
        await other.sync()  # It goes silent with a line about her still to confirm.
        desk.clock.time += 100
        await desk.start(ZARA, BOB, CYD)
        with monkeypatch.context() as patch, pytest.raises(SystemError):
            patch.setattr(Switchboard, "_finish", killed)
            await desk.do(ZARA, "forget me")
        assert not any("removed" in line for line in desk.told(ZARA))
        desk.restart()
        if finisher == "the start":
            await desk.switchboard.catch_up()
            assert ZARA.name not in str(await db.fetch("SELECT snapshot FROM boards"))
        await desk.settle()
        assert "removed" in desk.told(ZARA)[-1]
        await desk.do(RUNNER, "gr pause")
        assert "zaramoon" not in await everything(db)
        assert ZARA.key not in await everything(db)
        assert desk.board.table.venue.settings.runners == ["bob"]
        assert not await venues.unfinished(db)


async def test_one_who_is_forgotten_can_join_again_once_it_is_done(desk):
    await desk.do(ANN, "join")
    desk.say(ANN, "forget me")
    await desk.do(ANN, "join")
    assert "still being removed" in desk.told(ANN)[-1]
    await desk.do(ANN, "join")
    await desk.wait(3)
    assert ANN.key in desk.board.table.party


async def test_a_forgotten_name_leaves_the_files_while_the_bridge_runs(tmp_path):
    async with open_desk(str(tmp_path / "db")) as desk:
        await desk.start(ZARA, BOB, CYD)
        await desk.do(ZARA, "forget me")
        await desk.wait(2)
        assert not any(b"aramoon" in file.read_bytes() for file in tmp_path.iterdir())
