from random import Random

import pytest

from bridge.games.registry import GAMES
from bridge.games.rules import Entrant
from bridge.games.show import Line, Stage
from tests.games.levelup.playing import Cast, Dice
from tests.games.race import RACE


def test_a_registered_game_is_offered_and_its_key_is_its_own(register):
    assert register(RACE) is GAMES["race"] is RACE
    with pytest.raises(ValueError, match="already a game with the key 'race'"):
        register(RACE)


def test_bots_play_a_third_game_to_its_end(register):
    game, dice = register(RACE), Dice(loaded=[6, 1, 6, 1, 6, 1, 2])
    setup = game.setup({}, {})
    state, _ = game.rules.start(setup, [Entrant("1"), Entrant("2")], dice)
    while question := game.rules.question(setup, state):
        command = game.rules.bot(setup, state, question.seats[0], Random(0))
        events = game.rules.apply(setup, state, command, dice)
    stage = Stage(setup, state, Cast(), "party")
    assert game.rules.winners(state) == ["1"]
    assert game.show.narrate(stage, events) == [Line("Ann runs 2.")]
    assert [row.score for row in game.show.standings(stage)] == [20, 3]
