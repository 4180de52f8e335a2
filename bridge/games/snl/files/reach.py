"""Whether a board can be won by a player's own rolls, from wherever those rolls can lead."""

from typing import NamedTuple

from bridge.games.snl.rules.setup import GOAL, PIPE_END, Board, carried, move_die


class DeadEnd(NamedTuple):
    barrier: int
    """The space most to blame."""
    message: str


def _stops(board: Board, landed: int) -> set[int]:
    """Where a player who lands on a space can end up."""
    if landed > GOAL:
        return {PIPE_END}
    return {stop for name in _set_off(board, landed) for stop in _stops_after(board, landed, name)}


def _set_off(board: Board, landed: int) -> list[str]:
    """The effects, one of which a landing sets off."""
    kind = board.kinds.get(landed, "nothing")
    return [board.prize(name, landed) for name in board.box_table] if kind == "box" else [kind]


def _stops_after(board: Board, landed: int, name: str) -> set[int]:
    effect = board.effects[name]
    if effect.code == "warp":
        return {landed, GOAL}  # a warp roll can be 100
    sheltered = effect.has_cost and landed in board.stars
    # Whoever first gets so far is the leader. Boards were stored before this was asked of ours.
    leads = name in board.own and effect.who == "leader" and effect.move < 0
    if effect.who == "self" or ((leads or effect.who == "everyone") and not sheltered):
        return {board.targets.get(landed, min(carried(effect, landed), GOAL))}
    return {landed}


def _landings(board: Board, space: int) -> set[int]:
    """Where one roll from a space can land."""
    faces = range(1, move_die(space) + 1)
    # Only the egg underfoot counts: another is spent by the roll that leaves it.
    egg = board.effects[board.kinds.get(space, "nothing")].egg
    return {space + worth for worth in (*faces, *(2 * face for face in faces if egg))}


def _shoved(board: Board, space: int) -> set[int]:
    """Where another's landing, on one of the venue's kinds, can put one who stands on `space`."""
    effects = [effect for effect in board.own_in_play().values() if effect.who != "self"]
    return {
        carried(effect, space)
        for effect in effects
        if not (effect.has_cost and space in board.stars)
    }


def _reachable(links: dict[int, set[int]], start: int) -> set[int]:
    seen, edge = {start}, {start}
    while edge := {far for near in edge for far in links.get(near, ())} - seen:
        seen |= edge
    return seen


def dead_end(board: Board) -> DeadEnd | None:
    """A place that players can get to, but from which no rolls lead to the goal."""
    stops = {landed: _stops(board, landed) for landed in range(1, 2 * GOAL)}
    landings = {space: _landings(board, space) for space in range(GOAL)}
    onward = {space: {s for at in landings[space] for s in stops[at]} for space in landings}
    backward = {end: {s for s in onward if end in onward[s]} for end in range(GOAL + 1)}
    anyhow = {space: onward[space] | _shoved(board, space) for space in onward}
    hopeless = set(onward) - _reachable(backward, GOAL)
    stuck = (_reachable(onward, 0) & hopeless) or (_reachable(anyhow, 0) & hopeless)
    if not stuck:
        return None
    far = max(stuck)
    backwards = [space for space in board.kinds if max(stops[space]) < space]
    barrier = min(backwards, key=lambda space: (space <= far, abs(space - far)), default=0)
    ahead = (name for at in landings[far] for name in _set_off(board, at))
    if all(board.effects[name].roll_again for name in ahead):
        return DeadEnd(barrier, f"a player is sent round for ever by the spaces around {barrier}")
    where = "" if 0 in stuck else f" from space {far}"
    what = "slides" if board.kinds.get(barrier) == "slide" else "spaces"
    return DeadEnd(
        barrier, f"the board can't be won{where}: no roll gets past the {what} around {barrier}"
    )
