"""Icons that mean nothing by themselves, for the kinds of space that a venue makes up."""

from board_art.palette import (
    AMBER,
    BLUE,
    CREAM,
    GOLD,
    GREEN,
    INK,
    ORANGE,
    PINK,
    RED,
    TEAL,
    VIOLET,
    WHITE,
    mix,
)
from board_art.pen import CLEAR, Painter, Pen, arc, heart, polar, star
from board_art.scenes import Colour, SpaceKind


def _sparkle(pen: Pen) -> None:
    pen.shape(star((-0.16, 0.14), 0.78, 4, 0.36), VIOLET, 0.03)
    pen.shape(star((-0.16, 0.14), 0.36, 4, 0.36), WHITE)
    pen.shape(star((0.56, -0.56), 0.36, 4, 0.4), GOLD, 0.02)


def _skull(pen: Pen) -> None:
    pen.disc((0, -0.17), 0.74, CREAM)
    pen.box((-0.44, 0.2), (0.44, 0.9), 0.16, CREAM)
    for side in (-1, 1):
        pen.disc((side * 0.32, -0.08), 0.22, INK)
        pen.line([(side * 0.15, 0.62), (side * 0.15, 0.88)], 0.08, INK)
    pen.shape([(0, 0.18), (0.1, 0.38), (-0.1, 0.38)], INK, 0.02)


def _cards(pen: Pen) -> None:
    pen.shape([polar((-0.22, -0.02), 0.76, turn - 16) for turn in (56, 124, 236, 304)], BLUE, 0.08)
    front = [polar((0.2, 0.06), 0.76, turn + 10) for turn in (56, 124, 236, 304)]
    pen.shape(front, INK, 0.14)
    pen.shape(front, WHITE, 0.08)
    pen.shape(star((0.2, 0.06), 0.38, 4, 0.5), RED, 0.02)


def _speech(pen: Pen) -> None:
    pen.box((-0.9, -0.74), (0.9, 0.44), 0.4, WHITE)
    pen.shape([(-0.45, 0.3), (0.1, 0.3), (-0.52, 0.84)], WHITE, 0.04)
    for step in (-0.42, 0, 0.42):
        pen.disc((step, -0.15), 0.14, mix(TEAL, INK, 0.35))


def _hearts(pen: Pen) -> None:
    pen.shape(heart((0.34, -0.28), 0.56), RED, 0.04)
    pen.shape(heart((-0.24, 0.24), 0.64), INK, 0.1)
    pen.shape(heart((-0.24, 0.24), 0.64), PINK, 0.04)


def _flame(pen: Pen) -> None:
    tongues = [(-0.5, -0.36), (-0.28, -0.12), (0.06, -0.9), (0.32, -0.42), (0.56, -0.06)]
    pen.shape([*arc((0, 0.26), 0.62, -10, 190), *tongues], mix(ORANGE, RED, 0.45), 0.04)
    pen.shape([*arc((0, 0.44), 0.3, -25, 205), (0.03, -0.14)], GOLD, 0.03)


def _moon(pen: Pen) -> None:
    pen.disc((0, 0), 0.88, GOLD)
    pen.disc((0.42, -0.26), 0.72, CLEAR)
    pen.shape(star((0.46, -0.28), 0.32), WHITE, 0.02)


def _bolt(pen: Pen) -> None:
    corners = [(0.34, -0.9), (-0.58, 0.14), (-0.08, 0.14), (-0.34, 0.9), (0.58, -0.2), (0.1, -0.2)]
    pen.shape(corners, GOLD, 0.06)


def _drink(pen: Pen) -> None:
    pen.disc((0.58, -0.6), 0.3, GREEN)
    pen.line([(0, 0.1), (0, 0.8)], 0.14, WHITE)
    pen.line([(-0.4, 0.84), (0.4, 0.84)], 0.15, WHITE)
    pen.shape([(-0.74, -0.56), (0.74, -0.56), (0, 0.22)], WHITE, 0.05)
    pen.shape([(-0.48, -0.38), (0.48, -0.38), (0, 0.12)], PINK)


def _music(pen: Pen) -> None:
    for x, y in ((-0.5, 0.58), (0.46, 0.4)):
        pen.disc((x, y), 0.31, BLUE)
        pen.line([(x + 0.23, y), (x + 0.23, y - 1.16)], 0.16, BLUE)
    pen.shape([(-0.29, -0.62), (0.71, -0.82), (0.71, -0.52), (-0.29, -0.32)], BLUE, 0.06)


def _hourglass(pen: Pen) -> None:
    side = [(0.5, -0.76), (0.44, -0.4), (0.09, 0), (0.44, 0.4), (0.5, 0.76)]
    pen.shape([*side, *((-x, y) for x, y in reversed(side))], WHITE, 0.03)
    pen.shape([(-0.33, -0.4), (0.33, -0.4), (0, -0.02)], ORANGE)
    pen.shape([(-0.42, 0.72), (0.42, 0.72), (0, 0.28)], ORANGE)
    for y in (-0.8, 0.8):
        pen.line([(-0.58, y), (0.58, y)], 0.2, mix(AMBER, INK, 0.35))


def _key(pen: Pen) -> None:
    pen.line([(-0.3, -0.3), (0.72, 0.72)], 0.24, GOLD)
    for along in (0.34, 0.66):
        pen.line([(along, along), (along + 0.2, along - 0.2)], 0.2, GOLD)
    pen.disc((-0.4, -0.4), 0.5, GOLD)
    pen.disc((-0.44, -0.44), 0.19, INK)


def _gem(pen: Pen) -> None:
    pen.shape([(-0.5, -0.66), (0.5, -0.66), (0.88, -0.18), (0, 0.84), (-0.88, -0.18)], TEAL, 0.04)
    pen.shape([(-0.5, -0.66), (0.5, -0.66), (0.88, -0.18), (-0.88, -0.18)], mix(TEAL, WHITE, 0.5))
    pen.shape([(0, -0.66), (0.38, -0.18), (-0.38, -0.18)], WHITE)
    pen.shape([(0.38, -0.18), (0, 0.84), (-0.38, -0.18)], mix(TEAL, BLUE, 0.6))


def _flower(pen: Pen) -> None:
    for petal in range(5):
        pen.disc(polar((0, 0.04), 0.53, petal * 72 - 90), 0.36, RED)
    pen.disc((0, 0.04), 0.36, INK)
    pen.disc((0, 0.04), 0.29, GOLD)


HOUSE_ICONS: dict[SpaceKind, tuple[Painter, Colour]] = {
    "sparkle": (_sparkle, PINK),
    "skull": (_skull, (110, 90, 150)),
    "cards": (_cards, (70, 190, 240)),
    "speech": (_speech, TEAL),
    "hearts": (_hearts, VIOLET),
    "flame": (_flame, GOLD),
    "moon": (_moon, BLUE),
    "bolt": (_bolt, VIOLET),
    "drink": (_drink, TEAL),
    "music": (_music, PINK),
    "hourglass": (_hourglass, GREEN),
    "key": (_key, RED),
    "gem": (_gem, ORANGE),
    "flower": (_flower, (130, 205, 60)),
}
"""Each with the tint of its tile."""
