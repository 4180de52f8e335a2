"""Random commands, waits, joins, leaves and undos, through chat, table, engine and store."""

import copy
from random import Random

import pytest

from bridge.scenario import direct, file
from bridge.scenario.export import export
from bridge.sim.plain import Visitor
from bridge.sim.players import choose
from tests.desk import RUNNER, open_desk

PEOPLE = [Visitor.named(name) for name in ("Ann", "Bob", "Cyd", "Dee", "Eve")]
ANYONE = "join join leave afk back stop pause resume resume resume roll accept refuse pass victory"
ANYONE += " yes no stay more"
RUNNERS = [
    *["gr undo"] * 5,
    *["gr resume"] * 5,
    "gr skip",
    "gr remove {name}",
    "gr allow {name}",
    "gr token {name}",
    "gr move {name} {space}",
    "gr clothes {name} {count}",
    "gr set double_skip {switch}",
    "gr set roll_slides {switch}",
    "gr set stay_in_pose {switch}",
    "gr skips {name} {count}",
    "gr egg {name} {switch}",
    "gr turn {name}",
    "gr gone {name}",
    "gr pace relaxed",
    "gr pace house",
    "gr time {name} {space}",
    "gr roll {count}",
]
DELUXE = {"snl": {"board": "deluxe"}}


async def act(desk, chance):
    """Do one random thing; return the command, or "" for a wait."""
    who, pick = chance.choice(PEOPLE), chance.random()
    if pick < 0.04:
        await desk.wait(chance.choice([5, 19, 35]))
        return ""
    if pick < 0.16:
        command = chance.choice(ANYONE.split())
    elif pick < 0.3:
        facts = {"space": chance.randrange(100), "count": chance.randrange(5)}
        switch = chance.choice(["on", "off"])
        who, command = RUNNER, chance.choice(RUNNERS).format(name=who.name, switch=switch, **facts)
    else:
        return await answer(desk, chance)
    await desk.do(who, command)
    return command


async def answer(desk, chance):
    desk.clock.time += 1
    await desk.settle()
    for who in PEOPLE:
        menu = desk.menus.get(who.key)
        if menu and (label := choose(list(menu.actions), chance)):
            desk.click(who, label)
            await desk.settle()
            return menu.actions[label]
    return ""


async def play_out(desk, chance):
    """However it was left, ordinary play must reach a win."""
    for who in PEOPLE:
        await desk.do(RUNNER, f"gr allow {who.name}")
        await desk.do(who, "join")
        await desk.do(who, "back")
    await desk.do(RUNNER, "gr set stay_in_pose off")
    for _ in range(5000):
        if not desk.board.table.running:
            return
        if desk.board.table.paused:
            await desk.do(RUNNER, "resume")
        await answer(desk, chance)
    pytest.fail("the game hangs")


def posed(state):
    return {seat for pose in state.poses for seat in pose.seats}


@pytest.mark.parametrize("seed", range(12))
async def test_mario_snl_keeps_its_promises(seed):
    chance = Random(seed)
    async with open_desk(files=DELUXE, dice=("bridge", "board")[seed % 2]) as desk:
        await desk.start(*PEOPLE[:3], seed=str(seed))
        play, table = desk.match, desk.board.table
        for _ in range(300):
            before = copy.deepcopy(play.state)
            command = await act(desk, chance)
            after, corrected = play.state, command.startswith(("gr undo", "gr clothes", "gr move"))
            all_stay = after.ask and after.ask.about == "staying"
            assert table.status != "playing" or all_stay or (table.question and table.deadline)
            if table.deadline and not table.match.waiting_bots:
                assert table.question.seconds <= table.deadline.seconds <= 99 + 30
            assert set(after.order) <= {play.seat_of(avatar) for avatar in table.party}
            if command == "gr undo":
                # Whoever is posed again has a yes in the line of play that stands.
                assert not posed(after) or "accept" in await desk.verbs()
            elif command not in ("accept", "yes"):
                assert posed(after) <= posed(before)
            for seat, was in before.players.items():
                now = after.players[seat]
                assert corrected or now.clothes <= was.clothes
                on_a_star = was.space in play.setup.board.stars
                # A second passes before each answer, and a hold may end in it.
                held = before.ask and before.ask.kind == "hold"
                if on_a_star and command and not (corrected or held) and seat != before.mover:
                    pulled_there = before.ask and before.ask.seat == seat
                    assert pulled_there or (now.space, now.clothes) == (was.space, was.clothes)
        await play_out(desk, chance)


async def story(game, seed, *, restarting):
    chance = Random(seed)
    async with open_desk(game=game, files=DELUXE, dice=("bridge", "board")[seed % 2]) as desk:
        await desk.start(*PEOPLE[:3], seed=str(seed))
        states = []
        for _ in range(120):
            who, pick = chance.choice(PEOPLE), chance.random()
            play, table = desk.match, desk.board.table
            if table.paused and pick < 0.7:
                who, command = RUNNER, "resume"
            elif pick < 0.15 or not table.question:
                command = chance.choice(ANYONE.split())
            elif pick < 0.3 or table.match.waiting_bots or not table.question.seats:
                who, command = RUNNER, chance.choice(["gr undo", "gr skip", "gr skip"])
            else:
                seat = table.question.seats[0]
                own = play.rules.bot(play.setup, play.state, seat, chance)
                who = Visitor.named(play.names.name(seat))
                command = play.game.show.spell(desk.context.stage(seat), own)
            desk.chance = Random(len(states))
            await desk.do(who, command)
            states.append((desk.match.log[-1].state, desk.board.table.status))
            if restarting:
                desk.restart()
                await desk.settle()
        return states


@pytest.mark.parametrize("game", ["snl", "levelup"])
@pytest.mark.parametrize("seed", range(2))
async def test_a_table_read_back_after_every_command_plays_the_same(game, seed):
    states = await story(game, seed, restarting=True)
    assert states == await story(game, seed, restarting=False)
    assert len(set(states)) > 20


@pytest.mark.parametrize("game", ["snl", "levelup"])
@pytest.mark.parametrize("seed", range(6))
async def test_any_game_exports_to_a_scenario_that_replays_it_and_its_dice_verify(game, seed):
    chance = Random(seed)
    async with open_desk(game=game, files=DELUXE) as desk:
        await desk.start(*PEOPLE[: 2 + seed % 2], seed=str(seed))
        for _ in range(150):
            await act(desk, chance)
        await play_out(desk, chance)
        history = await desk.history()
    replay = direct.play(file.parse(export(history)))
    assert replay.unmet() == []
    assert replay.outcome()["status"] == "over"
    announced = next(line for line in desk.public if "sealed" in line).split()[-1]
    assert history.proof().faults(announced) == []
