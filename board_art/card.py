"""The winner's card: a medal, a name, and the game's story in a few figures."""

import math
import random
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageChops

from board_art import page
from board_art.board import trophy
from board_art.palette import (
    AMBER,
    CREAM,
    DUSK,
    GOLD,
    INK,
    MIST,
    NIGHT,
    PANEL,
    PINK,
    TEAL,
    VIOLET,
    WHITE,
    mix,
)
from board_art.pen import (
    CLEAR,
    Box,
    Pen,
    Point,
    arc,
    plate,
    polar,
    shadowed,
    sprite_pen,
    stamp,
    star,
)
from board_art.scenes import Card, Colour
from board_art.spelling import isolated, legible
from board_art.text import wrap, write


class _Plan(NamedTuple):
    medal: Point
    medal_size: int
    words: Box
    scale: float


PLANS = {
    (1600, 1600): _Plan((800, 440), 760, Box(130, 800, 1340, 720), 1),
    (1200, 630): _Plan((254, 312), 456, Box(514, 70, 630, 510), 0.58),
}


def draw_card(card: Card, layout: page.Layout) -> Image.Image:
    image = _background(layout.pixels, card.words.banner).copy()
    _, _, box, scale = PLANS[layout.pixels]

    def line(share: float, words: str, size: int, colour: Colour, display: bool = False) -> None:
        at = box.x + box.width / 2, box.y + box.height * share
        write(
            image, at, words, size * scale, colour, align="centre", room=box.width, display=display
        )

    line(0.06, card.title, 68, GOLD, display=True)
    name = legible(card.name, card.words.nameless)
    parts = wrap(name, 112 * scale, box.width)
    for index, part in enumerate(parts):
        share = 0.245 + (index - (len(parts) - 1) / 2) * 0.115
        line(share, part, 150 if len(parts) == 1 else 82, WHITE, display=True)
    line(0.425, "  ·  ".join(map(isolated, filter(None, (card.venue, card.date)))), 46, MIST)
    notes = card.notes[:2]
    top, depth = 0.53 - 0.02 * len(notes), 0.32 - 0.02 * len(notes)
    cells = Box(box.x, box.y + round(box.height * top), box.width, round(box.height * depth))
    _figures(image, card, cells, scale)
    serial_at = 0.94 - 0.047 * len(notes)
    line(serial_at, card.words.serial.format(serial=card.serial) if card.serial else "", 40, GOLD)
    for number, note in enumerate(notes, 1):
        line(serial_at + 0.012 + 0.056 * number, note, 32, MIST)
    return image


def _figures(image: Image.Image, card: Card, box: Box, scale: float) -> None:
    figures, gap = card.figures[:4], round(24 * scale)
    pitch = (box.width + gap) // max(len(figures), 3)
    left = box.x + (box.width + gap - pitch * len(figures)) // 2
    for index, figure in enumerate(figures):
        cell = Box(left + index * pitch, box.y, pitch - gap, box.height)
        plate(image, cell, round(32 * scale), PANEL)
        x, room = cell.x + cell.width / 2, cell.width - 2 * gap
        at = x, cell.y + cell.height * 0.36
        write(image, at, figure.value, 116 * scale, GOLD, align="centre", room=room, display=True)
        lines = wrap(figure.label, 36 * scale, room)
        for number, words in enumerate(lines):
            y = cell.y + cell.height * 0.76 + (number - (len(lines) - 1) / 2) * 38 * scale
            size = (42 if len(lines) == 1 else 34) * scale
            write(image, (x, y), words, size, WHITE, align="centre", room=room)


@lru_cache(maxsize=4)
def _background(pixels: tuple[int, int], banner: str) -> Image.Image:
    image, plan = festive(pixels).copy(), PLANS[pixels]
    stamp(image, _medal(plan.medal_size, banner), plan.medal)
    return image


@lru_cache(maxsize=2)
def festive(pixels: tuple[int, int]) -> Image.Image:
    """Rays and confetti in a border, with room for an emblem and for words. Copy it to draw on."""
    (width, height), plan = pixels, PLANS[pixels]
    image = page.backdrop(pixels)
    rays(image, plan.medal, round(plan.medal_size * 1.15))
    pen, box, pitch = Pen(width, height), plan.words, _pitch(plan.scale)

    def is_free(at: Point) -> bool:
        by_words = at[0] > box.x - pitch and at[1] > box.y - pitch / 3
        return not by_words and math.dist(at, plan.medal) >= plan.medal_size * 0.48

    border(pen, pixels, plan.scale)
    confetti(pen, pixels, plan.scale, is_free)
    stamp(image, pen.finish(), (width / 2, height / 2))
    return image


