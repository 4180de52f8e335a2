"""The side panel: a row for each player, as large as their number allows."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from board_art import pieces
from board_art.palette import CREAM, GOLD, INK, MIST, PANEL, WHITE, mix
from board_art.pen import Box, plate, stamp
from board_art.scenes import Colour, Name
from board_art.text import width_of, write
from board_art.typefaces import legible

MOST_ROWS = 20


class Row(NamedTuple):
    name: Name
    number: int
    figure: int
    hearts: int | None
    notes: str
    to_move: bool
    won: bool


def ranked(rows: Sequence[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: (not row.won, -row.figure))


def standings(image: Image.Image, box: Box, rows: Sequence[Row], unit: str) -> int:
    """Draw the rows, leader first, with `unit` over their figures; return where they end."""
    tall, top = box.height > box.width, box.y
    shown = ranked(rows)[:MOST_ROWS]
    if tall:
        more = f" (top {MOST_ROWS})" if len(rows) > MOST_ROWS else ""
        write(image, (box.x + 8, top + 18), "STANDINGS" + more, 28, MIST, display=True)
        write(image, (box.right - 10, top + 19), unit, 22, MIST, align="right")
        top += 44
    if not shown:
        plate(image, Box(box.x, top, box.width, 100), 20, PANEL)
        write(image, (box.x + box.width / 2, top + 50), "No players yet", 32, MIST, align="centre")
        return top + 100
    columns = 1 if tall or len(shown) <= 7 else 2
    depth = math.ceil(len(shown) / columns)
    gap = 10 if depth <= (10 if tall else 5) else 5
    pitch = min(140 if tall else 92, (box.bottom - top + gap) // depth)
    width = (box.width - 8 * (columns - 1)) // columns
    for index, row in enumerate(shown):
        column, line = divmod(index, depth)
        _row(image, Box(box.x + column * (width + 8), top + line * pitch, width, pitch - gap), row)
    return top + depth * pitch - gap


def row_colours(to_move: bool, won: bool) -> tuple[Colour, Colour, Colour]:
    """A row's ground, its ink and its fainter ink."""
    if won or to_move:
        return GOLD if won else CREAM, INK, mix(INK, PANEL, 0.9)
    return PANEL, WHITE, MIST


def badge(image: Image.Image, at: tuple[float, float], number: int, size: int, won: bool) -> None:
    stamp(image, pieces.token(number, size), at)
    if won:
        stamp(image, pieces.crown(round(size * 0.72)), (at[0], at[1] - size * 0.6))


def _row(image: Image.Image, box: Box, row: Row) -> None:
    ground, ink, faint = row_colours(row.to_move, row.won)
    plate(image, box, min(20, box.height // 4), ground)
    middle, disc = box.y + box.height / 2, round(min(box.height * 0.8, box.width * 0.175))
    pad = 12 if box.height > 60 else 7
    badge(image, (box.x + pad + disc / 2, middle), row.number, disc, row.won)
    left, right = box.x + 2 * pad + disc, box.right - pad - 2
    state = "Winner" if row.won else "To move" if row.to_move else ""
    notes = " · ".join(filter(None, (state, row.notes)))
    size, name = min(34, box.height * 0.5), legible(row.name)
    small = min(25, max(box.height * 0.3, 14))
    figure = min(48, box.height * 0.64)
    if box.height >= 110:
        # The name has the whole width; the rest goes under it.
        first = middle - (36 if notes else 22)
        write(image, (left, first), name, size, ink, room=right - left)
        write(image, (right, first + 42), str(row.figure), figure, ink, align="right", display=True)
        if row.hearts is not None:
            _hearts(image, left, first + 41, row.hearts, 32, faint)
        write(image, (left, first + 76), notes, small - 2, faint, room=right - left)
        return
    write(image, (right, middle), str(row.figure), figure, ink, align="right", display=True)
    right -= width_of(str(row.figure), figure, True) + 8
    if row.hearts is None and not notes:
        write(image, (left, middle), name, size, ink, room=right - left)
        return
    write(image, (left, middle - box.height * 0.18), name, size, ink, room=right - left)
    under = middle + box.height * 0.27
    if row.hearts is not None:
        left += _hearts(image, left, under, row.hearts, round(small), faint) + 6
    write(image, (left, under), notes, small, faint, room=right - left)


def _hearts(image: Image.Image, x: int, y: float, count: int, size: int, ink: Colour) -> int:
    """A heart each for a few, else one heart and the number; return the width taken."""
    pips = count if 1 <= count <= 5 else 1
    for index in range(pips):
        stamp(image, pieces.heart_pip(size, count > 0), (x + (index + 0.5) * size, y))
    if pips == count:
        return pips * size
    return size + 3 + write(image, (x + size + 3, y), str(count), size * 0.9, ink)
