"""Landing, and setting off the effect of a space or a box (rules 9 to 11)."""

from collections.abc import Callable

from bridge.games.rules import Seat
from bridge.games.snl.rules import hazards, picks
from bridge.games.snl.rules.setup import GOAL, row
from bridge.games.snl.rules.state import Ask, Play, Step


def land(play: Play, seat: Seat) -> None:
    state = play.state
    space = state.players[seat].space
    if space == GOAL:
        play.win(seat)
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
    _set_off(play, step.seat, kind)


def box_die(play: Play, step: Step) -> None:
    board, space = play.setup.board, play.state.players[step.seat].space
    again = step.n == 4 and play.setup.options.box_four_rolls_again and not board.prizes
    prize = "roll_again" if again else board.prize(board.box_table[step.n - 1], space)
    play.tell("box", step.seat, what=prize)
    _set_off(play, step.seat, prize)


def announce_again(play: Play, step: Step) -> None:
    if not play.state.players[step.seat].away:
        play.tell("again", step.seat)


def warp_die(play: Play, step: Step) -> None:
    play.move(step.seat, step.n, "warp")
    land(play, step.seat)


def slide_die(play: Play, step: Step) -> None:
    if step.n % 2:
        play.threaten("slide", [step.seat])
    else:
        play.tell("held_on", step.seat)


def _set_off(play: Play, seat: Seat, name: str) -> None:
    """Begin the effect `name`, for `seat` who landed on it."""
    effect = play.setup.board.effects[name]
    if effect.say:
        play.tell("said", seat, what=name)
    if effect.roll_again:
        _move_on(play, seat, "move")
        if name in play.setup.board.own:  # Ours is announced by its own phrase.
            play.then(Step("again", seat))
    if effect.code:
        _CODE[effect.code](play, seat)
    elif effect.who == "self":
        hazards.unleash(play, name, [seat])
    elif effect.who == "pick":
        picks.put(play, Ask("pick", seat, name, private=play.setup.board.deals(name)))
    elif targets := _targets(play, seat, name):
        hazards.unleash(play, name, targets)
    else:
        play.tell("leader_safe" if effect.who == "leader" else "nobody_hit")


def _targets(play: Play, lander: Seat, name: str) -> list[Seat]:
    """In turn order. Nobody is taken in place of one whom a star shelters."""
    board, players, order = play.setup.board, play.state.players, play.state.order
    effect = board.effects[name]
    seats = play.exposed() if effect.has_cost else order
    if effect.who in ("leader", "last"):
        end = (max if effect.who == "leader" else min)(players[seat].space for seat in order)
        return [seat for seat in seats if players[seat].space == end]
    here = row(players[lander].space)
    return [
        seat
        for seat in seats
        if (seat != lander or effect.who == "everyone")
        and (row(players[seat].space) == here or effect.who != "row")
        and (board.deals(name) or hazards.changes(board, effect, players[seat]))
    ]


def _move_on(play: Play, seat: Seat, die: str) -> None:
    play.state.offer.clear()
    play.then(Step("die", seat, die))


def _ladder(play: Play, seat: Seat) -> None:
    play.climb(seat, play.setup.board.targets[play.state.players[seat].space], "ladder")


def _slide(play: Play, seat: Seat) -> None:
    play.then(Step("die" if play.state.roll_slides else "hazard", seat, "slide"))


def _rotate(play: Play, _: Seat) -> None:
    play.then(Step("rotate"))
    play.threaten("rotation", play.exposed())


_CODE: dict[str, Callable[[Play, Seat], None]] = {
    "ladder": _ladder,
    "slide": _slide,
    "box": lambda play, seat: play.then(Step("die", seat, "box")),
    "warp": lambda play, seat: _move_on(play, seat, "warp"),
    "pull": lambda play, seat: picks.put(play, Ask("pick", seat, "pull")),
    "swap": lambda play, seat: picks.put(play, Ask("pick", seat, "swap")),
    "rotate": _rotate,
}
