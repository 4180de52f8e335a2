"""What every picture of a game shares: its layout, backdrop, heading and caption."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from PIL import Image

from board_art.palette import DUSK, GOLD, MIST, NIGHT, WHITE, mix
from board_art.pen import Box, plate
from board_art.scenes import Name
from board_art.spelling import LEFT_TO_RIGHT, isolate_names
from board_art.text import wrap, write


class Size(StrEnum):
    SQUARE = "square"
    PREVIEW = "preview"
    TEXTURE_1024 = "texture1024"
    TEXTURE_2048 = "texture2048"


class Layout(NamedTuple):
    pixels: tuple[int, int]
    heading: Box
    stage: Box
    side: Box
    caption: Box
    footer: Box | None
    radius: int


LAYOUTS = {
    Size.SQUARE: Layout(
        (1600, 1600),
        heading=Box(36, 26, 1528, 104),
        stage=Box(28, 144, 1170, 1170),
        side=Box(1218, 144, 354, 1170),
        caption=Box(28, 1332, 1544, 76),
        footer=Box(28, 1426, 1544, 152),
        radius=28,
    ),
    Size.PREVIEW: Layout(
        (1200, 630),
        heading=Box(640, 16, 540, 92),
        stage=Box(14, 14, 602, 602),
        side=Box(636, 116, 548, 436),
        caption=Box(636, 562, 548, 54),
        footer=None,
        radius=16,
    ),
}


def backdrop(pixels: tuple[int, int]) -> Image.Image:
    column = Image.new("RGB", (1, pixels[1]))
    column.putdata([mix(DUSK, NIGHT, y / pixels[1]) for y in range(pixels[1])])
    return column.resize(pixels, Image.Resampling.NEAREST)


def mount(image: Image.Image, picture: Image.Image, box: Box, radius: int) -> None:
    """Lay a picture in a box, with its corners rounded."""
    mask = Image.new("RGB", picture.size)
    plate(mask, Box(0, 0, *picture.size), radius, WHITE)
    image.paste(picture, (box.x, box.y), mask.getchannel(0))


def heading(image: Image.Image, box: Box, title: str, venue: str) -> None:
    if box.width > 1000:
        y, room = box.y + box.height / 2, box.width * (0.62 if venue else 1)
        used = write(image, (box.x, y), title, 88, GOLD, room=room, display=True)
        write(image, (box.right, y + 6), venue, 44, MIST, align="right", room=box.width - used - 48)
    else:
        y = box.y + (30 if venue else box.height / 2)
        write(image, (box.x, y), title, 54, GOLD, room=box.width, display=True)
        write(image, (box.x, box.y + 75), venue, 24, MIST, room=box.width)


def caption(image: Image.Image, box: Box, text: str, names: Iterable[Name] = ()) -> None:
    size, room = box.height * 0.54, box.width - 16
    lines = caption_lines(text, names, size * 0.8, room)
    if len(lines) > 1:
        size = box.height * 0.4
    for index, line in enumerate(lines):
        y = box.y + box.height * (index + 0.5) / len(lines)
        write(image, (box.x + box.width / 2, y), line, size, WHITE, align="centre", room=room)


def caption_lines(text: str, names: Iterable[Name], size: float, room: float) -> list[str]:
    """Each name keeps its own direction, and the sentence around them keeps its own."""
    text = isolate_names(text, (name.display for name in names))
    sides = Counter(map(unicodedata.bidirectional, text))
    if not sides["R"] + sides["AL"]:
        return wrap(text, size, room)
    # It may start with the name of someone who has left, and so is not among `names`.
    start = LEFT_TO_RIGHT if sides["L"] > sides["R"] + sides["AL"] else ""
    return [start + line for line in wrap(text, size, room)]
