import pytest

from board_art import alt_text
from tests.board_art.samples import CARD, SHEET, game, stairs


def test_a_board_is_told_leader_first():
    assert alt_text(game([0, 34], caption="Bram rolls 8!")) == (
        "Game board: Mario SNL at The Lantern Room. Bram rolls 8! "
        "Bram (to play) is on 34 with 3 hearts. Ada Quill is at the start with 4 hearts."
    )


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (stairs(), "Level 2: Garnet Jr., 2 face-down blocks, 1 blocked spot."),
        (stairs(), "Out: Little Lark."),
        (SHEET, "Esme Fairweather (winner) has 62 points (Round 1: 17, Round 2: 20,"),
        (CARD, "19 rolls, 3 ladders climbed, 2 hearts left. Serial 7K2M-9QXD."),
    ],
)
def test_what_is_drawn_is_told(scene, words):
    assert words in alt_text(scene)
