"""What a gamerunner may set by hand."""

from bridge.games.rules import Refused, Seat
from bridge.games.snl.rules.play import Play
from bridge.games.snl.rules.seating import playing, whole_number
from bridge.games.snl.rules.setup import CLOTHES, GOAL
from bridge.games.snl.rules.state import State

MID_GAME = ("roll_slides", "double_skip", "stay_in_pose")


def mid_game_options(state: State) -> dict[str, bool]:
    return {option: getattr(state, option) for option in MID_GAME}


def move(play: Play, seat: Seat, space: str) -> None:
    playing(play.state, seat)
    to = whole_number(space, GOAL - 1, "bad_space")
    ask = play.state.ask
    if ask is None or (ask.kind, ask.about) != ("roll", "move"):
        raise Refused("over" if play.state.winner else "mid_turn")
    play.move(seat, to, "correction")


def clothes(play: Play, seat: Seat, count: str) -> None:
    player = playing(play.state, seat)
    was, player.clothes = player.clothes, whole_number(count, CLOTHES, "bad_clothes")
    play.tell("dressed", seat, was=was, left=player.clothes)


def grant(play: Play, seat: Seat) -> None:
    player = playing(play.state, seat)
    player.tokens += 1
    play.tell("granted", seat, left=player.tokens)


def set_option(play: Play, option: str, value: str) -> None:
    if option not in MID_GAME or value not in ("on", "off"):
        raise Refused("bad_option")
    setattr(play.state, option, value == "on")
    if not play.state.stay_in_pose:
        for player in play.state.players.values():
            player.staying = False
    play.tell("option", option=option, value=value)
