"""Each piece of state has one owner, so no change can leave two copies that disagree."""

import ast
import re
from pathlib import Path

import pytest

import bridge
from bridge.sim.plain import Visitor
from bridge.store import venues
from tests.desk import ANN, BOB, CYD, RUNNER

POSES = "name,kind\nWaltz,dance\n"


def accepted(desk, who):
    match = desk.match
    return match.game.poses.accepted(match.setup, match.state, match.seat_of(who.key))


def test_nothing_reaches_into_a_part_of_a_table():
    for path in Path(bridge.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Attribute):
                whole = ast.unparse(node)
                assert not re.search(r"\btable(\.\w+)?\._(?!replace)", whole), (path, whole)
                assert not (isinstance(node.ctx, ast.Store) and "match.stored." in whole), path


async def test_the_options_shown_are_the_running_games(desk):
    await desk.start(ANN, BOB)
    await desk.host_saves(options={"snl": {"double_skip": True}}, edition=1)
    await desk.do(RUNNER, "gr options")
    assert "double skip: off" in desk.menus[RUNNER.key].text
    await desk.do(RUNNER, "gr set double_skip on")
    assert desk.match.options()["double_skip"] is True
    assert (await desk.verbs())[-1] == "set"


async def test_an_avatar_whose_key_starts_with_b_is_no_bot(desk):
    bea = Visitor("b1a2c3d4-0000-4000-8000-000000000000", "Bea")
    await desk.do(bea, "join")
    await desk.do(RUNNER, "gr token")
    assert "Bea" in desk.menus[RUNNER.key].actions
    desk.click(RUNNER, "Bea")
    await desk.do(RUNNER, "gr hand Bea")
    table = desk.board.table
    assert (table.venue.member(bea.key).tokens, bea.key in table.runners()) == (1, True)
    await desk.do(RUNNER, "gr ban Bea")
    assert desk.board.table.venue.banned() == {bea.key: "Bea"}


async def test_a_refused_kind_holds_at_the_venues_other_board(desk):
    other = await desk.another()
    await other.start(ANN, BOB)
    await desk.do(ANN, "kinds no dance")
    await other.settle()
    assert "dance" not in accepted(other, ANN)
    assert "dance" in accepted(other, BOB)


async def test_a_kind_refused_while_removed_holds_after_the_undo(desk):
    await desk.start(ANN, BOB, CYD)
    await desk.do(RUNNER, "gr remove Ann")
    await desk.do(ANN, "kinds no dance")
    await desk.do(RUNNER, "gr undo")
    assert desk.match.plays(ANN.key)
    assert "dance" not in accepted(desk, ANN)


async def test_a_kind_that_a_player_never_saw_has_its_default(desk):
    await desk.host_saves(files={"snl": {"poses": POSES}})
    await desk.do(ANN, "kinds no dance")
    await desk.host_saves(files={"snl": {"poses": POSES + "Hug,cuddle\n"}})
    await desk.start(ANN, BOB)
    assert list(accepted(desk, ANN)) == ["cuddle"]


async def test_a_kind_that_was_refused_unseen_stays_off_and_is_asked_once(desk):
    saved = venues.enrol(desk.venue, ANN.key, "Ann")
    await desk.switchboard.db.commit(
        [saved, venues.set_accepts(desk.venue, ANN.key, '{"*": false, "dance": true}')]
    )
    await desk.host_saves(files={"snl": {"poses": POSES + "Hug,cuddle\n"}})
    await desk.do(ANN, "join")
    assert {"✔ dance", "✘ cuddle"} <= desk.menus.pop(ANN.key).actions.keys()
    await desk.do(ANN, "leave")
    await desk.do(ANN, "join")
    assert ANN.key not in desk.menus
    await desk.start(BOB)
    assert list(accepted(desk, ANN)) == ["dance"]


@pytest.mark.parametrize(("game", "seats"), [("levelup", 4), ("snl", 2)])
async def test_bots_are_chosen_for_one_game(desk, game, seats):
    for command in ("gr game levelup", "gr bots 2", f"gr game {game}"):
        await desk.do(RUNNER, command)
    await desk.start(ANN, BOB)
    assert len(desk.match.order) == seats
