"""Answers to the one open question, and what silence means (rules 15 to 17)."""

from collections.abc import Callable
from functools import partial

from bridge.games.rules import Refused, Seat
from bridge.games.snl.rules import cards, hazards, picks, pose, turn
from bridge.games.snl.rules.state import Ask, Play, State

Answer = Callable[[Play, Ask], None]

_ANSWERS: dict[tuple[str, str], Answer] = {
    ("roll", "roll"): turn.roll,
    ("roll", "pass"): turn.stay,
    ("pick", "pass"): picks.decline,
    ("pose", "accept"): pose.accept,
    ("pose", "refuse"): pose.refuse,
    ("token", "token"): hazards.spend,
    ("token", "pass"): hazards.keep,
}

_SILENCE: dict[str, Answer] = {
    "roll": turn.stall,
    "pick": picks.decline,
    "pose": partial(pose.refuse, silent=True),
    "token": hazards.keep,
    "card": cards.put_away,
}

_DOES_CARD = {"done": True, "pass": False, "refuse": False}


def may_stay(state: State, ask: Ask) -> bool:
    if (ask.kind, ask.about) != ("roll", "move"):
        return False
    return state.players[ask.seat].may_pass or turn.may_stay_on(state, ask)


def _open(state: State) -> Ask:
    if state.halted:
        raise Refused(state.halted)
    if state.ask is None:
        raise Refused("over")
    return state.ask


def _put_to(state: State, seat: Seat) -> Ask:
    ask = _open(state)
    if ask.kind == "hold":
        raise Refused(f"hold_{ask.about}")
    if seat not in ask.seats:
        raise Refused("not_you", who=ask.seats[0])
    return ask


def answer(verb: str, play: Play, seat: Seat) -> None:
    ask = _put_to(play.state, seat)
    if ask.kind == "card" and verb in _DOES_CARD:
        cards.answer(play, ask, seat, done=_DOES_CARD[verb])
        return
    act = _ANSWERS.get((ask.kind, verb))
    if act is None:
        raise Refused(f"wants_{ask.kind}")
    if act is turn.stay and not may_stay(play.state, ask):
        raise Refused("no_pass")
    play.state.ask = None
    act(play, ask)


def pick(play: Play, seat: Seat, other: Seat, pose_name: str = "") -> None:
    ask = _put_to(play.state, seat)
    if ask.kind != "pick":
        raise Refused(f"wants_{ask.kind}")
    chosen = picks.check(play, ask, other, pose_name)
    play.state.ask = None
    picks.pick(play, ask, other, chosen)


def silence(play: Play, ask: Ask) -> None:
    play.state.ask = None
    _SILENCE[ask.kind](play, ask)


def timeout(play: Play) -> None:
    ask = _open(play.state)
    if ask.kind == "hold":
        go_on(play)
    else:
        silence(play, ask)


def go_on(play: Play) -> None:
    ask = _open(play.state)
    if ask.kind != "hold":
        raise Refused("malformed")
    if ask.about == "staying":
        raise Refused("hold_staying")
    play.state.ask = None


def review(play: Play) -> None:
    """Drop the open question if something beside it has taken its point away."""
    state, ask = play.state, play.state.ask
    if ask is None or ask.kind == "roll":
        return
    if ask.kind == "hold":
        posing_over = ask.about == "pose" and not state.pose_of(ask.other)
        if posing_over or (ask.about == "staying" and not turn.everyone_stays(state)):
            state.ask = None
    elif ask.kind == "card":
        cards.review(play, ask)
    elif ask.kind == "pick" and not picks.candidates(play.setup, state, ask):
        state.ask = None
        picks.lapse(play, ask)
    elif ask.kind == "pose" and (ask.other not in state.order or state.players[ask.other].away):
        state.ask = None
        play.tell("withdrawn", ask.seat, pulled=ask.about == "pull")
    elif ask.kind == "token" and not hazards.costs(play, ask.seat, ask.about):
        state.ask = None
