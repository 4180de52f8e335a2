"""Smooth shapes. Pillow draws hard edges, so a pen draws large and then shrinks."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter

from board_art.palette import INK, NIGHT
from board_art.scenes import Colour
from board_art.text import TIGHT, write

Point = tuple[float, float]
Paint = Colour | tuple[int, int, int, int]
CLEAR = (0, 0, 0, 0)


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height


class Pen:
    """Draws on a clear sheet, in units of `unit` pixels counted from the pixel `origin`."""

    def __init__(self, width: int, height: int, unit: float = 1, origin: Point = (0, 0)) -> None:
        longest = max(width, height)
        self._zoom = 4 if longest <= 400 else 3 if longest <= 1200 else 2
        self._unit = unit * self._zoom
        self._origin = origin[0] * self._zoom, origin[1] * self._zoom
        self._sheet = Image.new("RGBA", (width * self._zoom, height * self._zoom))
        self._draw = ImageDraw.Draw(self._sheet)

    def _at(self, x: float, y: float) -> Point:
        return self._origin[0] + x * self._unit, self._origin[1] + y * self._unit

    def disc(self, at: Point, radius: float, paint: Paint) -> None:
        self._draw.circle(self._at(*at), radius * self._unit, paint)

    def box(self, corner: Point, opposite: Point, radius: float, paint: Paint) -> None:
        (left, top), (right, bottom) = self._at(*corner), self._at(*opposite)
        edges = round(left), round(top), round(right) - 1, round(bottom) - 1
        most = min(edges[2] - edges[0], edges[3] - edges[1]) // 2 - 1
        if most >= 0:
            self._draw.rounded_rectangle(edges, min(round(radius * self._unit), most), paint)

    def shape(self, points: Iterable[Point], paint: Paint, rounding: float = 0) -> None:
        corners = list(points)
        self._draw.polygon([self._at(*point) for point in corners], paint)
        if rounding:
            self.line([*corners, corners[0]], 2 * rounding, paint)

    def line(self, points: Sequence[Point], width: float, paint: Paint) -> None:
        """A stroke with round ends and joints."""
        for start, end in pairwise(points):
            x, y = normal(start, end, width / 2)
            sides = (start, 1), (end, 1), (end, -1), (start, -1)
            self.shape([(p[0] + side * x, p[1] + side * y) for p, side in sides], paint)
        for point in points:
            self.disc(point, width / 2, paint)

    def word(self, at: Point, text: str, size: float, paint: Colour) -> None:
        """Digits and signs. Anything that a caller may replace goes through `phrase`."""
        points = size * self._unit
        write(self._sheet, self._at(*at), text, points, paint, align="centre", display=True)

    def phrase(self, at: Point, text: str, size: float, colour: Colour, room: float) -> None:
        """Words in any language, centred on ground that is already painted."""
        write(
            self._sheet,
            self._at(*at),
            text,
            size * self._unit,
            colour,
            align="centre",
            room=room * self._unit,
            display=True,
            smallest=TIGHT,
        )

    def finish(self, outline: float = 0, colours: Sequence[Colour] = (INK,)) -> Image.Image:
        """The drawing at its true size, with outlines round all of it if a width is given."""
        sheet = self._sheet
        for colour in colours if outline else ():
            spread = sheet.getchannel("A").filter(ImageFilter.GaussianBlur(outline * self._unit))
            under = Image.new("RGBA", sheet.size, colour)
            under.putalpha(spread.point(lambda level: 255 if level > 36 else 0))
            sheet = Image.alpha_composite(under, sheet)
        return sheet.reduce(self._zoom)


Painter = Callable[[Pen], None]


def sprite_pen(size: int, reach: float = 1.0) -> Pen:
    """A pen for a square sprite that runs from -`reach` to `reach` each way."""
    size = max(size, 2)
    return Pen(size, size, size / 2 / reach, (size / 2, size / 2))


def stamp(image: Image.Image, sprite: Image.Image, at: Point) -> None:
    """Lay a sprite with its middle on `at`."""
    corner = round(at[0] - sprite.width / 2), round(at[1] - sprite.height / 2)
    if image.mode == "RGBA":
        image.alpha_composite(sprite, corner)
    else:
        image.paste(sprite, corner, sprite)


def shadowed(layer: Image.Image, drop: float, strength: float = 0.35) -> Image.Image:
    blur = layer.getchannel("A").filter(ImageFilter.BoxBlur(drop * 0.6))
    shadow = Image.new("RGBA", layer.size, (*NIGHT, 0))
    mask = Image.new("L", layer.size)
    mask.paste(blur.point(lambda level: round(level * strength)), (round(drop / 2), round(drop)))
    shadow.putalpha(mask)
    return Image.alpha_composite(shadow, layer)


def plate(image: Image.Image, box: Box, radius: int, colour: Colour) -> None:
    """Fill a box with smooth, round corners. Only the corners need blending."""
    radius = max(0, min(radius, box.width // 2, box.height // 2))
    image.paste(colour, (box.x + radius, box.y, box.right - radius, box.bottom))
    image.paste(colour, (box.x, box.y + radius, box.right, box.bottom - radius))
    if radius:
        for x in (box.x, box.right - 2 * radius):
            for y in (box.y, box.bottom - 2 * radius):
                image.paste(colour, (x, y), _round_mask(radius))


@lru_cache(maxsize=64)
def _round_mask(radius: int) -> Image.Image:
    pen = sprite_pen(2 * radius)
    pen.disc((0, 0), 1, INK)
    return pen.finish().getchannel("A")


def normal(start: Point, end: Point, length: float) -> Point:
    """A step of `length` at right angles to the way from `start` to `end`."""
    scale = length / (math.dist(start, end) or 1)
    return (start[1] - end[1]) * scale, (end[0] - start[0]) * scale


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def polar(at: Point, radius: float, degrees: float) -> Point:
    """Angles run clockwise from three o'clock."""
    angle = math.radians(degrees)
    return at[0] + radius * math.cos(angle), at[1] + radius * math.sin(angle)


def arc(at: Point, radius: float, first: float, last: float) -> list[Point]:
    return [polar(at, radius, first + (last - first) * step / 36) for step in range(37)]


def star(at: Point, radius: float, points: int = 5, waist: float = 0.48) -> list[Point]:
    return [
        polar(at, radius * (waist if step % 2 else 1), step * 180 / points - 90)
        for step in range(2 * points)
    ]


def heart(at: Point, radius: float) -> list[Point]:
    x, y = at
    left = arc((x - radius * 0.46, y - radius * 0.34), radius * 0.54, 135, 328)
    right = arc((x + radius * 0.46, y - radius * 0.34), radius * 0.54, 212, 405)
    return [*left, *right, (x, y + radius * 0.9)]


def arrowhead(tip: Point, degrees: float, length: float) -> list[Point]:
    return [tip, polar(tip, length, degrees + 142), polar(tip, length, degrees - 142)]


def garment(at: Point, radius: float) -> list[Point]:
    """A shirt with short sleeves."""
    side = [
        *arc((0, -0.9), 0.32, 90, 10),
        (0.62, -0.76),
        (1, -0.26),
        (0.72, 0),
        (0.58, -0.16),
        (0.6, 0.88),
    ]
    outline = [*side, *((-x, y) for x, y in reversed(side))]
    return [(at[0] + x * radius, at[1] + y * radius) for x, y in outline]
