from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageStat

from board_art import draw, recap, render
from tests.board_art.samples import SHEET, long_game, stairs


def error(gif, frame, scene):
    gif.seek(frame)
    difference = ImageChops.difference(gif.convert("RGB"), draw(scene).reduce(2))
    return difference.convert("L").point(lambda level: 255 * (level > 48))


def matches(gif, frame, scene):
    return ImageStat.Stat(error(gif, frame, scene)).mean[0] < 0.05


def test_a_very_long_game_is_thinned_and_keeps_both_ends():
    scenes = long_game(2000)
    data = recap(scenes)
    gif = Image.open(BytesIO(data))
    assert len(data) < 8_000_000
    assert gif.n_frames == render.MAX_FRAMES
    assert matches(gif, 0, scenes[0]) and not matches(gif, 0, scenes[-1])
    assert matches(gif, gif.n_frames - 1, scenes[-1])


def test_frames_are_dropped_until_the_file_fits(monkeypatch):
    scenes = long_game(8)
    limit = len(recap(scenes)) * 3 // 4
    monkeypatch.setattr(render, "MAX_BYTES", limit)
    data = recap(scenes)
    gif = Image.open(BytesIO(data))
    assert len(data) < limit
    assert matches(gif, gif.n_frames - 1, scenes[-1])


def test_kinds_of_scene_can_be_mixed():
    gif = Image.open(BytesIO(recap([stairs(), SHEET])))
    assert matches(gif, 0, stairs()) and matches(gif, 1, SHEET)


def test_a_recap_of_nothing_is_refused():
    with pytest.raises(ValueError, match="at least one"):
        recap([])
