"""The standings and the legend on a panel behind the board, and the title's place on it.

Text keeps its size in pixels, so all is laid out in the pixels of the whole board's view.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from typing import Any, NamedTuple

from board_art.atlas.cells import GRID, Cell
from board_art.palette import NIGHT, WHITE
from bridge.commands import season
from bridge.commands.context import Context
from bridge.games.show import MANY_PLAYERS, Art, Key, Piece, Point, Stage, caption
from bridge.inworld import ops
from bridge.text.fit import cut, shorten, size, width
from bridge.text.wording import Wording

TITLE = "board title"
PANEL = "board panel"
COLUMNS = tuple(f"board column {index}" for index in range(4))
LINES = 10

_PIXEL = 1 / 440
"""In lengths of the board's side."""
_LEAN = 20
"""Degrees, so that it reads from above too, and its top stays in a player's view."""
_LINE, _GAP = 13, 11
"""A line of text's height, and the gap between a text and its prim."""
_ROW, _FRAME, _HEAD = 15, 20, 55
"""The height of a row of the legend, and the margins: the top one has the crown and the title."""
_NAMES, _FIGURES, _ICONS, _MEANINGS = 165, 80, 42, 165
"""The widths of the columns."""
_LEAST_LINES = 5
_WITH_NEWS = 8
"""The most lines in a lobby that tells of the season. With more, a date would be cut short."""
_BY_AN_ICON = 3
"""Lines to a text in the legend. A longer text would drift off its icons."""


_Entry = tuple[str, str, str, str]
"""A line: its mark, its name, what follows that, and its figures."""
_BLANK: _Entry = "", " ", "", " "


class Legend(NamedTuple):
    """Hashable, so that the panel is worked out once for all the tables that share it."""

    texture: str = ""
    keys: tuple[Key, ...] = ()
    more: str = ""


def legend(keys: Sequence[Key], texture: str, words: Wording) -> Legend:
    """`texture` is the floor's picture in the board's contents, from which the icons are cut."""
    if not (keys and texture):
        return Legend()
    return Legend(texture, tuple(keys[: LINES - 1]), words("board.more"))


