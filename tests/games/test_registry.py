from random import Random

import pytest

from bridge.games.registry import GAMES
from bridge.games.rules import Entrant, Rules
from bridge.games.show import Floor, Line, Show, Stage
from bridge.text.wording import wording
from tests.games.levelup.playing import Cast, Dice
from tests.games.old_race import OLD_RACE
from tests.games.race import RACE


def test_a_registered_game_is_offered_and_its_key_is_its_own(register):
    assert register(RACE) is GAMES["race"] is RACE
    with pytest.raises(ValueError, match="already a game with the key 'race'"):
        register(RACE)


@pytest.mark.parametrize("written", [RACE, OLD_RACE], ids=["defaults", "release 1"])
def test_bots_play_a_third_game_to_its_end(register, written):
    game, dice = register(written), Dice(loaded=[6, 1, 6, 1, 6, 1, 2])
    setup = game.setup({}, {})
    state, _ = game.rules.start(setup, [Entrant("1"), Entrant("2")], dice)
    while question := game.rules.question(setup, state):
        command = game.rules.bot(setup, state, question.seats[0], Random(0))
        events = game.rules.apply(setup, state, command, dice)
    stage = Stage(setup, state, Cast(), "party")
    assert game.rules.winners(state) == ["1"]
    assert game.show.narrate(stage, events) == [Line("Ann runs 2.")]
    assert [row.score for row in game.show.standings(stage)] == [20, 3]


def test_a_game_for_release_1_has_all_of_todays_interface(register):
    game, say = register(OLD_RACE), wording()
    for part, interface in ((game.rules, Rules), (game.show, Show)):
        assert not [name for name in vars(interface) if name[0] != "_" and not hasattr(part, name)]
    setup = game.setup({}, {})
    state = game.rules.state_type({"1": 3, "2": 0})
    stage, show = Stage(setup, state, Cast(), "party"), game.show
    assert show.intro(say) == show.help(say) == "A friendly race."
    assert (show.undo_warning(say, []), show.subtitle(stage)) == ("0 seen.", "Heat 1")
    assert [row.number for row in show.standings(stage)] == [2, 1]
    assert show.floor(setup, say) == Floor("Old party", show.backdrop(setup, say))
    assert [piece.key for piece in show.resting_pieces(setup, say)] == ["flag"]
    assert game.pose_kinds(setup) == {"stretch": True}
    assert game.poses.current(setup, state) == [(("1",), 3, "Lunge", "stretch")]
    assert game.tokens.held(state) == {"1": 2, "2": 2}
