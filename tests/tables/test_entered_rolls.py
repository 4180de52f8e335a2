"""A gamerunner enters rolls, which is all that a board that can't hear a die allows."""

from random import Random
from urllib.parse import quote

import pytest

from bridge.scenario import direct, file
from bridge.scenario.export import export
from bridge.sim.plain import Visitor
from bridge.tables.match import read_move
from bridge.text.names import Known
from bridge.text.rolls import Line
from tests.desk import ANN, BOB, CYD, RUNNER, open_desk
from tests.tables.test_venue_die import DIE, OTHER, name_die

BOARD = {"snl": {"board": "ladders = { 6 = 30 }\nbox = [2]"}}


def space(desk, who):
    return desk.match.state.players[desk.match.seat_of(who.key)].space


async def test_sealed_dice_take_no_roll_even_once_other_dice_are_chosen(desk):
    await desk.start(ANN, BOB)
    await desk.do(RUNNER, "gr dice venue")
    await desk.do(RUNNER, f"gr roll {desk.awaited.name} 6")
    assert desk.told(RUNNER)[-1].startswith("This game's dice are sealed")
    await desk.do(RUNNER, "gr again")
    assert desk.match.record.unchecked == "venue"
    assert desk.told(RUNNER)[-1].startswith("No die has been named")
    assert desk.board.table.deadline.seconds == 15 + 20


@pytest.mark.parametrize("dice", ["venue", "board"])
async def test_an_entered_roll_lands_in_full_and_is_logged_undone_and_exported(dice):
    async with open_desk(dice=dice, files=BOARD) as desk:
        await desk.start(ANN, BOB)
        first = desk.awaited
        await desk.do(RUNNER, f"gr roll {first.name} 5")
        await desk.do(RUNNER, "gr undo")
        desk.restart()
        await desk.settle()
        await desk.do(RUNNER, "gr roll 6")
        assert space(desk, first) == 30
        second = desk.awaited
        for face in (2, 10):
            await desk.do(RUNNER, f"gr roll {second.name} {face}")
        assert desk.match.state.players[desk.match.seat_of(second.key)].egg
        await desk.sudden_death()
        history = await desk.history()
        assert not any("seed" in line for line in desk.public)
    assert history.dice()[1:4] == [(12, 6), (12, 2), (12, 10)]
    assert "can't be verified" in history.proof().faults(history.record.seal)[0]
    assert direct.play(file.parse(export(history))).unmet() == []


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("{first} 13", "A d12 shows"),
        ("{first} 0", "A d12 shows"),
        ("{first} -2", "A d12 shows"),
        ("{first} 2.5", "A d12 shows"),
        ("{second} 6", "The game waits for"),
        ("Zed 6", "The board knows nobody"),
    ],
)
async def test_a_roll_that_cannot_be_is_refused(text, answer):
    async with open_desk(dice="venue") as desk:
        await desk.start(ANN, BOB)
        first, second = map(desk.match.names.name, desk.match.order)
        await desk.do(RUNNER, f"gr roll {text.format(first=first, second=second)}")
        assert desk.told(RUNNER)[-1].startswith(answer)
        assert await desk.verbs() == ["start"]


async def test_a_roll_typed_twice_does_not_open_the_box_too():
    async with open_desk(dice="venue", files=BOARD) as desk:
        await desk.start(ANN, BOB)
        for _ in range(2):
            desk.say(RUNNER, f"gr roll {desk.awaited.name} 2")
        await desk.settle()
        assert await desk.verbs() == ["start", "roll"]


async def test_a_game_in_which_nobody_rolls_stays_sealed():
    async with open_desk(dice="venue", game="levelup") as desk:
        await desk.start(ANN, BOB, CYD)
        assert desk.match.record.unchecked == ""


@pytest.mark.parametrize("seed", range(3))
async def test_a_line_of_the_venues_die_counts_exactly_when_it_is_the_roll_that_is_asked(seed):
    chance, people, counted = Random(seed), [ANN, BOB, CYD], 0
    die, other = DIE, OTHER
    async with open_desk(dice="venue", files={"snl": {"board": "deluxe"}}) as desk:
        await desk.start(*people, seed=str(seed))
        table, match = desk.board.table, desk.match
        await name_die(desk)
        forms = list(Line("Ann rolls 1d12: 5", ANN.key, Known("Ann", "")).forms(12))
        while table.running and counted < 30:
            if chance.random() < 0.1 or not match.die or table.paused:
                line = chance.choice(["skip", "skip", "undo", "pause", "resume", "resume"])
                await desk.do(RUNNER, f"gr {line}")
            who, sides = chance.choice(people), chance.choice([6, 12, 12, 12, 100])
            thing, face = chance.choice([die, die, die, other]), chance.randint(1, sides)
            due = (thing, sides, table.paused) == (die, match.die, False) and who == desk.awaited
            moves, table.die._forms = match.stored.moves, forms
            desk.queue(f"dice|{thing}|Die|{quote(f'{who.name} rolls 1d{sides}: {face}')}")
            await desk.settle()
            assert match.stored.moves == moves + due
            assert not due or read_move(match.log[-1]).dice[0] == (sides, face)
            counted += due
    assert counted > 5


async def test_no_name_passes_for_the_button_that_enters_a_roll():
    async with open_desk(dice="venue", files=BOARD) as desk:
        await desk.start(Visitor(ANN.key, "#1 3"), Visitor(BOB.key, "#2 3"))
        seat = desk.match.roller
        await desk.do(RUNNER, f"gr roll #{seat} 3")
        assert desk.match.state.players[seat].space == 3