def pieces(
    ctx: Context,
    stage: Stage[Any, Any] | None,
    below: Sequence[Piece],
    key: Legend,
    room: int,
    wished: int,
) -> list[Piece]:
    """All of it on `room` prims, or else all but the legend, or else nothing: half would mislead.

    `stage` is the match as it is shown, if there is one. The legend also gives way to so many
    other prims that are `wished` for.
    """
    entries = _entries(ctx, stage)[: 2 * LINES]
    blocks = 1 + (len(entries) > LINES)
    depth = -(-len(entries) // blocks)
    # It clears the name tags of those who stand on the board, and cards on its highest step.
    foot = max([p.at[2] + p.size[2] / 2 + 0.085 for p in below if p.solid], default=0.15)
    places, fixed = _panel(blocks, depth, foot, key if blocks == 1 else Legend())
    if len(places) + len(fixed) + wished > room:
        places, fixed = _panel(blocks, depth, foot, Legend())
    if len(places) + len(fixed) > room:
        return []
    texts, most = list[str](), ops.FLOATING_BYTES // depth - 1
    for first in range(0, len(entries), depth):
        block = entries[first : first + depth]
        marks, names, afters, figures = zip(*block, *[_BLANK] * (depth - len(block)), strict=True)
        texts += "\n".join(map(_line, marks, names, afters, repeat(most))), "\n".join(figures)
    return [*fixed, *map(caption, COLUMNS, places, texts)]


def _entries(ctx: Context, stage: Stage[Any, Any] | None) -> list[_Entry]:
    table, match = ctx.table, ctx.table.match
    if match is None or stage is None:
        names = [who.name for who in table.party.values()]
        news = season.billboard(ctx, _WITH_NEWS - len(names) - bool(names))
        entries = [_plain(text, points) for text, points in news]
        entries += map(_plain, [" "] * bool(news and names) + names)
        return entries or [*map(_plain, ctx.words("board.welcome").splitlines())]
    show = table.game.show
    # The view's question, since the match's may name someone who is asked in secret.
    question = None if table.paused else table.game.rules.question(stage.setup, stage.view)
    marks = dict.fromkeys(question.seats if question and table.running else (), "▶ ")
    marks |= dict.fromkeys(match.winners, "★ ")
    subtitle = show.subtitle(stage)
    entries = [_plain(subtitle)] if subtitle else []
    rows = enumerate(show.standings(stage), 1)
    for _, place, row in sorted([(-row.score, place, row) for place, row in rows]):
        after = f" #{row.number or place}" + (f" · {row.doing}" if row.doing else "")
        figures = f"{row.figure} · {row.spare}" if row.spare else row.figure or " "
        entries.append((marks.get(row.seat, ""), stage.cast.name(row.seat), after, figures))
    return entries


def _plain(text: str, figures: str = "") -> _Entry:
    return "", text, "", figures or " "


@lru_cache(maxsize=MANY_PLAYERS)
def _line(mark: str, name: str, after: str, most: int) -> str:
    """The name gives way, down to its first letters. A line with no figures has their room too."""
    room = _NAMES - width(mark + after) + (0 if after else _FRAME)
    name = cut(shorten(name, max(room, 40)), max(most - size(mark + after), 7))
    return cut(mark + name + after, most)


@lru_cache(maxsize=256)
def _panel(
    blocks: int, depth: int, foot: float, key: Legend
) -> tuple[Sequence[Point], Sequence[Piece]]:
    """The places of the columns of `depth` lines, and then all that a move leaves as it is."""
    columns = [_NAMES, _FIGURES] * blocks + ([_ICONS, _MEANINGS] if key.keys else [])
    lines = max(depth, len(key.keys) + 1, _LEAST_LINES)
    wide, high = sum(columns) + 2 * _FRAME, _FRAME + lines * _ROW + _HEAD
    across = [
        sum(columns[:index]) + (column - sum(columns)) / 2 for index, column in enumerate(columns)
    ]
    middle, shape = _FRAME + lines * _ROW / 2, (wide * _PIXEL, 0.004, high * _PIXEL)
    art = Art(sides=f"scoreboard-{1 + (wide > 1.8 * high)}")
    fixed = [
        Piece(PANEL, _at(foot, 0, high / 2, 0), shape, "box", NIGHT, art=art, lean=_LEAN),
        caption(TITLE, _at(foot, 0, high - _HEAD - _GAP + 5), ""),
    ]
    if key.keys:
        fixed += _legend(key, foot, across.pop(-2), across.pop(), middle)
    return [_at(foot, x, middle - depth * _LINE / 2 - _GAP) for x in across], fixed


def _at(foot: float, right: float, up: float, out: float = 2) -> Point:
    """The point so many pixels from the middle of the panel's foot, and in front of it."""
    sin, cos = math.sin(math.radians(_LEAN)), math.cos(math.radians(_LEAN))
    back, above = up * sin - out * cos, up * cos + out * sin
    return 0.5 + right * _PIXEL, 1 + back * _PIXEL, foot + above * _PIXEL


def _legend(key: Legend, foot: float, icons: float, meanings: float, middle: float) -> list[Piece]:
    lines = [_flush_left(text) for text in (*(each.text for each in key.keys), key.more)]
    top, side, found = middle + len(lines) * _ROW / 2, (_ROW - 0.5) * _PIXEL, []
    for index, (_, x, y, square) in enumerate(key.keys):
        cell = Cell(*(GRID * share for share in (x - square / 2, y - square / 2, square, square)))
        at, art = _at(foot, icons, top - (index + 0.5) * _ROW), Art(cut=(key.texture, cell))
        name = f"board icon {index}"
        found.append(Piece(name, at, (side, 0, side), "box", WHITE, art=art, lean=_LEAN))
    for first in range(0, len(lines), _BY_AN_ICON):
        part = lines[first : first + _BY_AN_ICON]
        at = _at(foot, meanings, top - first * _ROW - len(part) * (_ROW + _LINE) / 2 - _GAP)
        found.append(caption(f"board meanings {first}", at, "\n".join(part)))
    return found


def _flush_left(text: str) -> str:
    """A viewer centres each line, so spaces fill it up."""
    most = ops.FLOATING_BYTES // _BY_AN_ICON - 1
    text = cut(shorten(text, _MEANINGS), most)
    return text + " " * min(round((_MEANINGS - width(text)) / width(" ")), most - size(text))
