"""The tokens on the board in-world, and the ways that they travel."""

from collections.abc import Sequence
from functools import lru_cache

from board_art.geometry import centre, spots
from board_art.palette import token_colour
from bridge.games.rules import Event, Seat
from bridge.games.show import Piece, Point, Trail
from bridge.games.snl.rules.setup import GOAL
from bridge.games.snl.rules.state import State
from bridge.games.snl.show.wording import SnlStage, short_name

HEIGHT = 0.02
STEP_SECONDS = 0.22
TRAIL_SECONDS = 3.0
_GLIDE_POINTS = 4
_LABEL_LEVELS = 10


def _point(x: float, y: float) -> Point:
    return x, 1 - y, HEIGHT / 2


_CENTRES = [_point(*centre(space)) for space in range(GOAL + 1)]


def _places(state: State) -> dict[Seat, tuple[int, int, int]]:
    """Each token's space, how many are on it, and its rank among them."""
    spaces = [state.players[seat].space for seat in state.order]
    return {
        seat: (space, spaces.count(space), spaces[:index].count(space))
        for index, (seat, space) in enumerate(zip(state.order, spaces, strict=True))
    }


@lru_cache(maxsize=4096)
def _stance(space: int, crowd: int, rank: int) -> tuple[Point, Point, str]:
    """A token's place and size, and the blank lines that lift its label over its neighbours'."""
    x, y, size = spots(space, crowd)[rank]
    return _point(x, y), (size, size, HEIGHT), "\n " * (rank % _LABEL_LEVELS)


def pieces(stage: SnlStage) -> list[Piece]:
    players, say, result = stage.view.players, stage.say, []
    for seat, place in _places(stage.view).items():
        player, (at, size, lift) = players[seat], _stance(*place)
        label = say("snl.note.label", name=short_name(stage, seat), count=player.clothes)
        result.append(Piece(seat, at, size, "cylinder", token_colour(player.number), label + lift))
    return result


def _glide(start: int, end: int) -> list[Point]:
    (x0, y0), (x1, y1) = centre(start), centre(end)
    shares = [step / _GLIDE_POINTS for step in range(1, _GLIDE_POINTS + 1)]
    return [_point(x0 + (x1 - x0) * share, y0 + (y1 - y0) * share) for share in shares]


def _walk(start: int, end: int) -> list[Point]:
    return _CENTRES[start + 1 : end + 1]


def _leg(by: str, start: int, end: int) -> list[Point]:
    if by == "walk":
        return _walk(start, end)
    if by == "pipe":
        return _walk(start, GOAL) + _glide(GOAL, end)
    if start == end:
        return []
    # A crowd that is moved at once jumps, or it would take more than a region can be sent.
    return _glide(start, end)[-1 if by in ("rotation", "bill", "blue_shell") else 0 :]


def trails(stage: SnlStage, events: Sequence[Event]) -> list[Trail]:
    ways: dict[Seat, list[Point]] = {}
    for event in events:
        if event.kind == "moved":
            ways.setdefault(event.seat, []).extend(_leg(**event.facts))
    places = _places(stage.view) if ways else {}
    return [
        Trail(
            seat,
            [*way[:-1], _stance(*places[seat])[0]],
            min(STEP_SECONDS, TRAIL_SECONDS / len(way)),
        )
        for seat, way in ways.items()
        if way and seat in places
    ]
