"""Landing, and what each kind of space does (rules 9 to 11)."""

from collections.abc import Callable

from bridge.games.rules import Seat
from bridge.games.snl.rules import ending
from bridge.games.snl.rules.play import Play
from bridge.games.snl.rules.setup import GOAL, above, row
from bridge.games.snl.rules.state import Step

Effect = Callable[[Play, Seat], None]


def land(play: Play, seat: Seat) -> None:
    state = play.state
    space = state.players[seat].space
    if space == GOAL:
        ending.win(play, seat)
        return
    starred = space in play.setup.board.stars
    victims: list[Seat] = []
    state.offer, state.gathering = [], False
    for other in () if starred else state.order:
        player = state.players[other]
        if player.space == space and other != seat:
            (victims if player.clothes else state.offer).append(other)
    if state.offer:
        play.then(Step("pick", seat, "offer"))
    if space in play.setup.board.kinds:
        play.then(Step("space", seat, "", space))
    elif starred:
        play.tell("space", seat, what="star")
    if victims:
        play.tell("bumped", seat)
        play.threaten("landed_on", victims)


def act(play: Play, step: Step) -> None:
    kind = play.setup.board.kinds[step.n]
    play.tell("space", step.seat, what=kind)
    SPACES[kind](play, step.seat)


def hazard(name: str) -> Effect:
    return lambda play, seat: play.threaten(name, [seat])


def pick(reason: str) -> Effect:
    return lambda play, seat: play.then(Step("pick", seat, reason))


def roll_again(play: Play, seat: Seat) -> None:
    play.state.offer.clear()
    play.then(Step("die", seat, "move"))


def warp(play: Play, seat: Seat) -> None:
    play.state.offer.clear()
    play.then(Step("die", seat, "warp"))


def warp_die(play: Play, step: Step) -> None:
    play.move(step.seat, step.n, "warp")
    land(play, step.seat)


def egg(play: Play, seat: Seat) -> None:
    play.state.players[seat].egg = True


def slide_die(play: Play, step: Step) -> None:
    if step.n % 2:
        play.threaten("slide", [step.seat])
    else:
        play.tell("held_on", step.seat)


def _slide(play: Play, seat: Seat) -> None:
    play.then(Step("die" if play.state.roll_slides else "hazard", seat, "slide"))


def _rise(play: Play, seat: Seat, top: int, by: str) -> None:
    play.state.players[seat].climbs += 1
    play.move(seat, top, by)
    if top == GOAL:  # `board check` forbids it, but a scenario's board is not checked
        ending.win(play, seat)


def _ladder(play: Play, seat: Seat) -> None:
    _rise(play, seat, play.setup.board.targets[play.state.players[seat].space], "ladder")


def _goomba(play: Play, seat: Seat) -> None:
    _rise(play, seat, above(play.state.players[seat].space), "goomba")


def _blue_shell(play: Play, _: Seat) -> None:
    players = play.state.players
    lead = max(players[seat].space for seat in play.state.order)
    leaders = [seat for seat in play.exposed() if players[seat].space == lead]
    if not leaders:
        play.tell("leader_safe")
    play.threaten("blue_shell", leaders)


def _koopa(play: Play, seat: Seat) -> None:
    players = play.state.players
    here = row(players[seat].space)
    victims = [
        other
        for other in play.exposed()
        if other != seat and row(players[other].space) == here and players[other].clothes
    ]
    if not victims:
        play.tell("nobody_hit")
    play.threaten("koopa", victims)


SPACES: dict[str, Effect] = {
    "ladder": _ladder,
    "slide": _slide,
    "pull": pick("pull"),
    "egg": egg,
    "box": lambda play, seat: play.then(Step("die", seat, "box")),
    "strip": hazard("strip"),
    "full_strip": hazard("full_strip"),
    "steal": pick("steal"),
    "roll_again": roll_again,
    "warp": warp,
    "blue_shell": _blue_shell,
    "koopa": _koopa,
    "goomba": _goomba,
}