def border(pen: Pen, pixels: tuple[int, int], scale: float) -> None:
    for inset, paint in ((0, GOLD), (6, CLEAR), (16, mix(GOLD, DUSK, 0.55)), (18.5, CLEAR)):
        gap = (36 + inset) * scale
        pen.box((gap, gap), (pixels[0] - gap, pixels[1] - gap), (52 - inset) * scale, paint)


def rays(image: Image.Image, at: Point, reach: int) -> None:
    pen = sprite_pen(2 * reach)
    for angle in range(0, 360, 15):
        pen.shape([(0, 0), polar((0, 0), 1, angle - 3.75), polar((0, 0), 1, angle + 3.75)], WHITE)
    fade = Image.radial_gradient("L").point(lambda level: max(0, 170 - level))
    fade = fade.resize((2 * reach, 2 * reach), Image.Resampling.BILINEAR)
    corner = round(at[0] - reach), round(at[1] - reach)
    image.paste(mix(VIOLET, PANEL, 0.5), corner, fade)
    image.paste(VIOLET, corner, ImageChops.multiply(fade, pen.finish().getchannel("A")))


def _pitch(scale: float) -> int:
    return round(125 * math.pow(scale, 1.5))


def confetti(
    pen: Pen, pixels: tuple[int, int], scale: float, is_free: Callable[[Point], bool]
) -> None:
    dice, pitch, margin = random.Random(7), _pitch(scale), round(90 * scale)
    for left in range(margin, pixels[0] - margin - pitch // 2, pitch):
        for top in range(margin, pixels[1] - margin - pitch // 2, pitch):
            at = left + dice.random() * pitch * 0.6, top + dice.random() * pitch * 0.6
            if not is_free(at) or dice.random() < 0.2:
                continue
            colour, size = dice.choice((GOLD, PINK, TEAL, CREAM)), dice.uniform(9, 20) * scale
            if dice.random() < 0.4:
                pen.shape(star(at, size * 1.2, 4, 0.36), colour)
            else:
                turn = dice.uniform(0, 360)
                pen.line(arc(at, size * 1.3, turn, turn + 70), size * 0.55, colour)


def _medal(size: int, banner: str) -> Image.Image:
    pen, middle = sprite_pen(size, 1.25), (0, -0.08)
    for side in (-1, 1):
        tail = [(0.04, 0.4), (0.42, 0.3), (0.62, 1.0), (0.38, 0.92), (0.22, 1.1)]
        pen.shape([(side * x, y) for x, y in tail], mix(TEAL, INK, 0.12), 0.01)
        pen.line([(side * 0.23, 0.35), (side * 0.372, 0.89)], 0.05, mix(TEAL, WHITE, 0.6))
    pen.shape(star(middle, 0.9, 28, 0.92), AMBER, 0.025)
    rings = (
        (0.8, mix(GOLD, WHITE, 0.45)),
        (0.775, GOLD),
        (0.64, AMBER),
        (0.61, NIGHT),
        (0.58, mix(PANEL, INK, 0.3)),
    )
    for radius, colour in rings:
        pen.disc(middle, radius, colour)
    for angle in range(0, 360, 15):
        pen.disc(polar(middle, 0.708, angle), 0.018, mix(AMBER, GOLD, 0.2))
    for x, y, radius in ((-0.36, 0.1, 0.06), (0.37, 0.08, 0.05)):
        pen.shape(star((x, y), radius, 4, 0.34), CREAM)
    _banner(pen, banner)
    medal = shadowed(pen.finish(), size * 0.016, 0.5)
    stamp(medal, trophy(round(size * 0.35), 0), (size / 2, size * 0.445))
    return medal


def _banner(pen: Pen, text: str) -> None:
    cloth = mix(PINK, (200, 20, 90), 0.6)
    for side in (-1, 1):
        end = [(0.62, 0.42), (1.06, 0.42), (0.96, 0.58), (1.06, 0.74), (0.62, 0.74)]
        pen.shape([(side * x, y) for x, y in end], mix(cloth, INK, 0.25), 0.008)
        pen.shape(
            [(side * 0.62, 0.74), (side * 0.8, 0.65), (side * 0.62, 0.6)], mix(cloth, INK, 0.6)
        )
    pen.box((-0.8, 0.31), (0.8, 0.66), 0.02, cloth)
    pen.phrase((0, 0.485), text, 0.31, WHITE, room=1.48)
