"""From places to pixels: in perspective for the region, and flat for a HUD."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from bridge.sim.place import Avatar
from bridge.sim.prim import Vector, turned
from bridge.sim.viewer.windows import HEIGHT, WIDTH

Array = NDArray[np.float64]

FIELD_OF_VIEW = math.radians(60)
"""From the top of the view to its bottom, as a viewer has it by default."""
NEAR = 0.1
_REAR_VIEW = (-3, 1.8), (1, 0.95)
"""How far ahead of an avatar and above it the default camera is, and its focus."""


class Projection(Protocol):
    @property
    def width(self) -> int: ...

    @property
    def height(self) -> int: ...

    def project(self, points: Array) -> Array:
        """Each point's x and y in pixels, and its depth in metres."""

    def rays(self, x: Array, y: Array) -> tuple[Array, Array]:
        """The start and direction of sight through these pixels. One step is a metre of depth."""


@dataclass(frozen=True)
class Camera:
    """A camera at `eye` that looks at `target`, both places in the region."""

    eye: Vector
    target: Vector
    width: int = WIDTH
    height: int = HEIGHT

    @classmethod
    def of(cls, avatar: Avatar, facing: float = 90) -> "Camera":
        """As a script or a seat holds it; else behind them. `facing` is degrees from east."""
        if avatar.camera:
            return cls(*avatar.camera)
        if avatar.seat and (prim := avatar.sits_on) and prim.camera:
            eye, focus = (np.add(prim.position, turned(at, prim.rotation)) for at in prim.camera)
            return cls(avatar.seat.in_region(tuple(eye)), avatar.seat.in_region(tuple(focus)))
        east, north = math.cos(math.radians(facing)), math.sin(math.radians(facing))
        x, y, z = avatar.position
        at, on = ((x + east * ahead, y + north * ahead, z + up) for ahead, up in _REAR_VIEW)
        return cls(at, on)

    @cached_property
    def _axes(self) -> Array:
        """Right, down and ahead."""
        ahead = np.subtract(self.target, self.eye, dtype=float)
        ahead /= np.linalg.norm(ahead)
        right = np.cross(ahead, (0, 0, 1)) if abs(ahead[2]) < 0.99999 else np.array((1.0, 0, 0))
        right /= np.linalg.norm(right)
        return np.array((right, np.cross(ahead, right), ahead))

    @property
    def focal_length(self) -> float:
        """The pixels that a metre takes, one metre away."""
        return self.height / 2 / math.tan(FIELD_OF_VIEW / 2)

    def project(self, points: Array) -> Array:
        right, down, depth = ((points - self.eye) @ self._axes.T).T
        scale = self.focal_length / np.maximum(depth, NEAR)
        return np.stack((self.width / 2 + right * scale, self.height / 2 + down * scale, depth), -1)

    def rays(self, x: Array, y: Array) -> tuple[Array, Array]:
        right, down, ahead = self._axes
        across = (x[..., None] - self.width / 2) / self.focal_length * right
        along = (y[..., None] - self.height / 2) / self.focal_length * down + ahead
        return np.array(self.eye, dtype=float), across + along


@dataclass(frozen=True)
class Screen:
    """A HUD's space: a metre is the view's height, y is to the left, z up, and x away."""

    width: int
    height: int

    _BEHIND = 100.0

    def project(self, points: Array) -> Array:
        away, left, up = points.T
        x, y = self.width / 2 - left * self.height, (0.5 - up) * self.height
        return np.stack((x, y, away + self._BEHIND), -1)

    def rays(self, x: Array, y: Array) -> tuple[Array, Array]:
        left, up = np.broadcast_arrays((self.width / 2 - x) / self.height, 0.5 - y / self.height)
        start = np.stack((np.full_like(left, -self._BEHIND), left, up), -1)
        return start, np.array((1.0, 0.0, 0.0))
