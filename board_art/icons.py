"""An icon for each kind of space, showing what it does. Each has a shape of its own."""

import math
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from PIL import Image

from board_art.house_icons import HOUSE_ICONS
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
from board_art.pen import (
    Painter,
    Pen,
    Point,
    arc,
    arrowhead,
    garment,
    heart,
    polar,
    sprite_pen,
    star,
)
from board_art.scenes import Colour, SpaceKind
from board_art.words import ENGLISH, Words


def _magnet(pen: Pen) -> None:
    outer, inner = arc((0, 0.05), 0.8, 0, 180), arc((0, 0.05), 0.3, 180, 0)
    pen.shape([(0.8, -0.8), *outer, (-0.8, -0.8), (-0.3, -0.8), *inner, (0.3, -0.8)], RED)
    for left in (-0.8, 0.3):
        pen.box((left, -0.82), (left + 0.51, -0.38), 0, WHITE)
        pen.box((left, -0.4), (left + 0.51, -0.32), 0, INK)
    pen.line(arc((0, 0.05), 0.58, 115, 170), 0.11, mix(RED, WHITE, 0.55))


def _double(pen: Pen) -> None:
    turns = [step * math.tau / 60 for step in range(60)]
    pen.shape(
        [(math.sin(t) * (0.76 - 0.13 * math.cos(t)), -0.93 * math.cos(t)) for t in turns], CREAM
    )
    pen.word((0, 0.14), "×2", 1.0, mix(GREEN, INK, 0.35))


def _shield(pen: Pen) -> None:
    side = [(0, -0.9), (0.4, -0.72), (0.76, -0.68), *arc((-0.28, -0.08), 1.04, 0, 74)]
    pen.shape([*side, *((-x, y) for x, y in reversed(side))], BLUE)
    pen.shape(side, mix(BLUE, INK, 0.2))
    pen.shape(star((0, -0.02), 0.52), GOLD, 0.04)


def _box(pen: Pen) -> None:
    pen.shape(
        [(-0.84, -0.56), (-0.54, -0.86), (0.86, -0.86), (0.56, -0.56)], mix(VIOLET, WHITE, 0.4)
    )
    pen.shape([(0.56, -0.56), (0.86, -0.86), (0.86, 0.54), (0.56, 0.84)], mix(VIOLET, INK, 0.5))
    pen.box((-0.84, -0.56), (0.57, 0.85), 0, mix(VIOLET, INK, 0.12))
    pen.word((-0.14, 0.14), "?", 1.6, WHITE)


def _lose_one(pen: Pen) -> None:
    pen.shape(heart((0, 0.04), 0.88), RED, 0.05)
    pen.word((-0.02, -0.04), "-1", 1.0, WHITE)


def _lose_all(pen: Pen) -> None:
    pen.shape(heart((0, 0.04), 0.92), mix(RED, INK, 0.55), 0.05)


def _lose_garment(pen: Pen) -> None:
    pen.shape(garment((0, 0), 0.92), RED, 0.05)
    pen.word((-0.02, 0.16), "-1", 0.95, WHITE)


def _lose_garments(pen: Pen) -> None:
    pen.shape(garment((0, 0), 0.94), mix(RED, INK, 0.55), 0.05)


def _mask(pen: Pen) -> None:
    cloth = mix(INK, VIOLET, 0.3)
    pen.shape([(0.78, -0.3), (0.46, -0.72), (0.74, -0.8)], cloth, 0.05)
    pen.shape([(0.78, -0.2), (0.9, -0.64), (0.95, -0.3)], cloth, 0.04)
    for side in (-1, 1):
        cheek = arc((0.45, 0.06), 0.44, 0, 150)
        wing = [(0, -0.22), (0.45, -0.38), (0.9, -0.36), *cheek, (0, 0.22)]
        pen.shape([(side * x, y) for x, y in wing], cloth, 0.06)
        eye = [(0.66, -0.1), *arc((0.45, 0.02), 0.23, -20, 170)]
        pen.shape([(side * x, y) for x, y in eye], WHITE, 0.025)


def _again(pen: Pen) -> None:
    pen.line(arc((0, 0), 0.8, 0, 295), 0.22, GREEN)
    pen.shape(arrowhead(polar((0, 0), 0.92, 332), 42, 0.5), GREEN, 0.03)
    pen.box((-0.43, -0.43), (0.43, 0.43), 0.16, WHITE)
    for step in (-0.22, 0, 0.22):
        pen.disc((step, -step), 0.09, INK)


