"""The invitation to a night: a calendar's leaf between two dice, when it is, and whom to beat."""

import math
from functools import lru_cache

from PIL import Image

from board_art import page
from board_art.card import PLANS, festive
from board_art.evening import METALS, medal
from board_art.palette import CREAM, GOLD, INK, MIST, PANEL, PINK, SAND, TEAL, WHITE, mix
from board_art.pen import Box, Pen, Point, plate, polar, shadowed, sprite_pen, stamp
from board_art.scenes import Colour, Poster
from board_art.spelling import isolated, legible
from board_art.text import wrap, write

_CLOTH = mix(PINK, (200, 20, 90), 0.6)
_CORNERS = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
_FIVE, _SIX = [*_CORNERS, (0, 0)], [*_CORNERS, (-1, 0), (1, 0)]


def draw_poster(poster: Poster, layout: page.Layout) -> Image.Image:
    image = festive(layout.pixels).copy()
    at, size, box, scale = PLANS[layout.pixels]
    stamp(image, _leaf(size, poster.weekday, poster.day, poster.month), at)

    def line(share: float, words: str, size: int, colour: Colour, display: bool = False) -> None:
        at = box.x + box.width / 2, box.y + box.height * share
        write(
            image, at, words, size * scale, colour, align="centre", room=box.width, display=display
        )

    top = 0.0 if poster.leaders else 0.17
    parts = wrap(poster.title, 104 * scale, box.width)
    for index, part in enumerate(parts):
        share = top + 0.1 + (index - (len(parts) - 1) / 2) * 0.11
        line(share, part, 140 if len(parts) == 1 else 80, WHITE, display=True)
    line(top + 0.28, poster.when, 76, GOLD, display=True)
    line(
        top + 0.4, "  ·  ".join(map(isolated, filter(None, (poster.game, poster.venue)))), 50, MIST
    )
    if poster.leaders:
        line(0.535, poster.season, 40, TEAL, display=True)
        cells = Box(box.x, box.y + round(box.height * 0.6), box.width, round(box.height * 0.25))
        _leaders(image, poster, cells, scale)
    line(0.93 if poster.leaders else 0.76, poster.note, 40, MIST)
    return image


def _leaders(image: Image.Image, poster: Poster, box: Box, scale: float) -> None:
    leaders, gap = poster.leaders[:3], round(24 * scale)
    pitch = (box.width + gap) // 3
    left = box.x + (box.width + gap - pitch * len(leaders)) // 2
    for index, leader in enumerate(leaders):
        cell = Box(left + index * pitch, box.y, pitch - gap, box.height)
        plate(image, cell, round(32 * scale), PANEL)
        metal, x = METALS.get(leader.rank, MIST), cell.x + cell.width / 2
        name, room = legible(leader.name, poster.words.nameless), cell.width - 2 * gap
        at = x, cell.y + cell.height * 0.3
        write(image, at, name, 58 * scale, WHITE, align="centre", room=room, display=True)
        y, size = cell.y + cell.height * 0.72, round(76 * scale)
        at = x + size * 0.55, y
        used = write(image, at, leader.points, 42 * scale, metal, align="centre", room=room - size)
        stamp(image, medal(size, metal, leader.rank), (x - used / 2 - size * 0.05, y))


@lru_cache(maxsize=4)
def _leaf(size: int, weekday: str, day: str, month: str) -> Image.Image:
    pen = sprite_pen(size, 1.25)
    pen.box((-0.72, -0.7), (0.72, 0.88), 0.12, mix(SAND, INK, 0.3))
    pen.box((-0.74, -0.84), (0.74, 0.82), 0.12, CREAM)
    pen.box((-0.74, -0.86), (0.74, -0.4), 0.12, _CLOTH)
    pen.box((-0.74, -0.6), (0.74, -0.34), 0, _CLOTH)
    for x in (-0.44, 0.44):
        pen.disc((x, -0.77), 0.055, mix(_CLOTH, INK, 0.6))
        pen.line([(x, -0.97), (x, -0.78)], 0.075, GOLD)
    pen.phrase((0, -0.53), weekday, 0.27, WHITE, room=1.32)
    pen.phrase((0, 0.1), day, 0.9, INK, room=1.2)
    pen.phrase((0, 0.61), month, 0.21, _CLOTH, room=0.84)
    _die(pen, (-0.76, 0.7), -16, TEAL, _FIVE)
    _die(pen, (0.76, 0.72), 14, GOLD, _SIX)
    return shadowed(pen.finish(), size * 0.016, 0.5)


def _die(pen: Pen, at: Point, turn: float, colour: Colour, pips: list[tuple[int, int]]) -> None:
    def place(x: float, y: float, half: float, drop: float = 0) -> Point:
        angle = turn + math.degrees(math.atan2(y, x))
        return polar((at[0], at[1] + drop), half * math.hypot(x, y), angle)

    pen.shape([place(x, y, 0.18, 0.04) for x, y in _CORNERS], mix(colour, INK, 0.4), 0.075)
    pen.shape([place(x, y, 0.18) for x, y in _CORNERS], colour, 0.075)
    for x, y in pips:
        pen.disc(place(x, y, 0.13), 0.046, INK)
