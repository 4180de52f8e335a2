"""The standings on a panel behind the board, and the place of the title above it."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from board_art.palette import NIGHT
from bridge.commands.context import Context
from bridge.games.show import Art, Piece, Point, Stage, caption
from bridge.inworld import ops
from bridge.text.fit import cut, shorten, size
from bridge.text.wording import Wording

TITLE = "board title"
LINES, COLUMNS = 7, 3

_HEIGHT = 0.29
_WIDTHS, _NAMES = (0.46, 0.87, 1.0), (152, 136, 72)
"""Of the panel, and of a name in pixels, with one, two and three columns."""
_LINE, _GAP = 16 / 600, 12 / 600
"""Text keeps its size in pixels, and a view of the whole board gives a side about 600 of them."""

Entry = tuple[str, str, int, str]
"""A phrase's key, and its name, number and figure."""


def pieces(ctx: Context, stage: Stage[Any, Any] | None, below: Sequence[Piece]) -> list[Piece]:
    """`stage` is the match as it is shown, if there is one."""
    texts = _columns(ctx, _entries(ctx, stage)[: LINES * COLUMNS])
    # It clears whatever stands on the highest step.
    foot = max([p.at[2] + p.size[2] / 2 + 0.055 for p in below if p.solid], default=0.05)
    depth = len(texts[0])
    places, rest = _panel(len(texts), depth, foot)
    columns = [
        caption(f"board column {index}", at, "\n".join(lines + [" "] * (depth - len(lines))))
        for index, (at, lines) in enumerate(zip(places, texts, strict=True))
    ]
    return [*columns, *rest]


def _columns(ctx: Context, entries: list[Entry]) -> list[list[str]]:
    words = ctx.words
    if not entries:
        return [[ctx.table.game.title, " ", *words("board.welcome").splitlines()]]
    count = math.ceil(len(entries) / LINES)
    depth = math.ceil(len(entries) / count)
    lines = [_line(words, entry, depth, count) for entry in entries]
    return [lines[first : first + depth] for first in range(0, len(lines), depth)]


@lru_cache(maxsize=256)
def _panel(count: int, depth: int, foot: float) -> tuple[Sequence[Point], Sequence[Piece]]:
    """The places of `count` columns of `depth` lines, and then the panel and the title."""
    width, middle = _WIDTHS[count - 1], foot + _HEIGHT / 2
    across = (0.5 + (index - (count - 1) / 2) * width * 0.92 / count for index in range(count))
    places = [(x, 0.99, middle - _GAP - depth * _LINE / 2) for x in across]
    art = Art(sides=f"scoreboard-{min(count, 2)}")
    panel = Piece(
        "board panel", (0.5, 0.997, middle), (width, 0.004, _HEIGHT), "box", NIGHT, "", art
    )
    return places, (panel, caption(TITLE, (0.5, 0.99, foot + _HEIGHT), ""))


def _entries(ctx: Context, stage: Stage[Any, Any] | None) -> list[Entry]:
    table, match = ctx.table, ctx.table.match
    if match is None or stage is None:
        return [("board.row.plain", who.name, 0, "") for who in table.party.values()]
    show = table.game.show
    # The view's question, since the match's may name someone who is asked in secret.
    question = None if table.paused else table.game.rules.question(stage.setup, stage.view)
    kinds = dict.fromkeys(question.seats if question and table.running else (), "asked")
    kinds |= dict.fromkeys(match.winners, "won")
    subtitle = show.subtitle(stage)
    entries: list[Entry] = [("board.row.plain", subtitle, 0, "")] if subtitle else []
    for place, row in sorted(enumerate(show.standings(stage), 1), key=lambda r: -r[1].score):
        key = f"board.row.{kinds.get(row.seat, 'other')}"
        entries.append((key, stage.cast.name(row.seat), row.number or place, row.figure))
    return entries


def _line(words: Wording, entry: Entry, depth: int, columns: int) -> str:
    key, name, number, figure = entry
    name = shorten(name, _NAMES[columns - 1])
    line = words(key, name=name, number=number, figure=figure)
    excess = size(line) + 1 - ops.FLOATING_BYTES // depth
    if excess <= 0:
        return line
    return words(key, name=cut(name, max(size(name) - excess, 6)), number=number, figure=figure)
