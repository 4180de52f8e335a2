"""Draw the sheet. It has no clear parts, which viewers sort badly, and no words to translate."""

from collections.abc import Callable
from functools import partial

from PIL import Image

from board_art.atlas.cells import CELLS, GRID, LANES, LEVELS, MARGIN, NAMES, NEUTRAL_NAMES
from board_art.atlas.d12 import unrolled
from board_art.board import trophy
from board_art.emblems import EMBLEMS
from board_art.icons import LOOKS, icon
from board_art.palette import (
    AMBER,
    BLUE,
    CREAM,
    DUSK,
    GOLD,
    GREEN,
    INK,
    NIGHT,
    PANEL,
    PINK,
    RED,
    VIOLET,
    WHITE,
    contrast,
    ink_on,
    level_colour,
    mix,
    token_colour,
)
from board_art.pen import Box, Painter, Pen, arc, arrowhead, plate, sprite_pen, stamp, star
from board_art.pieces import crown
from board_art.scenes import Colour
from board_art.text import write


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


def draw_atlas(size: int = 2048, *, neutral: bool = False) -> Image.Image:
    """The sheet as an RGB picture, `size` pixels each way."""
    sheet, unit = Image.new("RGB", (size, size), NIGHT), size / GRID
    for name, (x, y, width, height) in CELLS.items():
        kind, _, which = name.partition("-")
        if kind in ("emblem", "card" if neutral else "neutral"):
            continue
        box = (
            round(x * unit),
            round(y * unit),
            round((x + width) * unit),
            round((y + height) * unit),
        )
        cell = sheet.crop(box)
        if kind == "sign":
            _sign(cell, which)
        else:
            _PAINTERS[kind](cell, int(which))
        sheet.paste(cell, box)
    return sheet


def _fill(cell: Image.Image, colour: Colour) -> None:
    cell.paste(colour, (0, 0, *cell.size))


def _framed(cell: Image.Image, *rings: tuple[float, Colour]) -> None:
    """Rounded plates, one inside another. Each is set in by a share of the cell's height."""
    for share, colour in rings:
        inset = round(cell.height * share)
        box = Box(inset, inset, cell.width - 2 * inset, cell.height - 2 * inset)
        plate(cell, box, round(cell.height * (0.2 - share)) if share else 0, colour)


def _centre(cell: Image.Image, sprite: Image.Image) -> None:
    stamp(cell, sprite, (cell.width / 2, cell.height / 2))


def _token(cell: Image.Image, number: int) -> None:
    pen, colour = sprite_pen(cell.width), token_colour(number)
    _fill(cell, WHITE)
    pen.disc((0, 0), 0.84, colour)
    pen.word((0, 0), str(number + 1), 1.6 if number < 9 else 1.25, ink_on(colour))
    _centre(cell, pen.finish())


def _rim(cell: Image.Image, number: int) -> None:
    """A token's side, with its number facing each of the board's four edges."""
    colour, (width, height) = token_colour(number), cell.size
    _fill(cell, mix(colour, INK, 0.12))
    cell.paste(INK, (0, round(height * 0.86), width, height))
    margin = height / 16
    put = partial(write, cell, text=str(number + 1), size=height * 0.8, colour=ink_on(colour))
    for quarter in range(5):
        put(
            (margin + (width - 2 * margin) * quarter / 4, height * 0.46),
            align="centre",
            display=True,
        )


def _card(cell: Image.Image, number: int, names: tuple[str, ...] = NAMES) -> None:
    colour, (width, height) = token_colour(number), cell.size
    _fill(cell, colour)
    pen = sprite_pen(round(height * 0.62), 0.72)
    light = contrast(colour, WHITE) > 2.3
    pen.disc((0, 0), 0.7, mix(colour, INK if light else WHITE, 0.28))
    pen.shape(list(EMBLEMS.values())[number], WHITE if light else mix(colour, INK, 0.8), 0.03)
    stamp(cell, pen.finish(), (width / 2, height * 0.365))
    cell.paste(WHITE, (0, round(height * 0.7), width, height))
    name = names[number]
    lines = name.split() if len(name) > 9 else [name]
    for index, line in enumerate(lines):
        at = width / 2, height * (0.845 + 0.135 * (index - (len(lines) - 1) / 2))
        size = height * (0.16 if len(lines) > 1 else min(0.25, 1.55 / len(line)))
        write(cell, at, line, size, INK, align="centre", room=width * 0.92, display=True)


