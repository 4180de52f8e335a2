from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from itertools import combinations
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops

from board_art import Move, Name, Size, SpaceKind, StairScene, Step, Track, draw, heat_map, png
from board_art.emblems import EMBLEMS, emblem
from board_art.geometry import TILE, centre
from board_art.icons import icon
from board_art.links import anchor
from board_art.page import LAYOUTS
from board_art.palette import token_colour
from board_art.text import _line as line_cache
from tests.board_art.samples import CARD, GAME, SHEET, TRACK, game, stairs

SCENES = [GAME, stairs(), SHEET, CARD]


def changed(first, second):
    return ImageChops.difference(first, second).getbbox()


def around(image, x, y, reach):
    return image.crop((round(x - reach), round(y - reach), round(x + reach), round(y + reach)))


def colours(image):
    return {colour for _, colour in image.getcolors(1 << 20)}


@pytest.mark.parametrize("scene", SCENES, ids=lambda scene: type(scene).__name__)
@pytest.mark.parametrize(("size", "pixels"), [("square", (1600, 1600)), ("preview", (1200, 630))])
def test_every_scene_has_a_post_and_a_preview(scene, size, pixels):
    image = Image.open(BytesIO(png(scene, size)))
    assert (image.format, image.size) == ("PNG", pixels)


@pytest.mark.parametrize("scene", SCENES[1:], ids=lambda scene: type(scene).__name__)
def test_only_a_track_has_a_texture(scene):
    with pytest.raises(ValueError, match="only a TrackScene"):
        draw(scene, Size.TEXTURE_1024)


def test_a_texture_is_bare():
    assert not changed(draw(GAME, Size.TEXTURE_1024), draw(game([]), Size.TEXTURE_1024))


@pytest.mark.parametrize(("size", "side"), [(Size.TEXTURE_1024, 1024), (Size.TEXTURE_2048, 2048)])
def test_a_texture_lines_up_with_the_geometry(size, side):
    image = draw(game([], track=Track()), size).convert("L")
    assert image.size == (side, side)
    for space in range(1, 81):
        x, y = (share * side for share in centre(space))
        for way in (-1, 1):
            assert image.getpixel((x + way * TILE * side * 0.45, y)) > 200, "on the tile"
            assert image.getpixel((x + way * TILE * side * 0.5, y)) < 110, "in the gap"
            assert image.getpixel((x, y + way * TILE * side * 0.5)) < 110, "in the gap"


@pytest.mark.parametrize("spaces", [[45] * 6, [55] * 20, list(range(1, 101, 5)), [7, 8] * 6])
def test_every_token_shows_on_its_space(spaces):
    image, stage = draw(game(spaces)), LAYOUTS[Size.SQUARE].stage
    for number, space in enumerate(spaces):
        x, y = (share * stage.width for share in centre(space))
        near = around(image, stage.x + x, stage.y + y, TILE * stage.width * 0.9)
        assert token_colour(number) in colours(near)


def test_twenty_show_in_the_start_lane():
    stage = LAYOUTS[Size.SQUARE].stage
    lane = draw(game([0] * 20)).crop((stage.x, stage.bottom - 85, stage.right, stage.bottom))
    assert {token_colour(number) for number in range(20)} <= colours(lane)


@pytest.mark.parametrize("path", [(0, 4, 25), (80, 84, 59), (98, 103, 88), (55, 2), (-3, 400)])
def test_the_last_move_leaves_a_trail(path):
    assert changed(draw(game([3]), "preview"), draw(game([3], last_move=Move(0, path)), "preview"))


def test_the_trail_leaves_icons_clear():
    track, stage = Track(marks=((2, "full_strip"), (4, "box"))), LAYOUTS[Size.SQUARE].stage
    still, moved = (draw(game([6], track=track, last_move=m)) for m in (None, Move(0, (2, 6))))
    for space, clear in ((2, True), (3, False), (4, True)):
        x, y = (share * stage.width for share in anchor(space))
        spot = stage.x + x, stage.y + y, TILE * stage.width * 0.25
        assert (changed(around(still, *spot), around(moved, *spot)) is None) == clear


def test_the_legend_uses_the_tracks_words():
    worded = replace(GAME, track=replace(TRACK, legend=(("pull", "Dance"),)))
    assert changed(draw(GAME), draw(worded))[1] >= LAYOUTS[Size.SQUARE].footer.y


def test_icons_and_emblems_differ_without_colour():
    shapes = [icon(kind, 48).convert("LA").tobytes() for kind in get_args(SpaceKind)]
    assert len(set(shapes)) == len(shapes)
    assert len({tuple(points) for points in EMBLEMS.values()}) == 13
    assert emblem(0, 48).getchannel("A") != emblem(0, 48, out=True).getchannel("A")


def test_a_step_shows_its_blocks_and_blocked_spots():
    steps = Step(1, 4), Step(1, 3), Step(1, 4, 1), Step(1, 4, 0, 5), Step(1, 4, 0, 6)
    pictures = [draw(StairScene((Step(0), step)), "preview") for step in steps]
    assert all(changed(*pair) for pair in combinations(pictures, 2))


@pytest.mark.parametrize("level", [0, None, "out"])
def test_all_thirteen_characters_fit_in_one_place(level):
    crowded = stairs([level] * 13)
    whole = draw(crowded, "preview")
    for index, character in enumerate(crowded.characters):
        cast = list(crowded.characters)
        cast[index] = replace(character, name="X")
        assert changed(whole, draw(replace(crowded, characters=tuple(cast)), "preview"))


@pytest.mark.parametrize("field", ["title", "venue", "date", "serial"])
def test_a_card_shows_each_field(field):
    assert changed(draw(CARD, "preview"), draw(replace(CARD, **{field: "Other"}), "preview"))


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.text(max_size=40) | st.sampled_from(["W" * 5000, "long words " * 50]), st.integers(1, 25))
def test_no_name_spills_on_the_board(text, players):
    plain = draw(game([9] * players), "preview")
    odd = draw(game([9] * players, names=[Name(text)], title=text, caption=text), "preview")
    left, _, right, _ = changed(plain, odd)
    assert left > LAYOUTS[Size.PREVIEW].stage.right and right < 1195


def test_a_picture_is_the_callers_to_change():
    before = png(GAME, "preview")
    draw(GAME, "preview").paste("red", (0, 0, 1200, 630))
    assert png(GAME, "preview") == before


def test_threads_draw_the_same_as_one():
    scenes = [game([n] * 3, names=[Name(f"Ада {n} さ")], caption=f"Turn {n}") for n in range(16)]
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda scene: draw(scene, "preview"), scenes))
    line_cache.cache_clear()
    assert together == [draw(scene, "preview") for scene in scenes]


def test_a_slide_off_the_board_is_named():
    with pytest.raises(ValueError, match="from 500 to 3"):
        draw(game([], track=Track(slides=((500, 3),))))


def test_a_heat_map_tells_by_number_what_colour_cannot():
    stage = LAYOUTS[Size.SQUARE].stage
    first, second = (heat_map(TRACK, {1: 1e6, 40: count}) for count in (1, 2))
    x, y = (share * stage.width for share in centre(40))
    assert changed(*(around(image, stage.x + x, stage.y + y, 40) for image in (first, second)))


@pytest.mark.parametrize("count", [-1, float("nan"), float("inf")])
def test_a_heat_map_refuses_what_is_no_count(count):
    with pytest.raises(ValueError, match="space 7"):
        heat_map(TRACK, {7: count})
