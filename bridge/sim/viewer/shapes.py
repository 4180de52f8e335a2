"""A prim's surface as flat triangles, with the face numbers and texture coordinates of a viewer.

Boxes and cylinders may be hollow or tapered. A sphere is whole, and any other shape is a box.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bridge.sim.prim import CYLINDER, SPHERE, Prim, Vector, turned
from bridge.sim.viewer.camera import Array

_ROUND_STEPS = 24
_SQUARE = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5)]
_CIRCLE = [
    (math.cos(turn) / 2, math.sin(turn) / 2)
    for turn in np.linspace(0, math.tau, _ROUND_STEPS + 1).tolist()
]

Corner = tuple[float, float, float, float, float]
"""x, y, z, s and t."""


class Placed(NamedTuple):
    """A prim in the space of a view. `axes` has its own x, y and z as rows."""

    prim: Prim
    centre: Array
    axes: Array


class Triangle(NamedTuple):
    """Its corners run anticlockwise when seen from outside."""

    prim: Prim
    face: int
    corners: Array
    st: Array


def place(prims: list[Prim], position: Vector) -> list[Placed]:
    """A linkset whose root is at `position`."""
    root = _axes(prims[0].rotation)
    origin = np.array(position, dtype=float)
    children = (
        Placed(prim, origin + np.array(prim.position) @ root, _axes(prim.rotation) @ root)
        for prim in prims[1:]
    )
    return [Placed(prims[0], origin, root), *children]


def triangles(placed: Placed) -> list[Triangle]:
    prim = placed.prim
    faces, mesh = _mesh(prim.shape, prim.hollow, tuple(prim.top_size))
    corners = placed.centre + (mesh[..., :3] * prim.size) @ placed.axes
    return [Triangle(prim, *each) for each in zip(faces, corners, mesh[..., 3:], strict=True)]


@lru_cache(maxsize=256)
def _axes(rotation: Vector) -> Array:
    unit = tuple(np.divide(rotation, np.linalg.norm(rotation) or 1))
    return np.array([turned(tuple(axis), unit) for axis in np.eye(3)])


@lru_cache(maxsize=64)
def _mesh(shape: int, hollow: float, top_size: Vector) -> tuple[list[int], Array]:
    quads = _sphere() if shape == SPHERE else _prism(shape == CYLINDER, hollow, top_size)
    faces, corners = [], []
    for face, (a, b, c, d) in quads:
        faces += [face, face]
        corners += [(a, b, c), (a, c, d)]
    return faces, np.array(corners)


def _prism(round_: bool, hollow: float, top_size: Vector) -> Iterator[tuple[int, list[Corner]]]:
    outline = _CIRCLE if round_ else _SQUARE
    inner_face = 2 if round_ else 5
    bottom_face = inner_face + bool(hollow)

    def at(point: tuple[float, float], z: float, scale: float = 1) -> tuple[float, float, float]:
        # A top size over 1 narrows the bottom instead.
        x, y = (min(size if z > 0 else 2 - size, 1) * scale for size in top_size[:2])
        return point[0] * x, point[1] * y, z

    def cap(point: tuple[float, float], z: float, scale: float) -> Corner:
        return *at(point, z, scale), 0.5 + point[0] * scale, 0.5 + point[1] * scale * 2 * z

    def wall(scale: float, *ends: tuple[tuple[float, float], float]) -> list[Corner]:
        return [
            *((*at(point, -0.5, scale), s, 0.0) for point, s in ends),
            *((*at(point, 0.5, scale), s, 1.0) for point, s in reversed(ends)),
        ]

    for step, (a, b) in enumerate(pairwise(outline)):
        first, last = (step / _ROUND_STEPS, (step + 1) / _ROUND_STEPS) if round_ else (0, 1)
        yield 1 if round_ else step + 1, wall(1, (a, first), (b, last))
        if hollow:
            yield inner_face, wall(hollow, (b, last), (a, first))
        rim = (a, 1.0), (b, 1.0), (b, hollow), (a, hollow)
        yield 0, [cap(point, 0.5, scale) for point, scale in rim]
        yield bottom_face, [cap(point, -0.5, scale) for point, scale in reversed(rim)]


def _sphere() -> Iterator[tuple[int, list[Corner]]]:
    """Its poles are on its x axis, and `s` runs from one to the other."""

    def at(ring: int, step: int) -> Corner:
        s, t = ring / 12, step / _ROUND_STEPS
        radius = math.sin(s * math.pi) / 2
        y, z = radius * math.cos(t * math.tau), radius * math.sin(t * math.tau)
        return math.cos(s * math.pi) / 2, y, z, s, t

    for step in range(_ROUND_STEPS):
        for ring in range(12):
            corners = (ring, step), (ring + 1, step), (ring + 1, step + 1), (ring, step + 1)
            yield 0, [at(*corner) for corner in corners]
