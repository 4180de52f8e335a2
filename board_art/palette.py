"""Colours. Those of tokens and characters are the same in pictures and in-world."""

import math

from board_art.scenes import Colour

WHITE = (255, 255, 255)
INK = (36, 25, 72)
NIGHT = (24, 17, 56)
DUSK = (47, 33, 104)
PANEL = (62, 47, 130)
WELL = (38, 28, 88)
MIST = (200, 190, 242)
STEEL = (92, 100, 128)
CREAM = (255, 249, 235)
SAND = (248, 232, 201)
GOLD = (255, 201, 60)
AMBER = (232, 146, 28)
RED = (240, 58, 82)
PINK = (255, 110, 176)
TEAL = (38, 198, 196)
BLUE = (56, 128, 245)
GREEN = (52, 184, 104)
VIOLET = (146, 88, 240)
ORANGE = (255, 138, 46)

_TOKENS = (
    "e6194b", "2f6fed", "1fa858", "ffc419", "9333ea", "ff7a1a", "14b8c4", "f032e6", "8ac926",
    "8a5a2b", "1e3a8a", "ff9ebb", "0f766e", "c4a7ff", "800f2f", "a7f3d0", "6b7280", "ffd8a8",
    "6b7a00", "93d3ff",
)  # fmt: skip
_TOKEN_COLOURS = [(red, green, blue) for red, green, blue in map(bytes.fromhex, _TOKENS)]


def token_colour(number: int) -> Colour:
    """The colour of token or character `number`, from 0. They repeat after twenty."""
    return _TOKEN_COLOURS[number % len(_TOKENS)]


def level_colour(index: int, count: int) -> Colour:
    """The colour of step `index` in a staircase of `count`. The top is gold."""
    hues = (GREEN, TEAL, BLUE, VIOLET, PINK, ORANGE)
    return GOLD if index == count - 1 else hues[index % len(hues)]


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """`colour` with `share` of `other` stirred in."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


def contrast(colour: Colour, other: Colour) -> float:
    """The WCAG contrast ratio, from 1 to 21."""
    low, high = sorted((_luminance(colour), _luminance(other)))
    return (high + 0.05) / (low + 0.05)


def ink_on(colour: Colour) -> Colour:
    """White where it is clear enough for large type on `colour`, else dark ink."""
    return WHITE if contrast(colour, WHITE) >= 3 else INK


def _luminance(colour: Colour) -> float:
    red, green, blue = (
        c / 255 / 12.92 if c <= 10 else math.pow((c / 255 + 0.055) / 1.055, 2.4) for c in colour
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
