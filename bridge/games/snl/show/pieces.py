"""What stands on the board in-world (tokens, the die and a ring), and how it moves."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from board_art.atlas.cells import TOKENS
from board_art.geometry import centre, spots
from board_art.palette import AMBER, STEEL, WHITE, token_colour
from board_art.scenes import Colour
from bridge.games.rules import Event, Seat
from bridge.games.show import DIE, MANY_PLAYERS, Art, Cue, Piece, Point, Trail
from bridge.games.snl.rules import contest
from bridge.games.snl.rules.setup import GOAL, Board, move_die
from bridge.games.snl.rules.state import State
from bridge.games.snl.show.wording import SHORT_NAME_BYTES, SnlStage
from bridge.text.fit import cut
from bridge.text.wording import Wording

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
        player, name = state.players[seat], stage.cast.name(seat)
        spot = space, spaces.count(space), spaces[:index].count(space)
        result.append(_token(say, seat, name, player.number, player.clothes, spot, seat == pulled))
    return result


@lru_cache(maxsize=MANY_PLAYERS)  # A move leaves most tokens as they were.
def _token(
    say: Wording,
    seat: Seat,
    name: str,
    number: int,
    worn: int,
    spot: tuple[int, int, int],
    held: bool,
) -> Piece:
    (at, size, lift), (colour, art) = _stance(*spot), _paint(number)
    label = say("snl.note.label", name=cut(name, SHORT_NAME_BYTES), count=worn) + lift
    return Piece(seat, at, size, "cylinder", colour, label, art, ridden=True, held=held)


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


_DIE = Piece(DIE, (0.5, 1, 0.07), (0.13, 0.13, 0.13), "box", WHITE)
"""Under the scoreboard, which is in view from everywhere."""

BILL = Piece("bill", (0, CENTRES[100][1], 0.06), (0.17, 0.085, 0.085), "sphere", STEEL)
_BILLS_FLIGHT = Trail(BILL.key, [(step / 9, *BILL.at[1:]) for step in range(1, 10)], 0.12)


def markers(stage: SnlStage) -> list[Piece]:
    """The die, and a ring round the token of the player who is waited for."""
    state = stage.view
    if state.halted or state.ask is None or state.ask.seat not in state.order:
        return [_DIE]
    (x, y, _), (width, _, _), _ = stance(state, state.ask.seat)
    size = width * 1.5, width * 1.5, 0.012
    return [_DIE, Piece("ring", (x, y, 0.006), size, "ring", AMBER)]


_DICE = ("rolled", "refusal_die", "contest_roll")
_PIPE_CUE = "slide"


def _sides(stage: SnlStage, roll: Event, after: Sequence[Event]) -> int:
    """Of the die that a roll was made with. The events after it say where its player stood."""
    about = roll.facts.get("die", roll.kind)
    if about != "move":
        return {"box": stage.setup.box_die, "slide": 6, "refusal_die": 12}.get(about, contest.SIDES)
    starts = (e.facts["start"] for e in after if (e.kind, e.seat) == ("moved", roll.seat))
    return move_die(next(starts, stage.view.players[roll.seat].space))


def motion(stage: SnlStage, events: Sequence[Event]) -> Iterator[Trail | Cue]:
    """A move as it is seen and heard: the die, and each leg of a way."""
    moves = (event for event in events if event.kind == "moved")
    last_legs = {
        e.seat: e for e in moves if e.facts["start"] != e.facts["end"] or e.facts["by"] == "pipe"
    }
    for index, event in enumerate(events):
        kind, seat, facts = event.kind, event.seat, event.facts
        if kind in _DICE:
            yield Cue("die", seat, facts["face"], sides=_sides(stage, event, events[index:]))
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
