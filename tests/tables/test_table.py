import asyncio

import pytest

from bridge.sim.plain import Visitor
from bridge.store import games
from tests.desk import ANN, BOB, CYD, DEE, RUNNER, open_desk

PULLS = {"snl": {"board": f"pull = {list(range(1, 13))}"}}


def tokens(desk, who):
    return desk.board.table.venue.member(who.key).tokens


async def test_a_winners_token_lasts_across_games_restarts_and_boards(desk):
    await desk.start(ANN, BOB)
    await desk.sudden_death()
    winner = Visitor.named(desk.match.names.name(desk.match.winners[0]))
    desk.restart()
    other = await desk.another()
    await other.start(winner, CYD)
    assert other.match.state.players["1"].tokens == 1


async def test_undoing_a_win_takes_back_the_token_and_the_serial(desk):
    await desk.start(ANN, BOB)
    await desk.sudden_death()
    [serial] = (await desk.history()).serials.values()
    await desk.do(RUNNER, "gr undo")
    assert "no secret" in desk.public[-1]
    desk.restart()
    await desk.settle()
    assert (tokens(desk, ANN), tokens(desk, BOB)) == (0, 0)
    assert await games.by_serial(desk.switchboard.db, serial) is None
    assert (await desk.history()).row.ended is None


@pytest.mark.parametrize("dice", ["bridge", "board"])
async def test_the_same_dice_come_again_after_several_undos(dice):
    async with open_desk(dice=dice, files={"snl": {"board": "star = [50]"}}) as desk:
        await desk.start(ANN, BOB)
        for _ in range(6):
            await desk.do(desk.awaited, "roll")
        first = (await desk.history()).dice()
        for _ in range(6):
            await desk.do(RUNNER, "gr undo")
        assert await desk.verbs() == ["start"]
        await desk.do(RUNNER, "gr undo")
        assert desk.told(RUNNER)[-1] == "There is nothing more to undo."
        desk.restart()
        await desk.settle()
        for _ in range(6):
            await desk.do(desk.awaited, "roll")
        assert (await desk.history()).dice() == first


async def test_the_boards_own_dice_are_its_numbers_and_cannot_be_verified():
    async with open_desk(dice="board", files={"snl": {"board": "star = [50]"}}) as desk:
        await desk.start(ANN, BOB)
        desk.say(desk.awaited, "roll")
        request = desk.request()
        desk.take(await desk._post("", request))
        drawn = int(request.split(b"\n")[1].split(b"|")[-1].split(b",")[0])
        history = await desk.history()
    assert history.dice()[-1] == (12, drawn % 12 + 1)
    assert "can't be verified" in history.proof().faults(history.record.seal)[0]


async def test_undo_keeps_a_pause_a_stop_and_a_leave():
    async with open_desk(files=PULLS) as desk:
        await desk.start(ANN, BOB, CYD, DEE)
        puller = desk.awaited
        pulled, leaver, other = (who for who in (ANN, BOB, CYD, DEE) if who != puller)
        await desk.do(puller, "roll")
        await desk.do(puller, f"pick {pulled.name}")
        await desk.do(pulled, "accept")
        await desk.do(RUNNER, f"gr token {other.name}")
        for who, command in ((pulled, "stop"), (leaver, "leave"), (other, "pause")):
            await desk.do(who, command)
        await desk.do(RUNNER, "gr undo")
        assert tokens(desk, other) == 0
        assert (desk.match.state.poses, desk.match.plays(leaver.key)) == ([], False)
        assert desk.board.table.paused


async def test_undoing_a_removal_or_an_option_puts_it_back_for_later_rounds_too(desk):
    await desk.start(ANN, BOB, CYD)
    for command in ("gr remove Cyd", "gr set roll_slides on", "gr undo", "gr undo", "gr again"):
        await desk.do(RUNNER, command)
    assert desk.match.plays(CYD.key)
    assert not desk.match.state.roll_slides


async def test_a_pause_lasts_until_each_who_paused_has_resumed(desk):
    await desk.start(ANN, BOB)
    for who, command in ((ANN, "pause"), (CYD, "pause"), (ANN, "resume")):
        await desk.do(who, command)
    assert desk.public[-1] == "⏸ Ann is ready. Paused by Cyd."
    await desk.wait(121)
    await desk.do(DEE, "resume")
    assert desk.board.table.paused
    await desk.do(BOB, "resume")
    assert desk.public[-1].startswith("▶ RESUMED by Bob.")


