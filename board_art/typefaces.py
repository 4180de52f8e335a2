"""The bundled fonts, and which of them draws which letters."""

import threading
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from PIL import ImageFont, features

DISPLAY = "LilitaOne.ttf"
BODY = "Nunito.ttf"
JOINERS = "\u200c\u200d"

_FOLDER = Path(__file__).with_name("fonts")
_FACES = (
    BODY,
    "MPlusRounded.ttf",
    "NotoEmoji.ttf",
    "NotoSansArabic.ttf",
    "DejaVuSans-Bold.ttf",
    *sorted(f"noto/{path.name}" for path in _FOLDER.glob("noto/*.ttf")),
    "NotoSansCJK.otf",
)
"""In order of preference."""
_POOR = {
    "MPlusRounded.ttf": "ℓ" + "".join(map(chr, range(0x300, 0x370))),  # too wide, and misplaced
    "NotoEmoji.ttf": "❤",  # striped
}
"""What a later font draws better."""

SHAPING = bool(features.check("raqm"))
"""Whether Pillow can join and reorder letters, for which it needs the system's FriBiDi."""
LOCK = threading.RLock()
"""Held while a font is in use: a FreeType face serves one thread at a time."""


@lru_cache(maxsize=96)
def font(face: str, size: int, shaped: bool = False) -> ImageFont.FreeTypeFont:
    layout = ImageFont.Layout.RAQM if shaped else ImageFont.Layout.BASIC
    return ImageFont.truetype(_FOLDER / face, size, layout_engine=layout)


def is_light(face: str) -> bool:
    """Whether it has no bold, and so needs thickening to stand beside the others."""
    return face.endswith("-Regular.ttf")


def face_for(text: Iterable[str]) -> str | None:
    """The first font that has all of these characters."""
    return _face_for(frozenset(text).difference(JOINERS))


@lru_cache(maxsize=8192)
def _face_for(chars: frozenset[str]) -> str | None:
    return next((face for face in _FACES if all(has(face, char) for char in chars)), None)


@lru_cache(maxsize=32768)
def has(face: str, char: str) -> bool:
    """A font lacks a character if it draws nothing, or what it draws for a non-character."""
    if char in _POOR.get(face, ""):
        return False
    with LOCK:
        probe, missing = _probe(face)
        shape = bytes(probe.getmask(char, "L"))
    return any(shape) and shape != missing


@cache
def _probe(face: str) -> tuple[ImageFont.FreeTypeFont, bytes]:
    probe = ImageFont.truetype(_FOLDER / face, 24, layout_engine=ImageFont.Layout.BASIC)
    return probe, bytes(probe.getmask("\U0010ffff", "L"))
