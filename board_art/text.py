"""Lines of text that always fit the room they are given."""

import math
import re
import unicodedata
from functools import lru_cache
from itertools import combinations, pairwise
from typing import Literal, NamedTuple

import uharfbuzz as hb
from PIL import Image, ImageFilter

from board_art import typefaces
from board_art.runs import runs
from board_art.scenes import Colour
from board_art.spelling import END_ISOLATE, ISOLATE, clusters, drawable, is_mark, without_ornaments

Align = Literal["left", "centre", "right"]

SMALLEST = 0.72
"""Of the size asked for; past that a line is cut short."""
TIGHT = 0.45
"""The same, for a word in a place of fixed size that other languages may overfill."""

_SHIFT = {"left": 0.0, "centre": 0.5, "right": 1.0}
_NEVER_FIRST = "、。，．・：；！？）」』】〉》ーぁぃぅぇぉっゃゅょァィゥェォッャュョ々!?:;»)"
_NEVER_LAST = "（「『【〈《«("
_AFTER_A_WORD = re.compile("[ 、。！？・]|[ぁ-ん][^ぁ-ん]")


class _Glyph(NamedTuple):
    face: str
    number: int
    x: float
    y: float
    """In ems, from the left end of the baseline."""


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
    smallest: float = SMALLEST,
) -> int:
    """Draw one line with the middle of its capitals at the height of `at`; return its width."""
    asked = max(round(size), 4)
    text, points = fit(drawable(text), asked, int(room), display, smallest)
    mask, width = _line(text, points, display), _width(text, points, display)
    corner = (
        round(at[0] - width * _SHIFT[align] - (mask.width - width) / 2),
        round(at[1] - mask.height / 2),
    )
    if halo:
        image.paste(halo, corner, _halo(text, points, display, 1 + asked // 10))
    image.paste(colour, corner, mask)
    return width


def width_of(text: str, size: float, display: bool = False) -> int:
    return _width(drawable(text), max(round(size), 4), display)


def wrap(text: str, size: float, room: float, most: int = 2) -> list[str]:
    """The fewest lines that fit, up to `most`, as even as the words allow."""
    text = drawable(text)
    breaks, lines = _breaks(text), [text]
    for count in range(1, min(most, len(breaks) + 1)):
        if all(width_of(line, size) <= room for line in lines):
            break
        cuts = min(combinations(breaks, count), key=lambda cuts: _raggedness(text, cuts))
        lines = _cut(text, cuts)
    return lines


@lru_cache(maxsize=2048)
def fit(
    text: str, size: int, room: int, display: bool = False, smallest: float = SMALLEST
) -> tuple[str, int]:
    """Drawable text and its size, made to fit: shrunk, rid of ornaments, then cut short."""
    width = _width(text, size, display)
    if width <= room:
        return text, size
    least = max(math.ceil(size * smallest), 4)
    if _width(text, least, display) > room and (bare := without_ornaments(text)) != text:
        return fit(bare, size, room, display, smallest)
    size = max(least, int(size * room / width * 0.98))
    while size > least and _width(text, size, display) > room:
        size -= 1
    stem = clusters(text)
    while stem and (width := _width(text, size, display)) > room:
        stem = stem[: min(len(stem) - 1, len(stem) * max(room, 0) // width + 1)]
        text = "".join(stem).rstrip() + "…" if stem else ""
    return text, size


def _breaks(text: str) -> list[int]:
    """Where a new line may start: after a space, or within Japanese, but not inside a name."""
    found, depth = [], 0
    for index, (last, char) in enumerate(pairwise(text), 1):
        depth += (last == ISOLATE) - (last == END_ISOLATE)
        barred = char in _NEVER_FIRST or last in _NEVER_LAST or is_mark(char)
        gap = last == " " or (_is_unspaced(last) and _is_unspaced(char))
        if gap and not barred and depth <= 0:
            found.append(index)
    return found


def _is_unspaced(char: str) -> bool:
    return "\u3000" <= char <= "\u9fff" or char in "！？：；，．）"


def _cut(text: str, cuts: tuple[int, ...]) -> list[str]:
    return [text[start:end].strip() for start, end in pairwise((0, *cuts, len(text)))]


def _raggedness(text: str, cuts: tuple[int, ...]) -> int:
    """The longest line, with a penalty for each cut that seems to fall inside a Japanese word."""
    clean = (_AFTER_A_WORD.match(text, cut - 1) for cut in cuts)
    return max(map(_columns, _cut(text, cuts))) + sum(0 if found else 5 for found in clean)


def _columns(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


def _width(text: str, size: int, display: bool) -> int:
    return math.ceil(_shaped(text, display)[1] * size)


@lru_cache(maxsize=1024)
def _shaped(text: str, display: bool) -> tuple[list[_Glyph], float]:
    """A line's glyphs, and its width in ems."""
    glyphs, x = [], 0.0
    for run in runs(text, display):
        font, buffer = typefaces.font(run.face), hb.Buffer()
        buffer.add_str(run.text)
        buffer.direction, buffer.language = "rtl" if run.from_right else "ltr", "und"
        buffer.flags = hb.BufferFlags.DO_NOT_INSERT_DOTTED_CIRCLE
        buffer.guess_segment_properties()
        hb.shape(font, buffer)
        em = font.face.upem
        for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            glyphs.append(_Glyph(run.face, info.codepoint, x + at.x_offset / em, at.y_offset / em))
            x += at.x_advance / em
    return glyphs, x


@lru_cache(maxsize=1024)
def _line(text: str, size: int, display: bool) -> Image.Image:
    # The mask's edges clip whatever a pile of accents would spill on other lines.
    margin, height = size // 5 + 2, 2 * math.ceil(size * 0.8)
    width, baseline = _width(text, size, display) + 2 * margin, round(height / 2 + size * 0.355)
    raster = hb.RasterDraw()
    raster.extents = hb.RasterExtents(-margin, baseline - height, width, height, 0)
    for face, number, x, y in _shaped(text, display)[0]:
        font = typefaces.font(face)
        scale = size / font.face.upem
        raster.transform = scale, 0, 0, scale, x * size, y * size
        raster.draw_glyph(font, number)
    drawn = raster.render()
    return Image.frombytes("L", (width, height), drawn.buffer, "raw", "L", drawn.extents.stride, -1)


@lru_cache(maxsize=512)
def _halo(text: str, size: int, display: bool, reach: int) -> Image.Image:
    """The line's mask, grown by about `reach` pixels."""
    blurred = _line(text, size, display).filter(ImageFilter.GaussianBlur(reach * 0.55))
    return blurred.point(lambda level: (level - 5) * 40)
