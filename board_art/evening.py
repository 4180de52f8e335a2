"""The evening's card: a podium, everyone else's points, and the awards."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from board_art import page
from board_art.card import border, confetti, rays
from board_art.palette import (
    AMBER,
    CREAM,
    GOLD,
    GREEN,
    INK,
    MIST,
    ORANGE,
    PANEL,
    PINK,
    TEAL,
    WELL,
    WHITE,
    mix,
)
from board_art.pen import Box, Pen, Point, plate, shadowed, sprite_pen, stamp, star
from board_art.pieces import crown
from board_art.scenes import Award, Colour, EveningCard, Placing
from board_art.spelling import isolated, legible
from board_art.text import wrap, write

MAX_AWARDS = 6

METALS = {1: GOLD, 2: (214, 220, 240), 3: (232, 156, 98)}
_HEIGHTS = {1: 1.0, 2: 0.86, 3: 0.74}
_STEP = mix(WELL, PANEL, 0.6)
_RIBBONS = (PINK, TEAL, ORANGE, GREEN, (120, 170, 255), (196, 150, 255))


class _Plan(NamedTuple):
    """Sizes are given for the square picture, and `scale` shrinks them."""

    scale: float
    heading: Box
    podium: Box
    rows: Box
    columns: int
    awards: Box


def draw_evening(card: EveningCard, layout: page.Layout) -> Image.Image:
    plan = _square(card) if layout.footer else _preview(card)
    image = _background(layout.pixels, plan.podium, plan.scale).copy()
    _heading(image, card, plan)
    _podium(image, card, plan)
    _rows(image, card, plan)
    _awards(image, card, plan)
    return image


def _square(card: EveningCard) -> _Plan:
    """The podium takes the height that the rows and the awards leave."""
    rest, awards = max(0, len(card.placings) - 3), min(len(card.awards), MAX_AWARDS)
    columns = 3 if rest > 8 else 2
    rows = min(-(-rest // columns), 4 if awards > 3 else 6) * 70
    tiles = -(-awards // 3) * 196
    top = 1512 - tiles - rows - 14 * bool(rows and tiles)
    spare = max(0, top - 1090) // 2
    top -= spare
    return _Plan(
        1,
        Box(130, 96, 1340, 170),
        Box(210, 290 + spare // 2, 1180, top - 316 - spare // 2),
        Box(100, top, 1400, rows),
        columns,
        Box(100, 1512 - tiles - spare, 1400, tiles),
    )


def _preview(card: EveningCard) -> _Plan:
    """There is room beside the podium for three awards, or else for the rows."""
    side, nothing = Box(740, 160, 410, 0), Box(0, 0, 0, 0)
    awards = side._replace(height=min(len(card.awards), 3) * 140)
    rows = nothing if card.awards else side._replace(height=420)
    alone = not card.awards and len(card.placings) <= 3
    podium = Box(270 if alone else 56, 156, 660, 418)
    return _Plan(0.62, Box(80, 44, 1040, 104), podium, rows, 1, awards)


@lru_cache(maxsize=4)
def _background(pixels: tuple[int, int], podium: Box, scale: float) -> Image.Image:
    image = page.backdrop(pixels)
    middle = podium.x + podium.width / 2, podium.y + podium.height * 0.42
    rays(image, middle, round(podium.width * 0.72))
    pen = Pen(*pixels)
    border(pen, pixels, scale)

    def is_free(at: Point) -> bool:
        """Above the outer steps."""
        off_centre = abs(at[0] - middle[0]) / podium.width
        return 0.14 < off_centre < 0.54 and 0 < at[1] - podium.y < 110 * scale

    confetti(pen, pixels, scale * 0.75, is_free)
    stamp(image, pen.finish(), (pixels[0] / 2, pixels[1] / 2))
    return image


def _heading(image: Image.Image, card: EveningCard, plan: _Plan) -> None:
    box, x = plan.heading, plan.heading.x + plan.heading.width / 2
    at = x, box.y + box.height * 0.32
    write(
        image, at, card.title, 104 * plan.scale, GOLD, align="centre", room=box.width, display=True
    )
    facts = "  ·  ".join(map(isolated, filter(None, (card.venue, card.date, card.played))))
    at = x, box.y + box.height * 0.84
    write(image, at, facts, 42 * plan.scale, MIST, align="centre", room=box.width)


def _podium(image: Image.Image, card: EveningCard, plan: _Plan) -> None:
    box, scale, top = plan.podium, plan.scale, card.placings[:3]
    pitch = box.width // 3 if len(top) == 3 else box.width * 2 // 5
    left = box.x + (box.width - pitch * len(top)) // 2
    tallest = box.height - round(min(250 * scale, box.height * 0.42))
    for column, placing in enumerate((top[1], top[0], top[2]) if len(top) == 3 else top):
        height = round(tallest * _HEIGHTS.get(placing.rank, _HEIGHTS[3]))
        gap = round(10 * scale)
        step = Box(left + column * pitch + gap, box.bottom - height, pitch - 2 * gap, height)
        _step(image, step, placing, scale)
        _name(image, step, legible(placing.name, card.words.nameless), placing.rank == 1, scale)


def _step(image: Image.Image, box: Box, placing: Placing, scale: float) -> None:
    metal, x = METALS.get(placing.rank, METALS[3]), box.x + box.width / 2
    radius, room = round(26 * scale), box.width - 30 * scale
    lip = round(16 * scale)
    plate(image, box._replace(height=3 * radius), radius, metal)
    plate(image, Box(box.x, box.y + lip, box.width, box.height - lip), radius, _STEP)
    words = 112 * scale if placing.note else 72 * scale
    size = round(min(box.height - lip - words - 24 * scale, 260 * scale))
    y = box.y + lip + (box.height - lip - size - words) / 2
    stamp(image, medal(size, metal, placing.rank), (x, y + size / 2))
    at = x, y + size + 34 * scale
    write(image, at, placing.points, 56 * scale, metal, align="centre", room=room, display=True)
    write(image, (x, at[1] + 52 * scale), placing.note, 34 * scale, MIST, align="centre", room=room)


def _name(image: Image.Image, step: Box, name: str, crowned: bool, scale: float) -> None:
    x, y = step.x + step.width / 2, step.y - 46 * scale
    lines = wrap(name, 56 * scale, step.width)
    size = (46 if len(lines) > 1 else 84 if crowned else 68) * scale
    for line in reversed(lines):
        write(image, (x, y), line, size, WHITE, align="centre", room=step.width, display=True)
        y -= size * 1.08
    if crowned:
        stamp(image, crown(round(130 * scale)), (x, y - 22 * scale))


@lru_cache(maxsize=16)
def medal(size: int, metal: Colour, rank: int) -> Image.Image:
    pen = sprite_pen(size, 1.1)
    pen.shape(star((0, 0), 1, 20, 0.9), mix(metal, AMBER if rank == 1 else INK, 0.35), 0.03)
    pen.disc((0, 0), 0.82, mix(metal, WHITE, 0.5))
    pen.disc((0, 0), 0.76, metal)
    pen.word((0, 0), str(rank), 1.15, INK)
    return shadowed(pen.finish(), size * 0.025, 0.5)


def _rows(image: Image.Image, card: EveningCard, plan: _Plan) -> None:
    box, scale = plan.rows, plan.scale
    pitch, width = round(70 * scale), (box.width + 16) // plan.columns
    most = box.height // pitch * plan.columns
    rest: Sequence[Placing | None] = card.placings[3:]
    if len(rest) > most:
        rest = [*rest[: most - 1], None] if most else []
    each = -(-len(rest) // plan.columns)
    left = box.x + (box.width + 16 - width * min(len(rest), plan.columns)) // 2
    for index, placing in enumerate(rest):
        column, line = divmod(index, each)
        cell = Box(left + column * width, box.y + line * pitch, width - 16, round(pitch * 0.86))
        plate(image, cell, round(18 * scale), mix(PANEL, WELL, 0.3))
        y, edge = cell.y + cell.height / 2, 20 * scale
        if placing is None:
            more = card.words.more_routes.format(count=len(card.placings) - 3 - index)
            write(image, (cell.x + cell.width / 2, y), more, 34 * scale, MIST, align="centre")
            continue
        at = cell.x + 40 * scale, y
        write(image, at, str(placing.rank), 38 * scale, MIST, align="centre", display=True)
        at, room = (cell.right - edge, y), cell.width * 0.35
        used = write(image, at, placing.points, 34 * scale, GOLD, align="right", room=room)
        name, x = legible(placing.name, card.words.nameless), cell.x + 80 * scale
        write(image, (x, y), name, 38 * scale, WHITE, room=cell.right - x - used - 2 * edge)


def _awards(image: Image.Image, card: EveningCard, plan: _Plan) -> None:
    box = plan.awards
    across, pitch = (3, 196) if plan.columns > 1 else (1, 140)
    awards, width = card.awards[: box.height // pitch * across], (box.width + 16) // across
    for index, award in enumerate(awards):
        line, column = divmod(index, across)
        left = box.x + (across - min(across, len(awards) - line * across)) * width // 2
        cell = Box(left + column * width, box.y + line * pitch, width - 16, pitch - 16)
        _award(image, cell, award, _RIBBONS[index], card.words.nameless)


def _award(image: Image.Image, box: Box, award: Award, colour: Colour, nameless: str) -> None:
    scale = box.height / 180
    plate(image, box, round(26 * scale), PANEL)
    stamp(image, _rosette(round(150 * scale), colour), (box.x + 68 * scale, box.y + box.height / 2))
    x = box.x + 134 * scale
    names = ", ".join(isolated(legible(name, nameless)) for name in award.names)
    lines = (
        (0.23, award.title, 38, mix(colour, WHITE, 0.25), True),
        (0.52, names, 42, WHITE, True),
        (0.79, award.reason, 29, MIST, False),
    )
    for share, text, size, ink, display in lines:
        at, room = (x, box.y + box.height * share), box.right - x - 16 * scale
        write(image, at, text, size * scale, ink, room=room, display=display, smallest=0.55)


@lru_cache(maxsize=16)
def _rosette(size: int, colour: Colour) -> Image.Image:
    pen, middle = sprite_pen(size, 1.05), (0, -0.26)
    for side in (-1, 1):
        tail = [(0.02, 0.1), (0.36, 0.0), (0.56, 0.8), (0.34, 0.72), (0.2, 0.92)]
        pen.shape([(side * x, y) for x, y in tail], mix(colour, INK, 0.25), 0.015)
    pen.shape(star(middle, 0.66, 14, 0.84), colour, 0.03)
    pen.disc(middle, 0.44, CREAM)
    pen.shape(star(middle, 0.32), AMBER, 0.025)
    return shadowed(pen.finish(), size * 0.025, 0.45)
