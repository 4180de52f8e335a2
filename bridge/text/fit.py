"""Cleaning text, and cutting it to a number of bytes or to a width in a viewer."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate, repeat

from PIL import ImageFont

NAME_LENGTH = 40
BUTTON, FLOATING = 9, 10
"""The sizes of a viewer's text in points, of which three are four pixels."""
BUTTON_PIXELS, BUTTON_BYTES = 84, 24
"""A viewer's button shows this much of its label, and cuts the rest with no mark."""
_DOUBT = 3
"""A viewer sets a label up to this much wider or narrower: it cut the 82 px of "Magikoopa→4"."""

_JOINERS = "\u200c\u200d"
"""Invisible, but part of the spelling: Persian's half-space, and the joiner of emoji."""
# What a viewer would turn into a link or a picture, and the tag that hides links.
_MARKUP = re.compile(r"(?<=:)(?=//)|(?<=<)(?=/?(?:icon|nolink)>)", re.IGNORECASE)


def clean(text: str) -> str:
    """One line, with nothing invisible that could reorder or hide what follows it."""
    if not text.isprintable():
        text = "".join(
            " " if c.isspace() else c
            for c in text
            if c.isspace() or c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs")
        )
    return " ".join(text.split()).strip(_JOINERS + " ")


def clean_name(text: str) -> str:
    return inert(clean(text)[:NAME_LENGTH]).strip()


def inert(text: str) -> str:
    """With nothing that a viewer would turn into a link or a picture."""
    return _MARKUP.sub(" ", text) if ":" in text or "<" in text else text


def size(text: str) -> int:
    return len(text.encode())


def cut(text: str, most: int) -> str:
    """At most `most` bytes. Cutting by bytes in LSL takes seconds."""
    data = text.encode()
    if len(data) <= most:
        return text
    return data[: most - 3].decode(errors="ignore").rstrip() + "…"


def cut_middle(text: str, most: int) -> str:
    """As `cut`, but keeps the end, where like names differ."""
    data = text.encode()
    if len(data) <= most:
        return text
    tail = (most - 3) * 2 // 3
    head = most - 3 - tail
    return f"{data[:head].decode(errors='ignore')}…{data[-tail:].decode(errors='ignore')}"


def split(text: str, most: int) -> list[str]:
    """Parts of at most `most` bytes, broken between words where there are any."""
    parts = []
    while size(text) > most:
        head = text.encode()[:most].decode(errors="ignore")
        end = max(head.rfind("\n"), head.rfind(" "))
        parts.append(head[:end] if end > 0 else head)
        text = text[len(parts[-1]) :].lstrip()
    return [*parts, text] if text else parts


def width(text: str, points: int = FLOATING) -> float:
    """How many pixels a viewer gives one line."""
    return sum(map(_advance, text, repeat(points)))


def start(text: str, room: float, points: int = FLOATING) -> str:
    """As much of the text as a viewer shows whole in `room` pixels."""
    ends = accumulate(map(_advance, text, repeat(points)))
    return text[: sum(end <= room for end in ends)]


@lru_cache(maxsize=4096)
def shorten(text: str, room: float, points: int = FLOATING) -> str:
    """At most `room` pixels, ending in "…" if it was cut."""
    if width(text, points) <= room:
        return text
    return start(text, room - width("…", points), points).rstrip() + "…"


@lru_cache(maxsize=4096)
def on_button(name: str, before: str = "", after: str = "", rivals: tuple[str, ...] = ()) -> str:
    """A label that a viewer shows whole. Only the name gives way.

    Among `rivals`, a long name is first tried as each of its words that no other has.
    """
    if not (before or after) and width(name, BUTTON) <= BUTTON_PIXELS:
        return cut(name, BUTTON_BYTES)
    room = BUTTON_PIXELS - _DOUBT - width(before + after, BUTTON)
    most = BUTTON_BYTES - size(before + after)
    taken = {word for rival in rivals if rival != name for word in rival.split()}
    forms = [name, *(word for word in name.split() if rivals and word not in taken)]
    for form in forms:
        if width(form, BUTTON) <= room and size(form) <= most:
            return before + form + after
    return before + cut(shorten(name, room, BUTTON), most) + after


@lru_cache(maxsize=4096)
def _advance(letter: str, points: int) -> float:
    font = _font(points)
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0
    # A viewer takes these from other fonts, in which they are square.
    square = unicodedata.east_asian_width(letter) in "WF"
    return max(font.getlength(letter), font.size if square else 0)


@cache
def _font(points: int) -> ImageFont.FreeTypeFont:
    """A viewer's own font. It sets letters one by one, without shaping."""
    path = str(files("board_art") / "fonts" / "DejaVuSans.ttf")
    return ImageFont.truetype(path, points * 4 / 3, layout_engine=ImageFont.Layout.BASIC)
