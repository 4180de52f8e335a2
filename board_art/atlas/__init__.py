"""The sheet: one uploaded texture that holds the face of every piece in-world."""

from board_art.atlas.cells import CELLS, NAMES, Cell
from board_art.atlas.drawing import draw_atlas

__all__ = ["CELLS", "NAMES", "Cell", "draw_atlas"]
