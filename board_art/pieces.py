"""The small things that move: tokens, hearts, and the dots of a trail."""

from functools import lru_cache

from PIL import Image

from board_art.palette import GOLD, INK, MIST, WHITE, ink_on, mix, token_colour
from board_art.pen import CLEAR, Paint, heart, shadowed, sprite_pen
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
def heart_pip(size: int, full: bool) -> Image.Image:
    pen = sprite_pen(size, 1.12)
    if full:
        pen.shape(heart((0, 0), 1), (255, 92, 122), 0.06)
    else:
        outline = heart((0, 0), 0.92)
        pen.line([*outline, outline[0]], 0.22, MIST)
    return pen.finish()


@lru_cache(maxsize=128)
def dot(colour: Colour, size: int, hollow: bool = False) -> Image.Image:
    pen = sprite_pen(size, 1.04)
    rings = (1, 0.92, 0.8, 0.56) if hollow else (1, 0.85, 0.6)
    paints: tuple[Paint, ...] = INK, WHITE, colour, CLEAR
    for radius, paint in zip(rings, paints, strict=False):
        pen.disc((0, 0), radius, paint)
    return pen.finish()


@lru_cache(maxsize=32)
def crown(size: int) -> Image.Image:
    pen = sprite_pen(size, 1.2)
    peaks = [(-0.85, -0.42), (-0.4, 0), (0, -0.66), (0.4, 0), (0.85, -0.42)]
    pen.shape([(-0.68, 0.6), *peaks, (0.68, 0.6)], GOLD, 0.06)
    for peak in peaks[::2]:
        pen.disc(peak, 0.16, GOLD)
    return pen.finish(outline=0.1)
