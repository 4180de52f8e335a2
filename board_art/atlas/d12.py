"""A twelve-sided die, unrolled as a map of the world is, to be wrapped round a sphere.

The sphere's poles are on its x axis. The map's top is +x, and from its left edge it runs +y, +z.
"""

import math
from itertools import product

from PIL import Image

from board_art.palette import CREAM, INK, RED, WHITE, mix
from board_art.pen import polar, sprite_pen

Vector = tuple[float, float, float]

_GOLDEN = (1 + math.sqrt(5)) / 2
_CORNER = 3 - math.sqrt(5)
"""From a face's middle to its corners, on a die whose faces are 1 from its centre."""
_TILE, _PATCH = 160, 4
"""Pixels: of a face as it is first drawn, and of the patches in which the map is filled."""


def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def _faces() -> list[tuple[Vector, Vector]]:
    short, long = 1 / math.hypot(1, _GOLDEN), _GOLDEN / math.hypot(1, _GOLDEN)
    half: list[tuple[Vector, Vector]] = []
    for sign in (1, -1):
        half += [
            ((0, sign * short, long), (0, sign * long, -short)),
            ((sign * short, long, 0), (sign * long, -short, 0)),
            ((long, 0, sign * short), (-short, 0, sign * long)),
        ]
    return half + [((-x, -y, -z), (-a, -b, -c)) for (x, y, z), (a, b, c) in reversed(half)]


FACES = _faces()
"""From 1 to 12: which way each face looks, and which way is up on it. Opposites add up to 13."""


def _direction(across: float, down: float) -> Vector:
    girth, turn = math.sin(math.pi * down), math.tau * across
    return math.cos(math.pi * down), girth * math.cos(turn), girth * math.sin(turn)


def _tile(number: int) -> Image.Image:
    pen = sprite_pen(_TILE)
    pen.box((-2, -2), (2, 2), 0, CREAM)
    # Nothing shades a full-bright prim, so neighbours differ in tone.
    red = mix(RED, INK, (0.08, 0.22, 0.36, 0.15)[number % 4])
    pen.shape([polar((0, 0), _CORNER * 0.9, 270 + 72 * step) for step in range(5)], red)
    text = f"{number}." if number in (6, 9) else str(number)
    pen.word((0, 0.02), text, 1 if number < 10 else 0.8, WHITE)
    return pen.finish().convert("RGB")


def unrolled(size: tuple[int, int], margin: float) -> Image.Image:
    """A picture of `size` pixels, in which the map leaves `margin` of them on each side."""
    width, height = (length - 2 * margin for length in size)

    def at(x: float, y: float) -> Vector:
        return _direction((x - margin) / width, (y - margin) / height)

    tiles = Image.new("RGB", (_TILE * len(FACES), _TILE))
    for index in range(len(FACES)):
        tiles.paste(_tile(index + 1), (index * _TILE, 0))
    mesh = []
    for x, y in product(range(0, size[0], _PATCH), range(0, size[1], _PATCH)):
        middle = at(x + _PATCH / 2, y + _PATCH / 2)
        _, index = max((dot(out, middle), index) for index, (out, _) in enumerate(FACES))
        out, up = FACES[index]
        source: list[float] = []
        for point in (at(x, y), at(x, y + _PATCH), at(x + _PATCH, y + _PATCH), at(x + _PATCH, y)):
            right, high = (dot(point, axis) / dot(point, out) for axis in (cross(up, out), up))
            source += [(index + (1 + right) / 2) * _TILE, (1 - high) / 2 * _TILE]
        mesh.append(((x, y, x + _PATCH, y + _PATCH), source))
    return tiles.transform(size, Image.Transform.MESH, mesh, Image.Resampling.BILINEAR)
