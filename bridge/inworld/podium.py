"""The cup that stands in the middle of the board after a win, on the winner's own number."""

from collections.abc import Sequence
from typing import Any

from board_art.atlas.cells import TOKENS
from board_art.palette import AMBER, GOLD, VIOLET
from bridge.commands.context import Context
from bridge.games.show import Art, Piece, Stage

CUP = "board cup"
_PLINTH = 0.05


def pieces(ctx: Context, stage: Stage[Any, Any], below: Sequence[Piece]) -> list[Piece]:
    """A win that is shared, or whose winner has no number on the sheet, has a plain plinth."""
    rows, winners = ctx.table.game.show.standings(stage), ctx.table.require_match().winners
    numbers = [row.number or place for place, row in enumerate(rows, 1) if row.seat in winners]
    steps = (p for p in below if p.solid and abs(p.at[1] - 0.5) <= p.size[1] / 2 + 0.01)
    floor = max([step.at[2] + step.size[2] / 2 for step in steps], default=0)
    top, index = floor + _PLINTH, numbers[0] - 1 if len(numbers) == 1 else TOKENS
    art = Art(f"token-{index}", f"rim-{index}") if index < TOKENS else None
    plinth = (0.5, 0.5, floor + _PLINTH / 2), (0.19, 0.19, _PLINTH)
    return [
        Piece(CUP, (0.5, 0.5, top + 0.105), (0.13, 0.13, 0.1), "bowl", GOLD),
        Piece("board stem", (0.5, 0.5, top + 0.04), (0.09, 0.09, 0.08), "cone", AMBER),
        Piece("board plinth", *plinth, "cylinder", VIOLET, art=art),
        Piece(
            "board handles", (0.5, 0.5, top + 0.108), (0.2, 0.075, 0.01), "ring", AMBER, lean=-90
        ),
    ]
