"""The win (rules 8, 23)."""

from bridge.games.rules import Seat
from bridge.games.snl.rules.play import Play


def win(play: Play, seat: Seat) -> None:
    state = play.state
    state.winner, state.ask, state.halted = seat, None, ""
    state.todo, state.offer, state.circle = [], [], []
    state.players[seat].tokens += 1
    play.tell("won", seat)
