import pytest

from board_art import Track, TrackScene
from bridge.games.show import Floor
from bridge.inworld.layout import held_texture, texture_name


@pytest.mark.parametrize(
    ("board", "name"),
    [("Fête d'été", "snl-fete-d-ete"), ("さくら", "snl-sakura"), ("Classic", "snl-classic")],
)
def test_a_texture_has_a_readable_name_and_is_found_in_any_case(board, name):
    floor = Floor(board, TrackScene(Track()))
    assert texture_name(floor) == name
    assert held_texture(floor, ["snl-deluxe", name.upper()]) == name.upper()
    assert held_texture(floor, ["snl-deluxe"]) == held_texture(None, [name]) == ""