def _spiral(pen: Pen) -> None:
    for arm, colour in enumerate((TEAL, WHITE)):
        curl = [polar((0, 0), 0.1 + step / 82, step * 7.5 + arm * 180) for step in range(61)]
        pen.line(curl, 0.2, colour)


def _leader_back(pen: Pen) -> None:
    crown = [(-0.6, -0.1), (-0.72, -0.75), (-0.32, -0.48), (0, -0.88), (0.32, -0.48), (0.72, -0.75)]
    pen.shape([*crown, (0.6, -0.1)], GOLD, 0.04)
    pen.shape([(-0.92, 0.46), (-0.55, 0.08), (0.8, 0.08), (0.8, 0.84), (-0.55, 0.84)], BLUE, 0.04)
    pen.word((0.06, 0.46), "-20", 0.76, WHITE)


def _whole_row(pen: Pen, stake: Callable[[Point, float], list[Point]] = heart) -> None:
    pen.shape(stake((0, -0.38), 0.54), RED, 0.03)
    pen.line([(-0.6, 0.52), (0.6, 0.52)], 0.24, ORANGE)
    for side, degrees in ((1, 0), (-1, 180)):
        pen.shape(arrowhead((side * 0.94, 0.52), degrees, 0.54), ORANGE, 0.03)


def _spring(pen: Pen) -> None:
    coil = [(0, -0.2), (0.36, 0.1), (-0.36, 0.3), (0.36, 0.5), (-0.36, 0.72)]
    pen.line(coil, 0.15, WHITE)
    pen.line([(-0.55, 0.82), (0.55, 0.82)], 0.2, AMBER)
    pen.shape([(0, -0.88), (0.62, -0.22), (-0.62, -0.22)], GREEN, 0.06)


class Look(NamedTuple):
    paint: Painter
    tint: Colour
    words: str
    """For a track whose legend does not name this kind."""


LOOKS: dict[SpaceKind, Look] = {
    "pull": Look(_magnet, ORANGE, "Pull"),
    "egg": Look(_double, (130, 205, 60), "Double roll"),
    "star": Look(_shield, GOLD, "Safe"),
    "box": Look(_box, VIOLET, "Surprise"),
    "strip": Look(_lose_one, PINK, "Lose a heart"),
    "full_strip": Look(_lose_all, RED, "Lose all hearts"),
    "steal": Look(_mask, (120, 130, 165), "Steal"),
    "roll_again": Look(_again, GREEN, "Roll again"),
    "warp": Look(_spiral, TEAL, "Warp"),
    "blue_shell": Look(_leader_back, BLUE, "Leader goes back"),
    "koopa": Look(_whole_row, AMBER, "Hit the row"),
    "goomba": Look(_spring, (70, 190, 240), "Jump up"),
    "strip_garment": Look(_lose_garment, PINK, "Take one off"),
    "full_strip_garment": Look(_lose_garments, RED, "Take all off"),
    "koopa_garment": Look(partial(_whole_row, stake=garment), AMBER, "Hit the row"),
    **{kind: Look(*look, kind.capitalize()) for kind, look in HOUSE_ICONS.items()},
}

GARMENTS: dict[SpaceKind, SpaceKind] = {
    "strip": "strip_garment",
    "full_strip": "full_strip_garment",
    "koopa": "koopa_garment",
}
"""For each icon whose heart can stand for clothing, the one that shows clothing."""


@lru_cache(maxsize=128)
def icon(
    kind: SpaceKind, size: int, words: Words = ENGLISH, halo: Colour | None = None
) -> Image.Image:
    """`halo` goes round it, for a dark ground."""
    pen = sprite_pen(size, 1.14)
    LOOKS[kind].paint(pen)
    if kind == "full_strip":
        pen.phrase((0, -0.12), words.all_hearts, 0.8, WHITE, room=1.56)
    if kind == "full_strip_garment":
        pen.phrase((0, -0.1), words.all_hearts, 0.68, WHITE, room=1.24)
    return pen.finish(0.055, (INK, halo)) if halo else pen.finish(0.075)
