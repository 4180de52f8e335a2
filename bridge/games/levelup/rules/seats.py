"""What befalls a seat: coming, going, keeping silent, and a gamerunner's corrections."""

from collections.abc import Callable, Iterable

from bridge.games.levelup.rules import rounds, secrecy, turn
from bridge.games.levelup.rules.state import Play, Player, State
from bridge.games.rules import NO_SEAT, Command, Refused, Seat, is_bot

PATIENCE = 3
"""Moves that every person must lose in a row before the game pauses itself."""


def highest_bot(seats: Iterable[Seat]) -> int:
    return max((int(seat[1:]) for seat in seats if is_bot(seat)), default=0)


def _people(state: State) -> list[Player]:
    return [player for player in state.players if not is_bot(player.seat)]


def _person(state: State, seat: Seat) -> Player:
    player = state.player(seat)
    if player is None or is_bot(seat):
        raise Refused("not_playing")
    return player


def _named(command: Command) -> Seat:
    if len(command.args) != 1 or not command.args[0] or is_bot(Seat(command.args[0])):
        raise Refused("not_a_person")
    return Seat(command.args[0])


def halt_if_deserted(play: Play) -> None:
    state = play.state
    people = _people(state)
    if all(player.away or player.lost >= PATIENCE for player in people):
        state.halted = "silent" if people else "deserted"


def _reseat(state: State, player: Player, seat: Seat, held_for: Seat) -> None:
    player.seat, player.held_for, player.away, player.lost = seat, held_for, False, 0
    # A vote's clock is shared, and a new one for a Bob-omb would tell who is asked.
    if state.phase not in ("vote", "cancel") and player is state.mover:
        state.ask(state.phase)


def _join(play: Play, command: Command) -> None:
    state, seat = play.state, command.seat
    if not seat or is_bot(seat):
        raise Refused("not_a_person")
    if seat in state.removed:
        raise Refused("removed")
    if state.player(seat):
        raise Refused("seated")
    bots = [player for player in state.players if is_bot(player.seat)]
    if not bots:
        raise Refused("full")
    player = min(bots, key=lambda bot: (bot.held_for != seat, bool(bot.held_for)))
    play.tell("joined", seat, bot=player.seat)
    # Even a bot that stands in for nobody gets its seat back if an undo takes the joining away.
    anothers = player.held_for != seat
    _reseat(state, player, seat, NO_SEAT)
    if anothers:
        secrecy.redeal(play, player)
    rounds.tell_cards(play, player)


def _hand_to_bot(play: Play, player: Player, kind: str) -> None:
    state = play.state
    state.bots += 1
    bot = Seat(f"b{state.bots}")
    play.tell(kind, player.seat, bot=bot)
    _reseat(state, player, bot, player.seat)
    halt_if_deserted(play)


def _leave(play: Play, command: Command) -> None:
    _hand_to_bot(play, _person(play.state, command.seat), "left")


def _remove(play: Play, command: Command) -> None:
    seat = _named(command)
    if seat in play.state.removed:
        raise Refused("already_removed")
    play.state.removed.append(seat)
    if player := play.state.player(seat):
        _hand_to_bot(play, player, "removed")
    else:
        play.tell("barred", seat)


def _allow(play: Play, command: Command) -> None:
    seat = _named(command)
    if seat not in play.state.removed:
        raise Refused("not_removed")
    play.state.removed.remove(seat)
    play.tell("allowed", seat)


def _away(play: Play, command: Command) -> None:
    player = _person(play.state, command.seat)
    if player.away:
        raise Refused("away")
    player.away = True
    play.tell("away", player.seat)
    halt_if_deserted(play)


def _back(play: Play, command: Command) -> None:
    player = _person(play.state, command.seat)
    if not player.away:
        raise Refused("not_away")
    player.away, player.lost = False, 0
    play.tell("back", player.seat)


def _timeout(play: Play, command: Command) -> None:
    state = play.state
    if state.halted:
        raise Refused("halted")
    silent = turn.awaited(state)
    if state.phase != "cancel":
        play.tell("time_up", seats=[player.seat for player in silent])
    for player in silent:
        turn.silence(play, player)
    # A table of bots alone never had anyone to wait for.
    if _people(state):
        halt_if_deserted(play)


def _resume(play: Play, command: Command) -> None:
    state = play.state
    if not state.halted:
        raise Refused("not_halted")
    if not _people(state):
        raise Refused("deserted")
    state.halted = ""
    for player in state.players:
        player.away, player.lost = False, 0
    state.ask(state.phase)
    play.tell("resumed")


TABLE_VERBS: dict[str, Callable[[Play, Command], None]] = {
    "join": _join,
    "leave": _leave,
    "remove": _remove,
    "allow": _allow,
    "away": _away,
    "back": _back,
    "timeout": _timeout,
    "resume": _resume,
}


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
        halt_if_deserted(play)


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


CORRECTIONS = {"skips": _skips, "mark": _mark, "turn": _turn}
