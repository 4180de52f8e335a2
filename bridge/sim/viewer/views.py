"""What one person sees and can click: the region through a camera, or a HUD that they wear."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from PIL import Image

from bridge.sim.place import Avatar, Thing
from bridge.sim.prim import CYLINDER, SPHERE, Face, Prim
from bridge.sim.viewer import surfaces
from bridge.sim.viewer.camera import Array, Camera, Projection, Screen
from bridge.sim.viewer.overlays import Label, draw_particles, labels, write_label
from bridge.sim.viewer.shapes import Placed, Triangle, place, triangles
from bridge.sim.viewer.surfaces import Canvas, Hit, Textures
from bridge.sim.viewer.windows import Box

_SMOOTHING = 2

# Each HUD attachment point: how far left it is in view widths, and how far up in view heights.
_HUD_POINTS = {
    31: (0, 0), 32: (-0.5, 0.5), 33: (0, 0.5), 34: (0.5, 0.5),
    35: (0, 0), 36: (0.5, -0.5), 37: (0, -0.5), 38: (-0.5, -0.5),
}  # fmt: skip

# The sky overhead and at the horizon, then the ground.
_DAY = (104, 156, 228), (200, 220, 244), (96, 120, 88)
_NIGHT = (6, 6, 22), (34, 28, 70), (14, 16, 26)


def _triangles(prims: Iterable[Placed]) -> list[Triangle]:
    return [triangle for placed in prims for triangle in triangles(placed)]


def _click(avatar: Avatar, things: Iterable[Thing], hit: Hit | None) -> Prim | None:
    for thing in things:
        for link, prim in enumerate(thing.prims, 1):
            if hit and prim is hit.prim:
                avatar.touch(thing, link, hit.face, hit.st)
                return prim
    return None


def _box(view: Projection, prims: Iterable[Placed], prim: Prim) -> Box:
    own = _triangles(placed for placed in prims if placed.prim is prim)
    pixels = view.project(np.concatenate([triangle.corners for triangle in own]))[:, :2]
    (left, top), (right, bottom) = pixels.min(0).tolist(), pixels.max(0).tolist()
    return left, top, right, bottom


def _labelled(picture: Image.Image, view: Projection, prims: Iterable[Placed]) -> Image.Image:
    for label in labels(view, prims):
        write_label(picture, label)
    return picture


class HudView:
    """A worn HUD as it is now, in a window `height` pixels tall and of the shape 16:10."""

    def __init__(self, hud: Thing, height: int, width: int | None = None) -> None:
        self.hud, self.screen = hud, Screen(width or height * 8 // 5, height)

    def _prims(self) -> list[Placed]:
        left, up = _HUD_POINTS[self.hud.point]
        x, y, z = self.hud.prims[0].position
        return place(self.hud.prims, (x, y + left * self.screen.width / self.screen.height, z + up))

    def labels(self) -> list[Label]:
        return labels(self.screen, self._prims())

    def box(self, prim: Prim) -> Box:
        return _box(self.screen, self._prims(), prim)

    def click(self, x: float, y: float) -> Prim | None:
        """The wearer clicks at a pixel. Returns the prim that was there, if any."""
        on_screen = 0 <= x < self.screen.width and 0 <= y < self.screen.height
        near = (placed for placed in self._prims() if on_screen and self._is_near(placed, x, y))
        hit = surfaces.pick(self.screen, _triangles(near), x, y)
        return _click(self.hud.owner, [self.hud], hit)

    def _is_near(self, placed: Placed, x: float, y: float) -> bool:
        centre = self.screen.project(placed.centre[None])[0]
        return (
            math.dist(centre[:2], (x, y)) <= math.hypot(*placed.prim.size) * self.screen.height / 2
        )

    def picture(self, textures: Textures | None = None) -> Image.Image:
        large = Screen(self.screen.width * _SMOOTHING, self.screen.height * _SMOOTHING)
        behind = Camera((0, 0, 0), (0, 1, -0.2), large.width, large.height)
        canvas = Canvas(large, _landscape(behind, _DAY), textures or {}, surfaces.UNLIT)
        canvas.paint(_triangles(self._prims()))
        return _labelled(canvas.picture(_SMOOTHING), self.screen, self._prims())


class WorldView:
    """Objects as they are now, through a camera. Avatars are drawn as plain figures."""

    def __init__(self, camera: Camera, things: Sequence[Thing], avatars: Sequence[Avatar] = ()):
        self.camera, self.things, self.avatars = camera, things, avatars

    def _prims(self) -> list[Placed]:
        return [placed for thing in self.things for placed in place(thing.prims, thing.position)]

    def labels(self) -> list[Label]:
        return labels(self.camera, self._prims())

    def box(self, prim: Prim) -> Box:
        return _box(self.camera, self._prims(), prim)

    def pixel(self, place_in_region: Sequence[float]) -> tuple[float, float]:
        x, y, _ = self.camera.project(np.array([place_in_region], dtype=float))[0].tolist()
        return x, y

    def hit(self, x: float, y: float) -> Hit | None:
        return surfaces.pick(self.camera, _triangles(self._prims()), x, y)

    def click(self, avatar: Avatar, x: float, y: float) -> Prim | None:
        """`avatar` clicks at a pixel. Returns the prim that was there, if any."""
        return _click(avatar, self.things, self.hit(x, y))

    def picture(self, textures: Textures | None = None, night: bool = False) -> Image.Image:
        camera, prims = self.camera, self._prims()
        large = replace(camera, width=camera.width * _SMOOTHING, height=camera.height * _SMOOTHING)
        colours, light = (_NIGHT, surfaces.NIGHT) if night else (_DAY, surfaces.DAY)
        canvas = Canvas(large, _landscape(large, colours), textures or {}, light)
        canvas.paint(_triangles([*prims, *(part for one in self.avatars for part in _figure(one))]))
        picture = canvas.picture(_SMOOTHING)
        for placed in prims:
            draw_particles(picture, camera, placed, self.things[0].region.now)
        return _labelled(picture, camera, prims)


def _landscape(camera: Camera, colours: Sequence[tuple[int, int, int]]) -> Array:
    _, sight = camera.rays(np.array([camera.width / 2]), np.arange(camera.height, dtype=float))
    sky, horizon, ground = np.array(colours)
    up = sight[:, 2:]
    rows = horizon + np.where(
        up > 0, (sky - horizon) * np.minimum(up * 3, 1), (ground - horizon) * np.minimum(-up * 9, 1)
    )
    return np.repeat(rows[:, None], camera.width, axis=1)


def _figure(avatar: Avatar) -> list[Placed]:
    """A pawn of an avatar's height, around the place of their hips."""
    feet, skin = (0.65 if avatar.seat else 0.95), [Face(colour=(0.86, 0.84, 0.9))] * 3
    body = Prim("", shape=CYLINDER, size=(0.55, 0.55, feet + 0.55), faces=skin)
    body.top_size = (0.45, 0.45, 0)
    head = Prim("", shape=SPHERE, size=(0.38,) * 3, position=(0, 0, feet / 2 + 0.45), faces=skin)
    x, y, z = avatar.position
    return place([body, head], (x, y, z + (0.55 - feet) / 2))
