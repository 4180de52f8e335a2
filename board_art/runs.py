"""A line cut where its font or direction changes, in the order seen from the left."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from arabic_reshaper import reshape
from bidi import get_display
from bidi.mirror import MIRRORED

from board_art import typefaces
from board_art.spelling import DIRECTIONS, clusters, is_mark
from board_art.typefaces import BODY, DISPLAY, JOINERS, face_for, has


class Run(NamedTuple):
    text: str
    face: str
    level: int = 0
    """Its depth in the Unicode bidirectional algorithm: odd runs read from the right."""
    shaped: bool = False
    """Whether Pillow is to shape it. If not, `text` is already in the order that is seen."""


def runs(text: str, display: bool = False) -> list[Run]:
    """Cut up text that `spelling.drawable` gave. `display` asks for the headings' font."""
    bare = "".join(char for char in text if char not in DIRECTIONS)
    if display and all(char == " " or has(DISPLAY, char) for char in bare):
        return [Run(bare, DISPLAY, 0, typefaces.SHAPING)]
    if not typefaces.SHAPING:
        text = reshape(text)
    pieces: list[Run] = []
    levels, at = _levels(text), 0
    for _, group in groupby(clusters(text), key=_kind):
        stretch = list(group)
        # One font for a whole word where there is one, so that its letters match.
        shared = face_for("".join(stretch))
        for cluster in stretch:
            pieces += _pieces(cluster, shared, levels[at])
            at += len(cluster)
    joined = [
        Run("".join(piece.text for piece in group), *style)
        for style, group in groupby(pieces, key=lambda piece: piece[1:])
    ]
    return [run if run.shaped else _unshaped(run) for run in _from_the_left(joined)]


def _kind(cluster: str) -> str:
    return "body" if has(BODY, cluster[0]) else unicodedata.category(cluster[0])[0]


def _pieces(cluster: str, shared: str | None, level: int) -> Iterator[Run]:
    if cluster in DIRECTIONS:
        return
    face = BODY if cluster == " " else shared or face_for(cluster)
    if face and not is_mark(cluster[0]):
        yield Run(cluster, face, level, typefaces.SHAPING)
        return
    # A mark used as an ornament, away from its own script. Shaping would give it a dotted ring.
    for char in cluster:
        if char not in JOINERS:
            yield Run(char, face_for(char) or BODY, level, typefaces.SHAPING and not is_mark(char))


def _levels(text: str) -> list[int]:
    """Each character's level. The library tells levels only in its report, one for each byte."""
    if not any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in text):
        return [0] * len(text)
    report = str(get_display(text, debug=True)).rpartition("levels: [")[2]
    by_byte, levels, at = re.findall(r"\d+", report), [], 0
    for char in text:
        levels.append(int(by_byte[at]))
        at += len(char.encode())
    return levels


def _from_the_left(line: list[Run]) -> list[Run]:
    """Rule L2: from the deepest level up, reverse every stretch that is at least that deep."""
    for level in range(max((run.level for run in line), default=0), 0, -1):
        line = _reversed_from(level, line)
    return line


def _reversed_from(level: int, line: list[Run]) -> list[Run]:
    stretches = [(deep, list(each)) for deep, each in groupby(line, lambda run: run.level >= level)]
    return [run for deep, each in stretches for run in (each[::-1] if deep else each)]


def _unshaped(run: Run) -> Run:
    chars = [char for char in run.text if char not in JOINERS]
    if run.level % 2:
        chars = [MIRRORED.get(char, char) for char in reversed(chars)]
    return run._replace(text="".join(chars))
