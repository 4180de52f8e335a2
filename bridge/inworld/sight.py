"""The camera from which the whole board and its scoreboard are seen.

Both fit between the chat and the dialogs of a viewer whose window is 1366 by 768.
"""

from bridge.games.show import Point

EYE: Point = (0, -0.92, 0.92)
FOCUS: Point = (0, 0.21, 0)
"""From the board's centre, in lengths of its side."""


def hud_action(side: float) -> str:
    """For the HUD's View button: how far back and up its eye is, and how far ahead it looks."""
    return f"view {-EYE[1] * side:.3g} {EYE[2] * side:.3g} {FOCUS[1] * side:.3g}"
