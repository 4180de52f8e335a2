"""Where things are on the bare track texture, so that solid tokens can line up with it.

The texture is a square of side 1, with x to the right and y down.
"""

import math
from functools import lru_cache
from typing import NamedTuple

TILE = 0.088
LEFT = 0.06
TOP = 0.044
START_Y = 0.96


class Spot(NamedTuple):
    x: float
    y: float
    size: float


def centre(space: int) -> tuple[float, float]:
    """The middle of a space. Space 0 is a lane under the first row."""
    if space == 0:
        return LEFT + TILE / 2, START_Y
    row, column = divmod(space - 1, 10)
    if row % 2:
        column = 9 - column
    return LEFT + (column + 0.5) * TILE, TOP + (9.5 - row) * TILE


@lru_cache(maxsize=1024)
def spots(space: int, count: int) -> tuple[Spot, ...]:
    """Places for `count` tokens on one space, none of which touches another."""
    x, y = centre(space)
    if space == 0:
        pitch = min(TILE * 0.64, 8.4 * TILE / max(count, 1))
        return tuple(Spot(x + TILE + (i + 0.5) * pitch, y, pitch * 0.88) for i in range(count))
    columns = math.ceil(math.sqrt(count))
    rows = math.ceil(count / max(columns, 1))
    pitch = TILE * 0.94 / max(columns, 1.45)
    return tuple(
        Spot(
            x + (i % columns - (min(columns, count - i // columns * columns) - 1) / 2) * pitch,
            y + (i // columns - (rows - 1) / 2) * pitch,
            pitch * 0.9,
        )
        for i in range(count)
    )
