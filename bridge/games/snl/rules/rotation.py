"""Everyone takes another's space (rule 20)."""

from bridge.games.rules import Seat
from bridge.games.snl.rules.play import Play
from bridge.games.snl.rules.state import Step


def call(play: Play, _: Seat) -> None:
    play.then(Step("rotate"))
    play.threaten("rotation", play.exposed())


def rotate(play: Play, _: Step) -> None:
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
