"""Whether a board can be won by a player's own rolls, from wherever those rolls can lead."""

from typing import NamedTuple

from bridge.games.snl.rules.effects import Effect
from bridge.games.snl.rules.setup import GOAL, PIPE_END, Board, carried, move_die

_PLAIN = Effect()


class DeadEnd(NamedTuple):
    barrier: int
    """The space most to blame."""
    message: str


def _stops(board: Board, landed: int) -> set[int]:
    """Where a player who lands on a space can end up."""
    if landed > GOAL:
        return {PIPE_END}
    effect = _effect_on(board, landed)
    prizes = [board.effects[name] for name in board.box_table] if effect.code == "box" else [effect]
    return {stop for prize in prizes for stop in _stops_after(board, landed, prize)}


def _stops_after(board: Board, landed: int, effect: Effect) -> set[int]:
    if effect.code == "warp":
        return {landed, GOAL}  # a warp roll can be 100
    sheltered = effect.has_cost and landed in board.stars
    if effect.who == "self" or (effect.who == "everyone" and not sheltered):
        return {board.targets.get(landed, min(carried(effect, landed), GOAL))}
    return {landed}


def _effect_on(board: Board, space: int) -> Effect:
    return board.effects[board.kinds[space]] if space in board.kinds else _PLAIN


def _next(board: Board, space: int) -> set[int]:
    """Where one roll from a space can lead."""
    faces = range(1, move_die(space) + 1)
    # Only the egg underfoot counts: another is spent by the roll that leaves it.
    worths = {*faces, *(2 * face for face in faces if _effect_on(board, space).egg)}
    return {stop for worth in worths for stop in _stops(board, space + worth)}


def _reachable(links: dict[int, set[int]], start: int) -> set[int]:
    seen, edge = {start}, {start}
    while edge := {far for near in edge for far in links.get(near, ())} - seen:
        seen |= edge
    return seen


def dead_end(board: Board) -> DeadEnd | None:
    """A place that players can get to, but from which no rolls lead to the goal."""
    onward = {space: _next(board, space) for space in range(GOAL)}
    backward = {end: {s for s in onward if end in onward[s]} for end in range(GOAL + 1)}
    stuck = _reachable(onward, 0) - _reachable(backward, GOAL)
    if not stuck:
        return None
    far = max(stuck)
    slides = [space for space in board.kinds if max(_stops(board, space)) < space]
    barrier = min(slides, key=lambda space: (space <= far, abs(space - far)), default=0)
    where = "" if 0 in stuck else f" from space {far}"
    return DeadEnd(
        barrier, f"the board can't be won{where}: no roll gets past the slides around {barrier}"
    )