async def test_those_who_had_no_seat_go_first_next_time():
    people = [Visitor.named(f"P{number}") for number in range(8)]
    async with open_desk(game="levelup") as desk:
        await desk.start(*people)
        out = [who for who in people if not desk.match.plays(who.key)]
        assert len(out) == 2 and "next game" in desk.told(out[0])[-1]
        await desk.do(RUNNER, "gr again")
        assert all(desk.match.plays(who.key) for who in out)


async def test_the_hosts_choice_replaces_a_gamerunners(desk):
    await desk.do(RUNNER, "gr game Level Up!")
    assert desk.board.table.game.key == "levelup"
    await desk.host_saves(edition=1)
    assert desk.board.table.game.key == "snl"


async def test_a_forgotten_name_is_nowhere_in_the_database(tmp_path):
    gone = Visitor.named("Zebulon")
    async with open_desk(str(tmp_path / "db")) as desk:
        other = await desk.another()
        for each in (desk, other):
            await each.start(gone, BOB, CYD)
            await each.do(RUNNER, "gr token Zebulon")
            await each.sudden_death()
            await each.do(RUNNER, "gr again")
            await each.do(gone, "pause")
        await desk.do(gone, "forget me")
        for _ in range(2):
            desk.clock.time += 30
            await desk.settle()
            await other.settle()
        db = desk.switchboard.db
        names = await db.fetch("SELECT name FROM sqlite_master WHERE type = 'table'")
        rows = str([await db.fetch(f"SELECT * FROM {name}") for (name,) in names]).lower()
        assert "bob" in rows
        assert "zebulon" not in rows
        assert gone.key not in rows
        assert not other.match.plays(gone.key)
    assert not [path for path in tmp_path.iterdir() if b"Zebulon" in path.read_bytes()]


@pytest.mark.parametrize("order", [1, -1])
async def test_undoing_a_removal_does_not_bring_back_one_who_left(desk, order):
    await desk.start(ANN, BOB, CYD)
    for who, command in [(BOB, "leave"), (RUNNER, "gr remove Bob")][::order]:
        await desk.do(who, command)
    await desk.do(RUNNER, "gr undo")
    assert not desk.match.plays(BOB.key)
    assert BOB.key not in desk.board.table.party


@pytest.mark.parametrize("game", ["snl", "levelup"])
async def test_being_forgotten_gives_no_fresh_seat_in_the_same_game(game):
    async with open_desk(game=game) as desk:
        await desk.start(ANN, BOB, CYD)
        await desk.do(BOB, "forget me")
        await desk.do(BOB, "join")
        assert not desk.match.plays(BOB.key)
        await desk.do(RUNNER, "gr again")
        assert desk.match.plays(BOB.key)


async def test_a_ban_unseats_a_player_at_the_venues_other_boards(desk):
    other = await desk.another()
    await desk.start(ANN, BOB, CYD)
    await other.do(BOB, "help")
    await other.do(RUNNER, "gr ban Bob")
    await desk.settle()
    assert not desk.match.plays(BOB.key)


async def test_a_new_round_says_whose_pause_it_ends_and_who_ended_it(desk):
    await desk.start(ANN, BOB)
    await desk.do(BOB, "pause")
    await desk.do(RUNNER, "gr confirm again")
    assert "Paused by Bob." in desk.menus[RUNNER.key].text
    desk.click(RUNNER, "Yes, now")
    await desk.settle()
    assert "▶ RESUMED by Runner, with a new round." in desk.public


async def test_one_who_gives_up_waiting_for_a_table_does_not_free_it(desk):
    async def look():
        async with desk.switchboard.tables.open(desk.table) as board:
            return board

    async with desk.switchboard.tables.open(desk.table) as held:
        quitter, waiter = asyncio.create_task(look()), asyncio.create_task(look())
        await asyncio.sleep(0)
        quitter.cancel()
        await asyncio.wait([quitter, waiter], timeout=0.05)
        assert quitter.cancelled() and not waiter.done()
    assert await waiter is held


@pytest.mark.parametrize("steps", range(1, 6))
async def test_a_request_cut_off_between_its_steps_counts_once_when_sent_again(desk, steps):
    await desk.start(ANN, BOB)
    desk.say(desk.awaited, "roll")
    request = asyncio.create_task(desk.sync())
    for _ in range(steps):
        await asyncio.sleep(0)
    request.cancel()
    await asyncio.wait([request])
    assert request.cancelled()
    await desk.settle()
    assert (await desk.verbs()).count("roll") == 1
    assert sum(" rolls " in text for to, text in desk.chat if not to) == 1
