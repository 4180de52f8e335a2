"""What stands on the board beside the tokens: the die, the marks of whose turn it is, and signs."""

from board_art.atlas.cells import TOKENS
from board_art.geometry import TILE
from board_art.palette import AMBER, STEEL, WHITE, token_colour
from bridge.games.rules import Seat
from bridge.games.show import DIE, Art, Piece, Trail
from bridge.games.snl.rules.state import State
from bridge.games.snl.show.pieces import CENTRES, stance
from bridge.games.snl.show.wording import SnlStage

_DIE_SIDE = 0.066
_SIGN_SIDE = 0.075
_POINTER = 0.05, 0.05, 0.075
_FLAT = 0.003

BILL = Piece("bill", (0, CENTRES[100][1], 0.06), (0.17, 0.085, 0.085), "sphere", STEEL)
BILLS_FLIGHT = Trail(BILL.key, [(step / 9, *BILL.at[1:]) for step in range(1, 10)], 0.12)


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


def frame(state: State, seat: Seat, index: int) -> Piece:
    player = state.players[seat]
    x, y, _ = CENTRES[player.space]
    size, colour = (TILE * 1.1, TILE * 1.1, _FLAT), token_colour(player.number)
    return Piece(f"frame{index}", (x, y, _FLAT), size, "frame", colour, glows=True)


def sign(state: State, seat: Seat, what: str) -> Piece:
    x, y, _ = CENTRES[state.players[seat].space]
    return _sign((x, y + TILE / 2, 0.08), _SIGN_SIDE, what)


def _sign(at: tuple[float, float, float], side: float, what: str) -> Piece:
    return Piece("sign", at, (side, _FLAT, side), "box", WHITE, art=Art(sides=f"sign-{what}"))
