import pytest

from board_art import Track
from board_art.board import altered_labels, lines_of
from bridge.games.snl.files.board import read_board


@pytest.mark.parametrize(
    "label", ["Fête d'été", "The Old Gazebo by the lake", "庭のあずまやでひと休み", "정원", "❤️ Bar"]
)
def test_a_label_is_drawn_whole(label):
    track = Track(labels=((5, label),))
    assert "".join(lines_of(track, 5)).replace(" ", "") == label.replace(" ", "").replace(
        "\ufe0f", ""
    )
    assert altered_labels(track) == {}


def test_a_label_that_is_not_is_named():
    long = "A very long label of forty characters ok"
    labels = (1, "Supercalifragilisticexpialidocious"), (2, "𝄞 Band"), (3, long), (4, long)
    altered = altered_labels(Track(marks=((4, "box"),), labels=(*labels, (5, "\u200b"))))
    assert altered.pop(4).endswith("…"), "an icon leaves room for two lines only"
    assert altered == {1: "Supercalifrag…", 2: "Band", 5: ""}


def test_reading_a_board_warns_of_each_label_that_is_not_drawn_as_written():
    warnings = []
    read_board("space,kind,label\n4,box,Café 사쿠라\n5,,𐐔𐐯𐑅\n6,,𝄞\n", warnings)
    assert list(map(str, warnings)) == [
        'the label on 5 is drawn as "Des"',
        "the label on 6 can't be drawn",
    ]
