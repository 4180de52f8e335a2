"""The view of the whole board: its camera, and the bench whose sitters get it.

The board and its scoreboard fit between the chat and the dialogs in a window of 1366 by 768.
"""

from collections.abc import Mapping
from functools import lru_cache

from board_art.palette import VIOLET
from bridge.games.show import Piece, Point
from bridge.inworld import ops, prims, scoreboard
from bridge.inworld.layout import Layout
from bridge.tables.settings import Settings

EYE: Point = (0, -0.92, 0.92)
FOCUS: Point = (0, 0.235, 0)
"""From the board's centre, in lengths of its side."""

BENCH = "board bench"
SEATS = BENCH, scoreboard.PANEL, scoreboard.TITLE, *scoreboard.COLUMNS[:2]
"""A prim seats one. These stay all evening, and a region gives the next sitter a free one."""
_SEAT_WIDTH, _DEPTH, _HEIGHT, _HIPS = 0.9, 0.55, 0.4, 0.55
"""In metres. The last is from the bench's top to the middle of one who sits on it."""
_LEAST_SIDE = 8
"""A smaller board may stand on a table."""


def hud_action(side: float) -> str:
    """For the HUD's View button: how far back and up its eye is, and how far ahead it looks."""
    return f"view {-EYE[1] * side:.3g} {EYE[2] * side:.3g} {FOCUS[1] * side:.3g}"


def has_bench(settings: Settings) -> bool:
    return settings.riding and settings.side >= _LEAST_SIDE


@lru_cache(maxsize=64)
def bench(side: float) -> Piece:
    """It stands to the right of the board."""
    size = _DEPTH / side, _SEAT_WIDTH * len(SEATS) / side, _HEIGHT / side
    return Piece(BENCH, (1 + 0.7 / side, 0.4, size[2] / 2 - 0.1 / side), size, "bench", VIOLET)


class Bench:
    """Which prims a board has been told to lend their sit targets to the bench."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._sent: object = None

    def changes(self, pieces: Mapping[str, Piece], label: str) -> list[str]:
        """Call it when the pieces have been put, as a sit target moves with its prim."""
        links, side = self._layout.links, self._layout.side
        keys = SEATS if BENCH in pieces and BENCH in links else ()
        seats = [(links.get(key, 0), pieces[key].at) for key in keys if key in pieces]
        if (seats, label) == self._sent:
            return []
        self._sent = seats, label
        x, y, z = bench(side).at
        places = {
            # From the middle outwards.
            link: prims.place(
                side, x, y + step * _SEAT_WIDTH / side, z + (_HEIGHT / 2 + _HIPS) / side
            )
            for (link, _), step in zip(seats, (0, -1, 1, -2, 2), strict=False)
        }
        eye, focus = (ops.vector((x * side, y * side, z * side)) for x, y, z in (EYE, FOCUS))
        return [ops.bench(label, eye, focus, places)]
