"""Where each picture is on the sheet. Uploaded sheets rely on this, so a cell never moves."""

from collections.abc import Iterable
from typing import NamedTuple

GRID = 16
"""The sheet's side, in the units of the table below."""
MARGIN = 1 / 32
"""A face leaves out this much of each edge, where a viewer would blend in the next cell."""

TOKENS = 20
NAMES = (
    "Mario", "Luigi", "Peach", "Daisy", "Toad", "Yoshi", "Bowser", "Bowser Jr.", "Magikoopa",
    "Wario", "Waluigi", "Donkey Kong", "Diddy Kong",
)  # fmt: skip
"""Printed on the characters' cards."""
NEUTRAL_NAMES = (
    "Volt", "Luna", "Cupid", "Flora", "Gemma", "Marina", "Rook", "Nova", "Tempo", "Sol", "Dart",
    "Alpina", "Pino",
)  # fmt: skip
"""Printed in their place on the neutral sheet. Each goes with its emblem."""
PRINTED = {"card": NAMES, "neutral": NEUTRAL_NAMES}
"""The two kinds of cell that bear a name. A sheet has one kind or the other, in the same places."""
LEVELS = (0, 1, 2, 3, 4, 5, 10)
LANES = len(NAMES) + 2
"""Across a step: its number, a lane for each character, and its ? Blocks."""
MAX_BLOCKS = 9
MAX_FACE = 100
SIGNS = (
    "pull", "egg", "star", "box", "strip", "full_strip", "steal", "roll_again", "warp",
    "blue_shell", "koopa", "goomba", "ladder", "slide", "win", "vote", "yes", "no", "down",
)  # fmt: skip


class Cell(NamedTuple):
    """A rectangle on the grid, from the top left."""

    x: float
    y: float
    width: float
    height: float

    @property
    def repeats(self) -> tuple[float, float]:
        """With `offset`, what makes a prim's face show this cell."""
        return (self.width - 2 * MARGIN) / GRID, (self.height - 2 * MARGIN) / GRID

    @property
    def offset(self) -> tuple[float, float]:
        return (self.x + self.width / 2) / GRID - 0.5, 0.5 - (self.y + self.height / 2) / GRID


def _rows(kind: str, names: Iterable[object], first: Cell, columns: int) -> dict[str, Cell]:
    return {
        f"{kind}-{name}": first._replace(
            x=first.x + index % columns * first.width, y=first.y + index // columns * first.height
        )
        for index, name in enumerate(names)
    }


_CARDS = _rows("card", range(len(NAMES)), Cell(8, 0, 1.6, 2), 5)

CELLS: dict[str, Cell] = {
    "step-0": Cell(0, 0, 8, 2),
    **_rows("step", LEVELS[1:], Cell(0, 2, 8, 1), 1),
    **_CARDS,
    **{name.replace("card", "neutral"): card for name, card in _CARDS.items()},
    # An emblem is the part of a card that has no name on it.
    **{
        name.replace("card", "emblem"): Cell(card.x + 0.15, card.y + 0.08, 1.3, 1.3)
        for name, card in _CARDS.items()
    },
    "scoreboard-1": Cell(12.8, 4, 3.2, 2),
    "scoreboard-2": Cell(10, 8, 6, 2),
    # Number 0 of the blocks and of the die shows no number.
    **_rows("blocks", range(MAX_BLOCKS + 1), Cell(8, 6, 1, 1), 8),
    **_rows("die", range(13), Cell(0, 10, 1, 1), 10),
    **_rows("die", range(13, MAX_FACE + 1), Cell(0, 14.5, 0.5, 0.5), 32),
    "d12-0": Cell(11, 13, 5, 1.5),
    **_rows("token", range(TOKENS), Cell(0, 8, 1, 1), 10),
    **_rows("rim", range(TOKENS), Cell(0, 12, 2.5, 0.5), 4),
    **_rows("sign", SIGNS, Cell(10, 10, 1, 1), 6),
}
