"""The small things that move: tokens, hearts, and the dots of a trail."""

from functools import lru_cache

from PIL import Image

from board_art.palette import GOLD, INK, WHITE, ink_on, mix, token_colour
from board_art.pen import CLEAR, Paint, garment, heart, shadowed, sprite_pen
from board_art.scenes import Colour


@lru_cache(maxsize=512)
def token(number: int, size: int, ringed: bool = False) -> Image.Image:
    """A numbered counter `size` pixels across, on a larger sprite that holds its ring."""
    pen, colour = sprite_pen(round(size * 1.4), 1.4), token_colour(number)
    if ringed:
        pen.disc((0, 0), 1.24, INK)
        pen.disc((0, 0), 1.18, GOLD)
    pen.disc((0, 0), 1.02, INK)
    pen.disc((0, 0), 0.95, WHITE)
    pen.disc((0, 0), 0.82, mix(colour, INK, 0.25))
    pen.disc((0, -0.05), 0.77, colour)
    pen.word((0, -0.02), str(number + 1), 1.3 if number < 9 else 1.08, ink_on(colour))
    return shadowed(pen.finish(), size * 0.07, 0.5)


@lru_cache(maxsize=64)
def heart_pip(size: int, full: bool, ink: Colour, garments: bool) -> Image.Image:
    pen, shape = sprite_pen(size, 1.12), garment if garments else heart
    if full:
        pen.shape(shape((0, 0), 1), (255, 92, 122), 0.06)
    else:
        outline = shape((0, 0), 0.92)
        pen.line([*outline, outline[0]], 0.22, ink)
    return pen.finish()


@lru_cache(maxsize=128)
def dot(colour: Colour, size: int) -> Image.Image:
    pen = sprite_pen(size, 1.04)
    for radius, paint in ((1, INK), (0.85, WHITE), (0.6, colour)):
        pen.disc((0, 0), radius, paint)
    return pen.finish()


@lru_cache(maxsize=64)
def frame(colour: Colour, size: int) -> Image.Image:
    """A border for a tile, which leaves what is on it showing."""
    pen = sprite_pen(size, 1)
    rings: tuple[tuple[float, Paint], ...] = (
        (1, WHITE),
        (0.96, colour),
        (0.85, WHITE),
        (0.82, CLEAR),
    )
    for half, paint in rings:
        pen.box((-half, -half), (half, half), half - 0.7, paint)
    return pen.finish()


@lru_cache(maxsize=32)
def crown(size: int) -> Image.Image:
    pen = sprite_pen(size, 1.2)
    peaks = [(-0.85, -0.42), (-0.4, 0), (0, -0.66), (0.4, 0), (0.85, -0.42)]
    pen.shape([(-0.68, 0.6), *peaks, (0.68, 0.6)], GOLD, 0.06)
    for peak in peaks[::2]:
        pen.disc(peak, 0.16, GOLD)
    return pen.finish(outline=0.1)
