"""Paint prims' faces, and find the face under a pixel."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from bridge.sim.prim import Face, Prim
from bridge.sim.viewer.camera import NEAR, Array, Projection
from bridge.sim.viewer.shapes import Triangle

Textures = Mapping[str, Image.Image]
"""Pictures by their names in an object's contents. A face with any other texture is plain."""

_SUN = np.array((-0.35, -0.5, 0.79))
_EDGE = 1e-9


class Light(NamedTuple):
    """What falls on a face that is not full-bright: from all round, and from the sun."""

    ambient: tuple[float, float, float]
    sun: float


DAY = Light((0.55, 0.55, 0.58), 0.55)
NIGHT = Light((0.12, 0.13, 0.22), 0.08)
UNLIT = Light((1.0, 1.0, 1.0), 0.0)


class Hit(NamedTuple):
    prim: Prim
    face: int
    st: tuple[float, float]


def _cross(one: Array, other: Array) -> Array:
    """`np.cross`, which takes ten times as long over one pair."""
    (a, b, c), (x, y, z) = one.tolist(), other.tolist()
    return np.array((b * z - c * y, c * x - a * z, a * y - b * x))


def _normal(triangle: Triangle) -> Array:
    a, b, c = triangle.corners
    return _cross(b - a, c - a)


def _meet(triangle: Triangle, start: Array, direction: Array) -> tuple[Array, Array]:
    """Where rays meet a triangle's front: their depth (infinite for a miss), and s and t."""
    a, b, c = triangle.corners
    normal = _normal(triangle)
    facing, area = direction @ normal, normal @ normal
    with np.errstate(divide="ignore", invalid="ignore"):
        depth = (a - start) @ normal / facing
        weights = np.array((_cross(c - a, normal), _cross(normal, b - a))).T / area
        shares = (start - a) @ weights + depth[..., None] * (direction @ weights)
        u, v = shares[..., 0], shares[..., 1]
        inside = (facing < 0) & (depth > NEAR) & (u > -_EDGE) & (v > -_EDGE) & (u + v < 1 + _EDGE)
        st = triangle.st[0] + shares @ (triangle.st[1:] - triangle.st[0])
    return np.where(inside, depth, np.inf), st


def _around(view: Projection, triangles: Sequence[Triangle], x: float, y: float) -> list[Triangle]:
    """Those that may cover a pixel."""
    corners = view.project(np.reshape([t.corners for t in triangles], (-1, 3))).reshape(-1, 3, 3)
    offsets, behind = corners[..., :2] - (x, y), (corners[..., 2] <= NEAR).any(1)
    return list(compress(triangles, behind | ((offsets.min(1) < 1) & (offsets.max(1) > -1)).all(1)))


def pick(view: Projection, triangles: Sequence[Triangle], x: float, y: float) -> Hit | None:
    """What a click would touch. A clear prim takes a click as any other does."""
    rays, nearest, hit = view.rays(np.array([x]), np.array([y])), math.inf, None
    for triangle in _around(view, triangles, x, y):
        depth, st = _meet(triangle, *rays)
        if depth[0] < nearest:
            nearest = depth[0]
            hit = Hit(triangle.prim, triangle.face, (float(st[0, 0]), float(st[0, 1])))
    return hit


class Canvas:
    """A picture that remembers the depth of each pixel."""

    def __init__(self, view: Projection, ground: Array, textures: Textures, light: Light) -> None:
        self._view, self._light = view, light
        self._textures = {name: np.asarray(art.convert("RGBA")) for name, art in textures.items()}
        self._colour = ground.astype(np.float32)
        self._depth = np.full(ground.shape[:2], np.inf)
        self._glow = np.zeros(ground.shape[:2], np.float32)

    def paint(self, triangles: Iterable[Triangle]) -> None:
        """What is solid goes first; then what may be seen through, from the back."""

        def order(triangle: Triangle) -> tuple[bool, float]:
            face = triangle.prim.faces[triangle.face]
            depth = self._view.project(triangle.corners)[:, 2].mean()
            return face.alpha < 1, -depth

        for triangle in sorted((t for t in triangles if t.prim.faces[t.face].alpha), key=order):
            self._paint(triangle, triangle.prim.faces[triangle.face])

    def _paint(self, triangle: Triangle, face: Face) -> None:
        view, normal = self._view, _normal(triangle)
        corners = view.project(triangle.corners)
        start, direction = view.rays(corners[:1, 0], corners[:1, 1])
        behind = corners[:, 2] <= NEAR
        if behind.all() or not normal.any() or (not behind.any() and direction @ normal >= 0):
            return
        size = (view.width, view.height)
        low, high = corners[:, :2].min(0), corners[:, :2].max(0) + 1
        left, top = (0, 0) if behind.any() else np.clip(low, 0, size).astype(int)
        right, bottom = size if behind.any() else np.clip(high, 0, size).astype(int)
        box = np.s_[top:bottom, left:right]
        x, y = np.arange(left, right) + 0.5, np.arange(top, bottom) + 0.5
        start, direction = view.rays(x[None, :], y[:, None])
        depth, st = _meet(triangle, start, direction)
        seen = depth < self._depth[box]
        texels = self._texels(face, st[seen])
        colour = texels[:, :3] * face.colour
        if not face.bright:
            sun = max(0.0, normal @ _SUN / np.linalg.norm(normal))
            colour *= np.minimum(np.add(self._light.ambient, self._light.sun * sun), 1)
        alpha = texels[:, 3] / 255 * face.alpha
        behind_it = self._colour[box][seen]
        self._colour[box][seen] = behind_it + (colour - behind_it) * alpha[:, None]
        self._glow[box][seen] += (face.glow - self._glow[box][seen]) * alpha
        self._depth[box][seen] = np.where(alpha > 0.5, depth[seen], self._depth[box][seen])

    def _texels(self, face: Face, st: Array) -> Array:
        if (texture := self._textures.get(face.texture)) is None:
            return np.full((len(st), 4), 255.0)
        cos, sin = math.cos(face.turn), math.sin(face.turn)
        st = (st - 0.5) @ np.array(((cos, -sin), (sin, cos))) * face.repeats[:2] + face.offset[:2]
        height, width = texture.shape[:2]
        column = np.floor((st[:, 0] + 0.5) * width).astype(int) % width
        row = np.floor((0.5 - st[:, 1]) * height).astype(int) % height
        return np.asarray(texture[row, column], dtype=float)

    def picture(self, shrink: int) -> Image.Image:
        """Shrunk to smooth its edges, with a halo round whatever glows."""
        picture = Image.fromarray(self._colour.clip(0, 255).astype(np.uint8)).reduce(shrink)
        if not self._glow.any():
            return picture
        shine = self._colour * self._glow[..., None] * 3
        halo = Image.fromarray(shine.clip(0, 255).astype(np.uint8)).reduce(shrink)
        return ImageChops.screen(picture, halo.filter(ImageFilter.GaussianBlur(7)))
