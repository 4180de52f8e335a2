"""What is drawn over the prims: floating text, and particles."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from random import Random
from typing import NamedTuple
from unicodedata import east_asian_width

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from bridge.sim.prim import Prim
from bridge.sim.viewer.camera import NEAR, Camera, Projection
from bridge.sim.viewer.shapes import Placed

FADE_FROM, FADE_OVER = 8.0, 4.0
MAX_DISTANCE = 64.0
RISE = 0.6
"""Of the prim's z size, straight up from its centre however the prim is turned."""
GAP, LINE, LETTER = 13, 13, 10
"""Pixels: up to the last line's foot, from line to line, and of a capital."""


@cache
def _font() -> ImageFont.FreeTypeFont:
    path = str(files("board_art") / "fonts" / "DejaVuSans.ttf")
    return ImageFont.truetype(path, 40 / 3, layout_engine=ImageFont.Layout.BASIC)


def _width(text: str) -> float:
    """What the viewer's own font lacks, it takes from others, in which most letters are square."""
    font = _font()
    return sum(font.size if east_asian_width(c) in "WF" else font.getlength(c) for c in text)


class Label(NamedTuple):
    """One line of floating text. `x` and `y` are its middle, in pixels from the top left."""

    text: str
    x: float
    y: float
    alpha: float
    prim: Prim

    @property
    def box(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        half = _width(self.text) / 2
        return self.x - half, self.y - LETTER / 2, self.x + half, self.y + LETTER / 2


def labels(view: Projection, prims: Iterable[Placed]) -> list[Label]:
    """Each line that has not faded away, the farthest first. It may be off the screen."""
    found = []
    for prim, centre, _ in prims:
        anchor = centre + np.array((0, 0, RISE * prim.size[2]))
        x, y, depth = view.project(anchor[None])[0].tolist()
        alpha = prim.text_alpha
        if isinstance(view, Camera):
            distance = float(np.linalg.norm(anchor - view.eye))
            beyond = distance - float(np.linalg.norm(prim.size)) - FADE_FROM
            alpha *= min(1, 1 - beyond / FADE_OVER) if distance <= MAX_DISTANCE else 0
        if depth <= NEAR or alpha < 0.01:
            continue
        # An empty line takes no room; one that holds a space does.
        lines = [line for line in prim.text.split("\n") if line]
        for below, line in zip(range(len(lines) - 1, -1, -1), lines, strict=True):
            if line.strip():
                middle = y - GAP - LETTER / 2 - below * LINE
                shift = (_width(line.rstrip()) - _width(line.lstrip())) / 2
                found.append((depth, Label(line.strip(), x + shift, middle, alpha, prim)))
    return [label for _, label in sorted(found, key=lambda pair: -pair[0])]


def write_label(picture: Image.Image, label: Label) -> None:
    left, top, right, bottom = map(round, label.box)
    box = left - LINE, top - LINE, right + LINE, bottom + LINE
    plain = picture.crop(box)
    written = plain.copy()
    red, green, blue = (round(255 * share) for share in label.prim.text_colour)
    for drop, colour in ((1, (0, 0, 0)), (0, (red, green, blue))):
        at = label.x - box[0] + drop, label.y - box[1] + drop
        ImageDraw.Draw(written).text(at, label.text, colour, _font(), "mm")
    picture.paste(Image.blend(plain, written, label.alpha), box)


START_COLOUR, END_COLOUR, START_SIZE, LIFE, ACCELERATION = 1, 3, 5, 7, 8
BURST_EVERY, BURST_COUNT, LEAST_SPEED, MOST_SPEED = 13, 15, 17, 18


def draw_particles(picture: Image.Image, camera: Camera, placed: Placed, now: float) -> None:
    if placed.prim.particles is None:
        return
    since, rules = placed.prim.particles
    chance, draw = Random(placed.prim.key), ImageDraw.Draw(picture)
    life, every = rules.get(LIFE, 10.0), max(rules.get(BURST_EVERY, 0.1), 0.05)
    first = np.array(rules.get(START_COLOUR, (1, 1, 1)))
    last, pull = np.array(rules.get(END_COLOUR, first)), np.array(rules.get(ACCELERATION, 0))
    ages = np.arange((now - since) % every, min(now - since + 1e-6, life), every)
    for age in ages.repeat(rules.get(BURST_COUNT, 1)).tolist():
        way = np.array([chance.gauss() for _ in range(3)])
        speed = chance.uniform(rules.get(LEAST_SPEED, 1.0), rules.get(MOST_SPEED, 1.0))
        at = placed.centre + way / np.linalg.norm(way) * speed * age + pull * age**2 / 2
        x, y, depth = camera.project(at[None])[0].tolist()
        if depth > NEAR:
            # The default particle is a soft spot that fills about half of its square.
            radius = rules.get(START_SIZE, (1,))[0] / 4 * camera.focal_length / depth
            colour = (first + (last - first) * age / life) * 255
            draw.circle((x, y), radius, tuple(colour.astype(int).tolist()))
