"""The bundled fonts, and which of them draws which letters."""

from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

import uharfbuzz as hb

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


@cache
def font(face: str) -> hb.Font:
    """In the font's own units. It is shared between threads, so never change it."""
    loaded = hb.Font(hb.Face(hb.Blob.from_file_path(_FOLDER / face)))
    if face.endswith("-Regular.ttf"):  # It has no bold, and must stand beside those that do.
        loaded.synthetic_bold = 0.022, 0.022, True
    return loaded


def face_for(text: Iterable[str]) -> str | None:
    """The first font that has all of these characters."""
    return _face_for(frozenset(text).difference(JOINERS))


@lru_cache(maxsize=8192)
def _face_for(chars: frozenset[str]) -> str | None:
    return next((face for face in _FACES if all(has(face, char) for char in chars)), None)


@lru_cache(maxsize=32768)
def has(face: str, char: str) -> bool:
    """A font lacks a character for which it draws nothing."""
    glyph = char not in _POOR.get(face, "") and font(face).get_nominal_glyph(ord(char))
    return bool(glyph and font(face).get_glyph_extents(glyph).width)
