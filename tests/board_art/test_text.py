from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from board_art import Name, alt_text, draw, text, typefaces
from board_art.page import caption_lines
from board_art.runs import runs
from board_art.spelling import drawable, legible
from board_art.text import fit, wrap, write
from tests.board_art.samples import CARD, DECORATED, game


def from_the_left(line):
    """The characters as they are seen. A bracket faces the way of its run."""
    flipped = str.maketrans("()", ")(")
    return "".join(
        run.text[::-1].translate(flipped) if run.from_right else run.text for run in runs(line)
    )


@pytest.mark.parametrize("name", DECORATED)
def test_a_name_is_drawn_as_written(name):
    assert legible(Name(name), "nobody") == name
    for run in runs(name):
        assert all(typefaces.has(run.face, c) for c in run.text if c not in " \u200c\u200d")


def test_the_letters_of_a_word_share_a_font():
    assert [len(runs(word)) for word in ("🅻🆄🅽🅰", "张伟明", "山田さくら")] == [1, 1, 1]


@pytest.mark.parametrize(
    ("display", "drawn"),
    [
        ("𐐔𐐯𐑅 Kim", "Des Kim"),
        ("𝄞Luna𝄞", "Luna"),
        ("a\nb\u202e\u2068\x00\ud800", "a b"),
        ("Z" + "\u0301" * 40, "Ź\u0301\u0301"),
        ("\u3164\u200b ", "nobody"),
        ("", "nobody"),
    ],
)
def test_what_no_font_has_takes_a_plain_form(display, drawn):
    assert legible(Name(display, "user"), "nobody") == drawn


@pytest.mark.parametrize("display", ["✿ 사쿠라 ✿", "𐐔𐐯𐑅", "\u3164", ""])
def test_a_username_is_never_drawn_or_told(display):
    def shown(username):
        name = Name(display, username)
        scenes = replace(CARD, name=name), game([5], [name], caption=f"{display} rolls.")
        return [(draw(scene, "preview"), alt_text(scene)) for scene in scenes]

    assert shown("login.name") == shown("")


MIXED = [
    ("בן-דוד", "דוד-ןב"),
    ("שרה Sara", "Sara הרש"),
    ("שרה 99", "99 הרש"),
    ("שרה 12.5%", "12.5% הרש"),
    ("(שרה) כהן", "ןהכ (הרש)"),
    ("Sara (שרה)", "Sara (הרש)"),
    ("שרה (Sara)", "(Sara) הרש"),
]


@pytest.mark.parametrize(
    ("name", "seen"), [*MIXED, ("سارة Sara", "Sara ةراس"), ("سارة 99", "99 ةراس")]
)
def test_mixed_directions_are_in_order(name, seen):
    assert from_the_left(name) == seen


@pytest.mark.parametrize("name", ["שָׁלוֹם", "مُحَمَّد", "«שרה»", "ש<ר>ה"])
def test_shaping_gets_marks_and_brackets_as_they_were_written(name):
    assert all(run.from_right for run in runs(name))
    assert "".join(run.text for run in reversed(runs(name))) == name


def test_a_name_does_not_reorder_its_caption():
    names = [Name("בן-דוד"), Name("שרה")]
    (line,) = caption_lines("בן-דוד, שרה: 12 and 34.", names, 20, 1000)
    assert from_the_left(line) == "דוד-ןב, הרש: 12 and 34."
    (line,) = caption_lines("שרה has left.", [], 20, 1000)
    assert from_the_left(line) == "הרש has left."


def test_a_half_space_keeps_persian_letters_apart():
    assert text._line("علی\u200cرضا", 40, False) != text._line("علیرضا", 40, False)


def test_letters_join_and_vowel_signs_move():
    def glyphs(word):
        return [glyph.number for glyph in text._shaped(word, False)[0]]

    assert not set(glyphs("ممم")) & set(glyphs("م"))
    assert glyphs("कि")[1:] == glyphs("क")
    assert glyphs("(א")[-1:] == glyphs(")")


def test_ornaments_give_way_before_letters_do():
    assert fit("꧁༺Bella༻꧂", 30, 100) == ("Bella", 30)


def test_japanese_breaks_between_phrases():
    assert wrap("あなたの番です。サイコロを振ってください。", 20, 300) == [
        "あなたの番です。",
        "サイコロを振ってください。",
    ]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.text(max_size=60)
    | st.text("aא1١ س(\u0301\u2068\u2069\u200e\u200c\u200d᭄\ufff9\ufffc", max_size=20),
    st.integers(0, 300),
    st.booleans(),
)
def test_any_text_stays_in_its_room(line, room, display):
    def visible(chars):
        return sorted(char for char in chars if char.isprintable())

    assert visible(c for run in runs(drawable(line)) for c in run.text) == visible(drawable(line))
    image = Image.new("RGB", (500, 200))
    assert write(image, (100, 100), line, 30, (255, 255, 255), room=room, display=display) <= room
    left, top, right, bottom = image.getbbox() or (100, 100, 100, 100)
    assert left >= 92 and right <= 108 + room and top >= 76 and bottom <= 124
