"""What stands on the board in-world (tokens, the die, marks and signs), and how it moves."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from board_art.atlas.cells import SIGNS, TOKENS
from board_art.geometry import TILE, centre, spots
from board_art.palette import AMBER, STEEL, WHITE, token_colour
from board_art.scenes import Colour
from bridge.games.rules import Event, Seat
from bridge.games.show import DIE, Art, Cue, Piece, Point, Trail
from bridge.games.snl.rules.setup import GOAL, Board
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


def _leg(board: Board, by: str, start: int, end: int) -> list[Point]:
    if by == "walk":
        return _walk(start, end)
    if by == "pipe":
        return _walk(start, GOAL) + _glide(GOAL, end)
    if start == end:
        return []
    # A crowd that is moved at once jumps, or it would take more than a region can be sent.
    effect = board.effects.get(by)
    crowd = effect.who not in ("self", "pick") if effect else by in ("rotation", "bill")
    return _glide(start, end)[-1 if crowd else 0 :]


def _trail(stage: SnlStage, moved: Event, *, last: bool) -> Trail | None:
    """One leg of a token's way. The last ends at its place among the others on the space."""
    if not (way := _leg(stage.setup.board, **moved.facts)):
        return None
    if last:
        way = [*way[:-1], stance(stage.view, moved.seat)[0]]
    return Trail(moved.seat, way, min(STEP_SECONDS, TRAIL_SECONDS / len(way)))


_DIE_SIDE = 0.066
_SIGN_SIDE = 0.075
_POINTER = 0.05, 0.05, 0.075
_FLAT = 0.003

BILL = Piece("bill", (0, CENTRES[100][1], 0.06), (0.17, 0.085, 0.085), "sphere", STEEL)
_BILLS_FLIGHT = Trail(BILL.key, [(step / 9, *BILL.at[1:]) for step in range(1, 10)], 0.12)


def markers(stage: SnlStage) -> list[Piece]:
    state = stage.view
    ask = None if state.halted else state.ask
    at = 1 - _DIE_SIDE / 2, _DIE_SIDE / 2, _DIE_SIDE / 2
    due = ask is not None and ask.kind == "roll"
    found = [Piece(DIE, at, (_DIE_SIDE, _DIE_SIDE, _DIE_SIDE), "box", WHITE, glows=due)]
    if ask and ask.seat in state.order:
        (x, y, _), (width, _, _), _ = stance(state, ask.seat)
        number, ring = state.players[ask.seat].number, (width * 1.35, width * 1.35, 0.012)
        art = Art(f"token-{number}") if number < TOKENS else None
        # The pointer clears a rider's head, and the ring says which token is under it.
        found += [
            Piece(
                "pointer", (x, y, 0.15), _POINTER, "pointer", token_colour(number), "", art, True
            ),
            Piece("ring", (x, y, 0.006), ring, "ring", AMBER, glows=True),
        ]
    if state.winner:
        x, y, _ = CENTRES[state.players[state.winner].space]
        found.append(_sign((x, y + TILE / 2, 0.11), 0.13, "win"))
    return found


def _frame(state: State, seat: Seat, index: int) -> Piece:
    player = state.players[seat]
    x, y, _ = CENTRES[player.space]
    size, colour = (TILE * 1.1, TILE * 1.1, _FLAT), token_colour(player.number)
    return Piece(f"frame{index}", (x, y, _FLAT), size, "frame", colour, glows=True)


def _sign_over(state: State, seat: Seat, what: str) -> Piece:
    x, y, _ = CENTRES[state.players[seat].space]
    return _sign((x, y + TILE / 2, 0.08), _SIGN_SIDE, what)


def _sign(at: tuple[float, float, float], side: float, what: str) -> Piece:
    return Piece("sign", at, (side, _FLAT, side), "box", WHITE, art=Art(sides=f"sign-{what}"))


_DICE = ("rolled", "refusal_die", "contest_roll")
_PIPE_CUE = "slide"
_MAX_FRAMES = 3


def motion(stage: SnlStage, events: Sequence[Event]) -> Iterator[Trail | Cue]:
    """A move as it is seen and heard: the die, each leg of a way, and the signs left behind."""
    moves = (event for event in events if event.kind == "moved")
    last_legs = {
        e.seat: e for e in moves if e.facts["start"] != e.facts["end"] or e.facts["by"] == "pipe"
    }
    for event in events:
        kind, seat, facts = event.kind, event.seat, event.facts
        if kind in _DICE:
            yield Cue("die", seat, facts["face"])
        elif kind == "moved" and seat in stage.view.order:
            effect = stage.setup.board.effects.get(facts["by"])
            if cue := effect.cue if effect else _PIPE_CUE if facts["by"] == "pipe" else "":
                yield Cue(cue, seat)
            if trail := _trail(stage, event, last=event is last_legs.get(seat)):
                yield trail
        elif kind == "bill" and facts["victims"]:
            yield Cue("bullet_bill", BILL.key, prop=BILL)
            yield _BILLS_FLIGHT
        elif kind == "posed":
            yield Cue("agreed", seat)
        elif kind in ("box", "began", "won"):
            yield Cue({"began": "start", "won": "win"}.get(kind, kind), seat)
    yield from _left_behind(stage, events)


def _left_behind(stage: SnlStage, events: Sequence[Event]) -> Iterator[Cue]:
    """A frame where each who has moved must now stand, and a sign for what the space did."""
    state, arrived, signs = stage.view, dict[Seat, None](), []
    for event in events:
        if event.seat not in state.order:
            continue
        # One who is pulled need go nowhere until they have said yes.
        if event.kind == "posed" or (event.kind == "moved" and event.facts["by"] != "pull"):
            arrived[event.seat] = None
        elif event.kind in ("space", "box"):
            icon = stage.setup.board.effects[event.facts["what"]].icon
            signs.append((event.seat, icon if icon in SIGNS else "box"))
    for index, seat in enumerate(list(arrived)[:_MAX_FRAMES]):
        if state.players[seat].space:
            yield Cue("stand", seat, prop=_frame(state, seat, index))
    if signs and not state.winner:
        yield Cue("sign", signs[-1][0], prop=_sign_over(state, *signs[-1]))
