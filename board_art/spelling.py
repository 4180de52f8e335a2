"""Text as it can be drawn: as written where a font has it, else in a plain form, never as boxes."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from anyascii import anyascii

from board_art.scenes import Name
from board_art.typefaces import JOINERS, face_for

MAX_CHARACTERS = 300
LEFT_TO_RIGHT, ISOLATE, END_ISOLATE = DIRECTIONS = "\u200e", "\u2068", "\u2069"
"""The only controls that are kept. They keep a name from reordering the sentence around it."""

_MAX_ACCENTS = 2
_MAX_MARKS = 6
_ACCENT = re.compile("[\u0300-\u036f\u0483-\u0489\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff]")
_BLANK = re.compile("[\u115f\u1160\u2800\u3164\uffa0]")  # letters and symbols by category
_VARIANT = re.compile("[\u034f\ufe00-\ufe0f\U0001f3fb-\U0001f3ff\U000e0100-\U000e01ef]")


def legible(name: Name, nameless: str) -> str:
    """The display name as it is drawn, or `nameless` if nothing of it can be seen."""
    display = "".join(char for char in _seen(name.display) if char not in DIRECTIONS)
    return drawable(display) or drawable(anyascii(display)) or nameless


def isolated(text: str) -> str:
    """For text that goes inside a line, so that each keeps its own direction."""
    return text if text.isascii() else ISOLATE + text + END_ISOLATE


def isolate_names(text: str, names: Iterable[str]) -> str:
    """Each of these names in a sentence keeps its own direction, and so does the sentence."""
    pattern = "|".join(map(re.escape, sorted(filter(str.strip, names), key=len, reverse=True)))
    return re.sub(pattern, lambda found: isolated(found[0]), text) if pattern else text


def is_right_to_left(text: str) -> bool:
    """Whether any of it is."""
    return any(unicodedata.bidirectional(c) in ("R", "AL") for c in text)


def is_drawn_as_written(text: str) -> bool:
    return drawable(text) == " ".join(_seen(text).split())


@lru_cache(maxsize=2048)
def drawable(text: str) -> str:
    """`text` on one line, with only what the fonts can draw."""
    return " ".join(filter(None, map(_word, _seen(text).split())))


def clusters(text: str) -> list[str]:
    """Each letter with its marks and joiners."""
    found: list[str] = []
    for char in text:
        attached = is_mark(char) or char in JOINERS
        if attached and found and found[-1] not in (" ", *DIRECTIONS):
            found[-1] += char
        else:
            found.append(char)
    return found


def without_ornaments(text: str) -> str:
    """Less the signs at either end, unless it is all signs."""
    parts = clusters(text)
    kept = [index for index, part in enumerate(parts) if not _is_ornament(part[0])]
    return "".join(parts[kept[0] : kept[-1] + 1]) if kept else text


def _is_ornament(char: str) -> bool:
    if char.isascii():
        return char == " "
    is_letter = char.isalnum() or "LETTER" in unicodedata.name(char, "")
    return not is_letter and char not in DIRECTIONS


def is_mark(char: str) -> bool:
    return unicodedata.category(char).startswith("M")


def _seen(text: str) -> str:
    text = _BLANK.sub(" ", _VARIANT.sub("", text[:MAX_CHARACTERS]))
    return unicodedata.normalize("NFC", "".join(filter(_is_seen, text)))


def _is_seen(char: str) -> bool:
    if char.isspace() or char in JOINERS or char in DIRECTIONS:
        return True
    return unicodedata.category(char) not in ("Cc", "Cf", "Cs", "Co")


def _word(word: str) -> str:
    return "".join(map(_cluster, clusters(word.lstrip(JOINERS))))


def _cluster(cluster: str) -> str:
    base = cluster[0]
    if base in DIRECTIONS:
        return base
    if base in JOINERS:
        return ""
    if not face_for(base):
        return _plain(base)
    kept, accents = base, 0
    for char in cluster[1 : 1 + _MAX_MARKS]:
        if _ACCENT.match(char):
            accents += 1
            if accents <= _MAX_ACCENTS and face_for(kept + char):
                kept += char
        elif face_for(char):
            kept += char
    return kept


def _plain(char: str) -> str:
    """A letter that no font has is unstyled or romanised. Such an ornament is left out."""
    unstyled = unicodedata.normalize("NFKC", char)
    if face_for(unstyled):
        return unstyled
    return anyascii(char) if char.isalnum() else ""
