import pytest

from board_art import Track, TrackScene
from bridge.games.show import Floor
from bridge.inworld.layout import held_texture, texture_name


@pytest.mark.parametrize(
    ("board", "name", "in_release_1"),
    [
        ("Fête d'été", "snl-fete-d-ete", "snl-f-te-d-t"),
        ("さくら", "snl-sakura", "snl-board"),
        ("Classic", "snl-classic", "SNL-Classic"),
    ],
)
def test_a_texture_has_a_readable_name_and_is_found_under_its_old_one(board, name, in_release_1):
    floor = Floor(board, TrackScene(Track()))
    assert texture_name(floor) == name
    assert held_texture(floor, ["snl-deluxe", in_release_1]) == in_release_1
    assert held_texture(floor, [name, in_release_1]) == name
    assert held_texture(floor, ["snl-deluxe"]) == held_texture(None, [name]) == ""
