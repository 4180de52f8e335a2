"""Who plays: joining, leaving, being away, and the game pausing itself (rules 2, 4, 17)."""

from bridge.games.rules import NO_SEAT, Entrant, Refused, Seat, is_bot
from bridge.games.snl.rules import cards, pose, questions, turn
from bridge.games.snl.rules.setup import MAX_PLAYERS, Setup
from bridge.games.snl.rules.state import Play, Player, State, Step


def whole_number(text: str, most: int, reason: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text) <= most):
        raise Refused(reason, most=most)
    return int(text)


def playing(state: State, seat: Seat) -> Player:
    if seat not in state.order:
        raise Refused("not_a_player")
    return state.players[seat]


def _token_number(state: State, seat: Seat) -> int:
    """Seat 3 gets the token marked 3 where it can, so "#3" means the same in chat and picture.

    Once every token has been given out, it is that of someone who has left.
    """
    numbers = sorted(range(MAX_PLAYERS), key=lambda number: str(number + 1) != seat)
    given = {player.number for player in state.players.values()}
    in_play = _tokens_in_play(state)
    return min(numbers, key=lambda number: (number in in_play, number in given))


def _tokens_in_play(state: State) -> set[int]:
    return {state.players[seat].number for seat in state.order}


def seat_entrant(setup: Setup, state: State, entrant: Entrant) -> Player:
    player = state.players[entrant.seat] = Player(
        _token_number(state, entrant.seat),
        0 if setup.options.quick_start else setup.board.clothes,
        tokens=entrant.tokens,
        accepts=entrant.accepts,
    )
    return player


def join(play: Play, seat: Seat, tokens: str = "0", *kinds: str) -> None:
    state = play.state
    held = whole_number(tokens, 10**9, "malformed")
    if not seat:
        raise Refused("malformed")
    if seat in state.order:
        raise Refused("already_playing")
    if seat in state.removed:
        raise Refused("removed")
    if state.winner or state.contest or len(state.order) >= MAX_PLAYERS:
        raise Refused("full")
    returning = state.players.get(seat)
    player = returning or seat_entrant(play.setup, state, Entrant(seat, held))
    if player.number in _tokens_in_play(state):
        player.number = _token_number(state, seat)
    mark_present(player)
    player.accepts = kinds or player.accepts
    state.order.append(seat)
    play.tell("joined", seat, again=returning is not None, space=player.space)


def mark_present(player: Player) -> None:
    player.away, player.gone, player.missed = False, False, 0


def _has_the_turn(state: State, seat: Seat) -> bool:
    return seat == state.mover and not (state.winner or state.contest)


def leave(play: Play, seat: Seat, removed: bool = False) -> None:
    state = play.state
    playing(state, seat)
    ask, was_mover = state.ask, _has_the_turn(state, seat)
    open_question = ask.kind if ask and ask.seat == seat else ""
    play.tell("left", seat, removed=removed, question=open_question)
    play.leave_pose(seat)
    place = state.order.index(seat)
    del state.order[place]
    state.owed = [other for other in state.owed if other != seat]
    if state.retaking == seat:
        state.retaking = NO_SEAT
    state.turn = (state.turn - (place < state.turn)) % max(1, len(state.order))
    if was_mover:
        if ask and ask.kind == "card":
            cards.put_away(play, ask)
        elif ask and ask.seat and not open_question:
            play.tell("withdrawn", ask.seat, pulled=(ask.kind, ask.about) == ("pose", "pull"))
        state.ask, state.todo, state.offer, state.circle = None, [turn.BEGIN], [], []
        return
    drop_from_turn(state, seat)


def drop_from_turn(state: State, seat: Seat) -> None:
    """Let another's turn go on without `seat`."""
    if state.ask and state.ask.seat == seat:
        state.ask = None
    state.todo = [step for step in state.todo if step.seat != seat]
    state.offer = [other for other in state.offer if other != seat]
    state.circle = [other for other in state.circle if other != seat]


def remove(play: Play, seat: Seat) -> None:
    state = play.state
    if seat not in state.players or seat in state.removed:
        raise Refused("not_a_player")
    state.removed.append(seat)
    if seat in state.order:
        leave(play, seat, removed=True)
    else:
        play.tell("left", seat, removed=True, question="")


def allow(play: Play, seat: Seat) -> None:
    if seat not in play.state.removed:
        raise Refused("not_removed")
    play.state.removed.remove(seat)
    play.tell("allowed", seat)


def away(play: Play, seat: Seat) -> None:
    player = playing(play.state, seat)
    if player.away:
        raise Refused("you_are_away")
    player.away = True
    play.tell("away", seat)
    if (ask := play.state.ask) and ask.seat == seat:
        questions.silence(play, ask)


def gone(play: Play, seat: Seat) -> None:
    """A crash is no answer, so their open question lapses and costs them nothing."""
    state, player, ask = play.state, playing(play.state, seat), play.state.ask
    if player.gone:
        raise Refused("you_are_away")
    player.away = player.gone = True
    play.tell("gone", seat)
    play.leave_pose(seat)
    if ask is None or ask.seat != seat:
        return
    state.ask = None
    if ask.kind != "roll":
        play.tell("withdrawn", seat)
    if ask.kind == "pose":
        pose.put_back(play, ask)
    elif _has_the_turn(state, seat):
        state.todo, state.offer, state.circle = [turn.NEXT], [], []


def back(play: Play, seat: Seat) -> None:
    player = playing(play.state, seat)
    if not player.away:
        raise Refused("not_away")
    mark_present(player)
    play.tell("back", seat)


def accepts(play: Play, seat: Seat, *kinds: str) -> None:
    if seat not in play.state.players:
        raise Refused("not_playing")
    play.state.players[seat].accepts = kinds


def cause_to_halt(state: State) -> str:
    if state.winner or state.contest:
        return ""
    if len(state.order) < 2:
        return "too_few"
    cause = ""
    for seat in state.order:
        if not is_bot(seat):
            if not state.players[seat].away:
                return ""
            cause = "all_away"
    # With bots alone, somebody must still be there to take a turn.
    return cause or ("all_away" if all(state.players[s].away for s in state.order) else "")


def halt_if_need_be(play: Play, _: Step | None = None) -> None:
    cause = cause_to_halt(play.state)
    if cause and cause != play.state.halted:
        play.state.halted = cause
        play.tell("halted", reason=cause)


def resume(play: Play) -> None:
    state = play.state
    cause = cause_to_halt(state)
    if cause == "too_few":
        raise Refused(cause)
    if "all_away" in (cause, state.halted):
        people = [state.players[seat] for seat in state.order if not is_bot(seat)]
        nobody_here = all(player.gone for player in people)
        for seat in state.order:
            if nobody_here or not state.players[seat].gone:
                mark_present(state.players[seat])
    state.halted = ""
    play.tell("resumed")
