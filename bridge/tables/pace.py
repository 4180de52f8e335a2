"""How long a question stays open: by the game, the table's pace and a player's own clock."""

from collections.abc import Iterable
from typing import Literal

from bridge.games.rules import Question

Pace = Literal["house", "relaxed"]
PACES: dict[Pace, int] = {"house": 1, "relaxed": 3}
"""What each multiplies the game's seconds by."""

READING_SECONDS = 10
"""A shorter hold only lets a line be read. It is the same at any pace."""

OWN_CLOCKS = range(5, 601)
MORE_SECONDS = 30
"""What a player can ask for, once a question."""


def is_for_reading(question: Question) -> bool:
    return not question.seats and question.seconds < READING_SECONDS


def seconds(question: Question, pace: Pace, own_clocks: Iterable[int]) -> int:
    """Those who are asked together share the longest clock. An own clock never shortens one."""
    if is_for_reading(question):
        return question.seconds
    return max((question.seconds * PACES[pace], *own_clocks))
