"""The win, Sudden Death and the victory pose (rules 8, 21, 22)."""

from bridge.games.rules import Refused, Seat, is_bot
from bridge.games.snl.rules import picks
from bridge.games.snl.rules.play import Play
from bridge.games.snl.rules.state import Ask, State


def win(play: Play, seat: Seat) -> None:
    state = play.state
    state.winner, state.ask, state.halted = seat, None, ""
    state.todo, state.offer, state.circle = [], [], []
    state.players[seat].tokens += 1
    play.tell("won", seat)


def _roll_off(play: Play, head_starts: dict[Seat, int], reason: str) -> Seat:
    seats, again = list(head_starts), False
    while True:
        rolls = [(seat, play.dice.roll(100), head_starts[seat]) for seat in seats]
        play.tell("roll_off", reason=reason, rolls=rolls, again=again)
        best = max(face + start for _, face, start in rolls)
        seats, again = [seat for seat, face, start in rolls if face + start == best], True
        if len(seats) == 1:
            return seats[0]


def sudden_death(play: Play) -> None:
    state = play.state
    if state.winner:
        raise Refused("over")
    if len(state.order) < 2:
        raise Refused("too_few")
    spaces = {seat: state.players[seat].space for seat in state.order}
    win(play, _roll_off(play, spaces, "sudden"))


def _partners(state: State) -> list[Seat]:
    return [
        seat
        for seat in state.order
        if seat != state.winner and not state.players[seat].away and not is_bot(seat)
    ]


def victory_obstacle(state: State, seat: Seat) -> str:
    """Why `seat` can't ask for the victory pose, as a phrase key; or ""."""
    if seat != state.winner or seat not in state.order or is_bot(seat):
        return "not_the_winner"
    if state.victory_asked:
        return "victory_asked"
    if state.players[seat].away:
        return "you_are_away"
    return "" if _partners(state) else "no_partner"


def victory(play: Play, seat: Seat) -> None:
    if reason := victory_obstacle(play.state, seat):
        raise Refused(reason)
    play.state.victory_asked = True
    highest = _roll_off(play, dict.fromkeys(_partners(play.state), 0), "victory")
    picks.put(play, Ask("pick", seat, "victory", highest))
