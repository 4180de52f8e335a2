"""A prim, with all that a viewer needs to draw it."""

from collections import deque
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Vector = tuple[float, ...]

BOX, CYLINDER, SPHERE = 0, 1, 3
ALL_SIDES = -1
MAX_FACES = 9
WHITE = (1.0, 1.0, 1.0)
UPRIGHT = (0.0, 0.0, 0.0, 1.0)


def turned(point: Vector, rotation: Vector) -> Vector:
    """`point * rotation`, as LSL has it."""
    x, y, z = point
    i, j, k, s = rotation
    a, b, c = 2 * (j * z - k * y), 2 * (k * x - i * z), 2 * (i * y - j * x)
    return x + s * a + j * c - k * b, y + s * b + k * a - i * c, z + s * c + i * b - j * a


@dataclass
class Face:
    texture: str = ""
    repeats: Vector = (1.0, 1.0, 0.0)
    offset: Vector = (0.0, 0.0, 0.0)
    turn: float = 0.0
    colour: Vector = WHITE
    alpha: float = 1.0
    bright: bool = False
    glow: float = 0.0
    media: str = ""


class Particles(NamedTuple):
    """A particle system: when it was set, and each rule's value."""

    since: float
    rules: dict[int, Any]


@dataclass
class Prim:
    """`position` and `rotation` are local. A root's position counts only while it is worn."""

    key: str
    name: str = "Object"
    description: str = ""
    position: Vector = (0.0, 0.0, 0.0)
    size: Vector = (0.5, 0.5, 0.5)
    rotation: Vector = UPRIGHT
    shape: int = BOX
    hollow: float = 0.0
    top_size: Vector = (1.0, 1.0, 0.0)
    faces: list[Face] = field(default_factory=lambda: [Face() for _ in range(MAX_FACES)])
    solid: bool = True
    text: str = ""
    text_colour: Vector = WHITE
    text_alpha: float = 1.0
    sit_target: Vector | None = None
    click_sits: bool = False
    camera: tuple[Vector, Vector] | None = None
    """A sitter's eye and focus, from this prim and turned with it."""
    particles: Particles | None = None
    track: deque[tuple[float, Vector]] = field(default_factory=lambda: deque(maxlen=1000))

    def sides(self, face: int) -> list[Face]:
        """The faces that a face number means."""
        return self.faces if face == ALL_SIDES else self.faces[max(face, 0) : face + 1]

    @property
    def colour(self) -> Vector:
        """Of the top face, as are `alpha`, `glow`, `texture` and `media`."""
        return self.faces[0].colour

    @property
    def alpha(self) -> float:
        return self.faces[0].alpha

    @property
    def glow(self) -> float:
        return self.faces[0].glow

    @property
    def texture(self) -> str:
        return self.faces[0].texture

    @property
    def media(self) -> str:
        return self.faces[0].media
