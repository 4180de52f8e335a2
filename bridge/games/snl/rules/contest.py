"""A d100 each, one roll at a time: Sudden Death, and who may join the victory pose (21, 22)."""

from bridge.games.rules import NO_SEAT, Refused, Seat, is_bot
from bridge.games.snl.rules import picks
from bridge.games.snl.rules.setup import Setup
from bridge.games.snl.rules.state import Ask, Contest, Play, State, Step

SIDES = 100
_NEXT_ROLL = Step("contest")


def sudden_death(play: Play) -> None:
    state = play.state
    if state.winner:
        raise Refused("over")
    if state.contest:
        raise Refused("sudden_death_is_on")
    if len(state.order) < 2:
        raise Refused("too_few")
    seats = _contenders(play.setup, state)
    if not seats:
        raise Refused("all_away")
    state.ask, state.halted = None, ""
    state.todo, state.offer, state.circle = [], [], []
    play.tell("sudden_death")
    if absent := [seat for seat in state.order if seat not in seats]:
        play.tell("sit_out", seats=absent)
    _open(play, "sudden", seats)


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
    play.tell("victory", seat)
    _open(play, "victory", _partners(play.state))


def next_roll(play: Play, _: Step) -> None:
    """Call for the next roll or, after the last, give the result."""
    state, contest = play.state, play.state.contest
    assert contest
    eligible = _partners(state) if state.winner else _contenders(play.setup, state)
    seat = next((seat for seat in contest.waiting if seat in eligible), NO_SEAT)
    if not seat:
        if lapsed := [s for s in contest.totals if s in state.order and s not in eligible]:
            play.tell("sit_out", seats=lapsed)
        _decide(play, contest.reason, {s: n for s, n in contest.totals.items() if s in eligible})
        return
    play.then(_NEXT_ROLL)
    if play.setup.options.own_rolls:
        play.ask(Ask("roll", seat, contest.reason))
    else:
        roll(play, seat)
        play.let_it_be_read()


def roll(play: Play, seat: Seat, stalled: bool = False) -> None:
    player, contest = play.state.players[seat], play.state.contest
    assert contest
    if player.away and play.setup.options.own_rolls:
        return
    contest.waiting = [other for other in contest.waiting if other != seat]
    face, space = play.dice.roll(SIDES), 0 if play.state.winner else player.space
    total = face + space
    leads = total > max(contest.totals.values(), default=total)
    contest.totals[seat] = total
    play.tell("contest_roll", seat, face=face, space=space, total=total, stalled=stalled)
    if leads and contest.waiting:
        play.tell("contest_lead", seat)


def _open(play: Play, reason: str, seats: list[Seat]) -> None:
    play.state.contest = Contest(reason, list(seats))
    play.then(_NEXT_ROLL)
    if not play.setup.options.own_rolls:
        play.let_it_be_read()


def _decide(play: Play, reason: str, totals: dict[Seat, int]) -> None:
    state = play.state
    state.contest = None
    highest = max(totals.values(), default=0)
    best = [seat for seat, total in totals.items() if total == highest]
    if not state.winner:
        state.finals = [*state.finals, totals] if best else []
    if len(best) > 1:
        play.tell("contest_tie", seats=best)
        _open(play, reason, best)
    elif not best:
        play.tell("contest_off")
        if not state.winner:
            play.then(Step("halt"), Step("begin"))
    elif state.winner:
        picks.put(play, Ask("pick", state.winner, "victory", best[0]))
    else:
        play.win(best[0])


def _contenders(setup: Setup, state: State) -> list[Seat]:
    players, own_rolls = state.players, setup.options.own_rolls
    return [s for s in state.order if not (players[s].away if own_rolls else players[s].gone)]


def _partners(state: State) -> list[Seat]:
    if state.winner not in state.order:
        return []
    return [
        seat
        for seat in state.order
        if seat != state.winner and not state.players[seat].away and not is_bot(seat)
    ]
