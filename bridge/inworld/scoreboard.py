"""The standings on a panel behind the board, and the place of the title above it."""

import math
from collections.abc import Sequence

from board_art.palette import NIGHT
from bridge.commands.context import Context
from bridge.games.show import Art, Piece, caption
from bridge.inworld import ops
from bridge.text.fit import cut, size

TITLE = "board title"
LINES, COLUMNS = 7, 3

_HEIGHT, _NARROW, _WIDE = 0.29, 0.46, 0.87
_LINE, _GAP = 16 / 600, 12 / 600
"""Text keeps its size in pixels, and a view of the whole board gives a side about 600 of them."""

Entry = tuple[str, str, dict[str, object]]
"""A phrase's key, its name, and its other facts."""


def pieces(ctx: Context, below: Sequence[Piece]) -> list[Piece]:
    entries = _entries(ctx)[: LINES * COLUMNS]
    count = math.ceil(len(entries) / LINES)
    depth, width = math.ceil(len(entries) / count), _NARROW if count == 1 else _WIDE
    # It clears whatever stands on the highest step.
    foot = max((p.at[2] + p.size[2] / 2 + 0.085 for p in below if p.solid), default=0.05)
    middle, columns = foot + _HEIGHT / 2, []
    for index in range(count):
        lines = [_line(ctx, entry, depth, count) for entry in entries[index * depth :][:depth]]
        lines += [" "] * (depth - len(lines))
        x = 0.5 + (index - (count - 1) / 2) * width * 0.92 / count
        at = x, 0.99, middle - _GAP - depth * _LINE / 2
        columns.append(caption(f"board column {index}", at, "\n".join(lines)))
    art = Art(sides=f"scoreboard-{min(count, 2)}")
    panel = Piece(
        "board panel", (0.5, 0.997, middle), (width, 0.004, _HEIGHT), "box", NIGHT, "", art
    )
    return [*columns, panel, caption(TITLE, (0.5, 0.99, foot + _HEIGHT), "")]


def _entries(ctx: Context) -> list[Entry]:
    table, match = ctx.table, ctx.table.match
    if match is None:
        names = [who.name for who in table.party.values()] or [table.game.title]
        return [("board.row.plain", name, {}) for name in names]
    stage, show = ctx.shown_stage(), table.game.show
    # The view's question, since the match's may name someone who is asked in secret.
    question = None if table.paused else table.game.rules.question(stage.setup, stage.view)
    kinds = dict.fromkeys(question.seats if question and table.running else (), "asked")
    kinds |= dict.fromkeys(match.winners, "won")
    entries: list[Entry] = [("board.row.plain", show.subtitle(stage), {})]
    for place, row in sorted(enumerate(show.standings(stage), 1), key=lambda r: -r[1].score):
        facts = {"number": row.number or place, "figure": row.figure}
        entries.append(
            (f"board.row.{kinds.get(row.seat, 'other')}", stage.cast.name(row.seat), facts)
        )
    return entries if entries[0][1] or len(entries) == 1 else entries[1:]


def _line(ctx: Context, entry: Entry, depth: int, columns: int) -> str:
    key, name, facts = entry
    most = 12 if columns == COLUMNS else 20
    room = ops.FLOATING_BYTES // depth - 1 - size(ctx.words(key, name="", **facts))
    name = name if len(name) <= most else f"{name[: most - 1]}…"
    return ctx.words(key, name=cut(name, max(room, 6)), **facts)
