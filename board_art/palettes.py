"""The colours that a track can be drawn in. Everything is in the same place in all of them."""

from typing import NamedTuple

from board_art.palette import (
    CREAM,
    GOLD,
    GREEN,
    INK,
    MIST,
    NIGHT,
    PANEL,
    PINK,
    SAND,
    TEAL,
    WHITE,
    mix,
)
from board_art.scenes import Colour


class Chute(NamedTuple):
    edge: Colour
    rail: Colour
    bed: Colour
    stripe: Colour
    sign: Colour


class Palette(NamedTuple):
    ground: Colour
    lane: Colour
    start: Colour
    arrows: Colour
    tiles: tuple[Colour, Colour]
    """Odd and even spaces."""
    goal: Colour
    ink: Colour
    """Of numbers and labels."""
    wash: tuple[Colour, float]
    """What is stirred into the tint of a space's kind, and how much, to make its tile."""
    wood: Colour
    bark: Colour
    chute: Chute
    pipe: Colour
    rims: tuple[Colour, Colour] | None = None
    """A line round each plain tile, in the first row and in the last. Dark tiles need it."""
    glows: bool = False


CANDY = Palette(
    ground=PANEL,
    lane=mix(PANEL, NIGHT, 0.45),
    start=mix(GREEN, INK, 0.15),
    arrows=mix(PANEL, MIST, 0.6),
    tiles=(CREAM, SAND),
    goal=mix(GOLD, WHITE, 0.2),
    ink=INK,
    wash=(WHITE, 0.6),
    wood=(226, 158, 76),
    bark=(104, 58, 28),
    chute=Chute(
        (168, 38, 114),
        (247, 84, 160),
        mix(PINK, WHITE, 0.25),
        mix(PINK, WHITE, 0.75),
        (216, 42, 130),
    ),
    pipe=TEAL,
)

DEFAULT_PALETTE = "candy"

PALETTES = {
    DEFAULT_PALETTE: CANDY,
    "neon": Palette(
        ground=(7, 5, 18),
        lane=(20, 15, 42),
        start=(0, 140, 110),
        arrows=(70, 230, 255),
        tiles=((15, 12, 34), (27, 21, 56)),
        goal=(104, 72, 8),
        ink=WHITE,
        wash=((12, 8, 30), 0.72),
        wood=(96, 255, 214),
        bark=(0, 92, 92),
        chute=Chute((150, 0, 96), (255, 120, 208), (58, 6, 52), (214, 30, 144), (200, 16, 124)),
        pipe=(40, 200, 255),
        rims=((30, 96, 176), (124, 52, 196)),
        glows=True,
    ),
    "velvet": Palette(
        ground=(26, 7, 14),
        lane=(52, 13, 27),
        start=(136, 22, 52),
        arrows=(206, 164, 88),
        tiles=((98, 16, 40), (62, 11, 29)),
        goal=(122, 84, 20),
        ink=(255, 238, 204),
        wash=((16, 8, 14), 0.84),
        wood=(228, 182, 92),
        bark=(66, 38, 8),
        chute=Chute((30, 8, 40), (214, 178, 236), (66, 24, 100), (128, 70, 176), (110, 46, 162)),
        pipe=(206, 158, 72),
        rims=((150, 108, 54), (186, 142, 70)),
    ),
    "lagoon": Palette(
        ground=(6, 84, 110),
        lane=(5, 62, 86),
        start=(214, 78, 48),
        arrows=(150, 226, 226),
        tiles=((255, 248, 226), (190, 238, 226)),
        goal=mix(GOLD, WHITE, 0.2),
        ink=(6, 48, 70),
        wash=((255, 252, 240), 0.58),
        wood=(222, 164, 92),
        bark=(96, 60, 30),
        chute=Chute((8, 66, 140), (28, 132, 230), (84, 200, 246), (220, 248, 255), (14, 98, 200)),
        pipe=(255, 128, 96),
    ),
}
