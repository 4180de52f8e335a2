"""Lines of text that always fit the room they are given."""

import math
from functools import lru_cache
from typing import Literal

from PIL import Image, ImageDraw

from board_art import typefaces
from board_art.scenes import Colour

Align = Literal["left", "centre", "right"]

_SHIFT = {"left": 0.0, "centre": 0.5, "right": 1.0}
_SMALLEST = 0.72  # of the size asked for; past that a line is cut short


def write(
    image: Image.Image,
    at: tuple[float, float],
    text: str,
    size: float,
    colour: Colour,
    *,
    align: Align = "left",
    room: float = 1600,
    display: bool = False,
    halo: Colour | None = None,
) -> int:
    """Draw one line with the middle of its capitals at the height of `at`; return its width."""
    text, points = text[: typefaces.MAX_CHARACTERS], max(round(size), 4)
    mask, width = _line(text, points, int(room), display, 0)
    corner = (
        round(at[0] - width * _SHIFT[align] - (mask.width - width) / 2),
        round(at[1] - mask.height / 2),
    )
    if halo:
        image.paste(halo, corner, _line(text, points, int(room), display, 1 + points // 10)[0])
    image.paste(colour, corner, mask)
    return width


def width_of(text: str, size: float, display: bool = False) -> int:
    return _width(typefaces.drawable(text), max(round(size), 4), display)


def wrap(text: str, size: float, room: float) -> list[str]:
    """One line if it fits, else two that are as even as the words allow."""
    words = typefaces.drawable(text).split()
    if len(words) < 2 or width_of(text, size) <= room:
        return [text]
    splits = ([" ".join(words[:cut]), " ".join(words[cut:])] for cut in range(1, len(words)))
    return min(splits, key=lambda lines: max(map(len, lines)))


@lru_cache(maxsize=2048)
def _width(text: str, size: int, display: bool) -> int:
    with typefaces.LOCK:
        return math.ceil(sum(_advance(run, size) for run in typefaces.runs(text, display)))


def _advance(run: typefaces.Run, size: int) -> float:
    return typefaces.font(run.face, size, typefaces.SHAPING).getlength(run.text)


def _fit(text: str, size: int, room: int, display: bool) -> tuple[str, int]:
    width = _width(text, size, display)
    if width <= room:
        return text, size
    size = max(math.ceil(size * _SMALLEST), int(size * room / width * 0.98))
    stem = text
    while stem and (width := _width(text, size, display)) > room:
        stem = stem[: min(len(stem) - 1, len(stem) * max(room, 0) // width + 1)].rstrip()
        text = stem + "…" if stem else ""
    return text, size


@lru_cache(maxsize=1024)
def _line(text: str, size: int, room: int, display: bool, stroke: int) -> tuple[Image.Image, int]:
    text, size = _fit(typefaces.drawable(text), size, room, display)
    width, margin = _width(text, size, display), size // 5 + 2
    # The mask's edges clip whatever a pile of accents would spill on other lines.
    mask = Image.new("L", (width + 2 * margin, 2 * math.ceil(size * 0.8)))
    draw, x = ImageDraw.Draw(mask), float(margin)
    baseline = round(mask.height / 2 + size * 0.355)
    with typefaces.LOCK:
        for run in typefaces.runs(text, display):
            face = typefaces.font(run.face, size, typefaces.SHAPING)
            draw.text((x, baseline), run.text, 255, face, anchor="ls", stroke_width=stroke)
            x += _advance(run, size)
    return mask, width
