"""Which bundled font draws which character, so that no text ever comes out as boxes."""

import threading
import unicodedata
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from PIL import ImageFont, features

from board_art.scenes import Name

DISPLAY = "LilitaOne"
BODY = "Nunito"
_ARABIC = "NotoSansArabic"
_EMOJI = "NotoEmoji"
_FALLBACKS = (BODY, "MPlusRounded", _EMOJI, "DejaVuSans")
_JOINER = "\u200d"
_FILLERS = "\u115f\u1160\u2800"  # letters and symbols by category, but blank
_MAX_MARKS = 2
MAX_CHARACTERS = 300

SHAPING = bool(features.check("raqm"))
LOCK = threading.RLock()
"""Held while a font is in use: a FreeType face serves one thread at a time."""


class Run(NamedTuple):
    text: str
    face: str
    right_to_left: bool


@lru_cache(maxsize=96)
def font(face: str, size: int, shaped: bool = False) -> ImageFont.FreeTypeFont:
    layout = ImageFont.Layout.RAQM if shaped else ImageFont.Layout.BASIC
    path = Path(__file__).with_name("fonts") / f"{face}.ttf"
    return ImageFont.truetype(path, size, layout_engine=layout)


def legible(name: Name) -> str:
    """The display name less any ornaments that we lack; the username if we lack its letters."""
    display = _normal(name.display)
    drawn = drawable(display)
    whole = all(_face_for(char) for char in display if char.isalnum())
    return drawn if drawn and whole else drawable(name.username) or drawn or "?"


def drawable(text: str) -> str:
    """`text` on one line, with only what the fonts can draw."""
    kept: list[str] = []
    face, marks = None, 0
    for char in _normal(text):
        if char == " ":
            face = None
        elif char == _JOINER:
            if not SHAPING or face not in (_EMOJI, _ARABIC):
                continue
        elif _is_mark(char):
            marks += 1
            if not face or marks > _MAX_MARKS or not _has(face, char):
                continue
        else:
            face, marks = _face_for(char), 0
            if not face:
                continue
        kept.append(char)
    return " ".join("".join(kept).split())


def runs(text: str, display: bool) -> list[Run]:
    """Drawable text, cut where the font or direction changes, in the order seen from the left."""
    if display and all(char == " " or _has(DISPLAY, char) for char in text):
        return [Run(text, DISPLAY, False)]
    styles: list[tuple[str, bool]] = []
    for index, char in enumerate(text):
        attached = char == _JOINER or _is_mark(char)
        # A space between two right-to-left words belongs to their run.
        inside = char == " " and _is_rtl(text[index + 1 : index + 2])
        if styles and (attached or (inside and styles[-1][1])):
            styles.append(styles[-1])
        else:
            styles.append((_face_for(char) or BODY, _is_rtl(char)))
    pieces = [
        Run("".join(char for char, _ in group), *style)
        for style, group in groupby(zip(text, styles, strict=True), key=lambda pair: pair[1])
    ]
    letters = [char for char in text if char.isalpha()]
    return pieces[::-1] if letters and all(map(_is_rtl, letters)) else pieces


def _normal(text: str) -> str:
    text = unicodedata.normalize("NFKC", text[:MAX_CHARACTERS])[:MAX_CHARACTERS]
    return "".join(" " if char.isspace() else char for char in text if not _is_unseen(char))


def _is_unseen(char: str) -> bool:
    if char == _JOINER or char.isspace():
        return False
    variant = "\ufe00" <= char <= "\ufe0f" or "\U0001f3fb" <= char <= "\U0001f3ff"
    return variant or char in _FILLERS or unicodedata.category(char) in ("Cc", "Cf", "Cs", "Co")


def _is_mark(char: str) -> bool:
    return unicodedata.category(char).startswith("M")


def _is_rtl(char: str) -> bool:
    return bool(char) and unicodedata.bidirectional(char) in ("R", "AL")


def _face_for(char: str) -> str | None:
    if _is_rtl(char) and not SHAPING:
        return None
    faces = (_ARABIC,) if "\u0600" <= char <= "\u08ff" else _FALLBACKS
    return next((face for face in faces if _has(face, char)), None)


@lru_cache(maxsize=16384)
def _has(face: str, char: str) -> bool:
    """A font lacks a character if it draws nothing, or what it draws for a non-character."""
    shape = _shape(face, char)
    return any(shape) and shape != _shape(face, "\U0010ffff")


def _shape(face: str, char: str) -> bytes:
    with LOCK:
        return bytes(font(face, 24).getmask(char, "L"))