def _step(cell: Image.Image, level: int) -> None:
    """A tread from above: its number, a stud in each character's lane, and a bright front edge."""
    (width, height), deep = cell.size, level_colour(LEVELS.index(level), len(LEVELS))
    lane, row = width / LANES, width / 8
    ground = mix(deep, NIGHT, 0.25 if level == LEVELS[-1] else 0.56)  # Dark, so that a glow shows.
    _fill(cell, ground)
    cell.paste(mix(deep, INK, 0.12), (0, 0, round(lane), height))
    if height > row * 1.5:
        # The front row of level 0 is for those who are not in play.
        cell.paste(DUSK, (0, round(row), width, height))
    pen = Pen(width, height)
    for number in range(len(NAMES)):
        for top in range(round(height / row)):
            at = lane * (number + 1.5), row * (top + 0.5)
            pen.disc(at, lane * 0.17, PANEL if top else mix(ground, NIGHT, 0.4))
            pen.disc(at, lane * 0.09, token_colour(number))
    _centre(cell, pen.finish())
    ink = INK if level == LEVELS[-1] else WHITE
    size = row * (0.48 if level > 9 else 0.8)
    write(cell, (lane * 0.54, row / 2), str(level), size, ink, align="centre", display=True)
    if level == LEVELS[-1]:
        stamp(cell, trophy(round(lane * 0.9)), (width - lane * 0.55, row / 2))
    cell.paste(mix(ground, INK, 0.3), (0, 0, width, round(row * 0.1)))
    cell.paste(CREAM, (0, height - round(row * 0.09), width, height))


def _blocks(cell: Image.Image, count: int) -> None:
    _framed(cell, (0, CREAM), (0.07, mix(VIOLET, INK, 0.3)))
    pen = sprite_pen(cell.width)
    pen.shape(star((0, 0), 0.8, 4, 0.72), VIOLET, 0.03)
    pen.word((-0.26, -0.1) if count else (0, 0), "?", 1.55, GOLD)
    if count:
        pen.disc((0.42, 0.42), 0.47, CREAM)
        pen.word((0.42, 0.42), str(count), 0.95, INK)
    _centre(cell, pen.finish())


def _die(cell: Image.Image, face: int) -> None:
    _framed(cell, (0, mix(RED, INK, 0.45)), (0.06, RED), (0.11, WHITE))
    text, pen = str(face or "?"), sprite_pen(cell.width)
    pen.word((0, 0), text, (1.7, 1.35, 0.95)[len(text) - 1], INK if face else RED)
    _centre(cell, pen.finish())


def _d12(cell: Image.Image, _: int) -> None:
    cell.paste(unrolled(cell.size, cell.width * MARGIN / CELLS["d12-0"].width))


def _sign(cell: Image.Image, name: str) -> None:
    picture, ground = sign(name, round(cell.width * 0.76))
    _framed(cell, (0, INK), (0.05, WHITE), (0.09, ground))
    _centre(cell, picture)


def _scoreboard(cell: Image.Image, _: int) -> None:
    """A dark panel in a frame of lamps, for floating text to be read against."""
    width, height = cell.size
    _framed(cell, (0, DUSK), (0.075, AMBER), (0.085, NIGHT))
    pen, edge = Pen(width, height), height * 0.046
    across, down = round(width / height * 10), 10
    for column in range(across + 1):
        for row in range(down + 1):
            if column in (0, across) or row in (0, down):
                x = edge + (width - 2 * edge) * column / across
                y = edge + (height - 2 * edge) * row / down
                pen.disc((x, y), height * 0.02, GOLD if (column + row) % 2 else CREAM)
    _centre(cell, pen.finish())
    stamp(cell, crown(round(height * 0.2)), (width / 2, height * 0.1))


_PAINTERS: dict[str, Callable[[Image.Image, int], None]] = {
    "token": _token,
    "rim": _rim,
    "card": _card,
    "neutral": partial(_card, names=NEUTRAL_NAMES),
    "step": _step,
    "blocks": _blocks,
    "die": _die,
    "d12": _d12,
    "scoreboard": _scoreboard,
}
