"""What a gamerunner may set by hand."""

from bridge.games.rules import Refused
from bridge.games.snl.rules.play import Play
from bridge.games.snl.rules.seating import playing, whole_number
from bridge.games.snl.rules.setup import CLOTHES, GOAL

MID_GAME = ("roll_slides", "double_skip")


def move(play: Play, seat: str, space: str) -> None:
    playing(play.state, seat)
    to = whole_number(space, GOAL - 1, "bad_space")
    ask = play.state.ask
    if ask is None or (ask.kind, ask.about) != ("roll", "move"):
        raise Refused("over" if play.state.winner else "mid_turn")
    play.move(seat, to, "correction")


def clothes(play: Play, seat: str, count: str) -> None:
    player = playing(play.state, seat)
    was, player.clothes = player.clothes, whole_number(count, CLOTHES, "bad_clothes")
    play.tell("dressed", seat, was=was, left=player.clothes)


def grant(play: Play, seat: str) -> None:
    player = playing(play.state, seat)
    player.tokens += 1
    play.tell("granted", seat, left=player.tokens)


def set_option(play: Play, option: str, value: str) -> None:
    if option not in MID_GAME or value not in ("on", "off"):
        raise Refused("bad_option")
    setattr(play.state, option, value == "on")
    play.tell("option", option=option, value=value)
