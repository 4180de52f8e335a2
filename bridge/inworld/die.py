"""The die as it is seen: twelve-sided, a cube, or a counter that bears any other die's number."""

import math
from functools import lru_cache

from board_art.atlas.cells import CELLS
from board_art.atlas.d12 import FACES, Vector, cross
from board_art.palette import RED
from bridge.games.show import DIE, Art, Piece, Trail

_TILT = 19
"""Degrees by which the number looks up: between a player's camera and the whole board's."""
_CUBE: list[tuple[Vector, Vector]] = [
    ((0, -1, 0), (0, 0, 1)),
    ((1, 0, 0), (0, 0, 1)),
    ((0, 0, 1), (0, 1, 0)),
    ((0, 0, -1), (0, -1, 0)),
    ((-1, 0, 0), (0, 0, 1)),
    ((0, 1, 0), (0, 0, 1)),
]
_CUBE_ART = Art(faces=tuple(f"die-{number}" for number in (3, 1, 2, 6, 5, 4)))
_BOUNCES = ((0.25, 0.05), (0.125, 0), (0, 0))
"""How far to the right of its place and above it the die is, as it tumbles."""
_BOUNCE_SECONDS = 0.18


@lru_cache(maxsize=1024)
def showing(die: Piece, sides: int, face: int, *, has_d12: bool) -> Piece:
    """A game's marker for its die, as a die of so many sides. Face 0 is for one not yet thrown."""
    side = die.size[0]
    if sides == len(FACES) and has_d12:
        turn = _presenting(*FACES[(face - 1) % sides])
        return die._replace(shape="sphere", art=Art(sides="d12-0"), turn=turn)
    if sides == len(_CUBE):
        turn, side = _presenting(*_CUBE[(face - 1) % sides]), side * 0.7
        return die._replace(size=(side, side, side), art=_CUBE_ART, turn=turn)
    art = Art(top=f"die-{face}" if f"die-{face}" in CELLS else "die-0")
    size, turn = (side * 0.9, side * 0.9, side / 6), _presenting((0, 0, 1), (0, 1, 0))
    return die._replace(shape="cylinder", size=size, colour=RED, art=art, turn=turn)


@lru_cache(maxsize=16)
def tumble(die: Piece) -> Trail:
    x, y, z = die.at
    return Trail(DIE, [(x + right, y, z + above) for right, above in _BOUNCES], _BOUNCE_SECONDS)


def _presenting(out: Vector, up: Vector) -> tuple[float, ...]:
    """The rotation that turns a face, upright, to those in front of the board."""
    sin, cos = math.sin(math.radians(_TILT)), math.cos(math.radians(_TILT))
    a, b, c = cross(up, out)
    d, e, f = (sin * high - cos * far for high, far in zip(up, out, strict=True))
    g, h, i = (cos * high + sin * far for high, far in zip(up, out, strict=True))
    # Each row is the quaternion times one of its parts, so the longest is the most exact.
    rows = (
        (1 + a - e - i, b + d, c + g, h - f),
        (b + d, 1 - a + e - i, f + h, c - g),
        (c + g, f + h, 1 - a - e + i, d - b),
        (h - f, c - g, d - b, 1 + a + e + i),
    )
    longest = max(rows, key=lambda row: math.hypot(*row))
    return tuple(part / math.hypot(*longest) for part in longest)
