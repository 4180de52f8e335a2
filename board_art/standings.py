"""The side panel: a row for each player, as large as their number allows."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from board_art import pieces
from board_art.palette import (
    CREAM,
    GOLD,
    INK,
    MIST,
    PANEL,
    WELL,
    WHITE,
    contrast,
    mix,
    token_colour,
)
from board_art.pen import Box, plate, stamp
from board_art.scenes import Colour, Name
from board_art.spelling import legible
from board_art.text import width_of, wrap, write
from board_art.words import Words

MAX_ROWS = 20
_HEADER = 58
_TALLEST = 184


class Row(NamedTuple):
    name: Name
    number: int
    figure: int
    hearts: int | None
    notes: str
    to_move: bool
    won: bool
    lead: int = 0
    garments: bool = False


def height_for(count: int) -> int:
    """All the height that so many rows can use in a tall panel."""
    return _HEADER + count * _TALLEST


def standings(
    image: Image.Image, box: Box, rows: Sequence[Row], unit: str, words: Words, goal: int = 0
) -> None:
    """Draw the rows, leader first. Roomy ones get a bar that shows the way to `goal`."""
    tall = box.width < 400
    shown = sorted(rows, key=lambda row: (not row.won, -row.lead, -row.figure))[:MAX_ROWS]
    plate(image, box, 24 if tall else 16, WELL)
    top = box.y + (_HEADER if tall else 8)
    if tall:
        title = words.top.format(count=MAX_ROWS) if len(rows) > MAX_ROWS else words.standings
        used = write(image, (box.right - 22, box.y + 34), unit, 22, MIST, align="right", room=120)
        room = box.width - used - 54
        write(image, (box.x + 20, box.y + 32), title, 28, MIST, room=room, display=True)
    if not shown:
        at = box.x + box.width / 2, top + 50
        write(image, at, words.no_players, 32, MIST, align="centre", room=box.width - 24)
        return
    columns = 1 if tall or len(shown) <= 6 else 2
    depth = math.ceil(len(shown) / columns)
    gap = 8 if depth <= (10 if tall else 4) else 4
    pitch = min(_TALLEST if tall else 212, (box.bottom - 8 - top + gap) // depth)
    width = (box.width - 8) // columns - 8
    for index, row in enumerate(shown):
        column, line = divmod(index, depth)
        cell = Box(box.x + 8 + column * (width + 8), top + line * pitch, width, pitch - gap)
        ground, _, _ = row_colours(row.to_move, row.won)
        plate(image, cell, min(18, cell.height // 5), ground)
        if goal and cell.height >= 125:
            cell = cell._replace(height=cell.height - 26)
            _bar(image, Box(cell.x + 16, cell.bottom - 1, width - 32, 16), row, goal)
        (_roomy_row if tall and cell.height >= 110 else _row)(image, cell, row, words)


def _bar(image: Image.Image, box: Box, row: Row, goal: int) -> None:
    plate(image, box, box.height // 2, WELL)
    if row.figure > 0:
        inner = Box(box.x + 3, box.y + 3, box.width - 6, box.height - 6)
        width = max(inner.height, inner.width * min(row.figure, goal) // goal)
        colour = mix(token_colour(row.number), WHITE, 0.2)
        if row.won and contrast(colour, GOLD) < 1.3:  # It would pass for the gold row itself.
            colour = mix(colour, INK, 0.4)
        plate(image, inner._replace(width=width), inner.height // 2, colour)


def row_colours(to_move: bool, won: bool) -> tuple[Colour, Colour, Colour]:
    """A row's ground, its ink and its fainter ink."""
    if won or to_move:
        return GOLD if won else CREAM, INK, mix(INK, PANEL, 0.9)
    return PANEL, WHITE, MIST


def badge(image: Image.Image, at: tuple[float, float], number: int, size: int, won: bool) -> None:
    stamp(image, pieces.token(number, size), at)
    if won:
        stamp(image, pieces.crown(round(size * 0.56)), (at[0], at[1] - size * 0.53))


def _state(row: Row, words: Words) -> str:
    return words.winner if row.won else words.to_play if row.to_move else ""


def _notes(row: Row, words: Words) -> str:
    return " · ".join(filter(None, (_state(row, words), row.notes)))


def _roomy_row(image: Image.Image, box: Box, row: Row, words: Words) -> None:
    """The name has a line to itself, with all else under it."""
    _, ink, faint = row_colours(row.to_move, row.won)
    first, second = box.y + box.height * 0.31, box.y + box.height * 0.73
    left, right = box.x + 16, box.right - 16
    badge(image, (left + 27, first + 2), row.number, 56, row.won)
    write(
        image,
        (left + 66, first),
        legible(row.name, words.nameless),
        36,
        ink,
        room=right - left - 62,
    )
    right -= 10 + write(
        image, (right, second), str(row.figure), 54, ink, align="right", display=True
    )
    notes = _notes(row, words)
    if row.hearts is None:
        lines = (
            [_state(row, words), row.notes]
            if _state(row, words) and row.notes
            else wrap(notes, 24, right - left)
        )
        for index, line in enumerate(lines):
            y = second + 2 + (index - (len(lines) - 1) / 2) * 26
            write(image, (left, y), line, 24, faint, room=right - left)
    elif width_of(notes, 22) <= right - left - 30 * max(min(row.hearts, 5), 2) - 8:
        left += _hearts(image, left, second + 2, row, 30, faint) + 8
        write(image, (left, second + 2), notes, 22, faint, room=right - left)
    else:
        _hearts(image, left, second - 9, row, 26, faint)
        write(image, (left, second + 18), notes, 22, faint, room=right - left)


def _row(image: Image.Image, box: Box, row: Row, words: Words) -> None:
    _, ink, faint = row_colours(row.to_move, row.won)
    middle, disc = box.y + box.height / 2, round(min(box.height * 0.78, box.width * 0.16))
    pad = 12 if box.height > 60 else 7
    badge(image, (box.x + pad + disc / 2, middle), row.number, disc, row.won)
    left, right = box.x + 2 * pad + disc, box.right - pad - 2
    notes, name = _notes(row, words), legible(row.name, words.nameless)
    size = min(max(box.width * 0.085, 24), box.height * 0.48)
    small = min(box.width * 0.07, 28, max(box.height * 0.32, 14))
    figure = min(box.width * 0.13, box.height * 0.64)
    write(image, (right, middle), str(row.figure), figure, ink, align="right", display=True)
    right -= width_of(str(row.figure), figure, True) + 8
    if row.hearts is None and not notes:
        write(image, (left, middle), name, size, ink, room=right - left)
        return
    write(image, (left, middle - box.height * 0.18), name, size, ink, room=right - left)
    under = middle + box.height * 0.26
    if row.hearts is not None:
        left += _hearts(image, left, under, row, round(small), faint) + 6
    write(image, (left, under), notes, small, faint, room=right - left)


def _hearts(image: Image.Image, x: int, y: float, row: Row, size: int, ink: Colour) -> int:
    """A heart each for a few, else one heart and the number; return the width taken."""
    count = row.hearts or 0
    pips = count if 1 <= count <= 5 else 1
    for index in range(pips):
        stamp(
            image,
            pieces.heart_pip(size, count > 0, ink, row.garments),
            (x + (index + 0.5) * size, y),
        )
    if pips == count:
        return pips * size
    return size + 3 + write(image, (x + size + 3, y), str(count), size * 0.9, ink)
