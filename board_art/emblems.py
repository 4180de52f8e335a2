"""Thirteen plain emblems for the staircase's characters, and its blocks."""

from functools import lru_cache

from PIL import Image

from board_art.palette import CREAM, GOLD, INK, RED, VIOLET, WHITE, contrast, mix, token_colour
from board_art.pen import Pen, Point, arc, heart, polar, shadowed, sprite_pen, star
from board_art.scenes import Colour

_O = (0.0, 0.0)


def _petals() -> list[Point]:
    return [p for a in range(-90, 270, 72) for p in arc(polar(_O, 0.35, a), 0.24, a - 95, a + 95)]


EMBLEMS: dict[str, list[Point]] = {
    "bolt": [(0.18, -0.6), (-0.38, 0.1), (-0.04, 0.1), (-0.18, 0.6), (0.38, -0.12), (0.04, -0.12)],
    "moon": [*arc((0.04, 0), 0.55, 20, 270), *arc((0.3, -0.18), 0.42, 232, 52)],
    "heart": heart((0, 0.04), 0.53),
    "flower": _petals(),
    "gem": [(-0.3, -0.38), (0.3, -0.38), (0.55, -0.08), (0, 0.54), (-0.55, -0.08)],
    "drop": [(0, -0.6), *arc((0, 0.16), 0.39, -30, 210)],
    "tower": [
        (-0.42, 0.5), (-0.28, -0.05), (-0.42, -0.15), (-0.42, -0.48), (-0.27, -0.48),
        (-0.27, -0.3), (-0.08, -0.3), (-0.08, -0.48), (0.08, -0.48), (0.08, -0.3), (0.27, -0.3),
        (0.27, -0.48), (0.42, -0.48), (0.42, -0.15), (0.28, -0.05), (0.42, 0.5),
    ],
    "spark": star(_O, 0.62, 4, 0.36),
    "hourglass": [(-0.4, -0.5), (0.4, -0.5), (0.06, 0), (0.4, 0.5), (-0.4, 0.5), (-0.06, 0)],
    "sun": star(_O, 0.6, 10, 0.62),
    "dart": [(0, -0.56), (0.46, 0.46), (0, 0.2), (-0.46, 0.46)],
    "mountain": [(-0.56, 0.34), (-0.14, -0.48), (0.12, 0.0), (0.28, -0.2), (0.56, 0.34)],
    "fir": [
        (0, -0.6), (0.3, -0.14), (0.16, -0.14), (0.44, 0.32), (0.07, 0.32), (0.07, 0.54),
        (-0.07, 0.54), (-0.07, 0.32), (-0.44, 0.32), (-0.16, -0.14), (-0.3, -0.14),
    ],
}  # fmt: skip


@lru_cache(maxsize=256)
def emblem(number: int, size: int, out: bool = False, moved: bool = False) -> Image.Image:
    """A character's piece, `size` pixels across: crossed if out, ringed if it has just moved."""
    pen, colour = sprite_pen(round(size * 1.4), 1.4), token_colour(number)
    if out:
        colour = mix(colour, (120, 115, 140), 0.8)
    if moved:
        _square(pen, 1.22, INK)
        _square(pen, 1.16, GOLD)
    _square(pen, 1.02, INK)
    _square(pen, 0.96, (190, 185, 205) if out else WHITE)
    _square(pen, 0.85, mix(colour, INK, 0.25))
    pen.box((-0.85, -0.85), (0.85, 0.75), 0.4, colour)
    points = list(EMBLEMS.values())[number % len(EMBLEMS)]
    pen.shape(
        [(x, y - 0.04) for x, y in points],
        WHITE if contrast(colour, WHITE) > 2.3 else mix(colour, INK, 0.75),
        0.035,
    )
    if out:
        pen.disc((0.76, -0.76), 0.46, INK)
        pen.disc((0.76, -0.76), 0.4, RED)
        _cross(pen, (0.76, -0.76), 0.16, 0.12, WHITE)
    return shadowed(pen.finish(), size * 0.06)


@lru_cache(maxsize=32)
def face_down(size: int) -> Image.Image:
    """The back of a block."""
    pen = sprite_pen(size, 1.1)
    pen.box((-1, -1), (1, 1), 0.24, CREAM)
    pen.box((-0.86, -0.86), (0.86, 0.86), 0.14, mix(VIOLET, INK, 0.3))
    pen.shape(star(_O, 0.74, 2, 1), VIOLET)
    pen.shape(star(_O, 0.48, 4, 0.34), GOLD)
    return pen.finish(outline=0.06)


@lru_cache(maxsize=64)
def spot(size: int, ground: Colour, blocked: bool) -> Image.Image:
    """A place for a character: an empty socket, or one that is shut."""
    pen = sprite_pen(size)
    if blocked:
        _square(pen, 0.96, mix(INK, ground, 0.18))
        _cross(pen, _O, 0.4, 0.22, CREAM)
    else:
        _square(pen, 0.96, mix(ground, INK, 0.2))
        pen.box((-0.96, -0.82), (0.96, 0.96), 0.48, mix(ground, INK, 0.1))
    return pen.finish()


def _square(pen: Pen, half: float, colour: Colour) -> None:
    pen.box((-half, -half), (half, half), half - 0.45, colour)


def _cross(pen: Pen, at: Point, half: float, width: float, colour: Colour) -> None:
    for way in (-half, half):
        pen.line([(at[0] - half, at[1] - way), (at[0] + half, at[1] + way)], width, colour)
