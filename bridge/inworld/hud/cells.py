"""What a HUD is drawn with: plates and labels, in millimetres from its top left corner.

A HUD's metre is the window's height, but its text keeps its size in pixels. So text is cut to
fit the smallest window, and placed to stay on its plate up to the largest.
"""

import textwrap
from functools import lru_cache
from typing import NamedTuple

from board_art.atlas import Cell
from bridge.games.show import Choice
from bridge.inworld.ops import FLOATING_BYTES
from bridge.inworld.wire import escape
from bridge.text import fit

Colour = tuple[int, int, int]

WHITE = (255, 255, 255)
_PIXELS = 0.7
"""To a millimetre, in the smallest window."""
LINE = 23
"""The height of a line of text in the smallest window."""
_DROP, _DROP_PER_LINE = 25, 9
"""Text floats above its prim, so the prim goes this far below the text's middle."""

FLOOR, SHEET = 1, 2
"""Pictures, by their place among the items that the board shares."""
WHOLE = (1.0, 1.0, 0.0, 0.0)


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def middle(self) -> tuple[int, int]:
        return round(self.left + self.width / 2), round(self.top + self.height / 2)


class Picture(NamedTuple):
    item: int
    window: tuple[float, ...] = WHOLE
    """Repeats and offset."""

    @classmethod
    def of(cls, cell: Cell) -> "Picture":
        return cls(SHEET, (*cell.repeats, *cell.offset))


@lru_cache(maxsize=256)
def plate(
    box: Box,
    colour: Colour,
    layer: int = 1,
    action: str = "",
    *,
    picture: Picture | None = None,
    kept: bool = False,
) -> str:
    """A higher layer is in front. What is `kept` stays when the HUD is folded."""
    size = max(10, round(box.width)), max(10, round(box.height))
    fields: list[object] = [int(kept), layer, *box.middle, *size, _hex(colour), field(action)]
    if picture:
        fields += [picture.item, *(f"{number:.4g}" for number in picture.window)]
    return ",".join(map(str, fields))


def label(box: Box, text: str, colour: Colour = WHITE, *, kept: bool = False) -> str:
    """In the middle of the box, on as many lines as that has room for."""
    lines = _wrap(text, box.width, max(1, int(box.height // LINE)))
    x, y = box.middle
    y += _DROP + _DROP_PER_LINE * (len(lines) - 1)
    words = field(fit.cut("\n".join(lines), FLOATING_BYTES))
    return f"{int(kept)},0,{x},{y},0,0,{_hex(colour)},{words}"


@lru_cache(maxsize=1024)
def button(
    box: Box, choice: Choice, colour: Colour, ink: Colour = WHITE, *, kept: bool = False
) -> tuple[str, str]:
    face = plate(box, colour, action=choice.action, kept=kept)
    return face, label(box, choice.label, ink, kept=kept)


def field(text: str) -> str:
    return escape(text).replace(",", "%2C")


def width_of(text: str) -> float:
    """How many millimetres the text takes in the smallest window."""
    return fit.width(text) / _PIXELS


def shorten(text: str, room: float) -> str:
    return fit.shorten(text, room * _PIXELS)


def _wrap(text: str, room: float, most: int) -> list[str]:
    lines: list[str] = []
    text = " ".join(text.split())
    while len(lines) < most - 1 and width_of(text) > room:
        lines.append(textwrap.wrap(text, max(1, len(fit.start(text, room * _PIXELS))))[0])
        text = text[len(lines[-1]) :].lstrip()
    return [*lines, shorten(text, room)]


def _hex(colour: Colour) -> str:
    return bytes(colour).hex()
