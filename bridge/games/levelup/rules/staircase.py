"""Who stands where, and where there is room."""

from collections.abc import Iterable
from itertools import pairwise

from bridge.games.levelup.rules.state import LEVELS, MIDDLE, TOP, Play, State
from bridge.games.rules import NO_SEAT, Seat

SPOTS = dict.fromkeys(MIDDLE, 4) | {TOP: 1}
"""Level 0 has no limit."""
ABOVE = dict(pairwise(LEVELS))


def standing_on(state: State, level: int) -> list[int]:
    return [character for character, at in enumerate(state.levels) if at == level]


def free_spots(state: State, level: int) -> int:
    return SPOTS[level] - state.levels.count(level) - state.blocked.count(level)


def with_room(state: State, levels: Iterable[int]) -> list[int]:
    return [level for level in levels if free_spots(state, level) > 0]


def climbers(state: State) -> list[int]:
    """The characters that can go up."""
    below_room = {level for level, above in ABOVE.items() if free_spots(state, above) > 0}
    return [character for character, at in enumerate(state.levels) if at in below_room]


def landing(state: State, character: int) -> int:
    """Where a character would fall to."""
    lower = (level for level in MIDDLE if level < state.levels[character])
    return max(with_room(state, lower), default=0)


def carry(play: Play, character: int, level: int, kind: str, seat: Seat = NO_SEAT) -> None:
    play.tell(kind, seat, character=character, start=play.state.levels[character], end=level)
    play.state.levels[character] = level


def rise(play: Play, character: int) -> None:
    carry(play, character, ABOVE[play.state.levels[character]], "rose")


def fall(play: Play, character: int) -> None:
    carry(play, character, landing(play.state, character), "fell")
