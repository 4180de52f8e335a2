"""A line cut where its font or direction changes, in the order seen from the left."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from bidi import get_display

from board_art.spelling import DIRECTIONS, clusters, is_mark
from board_art.typefaces import BODY, DISPLAY, JOINERS, face_for, has

_LABELS = [chr(0xE0020 + high) + chr(0xE0050 + low) for high in range(48) for low in range(48)]
"""Pairs of Unicode's tags, which the bidirectional algorithm moves with the character before."""
_END = "\ufff9"
"""Neutral, and never in drawable text. Without it, the last label would be moved."""


class Run(NamedTuple):
    text: str
    """In the order in which it is read."""
    face: str
    from_right: bool = False


def runs(text: str, display: bool = False) -> list[Run]:
    """Cut up text that `spelling.drawable` gave. `display` asks for the headings' font."""
    bare = "".join(char for char in text if char not in DIRECTIONS)
    if display and bare and all(char == " " or has(DISPLAY, char) for char in bare):
        return [Run(bare, DISPLAY)]
    line: list[Run] = []
    for stretch, from_right in _stretches(text):
        found = [
            Run("".join(piece for piece, _ in group), face, from_right)
            for face, group in groupby(_pieces(stretch), key=itemgetter(1))
        ]
        line += reversed(found) if from_right else found
    return line


def _stretches(text: str) -> Iterator[tuple[str, bool]]:
    """From the left, each stretch of one direction, and whether it is read from the right.

    The library gives only a line to display, with brackets mirrored and marks moved, which shaping
    would do again. So each character carries a label, and only the labels are read back.
    """
    chars = dict(zip(_LABELS, text, strict=False))  # The rest would fit no picture.
    seen = str(get_display("".join(char + label for label, char in chars.items()) + _END))
    labels = re.findall("..", re.sub("[^\U000e0020-\U000e007f]", "", seen))
    for from_right, group in groupby(labels, key=lambda label: label not in chars):
        stretch = "".join(chars[label[::-1] if from_right else label] for label in group)
        yield stretch[::-1] if from_right else stretch, from_right


def _pieces(text: str) -> Iterator[tuple[str, str]]:
    """Each letter with its marks, and its font."""
    for _, group in groupby(clusters(text), key=_kind):
        word = [cluster for cluster in group if cluster not in DIRECTIONS]
        # One font for a whole word where there is one, so that its letters match.
        shared = face_for("".join(word))
        for cluster in word:
            face = BODY if cluster == " " else shared or face_for(cluster)
            if face and not is_mark(cluster[0]):
                yield cluster, face
            else:  # A mark used as an ornament, away from its own script.
                yield from ((c, face_for(c) or BODY) for c in cluster if c not in JOINERS)


def _kind(cluster: str) -> str:
    return "body" if has(BODY, cluster[0]) else unicodedata.category(cluster[0])[0]
