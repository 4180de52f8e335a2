"""The legend and `/rules`, which both come from a board's table of effects."""

from dataclasses import replace

import pytest

from board_art.geometry import TILE, centre
from bridge.games.snl.files.board import read_board
from bridge.text.wording import wording
from tests.games.snl.playing import SHOW, Game

HOUSE = """
name = "House"
pull = [29, 88]
star = [88, 90]
warp = [55]
Curse = [9, 5]

[effects.Curse]
who = "leader"
move = -10
"""


@pytest.fixture
def setup():
    return replace(Game(0, 0).setup, board=read_board(HOUSE))


def test_the_rules_explain_each_kind_that_is_on_the_board_and_say_where(setup):
    about, kinds = SHOW.about(setup, wording()), SHOW.rules(setup, wording())
    assert kinds.removeprefix(about).split("\n")[1:] == [
        "Curse (leader): back 10 (on 5, 9)",
        "Pull: ask to dance (on 29, 88)",
        "Warp: roll the d100 and land there (on 55)",
        "Star: safe (on 88, 90)",
    ]


def test_the_legend_takes_each_icon_from_a_space_that_has_no_other(setup):
    keys = SHOW.legend(setup, wording())
    assert [key.text.split()[0] for key in keys] == ["Curse", "Pull:", "Warp", "Star:"]
    for key, space in zip(keys, (5, 29, 55, 90), strict=True):
        assert (key.x, key.y) == pytest.approx(centre(space), abs=(TILE - key.size) / 2)
