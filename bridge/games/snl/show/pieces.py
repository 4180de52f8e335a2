"""The tokens on the board in-world, and the ways that they travel."""

from functools import lru_cache

from board_art.atlas.cells import TOKENS
from board_art.geometry import centre, spots
from board_art.palette import token_colour
from board_art.scenes import Colour
from bridge.games.rules import Event, Seat
from bridge.games.show import Art, Piece, Point, Trail
from bridge.games.snl.rules.setup import GOAL
from bridge.games.snl.rules.state import State
from bridge.games.snl.show.wording import SnlStage, short_name

HEIGHT = 0.032
ALONE = 1.25
"""How much wider a token is when it has its space to itself."""
STEP_SECONDS = 0.22
TRAIL_SECONDS = 3.0
_GLIDE_POINTS = 5
_LABEL_LEVELS = 10


def _point(x: float, y: float) -> Point:
    return x, 1 - y, HEIGHT / 2


CENTRES = [_point(*centre(space)) for space in range(GOAL + 1)]


def stance(state: State, seat: Seat) -> tuple[Point, Point, str]:
    """A token's place and size, and the blank lines that lift its label over its neighbours'."""
    players, space = state.players, state.players[seat].space
    crowd = [other for other in state.order if players[other].space == space]
    return _stance(space, len(crowd), crowd.index(seat))


@lru_cache(maxsize=4096)
def _stance(space: int, crowd: int, rank: int) -> tuple[Point, Point, str]:
    x, y, size = spots(space, crowd)[rank]
    size *= ALONE if space and crowd == 1 else 1
    return _point(x, y), (size, size, HEIGHT), "\n " * (rank % _LABEL_LEVELS)


def pieces(stage: SnlStage) -> list[Piece]:
    state, ask, result = stage.view, stage.view.ask, []
    pulled = ask.seat if ask and (ask.kind, ask.about) == ("pose", "pull") else None
    say, spaces = stage.say, [state.players[seat].space for seat in state.order]
    for index, (seat, space) in enumerate(zip(state.order, spaces, strict=True)):
        at, size, lift = _stance(space, spaces.count(space), spaces[:index].count(space))
        player = state.players[seat]
        label = say("snl.note.label", name=short_name(stage, seat), count=player.clothes) + lift
        colour, art = _paint(player.number)
        result.append(
            Piece(seat, at, size, "cylinder", colour, label, art, ridden=True, held=seat == pulled)
        )
    return result


@lru_cache(maxsize=256)
def _paint(number: int) -> tuple[Colour, Art | None]:
    # Once players have come and gone, a number may be past the sheet's last.
    art = Art(f"token-{number}", f"rim-{number}") if number < TOKENS else None
    return token_colour(number), art


def _glide(start: int, end: int) -> list[Point]:
    (x0, y0), (x1, y1) = centre(start), centre(end)
    shares = [step / _GLIDE_POINTS for step in range(1, _GLIDE_POINTS + 1)]
    return [_point(x0 + (x1 - x0) * share, y0 + (y1 - y0) * share) for share in shares]


def _walk(start: int, end: int) -> list[Point]:
    return CENTRES[start + 1 : end + 1]


def _leg(by: str, start: int, end: int) -> list[Point]:
    if by == "walk":
        return _walk(start, end)
    if by == "pipe":
        return _walk(start, GOAL) + _glide(GOAL, end)
    if start == end:
        return []
    # A crowd that is moved at once jumps, or it would take more than a region can be sent.
    return _glide(start, end)[-1 if by in ("rotation", "bill", "blue_shell") else 0 :]


def trail(state: State, moved: Event, *, last: bool) -> Trail | None:
    """One leg of a token's way. The last ends at its place among the others on the space."""
    if not (way := _leg(**moved.facts)):
        return None
    if last:
        way = [*way[:-1], stance(state, moved.seat)[0]]
    return Trail(moved.seat, way, min(STEP_SECONDS, TRAIL_SECONDS / len(way)))
