"""The venue's die: what is played, what goes to the gamerunner, and what is learned."""

import json
from contextlib import asynccontextmanager
from urllib.parse import quote

import pytest

from bridge.sim.plain import Visitor
from bridge.tables.match import read_move
from tests.desk import ANN, BOB, CYD, RUNNER, open_desk

DIE, OTHER = (Visitor.named(name).key for name in ("die", "other"))
WORDING = "{name} rolled a {face}"
PLAIN = {"snl": {"board": "ladders = { 90 = 95 }"}}


async def name_die(desk, key=DIE, name="Die"):
    desk.board.table.die.look_for(RUNNER.key, desk.clock.now())
    desk.queue(f"found|{key}|{name}")
    await desk.settle()
    desk.board.table.die.confirm(key)


async def says(desk, line, *, key=DIE, speaker="Die", **facts):
    line = line.format(name=desk.awaited.name, **facts)
    desk.queue(f"dice|{key}|{quote(speaker)}|{quote(line, safe='')}")
    await desk.settle()


async def click(desk, label):
    desk.click(RUNNER, label)
    await desk.settle()


async def teach(desk, wording=WORDING):
    for face in (2, 3):
        await says(desk, wording, face=face)
        await click(desk, "Count it")


def faces(desk):
    moves = map(read_move, desk.match.log)
    return [move.dice[0][1] for move in moves if move.command.verb == "roll"]


def counts(desk):
    return sorted(label for label in desk.menus[RUNNER.key].actions if label.startswith("Count"))


@asynccontextmanager
async def playing():
    async with open_desk(dice="venue", files=PLAIN) as desk:
        await name_die(desk)
        await desk.start(ANN, BOB, CYD)
        yield desk


async def test_a_form_is_played_once_it_was_counted_for_two_people_with_two_faces():
    async with playing() as desk:
        for face in (4, 4, 5):
            await says(desk, WORDING, face=face)
            assert not any("learned" in line for line in desk.told(RUNNER))
            await click(desk, "Count it")
        assert "has learned" in desk.told(RUNNER)[-1]
        desk.restart()
        await desk.settle()
        await says(desk, WORDING, face=12)
        assert faces(desk) == [4, 4, 5, 12]
        assert "rolled" not in str(json.loads(desk.board.table.dump())["die"])


@pytest.mark.parametrize("is_taught", [False, True])
@pytest.mark.parametrize(
    "line",
    [
        "{name} rolled a 4 and a 4",
        "{name} rolled: 4, 4",
        "{name} rolls a die with 12 faces.",
        "{name} rolls 2 dice...",
        "{name} has 3 rolls left",
        "{name}, roll again in 5 seconds",
        "Roll 1d12: 7",
        "You rolled a 4",
        "/me rolls a 7",
        "Zed rolled a 4",
    ],
)
async def test_any_other_line_stops_the_clock_and_goes_to_the_gamerunner(line, is_taught):
    async with playing() as desk:
        if is_taught:
            await teach(desk)
        played, who = faces(desk), desk.awaited
        await desk.wait(12)
        await says(desk, line)
        await desk.wait(70)
        assert (faces(desk), desk.awaited, counts(desk)) == (played, who, ["Count it"])
        await click(desk, "Don't count")
        assert (faces(desk), desk.board.table.deadline.left(desk.clock.now())) == (played, 15)


async def test_two_lines_share_a_dialog_and_a_second_click_plays_nothing():
    async with playing() as desk:
        await says(desk, "{name} rolls a die with 12 faces.")
        await says(desk, "The die shows 5.")
        menu = desk.menus[RUNNER.key]
        assert counts(desk) == ["Count 12", "Count 5"] and "» The die shows 5." in menu.text
        for _ in range(2):
            desk.menus[RUNNER.key] = menu
            await click(desk, "Count 5")
        assert faces(desk) == [5]
        assert desk.told(RUNNER)[-1].startswith("The game moved on")


@pytest.mark.parametrize("wording", ["You rolled a {face}", "Ann's lucky die shows {face}"])
async def test_a_die_that_does_not_name_its_roller_is_never_trusted(wording):
    async with playing() as desk:
        for face in range(1, 9):
            await says(desk, wording, face=face)
            await desk.wait(2)
            await click(desk, "Count it")
        assert json.loads(desk.board.table.dump())["die"]["forms"] == []


async def test_a_bystander_cannot_hold_the_clock_and_an_unanswered_doubt_loses_no_turn():
    async with playing() as desk:
        for _ in range(12):
            await says(desk, "You rolled a 4")
            await desk.wait(9)
        assert await desk.verbs() == ["start", "roll"]
        assert any("so the bridge rolls for" in line for line in desk.public)
        await says(desk, "You rolled a 4")
        assert desk.board.table.deadline.seconds == 15


async def test_count_it_outlives_a_restart():
    async with playing() as desk:
        await says(desk, "Roll 1d12: 7")
        desk.restart()
        await desk.settle()
        await click(desk, "Count it")
        assert faces(desk) == [7]


async def test_after_an_undone_roll_the_form_is_counted_once_more():
    async with playing() as desk:
        await teach(desk)
        await says(desk, WORDING, face=9)
        await desk.do(RUNNER, "gr undo")
        await says(desk, WORDING, face=8)
        assert faces(desk) == [2, 3]
        await click(desk, "Count it")
        await says(desk, WORDING, face=7)
        assert faces(desk) == [2, 3, 8, 7]


async def test_a_die_that_takes_the_rollers_name_is_learned():
    async with playing() as desk:
        for face in (2, 3, 4):
            await says(desk, f"/me rolls {face}", speaker=desk.awaited.name)
            if face < 4:
                await click(desk, "Count it")
        assert faces(desk) == [2, 3, 4]


@pytest.mark.parametrize(("name", "played"), [("Die", [2, 3, 6]), ("Another", [2, 3])])
async def test_a_die_that_is_rezzed_anew_keeps_its_form_and_another_does_not(name, played):
    async with playing() as desk:
        await teach(desk)
        await says(desk, WORDING, face=5, key=OTHER)
        await desk.wait(38)
        assert desk.told(RUNNER)[-1].startswith("“Die” has said no roll for two turns")
        await name_die(desk, OTHER, name)
        await says(desk, WORDING, face=5)
        await says(desk, WORDING, face=6, key=OTHER)
        assert faces(desk) == played
