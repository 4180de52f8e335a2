"""What scenarios can't reach: the draw, bots, and the commands that only a table sends."""

from itertools import permutations, product
from random import Random

import pytest

from bridge.games.game import Faults
from bridge.games.rules import Command, Entrant, Refused
from bridge.games.snl import GAME
from tests.games.snl.playing import RULES, Dice, Game

SETUP = GAME.configure({"step_seconds": 0}, {})


def start(*seats, dice=None):
    return RULES.start(SETUP, [Entrant(seat) for seat in seats], dice or Dice())[0]


def test_every_order_is_equally_likely():
    orders = [RULES.seats(start(*"123", dice=Dice(f))) for f in product((1, 2, 3), (1, 2))]
    assert sorted(orders) == list(permutations("123"))


def test_the_twenty_first_waits_for_the_next_round():
    state = start(*map(str, range(1, 21)))
    with pytest.raises(Refused, match="full"):
        RULES.apply(SETUP, state, Command("21", "join", ("0",)), Dice())


def test_tokens_are_handed_on_however_many_come_and_go():
    state = start(*"123")
    for seat in map(str, range(4, 150)):
        RULES.apply(SETUP, state, Command(seat, "join"), Dice())
        if int(seat) in range(4, 134):
            RULES.apply(SETUP, state, Command(seat, "leave"), Dice())
    RULES.apply(SETUP, state, Command("5", "join"), Dice())
    assert sorted(state.players[seat].number for seat in state.order) == list(range(20))


def test_tokens_come_with_a_latecomer_and_stay_listed_after_they_leave():
    game = Game(0, 0)
    game.do("3", "join", "2", "dance")
    game.do("", "remove", "3")
    assert GAME.tokens.held(game.state) == {"1": 0, "2": 0, "3": 2}
    game.do("", "allow", "3")
    game.do("3", "join", "2")
    assert game.state.players["3"].accepts == ("dance",)


def test_a_halt_pays_off_no_skips():
    game = Game(0, {"skips": 2})
    game.do("1", "leave")
    with pytest.raises(Refused, match="too_few"):
        game.do("", "resume")
    assert game.state.players["2"].skips == 2


def test_bots_do_not_play_on_when_every_person_is_away():
    state = start("1", "b1", "b2")
    RULES.apply(SETUP, state, Command("1", "away"), Dice())
    RULES.apply(SETUP, state, Command("1", "back"), Dice())
    assert RULES.halted(state) == "all_away"
    RULES.apply(SETUP, state, Command("", "resume"), Dice())
    assert not RULES.halted(state)


@pytest.mark.parametrize("seed", range(5))
def test_one_person_among_bots_is_never_asked_about_a_pose(seed):
    dice, chance = Dice(seed=seed), Random(seed)
    state = start("1", "b1", "b2", "b3", dice=dice)
    while ask := state.ask:
        assert ask.about not in ("pull", "offer")
        RULES.apply(SETUP, state, RULES.bot(SETUP, state, ask.seat, chance), dice)
    assert RULES.winners(state)


def test_nobody_is_put_in_a_pose_other_than_the_one_they_agreed_to():
    bare = {"space": 14, "clothes": 0}
    game = Game(10, bare, bare, dice=[4])
    game.do("1", "roll")
    game.do("1", "pick", "2", "Conga")
    game.do("2", "accept")
    with pytest.raises(Refused, match="one_pose"):
        game.do("1", "pick", "3", "Tango")


def test_a_scenario_may_use_a_board_that_check_dislikes():
    game = Game(0, 0, dice=[4], board={"ladders": {"4": 100, "9": 2}, "strip": [100]})
    game.do("1", "roll")
    assert RULES.winners(game.state) == ("1",)


@pytest.mark.parametrize(
    ("players", "file", "named"),
    [
        ([100, 0], {}, "players.0.space"),
        ([{"hat": 1}, 0], {}, "players.0.hat"),
        ([0], {}, "players"),
        ([0, 0], {"board": {"goomba": [95]}}, "goomba"),
        ([0, 0], {"board": {"ladders": [4]}}, "ladders"),
        ([0, 0], {"options": {"box_die": 7}}, "box_die"),
    ],
)
def test_a_scenario_that_cannot_be_played_names_the_cause(players, file, named):
    with pytest.raises(Faults, match=named):
        Game(*players, **file)
