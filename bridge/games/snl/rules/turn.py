"""A turn: skips, the dice that a player rolls, a pass and a lost turn (rules 4 to 8, 15)."""

from bridge.games.rules import NO_SEAT, is_bot
from bridge.games.snl.rules import contest, hazards, landing
from bridge.games.snl.rules.setup import GOAL, Setup, move_die
from bridge.games.snl.rules.state import Ask, Play, State, Step

MISSES_TO_AWAY = 3
TURNS_BETWEEN_ORDERS = 20
BEGIN, NEXT = Step("begin"), Step("next")


def begin(play: Play, _: Step) -> None:
    state = play.state
    state.retaking = NO_SEAT
    if state.owed and _retake(play):
        return
    if everyone_stays(state):
        state.todo.append(BEGIN)
        play.tell("all_stay")
        play.hold("staying")
        return
    seat = state.mover
    player = state.players[seat]
    state.todo.append(NEXT)
    if player.skips:
        player.skips -= 1
        play.tell("skipped", seat, left=player.skips)
        if not player.away:
            play.let_it_be_read()
    elif player.away:
        return
    elif player.staying:
        player.may_pass = False
    else:
        _announce_order(play)
        play.tell("turn", seat)
        play.ask(Ask("roll", seat, "move"))


def _retake(play: Play) -> bool:
    """Begin a turn that was given back, if one who is here is owed one."""
    state = play.state
    seat = next((seat for seat in state.owed if not state.players[seat].away), NO_SEAT)
    if seat:
        state.owed.remove(seat)
        state.retaking = seat
        state.todo.append(NEXT)
        play.tell("turn_retaken", seat)
        play.ask(Ask("roll", seat, "move"))
    return bool(seat)


def _announce_order(play: Play) -> None:
    state = play.state
    if state.turns_since_order >= TURNS_BETWEEN_ORDERS and len(state.order) > 2:
        state.turns_since_order = 0
        play.tell("order", order=state.order[state.turn :] + state.order[: state.turn])
    state.turns_since_order += 1


def everyone_stays(state: State) -> bool:
    """Bots don't play on by themselves."""
    if not (state.stay_in_pose and state.poses):
        return False
    people = [state.players[seat] for seat in state.order if not is_bot(seat)]
    present = [player for player in people if not player.away]
    return bool(present) and all(player.staying for player in present)


def hand_on(play: Play, _: Step) -> None:
    state = play.state
    if not state.retaking:
        state.turn = (state.turn + 1) % len(state.order)
    state.retaking = NO_SEAT
    if state.halted:
        state.todo.append(BEGIN)
    else:
        begin(play, BEGIN)


def can_begin(state: State) -> bool:
    """Whether the mover would be asked to roll, rather than passed over."""
    player = state.players.get(state.mover)
    return player is not None and not (player.skips or player.away or player.staying)


def sides(setup: Setup, state: State, ask: Ask) -> int:
    if ask.about == "move":
        return move_die(state.players[ask.seat].space)
    if state.contest:
        return contest.SIDES
    return {"box": setup.box_die, "warp": 100, "slide": 6}[ask.about]


def call_for_die(play: Play, step: Step) -> None:
    ask = Ask("roll", step.seat, step.about)
    if play.state.players[step.seat].away:
        stall(play, ask)
    else:
        play.ask(ask)


def roll(play: Play, ask: Ask, stalled: bool = False) -> None:
    if play.state.contest:
        contest.roll(play, ask.seat, stalled)
        return
    player = play.state.players[ask.seat]
    face = worth = play.dice.roll(sides(play.setup, play.state, ask))
    player.rolls += 1
    if ask.about == "move":
        worth *= 2 if player.egg else 1
        player.egg = player.may_pass = False
        player.missed = 0
    play.tell("rolled", ask.seat, die=ask.about, face=face, worth=worth, stalled=stalled)
    play.state.todo.append(Step(f"{ask.about}_die", ask.seat, "", worth))
    if face == hazards.BILLS_FACE:
        hazards.launch_bill(play)


def walk(play: Play, step: Step) -> None:
    space = play.state.players[step.seat].space + step.n
    if space > GOAL:
        play.threaten("pipe", [step.seat])
    else:
        play.move(step.seat, space, "walk")
        landing.land(play, step.seat)


def may_stay_on(state: State, ask: Ask) -> bool:
    """Whether staying would last until they leave their pose."""
    return state.stay_in_pose and state.pose_of(ask.seat) is not None


def stay(play: Play, ask: Ask) -> None:
    player = play.state.players[ask.seat]
    player.may_pass, player.missed = False, 0
    player.staying = may_stay_on(play.state, ask)
    play.tell("stays_on" if player.staying else "stayed", ask.seat, space=player.space)


def stall(play: Play, ask: Ask) -> None:
    """A move that is not rolled is lost. Any other die is rolled, so stalling dodges nothing."""
    if ask.about != "move":
        roll(play, ask, stalled=True)
        return
    player = play.state.players[ask.seat]
    player.may_pass = False
    if player.away:
        return
    if may_stay_on(play.state, ask):
        stay(play, ask)
        return
    player.missed += 1
    play.tell("missed", ask.seat, times=player.missed)
    if player.missed >= MISSES_TO_AWAY:
        player.away = True
        play.tell("away", ask.seat)
