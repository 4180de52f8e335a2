from copy import deepcopy
from dataclasses import replace

import pytest

from bridge.games.rules import Refused
from tests.games.snl.playing import RULES, SHOW, Game


def correct(game, typed, paused=False):
    word, _, text = typed.removeprefix("gr ").partition(" ")
    _, verb, args = SHOW.read(replace(game.stage, paused=paused), "", word, text)
    return game.do("", verb, *args)


def pulled():
    """Ann has pulled Bob from 50 to 12, and he is asked."""
    game = Game(10, 50, 70, dice=[2], board={"pull": [12]})
    game.do("1", "roll")
    game.do("1", "pick", "2")
    return game


def test_a_turn_given_back_is_taken_next_and_the_order_goes_on():
    game = Game(10, 30, {"space": 50, "skips": 0}, dice=[1] * 9, board={})
    game.do("", "timeout")
    correct(game, "turn Ann")
    with pytest.raises(Refused, match="turn_owed"):
        correct(game, "turn Ann")
    movers = []
    for _ in range(5):
        movers += RULES.question(game.setup, game.state).seats
        game.do(movers[-1], "roll")
    assert movers == ["2", "1", "3", "1", "2"]


@pytest.mark.parametrize(
    ("typed", "spaces", "awaited"),
    [
        ("move Cyd 5", [12, 12, 5], ("pose", ("2",))),
        ("move Bob 50", [12, 50, 70], ("roll", ("2",))),
        ("move Ann 11", [11, 50, 70], ("roll", ("2",))),
    ],
)
def test_a_move_during_a_pull_needs_a_pause_and_costs_nobody_a_penalty(typed, spaces, awaited):
    game = pulled()
    with pytest.raises(Refused, match="mid_turn"):
        correct(game, typed)
    correct(game, typed, paused=True)
    assert [player.space for player in game.state.players.values()] == spaces
    assert RULES.question(game.setup, game.state)[1:3] == awaited


def test_being_marked_away_is_no_refusal():
    game = pulled()
    correct(game, "mark Bob away")
    assert (game.state.players["2"].space, game.state.ask.seat) == (50, "3")


def test_every_correction_is_reached_by_buttons():
    game = Game(10, 30, 50)
    space, clothes, egg, skips, away, turn = SHOW.correction(game.stage, "2").choices
    assert (space.action, SHOW.correction(game.stage, "2", "move").choices) == ("gr move #2", [])
    for menu in (clothes, skips):
        correct(game, SHOW.correction(game.stage, "2", menu.action.split()[1]).choices[2].action)
    for choice in (egg, turn, away):
        assert correct(game, choice.action)[0].text.startswith("Correction: Bob")
    bob = game.state.players["2"]
    assert (bob.clothes, bob.skips, bob.egg, bob.away, game.state.owed) == (2, 2, True, True, ["2"])


def test_an_undo_says_where_to_walk_and_what_to_put_on():
    game = Game(
        {"space": 20, "egg": True}, 1, dice=[3], theme="classic", board={"slides": {"26": 7}}
    )
    earlier = replace(game.stage, view=deepcopy(game.state))
    game.do("1", "roll")
    assert [SHOW.changes(game.stage, earlier, seat) for seat in "12"] == [
        "Go back to space 20. Put 1 piece of clothing on again; that makes 4."
        " You have your egg again.",
        "",
    ]
