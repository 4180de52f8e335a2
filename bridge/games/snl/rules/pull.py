"""A pull, and what a yes or a no to it costs (rule 12)."""

from bridge.games.rules import Seat
from bridge.games.snl.rules import bullet_bill
from bridge.games.snl.rules.play import Play
from bridge.games.snl.rules.state import Ask, Step


def drag(play: Play, puller: Seat, seat: Seat) -> None:
    play.move(seat, play.state.players[puller].space, "pull")


def put_back(play: Play, ask: Ask) -> None:
    """Unless a gamerunner has moved them since."""
    players = play.state.players
    space = players[ask.seat].space
    if ask.came_from not in (None, space) and space == players[ask.other].space:
        play.move(ask.seat, ask.came_from or 0, "return")


def accepted(play: Play, puller: Seat, seat: Seat) -> None:
    players, double = play.state.players, play.state.double_skip
    if double:
        players[seat].skips += 2
        players[puller].skips += 2
    else:
        players[seat].skips += 1
        players[puller].may_pass = True
    play.tell("owes", seat, who=puller, double=double)


def refused(play: Play, seat: Seat) -> None:
    if play.setup.options.refusal_penalty:
        play.then(Step("refusal_die", seat))


def refusal_die(play: Play, step: Step) -> None:
    """`step.n` is the first die, or 0 when this is the first."""
    face = play.dice.roll(12)
    play.tell("refusal_die", step.seat, face=face, first=step.n)
    play.then(Step("go_back" if step.n else "refusal_die", step.seat, n=step.n + face))
    if face == bullet_bill.FACE:
        bullet_bill.fly(play)


def go_back(play: Play, step: Step) -> None:
    play.move(step.seat, max(1, play.state.players[step.seat].space - step.n), "refusal")
