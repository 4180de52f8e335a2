"""All that a Winner's Token can turn aside (rule 23)."""

from collections.abc import Callable
from typing import NamedTuple

from bridge.games.rules import Seat
from bridge.games.snl.rules.play import Play
from bridge.games.snl.rules.setup import PIPE_END, below
from bridge.games.snl.rules.state import Ask, Step

SHELL_KNOCK = 20


class Hazard(NamedTuple):
    strike: Callable[[Play, Seat], None]
    costs: Callable[[Play, Seat], bool] = lambda play, seat: True
    """Whether a holder is asked."""


def _lose(play: Play, seat: Seat, cause: str) -> None:
    player = play.state.players[seat]
    count = player.clothes if cause == "full_strip" else min(1, player.clothes)
    player.clothes -= count
    play.tell("lost", seat, cause=cause, count=count, left=player.clothes)


def _loss(cause: str) -> Hazard:
    return Hazard(
        lambda play, seat: _lose(play, seat, cause),
        lambda play, seat: play.state.players[seat].clothes > 0,
    )


def _slide(play: Play, seat: Seat) -> None:
    play.move(seat, play.setup.board.targets[play.state.players[seat].space], "slide")
    _lose(play, seat, "slide")


def _skip(play: Play, seat: Seat) -> None:
    play.state.players[seat].skips += 1


def _bill(play: Play, seat: Seat) -> None:
    play.move(seat, below(play.state.players[seat].space), "bill")


def _blue_shell(play: Play, seat: Seat) -> None:
    play.move(seat, max(1, play.state.players[seat].space - SHELL_KNOCK), "blue_shell")


def _swap(play: Play, seat: Seat) -> None:
    players, mover = play.state.players, play.state.mover
    theirs, ours = players[seat].space, players[mover].space
    play.move(mover, theirs, "swap")
    play.move(seat, ours, "swap")


def _ahead_of_mover(play: Play, seat: Seat) -> bool:
    players = play.state.players
    return players[seat].space > players[play.state.mover].space


HAZARDS: dict[str, Hazard] = {
    **{cause: _loss(cause) for cause in ("landed_on", "strip", "full_strip", "steal", "koopa")},
    "slide": Hazard(_slide),
    "skip": Hazard(_skip),
    "pipe": Hazard(lambda play, seat: play.move(seat, PIPE_END, "pipe")),
    "bill": Hazard(_bill),
    "blue_shell": Hazard(_blue_shell, lambda play, seat: play.state.players[seat].space > 1),
    "swap": Hazard(_swap, _ahead_of_mover),
    "rotation": Hazard(lambda play, seat: play.state.circle.append(seat)),
}


def threaten(play: Play, step: Step) -> None:
    hazard = HAZARDS[step.about]
    if play.state.players[step.seat].tokens and hazard.costs(play, step.seat):
        play.ask(Ask("token", step.seat, step.about))
    else:
        hazard.strike(play, step.seat)


def spend(play: Play, ask: Ask) -> None:
    player = play.state.players[ask.seat]
    player.tokens -= 1
    play.tell("spent", ask.seat, hazard=ask.about, left=player.tokens)


def keep(play: Play, ask: Ask) -> None:
    play.tell("kept", ask.seat)
    HAZARDS[ask.about].strike(play, ask.seat)
