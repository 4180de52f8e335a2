"""What a gamerunner may set by hand. None of it is secret."""

from bridge.games.levelup.rules import seats
from bridge.games.levelup.rules.state import Play, Player, State
from bridge.games.rules import Command, Refused, Seat, is_bot

_SKIPS = {str(count): count for count in range(10)}


def _corrected(state: State, command: Command, args: int) -> Player:
    if command.seat or len(command.args) != args:
        raise Refused("unknown")
    player = state.player(Seat(command.args[0]))
    if player is None:
        raise Refused("no_player")
    return player


def _skips(play: Play, command: Command) -> None:
    player = _corrected(play.state, command, 2)
    if command.args[1] not in _SKIPS:
        raise Refused("bad_skips")
    was, player.skips = player.skips, _SKIPS[command.args[1]]
    play.tell("skips_set", player.seat, was=was, count=player.skips)


def _mark(play: Play, command: Command) -> None:
    player, mark = _corrected(play.state, command, 2), command.args[1]
    if mark not in ("away", "back"):
        raise Refused("bad_mark")
    if is_bot(player.seat):
        raise Refused("not_a_person")
    if player.away == (mark == "away"):
        raise Refused("marked_already")
    player.away, player.lost = mark == "away", 0
    play.tell(f"marked_{mark}", player.seat)
    if player.away:
        seats.halt_if_deserted(play)


def _turn(play: Play, command: Command) -> None:
    state = play.state
    player = _corrected(state, command, 1)
    place = state.players.index(player)
    if state.phase == "place":
        raise Refused("no_turn_now")
    if place in state.owed:
        raise Refused("turn_owed")
    state.owed.append(place)
    player.lost = 0
    play.tell("turn_given", player.seat)
    if player.away:
        player.away = False
        play.tell("marked_back", player.seat)


VERBS = {"skips": _skips, "mark": _mark, "turn": _turn}
