"""What a gamerunner may set by hand."""

from bridge.games.rules import Refused, Seat, is_bot
from bridge.games.snl.rules import hazards, pose, questions, seating
from bridge.games.snl.rules.seating import playing, whole_number
from bridge.games.snl.rules.setup import GOAL, MAX_CLOTHES
from bridge.games.snl.rules.state import Play, Player, State

MID_GAME = ("roll_slides", "double_skip", "stay_in_pose")
MAX_SKIPS = 9
NOW = "now"


def mid_game_options(state: State) -> dict[str, bool]:
    return {option: getattr(state, option) for option in MID_GAME}


def move(play: Play, seat: Seat, space: str, when: str = "") -> None:
    """In the middle of a turn `when` must be NOW, and what hung on the old space is dropped."""
    state, ask = play.state, play.state.ask
    player = _correctable(state, seat)
    to = whole_number(space, GOAL - 1, "bad_space")
    if when not in ("", NOW):
        raise Refused("malformed")
    before_roll = ask is not None and (ask.kind, ask.about) == ("roll", "move")
    if not (before_roll or when or (ask and ask.kind == "hold")):
        raise Refused("mid_turn")
    if not before_roll and to != player.space:
        _take_out_of_turn(play, seat)
    play.move(seat, to, "correction")


def _take_out_of_turn(play: Play, seat: Seat) -> None:
    """Drop what the turn still held for `seat`. If it is their turn, that is all of it."""
    state, ask = play.state, play.state.ask
    if ask and ask.kind in ("pose", "token", "pick") and seat in (ask.seat, state.mover):
        play.tell("withdrawn", ask.seat)
    if seat != state.mover:
        seating.drop_from_turn(state, seat)
        return
    # The first step is the one that hands the turn on.
    state.todo, state.offer, state.circle = state.todo[:1], [], []
    if ask and ask.kind != "hold":
        state.ask = None
        play.tell("turn_cut", seat)
        if ask.kind == "pose":
            pose.put_back(play, ask)


def _correctable(state: State, seat: Seat) -> Player:
    player = playing(state, seat)
    if state.winner or state.contest:
        raise Refused("over" if state.winner else "in_contest")
    return player


def skips(play: Play, seat: Seat, count: str) -> None:
    player = _correctable(play.state, seat)
    was, player.skips = player.skips, whole_number(count, MAX_SKIPS, "bad_skips")
    play.tell("skips_set", seat, was=was, count=player.skips)


def egg(play: Play, seat: Seat, value: str) -> None:
    player = _correctable(play.state, seat)
    if value not in ("on", "off"):
        raise Refused("bad_egg")
    if player.egg == (value == "on"):
        raise Refused("marked_already")
    player.egg = value == "on"
    play.tell("egg_set", seat, value=value)


def mark(play: Play, seat: Seat, value: str) -> None:
    """One who is marked away while asked to pose gave no answer, and so pays nothing."""
    player, ask = playing(play.state, seat), play.state.ask
    if value not in ("away", "back"):
        raise Refused("bad_mark")
    if is_bot(seat) or play.state.winner:
        raise Refused("over" if play.state.winner else "no_player")
    if player.away == (value == "away"):
        raise Refused("marked_already")
    play.tell(f"marked_{value}", seat)
    if value == "back":
        seating.mark_present(player)
        return
    player.away = True
    if ask and ask.seat == seat and ask.kind == "pose":
        play.state.ask = None
        play.tell("withdrawn", seat)
        pose.put_back(play, ask)
    elif ask and ask.seat == seat:
        questions.silence(play, ask)


def give_turn(play: Play, seat: Seat) -> None:
    player = _correctable(play.state, seat)
    if seat in play.state.owed:
        raise Refused("turn_owed")
    play.state.owed.append(seat)
    play.tell("turn_given", seat)
    if player.away:
        play.tell("marked_back", seat)
    seating.mark_present(player)
    player.staying = False


def clothes(play: Play, seat: Seat, count: str) -> None:
    player = playing(play.state, seat)
    most = hazards.outfit(play.setup.board, player)
    was, player.clothes = player.clothes, whole_number(count, most, "bad_count")
    play.tell("dressed", seat, was=was, left=player.clothes)


def outfit(play: Play, seat: Seat, count: str) -> None:
    """Another starting count, or with 0 the board's. What they have lost stays lost."""
    player, board = _correctable(play.state, seat), play.setup.board
    most = whole_number(count, MAX_CLOTHES, "bad_count") or board.clothes
    if not (more := most - hazards.outfit(board, player)):
        raise Refused("marked_already")
    more *= not play.setup.options.quick_start
    player.outfit, player.clothes = most, max(0, min(most, player.clothes + more))
    play.tell("outfitted", seat, count=most, left=player.clothes)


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
