"""From a description to a picture, and from a whole game to an animated GIF."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image

from board_art.board import board
from board_art.card import draw_card
from board_art.evening import draw_evening
from board_art.page import LAYOUTS, Size, backdrop
from board_art.poster import draw_poster
from board_art.scenes import (
    Card,
    EveningCard,
    Poster,
    Scene,
    SheetScene,
    StairScene,
    Subject,
    TrackScene,
)
from board_art.sheet import draw_sheet
from board_art.stairs import draw_stairs
from board_art.track import draw_track

_TEXTURES = {Size.TEXTURE_1024: 1024, Size.TEXTURE_2048: 2048}


MAX_BYTES = 8_000_000
MAX_FRAMES = 120
_PICKED = 235  # with 20 for the backdrop, that leaves one of the 256 colours for "unchanged"
_FRAME_MS = 450
_ENDING_MS = 4000


def draw(scene: Subject, size: Size = Size.SQUARE) -> Image.Image:
    """A new RGB image, which is the caller's to change."""
    size = Size(size)
    if size in _TEXTURES:
        if not isinstance(scene, TrackScene):
            raise ValueError(f"only a TrackScene has a {size} form, not a {type(scene).__name__}")
        return board(scene.track, _TEXTURES[size], scene.words)
    match scene:
        case TrackScene():
            return draw_track(scene, LAYOUTS[size])
        case StairScene():
            return draw_stairs(scene, LAYOUTS[size])
        case SheetScene():
            return draw_sheet(scene, LAYOUTS[size])
        case Card():
            return draw_card(scene, LAYOUTS[size])
        case EveningCard():
            return draw_evening(scene, LAYOUTS[size])
        case Poster():
            return draw_poster(scene, LAYOUTS[size])
    raise TypeError(f"can't draw a {type(scene).__name__}")


def png(scene: Subject, size: Size = Size.SQUARE) -> bytes:
    """`draw`, saved with Pillow's default PNG settings."""
    file = BytesIO()
    draw(scene, size).save(file, "PNG")
    return file.getvalue()


def recap(scenes: Sequence[Scene]) -> bytes:
    """An 800 px GIF under 8 MB. A long game is thinned evenly, keeping its first and last scene."""
    if not scenes:
        raise ValueError("a recap needs at least one scene")
    count = min(len(scenes), MAX_FRAMES)
    palette = _palette([scenes[index] for index in _spaced(len(scenes), min(count, 4))])
    frames = [
        draw(scenes[index]).reduce(2).quantize(palette=palette, dither=Image.Dither.NONE)
        for index in _spaced(len(scenes), count)
    ]
    while len(data := _gif([frames[index] for index in _spaced(len(frames), count)])) >= MAX_BYTES:
        count = int(count * MAX_BYTES / len(data) * 0.85)
    return data


def _spaced(total: int, count: int) -> list[int]:
    if count < 2:
        return [total - 1]
    return [round(step * (total - 1) / (count - 1)) for step in range(count)]


def _palette(samples: Sequence[Scene]) -> Image.Image:
    """One palette for all frames: nothing flickers, and only what changes is stored."""
    strip = Image.new("RGB", (400, 400 * len(samples)))
    for index, scene in enumerate(samples):
        strip.paste(draw(scene).resize((400, 400), Image.Resampling.NEAREST), (0, 400 * index))
    found = strip.quantize(_PICKED, Image.Quantize.MAXCOVERAGE, kmeans=2).getpalette() or []
    # The backdrop's shades are too close to be picked, and would show as bands.
    shades = backdrop((1, 255 - _PICKED)).tobytes()
    palette = Image.new("P", (1, 1))
    palette.putpalette([*found[: 3 * _PICKED], *shades])
    return palette


def _gif(frames: Sequence[Image.Image]) -> bytes:
    file, times = BytesIO(), [_FRAME_MS] * (len(frames) - 1) + [_ENDING_MS]
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=times, loop=0)
    return file.getvalue()
