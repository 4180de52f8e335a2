"""What befalls one player, and the Winner's Token that can turn it aside (rules 19, 20, 23)."""

from collections.abc import Callable
from typing import NamedTuple

from bridge.games.rules import Seat
from bridge.games.snl.rules.effects import Effect
from bridge.games.snl.rules.setup import PIPE_END, Board, below, carried
from bridge.games.snl.rules.state import Ask, Play, Player, Step

BILLS_FACE = 12
BILLS_REACH = range(91, 100)


def _costs(effect: Effect, player: Player) -> bool:
    loses = effect.clothes < 0 < player.clothes
    return loses or effect.skips > 0 or carried(effect, player.space) < player.space


def outfit(board: Board, player: Player) -> int:
    """Their starting count, which is also the most that they can have."""
    return player.outfit or board.clothes


def changes(board: Board, effect: Effect, player: Player) -> bool:
    """A card aside."""
    regains = effect.clothes > 0 and player.clothes < outfit(board, player)
    gains = regains or (effect.egg and not player.egg)
    return gains or _costs(effect, player) or carried(effect, player.space) > player.space


def unleash(play: Play, name: str, seats: list[Seat]) -> None:
    """The effect `name` befalls each in turn, and then they get any cards."""
    if play.setup.board.deals(name):
        play.then(*[Step("card", seat, name) for seat in seats])
    play.threaten(name, seats)


def _affect(play: Play, seat: Seat, name: str) -> None:
    effect, player = play.setup.board.effects[name], play.state.players[seat]
    if effect.jump:
        play.climb(seat, carried(effect, player.space), name)
    elif effect.move and (end := carried(effect, player.space)):
        play.move(seat, end, name)
    if effect.clothes < 0:
        _lose(play, seat, name, -effect.clothes)
    elif effect.clothes and player.clothes < (most := outfit(play.setup.board, player)):
        player.clothes = min(most, player.clothes + effect.clothes)
        play.tell("regained", seat, left=player.clothes)
    elif effect.clothes:
        play.tell("regained_nothing", seat)
    player.skips += effect.skips
    if effect.skips and not effect.quiet:
        play.tell("delayed", seat, count=effect.skips)
    player.egg |= effect.egg


def _lose(play: Play, seat: Seat, cause: str, most: int = 1) -> None:
    player = play.state.players[seat]
    count = min(most, player.clothes)
    player.clothes -= count
    play.tell("lost", seat, cause=cause, count=count, left=player.clothes)


def _slide(play: Play, seat: Seat) -> None:
    play.move(seat, play.setup.board.targets[play.state.players[seat].space], "slide")
    _affect(play, seat, "slide")


def launch_bill(play: Play) -> None:
    """Bullet Bill knocks the top row down before the roll acts."""
    state = play.state
    victims = [
        seat
        for seat in play.exposed()
        if state.players[seat].space in BILLS_REACH and not state.pose_of(seat)
    ]
    play.tell("bill", victims=victims)
    play.threaten("bill", victims)


def _bill(play: Play, seat: Seat) -> None:
    play.move(seat, below(play.state.players[seat].space), "bill")


def _swap(play: Play, seat: Seat) -> None:
    players, mover = play.state.players, play.state.mover
    theirs, ours = players[seat].space, players[mover].space
    play.move(mover, theirs, "swap")
    play.move(seat, ours, "swap")


def _ahead_of_mover(play: Play, seat: Seat) -> bool:
    players = play.state.players
    return players[seat].space > players[play.state.mover].space


def rotate(play: Play, _: Step) -> None:
    """Each who has not stayed out of the circle takes another's space."""
    players = play.state.players
    circle, play.state.circle = play.state.circle, []
    if len(circle) < 2:
        play.tell("nobody_hit")
        return
    if play.setup.options.rotate_by == "order":
        givers = circle[-1:] + circle[:-1]
    else:
        circle.sort(key=lambda seat: -players[seat].space)  # stable, so the order breaks ties
        givers = circle[1:] + circle[:1]
    for seat, space in zip(circle, [players[giver].space for giver in givers], strict=True):
        play.move(seat, space, "rotation")


class _Hazard(NamedTuple):
    strike: Callable[[Play, Seat], None]
    costs: Callable[[Play, Seat], bool] = lambda play, seat: True


_IN_CODE = {
    "landed_on": _Hazard(
        lambda play, seat: _lose(play, seat, "landed_on"),
        lambda play, seat: play.state.players[seat].clothes > 0,
    ),
    "slide": _Hazard(_slide),
    "pipe": _Hazard(lambda play, seat: play.move(seat, PIPE_END, "pipe")),
    "bill": _Hazard(_bill),
    "swap": _Hazard(_swap, _ahead_of_mover),
    "rotation": _Hazard(lambda play, seat: play.state.circle.append(seat)),
}
"""Any other name is that of one of the board's effects."""


def costs(play: Play, seat: Seat, name: str) -> bool:
    """Whether a holder of a token is asked."""
    if name in _IN_CODE:
        return _IN_CODE[name].costs(play, seat)
    return _costs(play.setup.board.effects[name], play.state.players[seat])


def _strike(play: Play, seat: Seat, name: str) -> None:
    if name in _IN_CODE:
        _IN_CODE[name].strike(play, seat)
    else:
        _affect(play, seat, name)


def befall(play: Play, seat: Seat, name: str) -> None:
    """At once, unless `seat` must first be asked about a token."""
    if play.state.players[seat].tokens and costs(play, seat, name):
        play.ask(Ask("token", seat, name))
    else:
        _strike(play, seat, name)


def spend(play: Play, ask: Ask) -> None:
    player = play.state.players[ask.seat]
    player.tokens -= 1
    play.state.todo = [s for s in play.state.todo if s != Step("card", ask.seat, ask.about)]
    play.tell("spent", ask.seat, hazard=ask.about, left=player.tokens)


def keep(play: Play, ask: Ask) -> None:
    play.tell("kept", ask.seat)
    _strike(play, ask.seat, ask.about)
