import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from board_art import Name, typefaces
from board_art.text import write
from board_art.typefaces import legible, runs

shaping = pytest.mark.skipif(not typefaces.SHAPING, reason="this Pillow has no raqm")


@pytest.mark.parametrize(
    "name", ["Zoë", "Наташа", "Αλέξης", "さくら 桜子", "Nguyễn", "🦊 Fox ★", "ᴋɪᴛᴛʏ"]
)
def test_a_name_is_drawn_as_written(name):
    assert legible(Name(name, "user")) == name


@pytest.mark.parametrize(
    ("display", "drawn"),
    [
        ("𝓢𝓽𝓮𝓵𝓵𝓪", "Stella"),
        ("Ⓜⓘⓐ Ｗ", "Mia W"),
        ("꧁༺Luna༻꧂", "Luna"),
        ("a\nb\u202e\x00\ud800", "a b"),
        ("Z" + "\u0301" * 40, "Ź\u0301\u0301"),
        ("김민준", "user"),
        ("Kim 민준", "user"),
        ("\u3164\u200b ", "user"),
        ("꧁꧂", "user"),
    ],
)
def test_a_name_is_simplified_or_gives_way_to_the_username(display, drawn):
    assert legible(Name(display, "user")) == drawn


def test_a_name_is_never_blank():
    assert legible(Name("김", "")) == "?"


@shaping
def test_arabic_words_stay_in_one_run_from_the_right():
    assert [run.text for run in runs("محمد علي", False)] == ["محمد علي"]
    assert [run.text for run in runs("علي★", False)] == ["★", "علي"]


def test_arabic_gives_way_to_the_username_where_it_cannot_be_shaped(monkeypatch):
    monkeypatch.setattr(typefaces, "SHAPING", False)
    assert legible(Name("محمد", "user")) == "user"


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text(max_size=60), st.integers(0, 300))
def test_any_text_stays_in_its_room(text, room):
    image = Image.new("RGB", (500, 200))
    assert write(image, (100, 100), text, 30, (255, 255, 255), room=room) <= room
    left, top, right, bottom = image.getbbox() or (100, 100, 100, 100)
    assert left >= 92 and right <= 108 + room and top >= 76 and bottom <= 124
