"""The signs that rise over a piece to say what has just happened to it."""

from PIL import Image

from board_art.board import trophy
from board_art.icons import LOOKS, icon
from board_art.palette import AMBER, BLUE, CREAM, GOLD, GREEN, INK, PINK, RED, VIOLET, WHITE, mix
from board_art.pen import Painter, Pen, arc, arrowhead, sprite_pen
from board_art.scenes import Colour


def _ladder(pen: Pen) -> None:
    for y in (-0.54, -0.18, 0.18, 0.54):
        pen.line([(-0.4 - y / 4, y), (0.4 - y / 4, y)], 0.16, GOLD)
    for x in (-0.4, 0.4):
        pen.line([(x + 0.21, -0.84), (x - 0.21, 0.84)], 0.2, AMBER)


def _slide(pen: Pen) -> None:
    way = [*arc((-0.1, -0.4), 0.36, 300, 90), *arc((0.1, 0.3), 0.34, 270, 400)]
    pen.line(way, 0.34, PINK)
    pen.shape(arrowhead((-0.16, 0.86), 150, 0.66), PINK, 0.04)
    pen.line(way, 0.08, mix(PINK, WHITE, 0.7))


def _ballot(pen: Pen) -> None:
    pen.box((-0.8, -0.05), (0.8, 0.85), 0.14, BLUE)
    pen.box((-0.56, 0.1), (0.56, 0.26), 0.06, INK)
    pen.box((-0.44, -0.88), (0.44, 0.18), 0.06, WHITE)
    pen.word((0, -0.38), "?", 0.95, INK)


def _tick(pen: Pen) -> None:
    pen.line([(-0.66, 0.06), (-0.2, 0.56), (0.68, -0.56)], 0.4, WHITE)


def _cross(pen: Pen) -> None:
    for way in (-0.58, 0.58):
        pen.line([(-0.58, -way), (0.58, way)], 0.4, WHITE)


def _down(pen: Pen) -> None:
    pen.line([(0, -0.66), (0, 0.1)], 0.44, WHITE)
    pen.shape([(-0.66, 0.06), (0.66, 0.06), (0, 0.8)], WHITE, 0.06)


_OWN: dict[str, tuple[Painter, Colour]] = {
    "ladder": (_ladder, GREEN),
    "slide": (_slide, mix(PINK, CREAM, 0.75)),
    "vote": (_ballot, GOLD),
    "yes": (_tick, GREEN),
    "no": (_cross, RED),
    "down": (_down, AMBER),
}


def sign(name: str, size: int) -> tuple[Image.Image, Colour]:
    """A sign's icon, and the colour that goes behind it."""
    if name == "win":
        return trophy(size), VIOLET
    for kind, look in LOOKS.items():
        if kind == name:
            return icon(kind, size), mix(look.tint, CREAM, 0.6)
    paint, ground = _OWN[name]
    pen = sprite_pen(size, 1.14)
    paint(pen)
    return pen.finish(outline=0.075), ground
