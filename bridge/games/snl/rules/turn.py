"""A turn: skips, the dice that a player rolls, a pass and a lost turn (rules 4 to 8, 15)."""

from bridge.games.snl.rules import bullet_bill, landing
from bridge.games.snl.rules.play import Play
from bridge.games.snl.rules.setup import GOAL, Setup, move_die
from bridge.games.snl.rules.state import Ask, State, Step

MISSES_TO_AWAY = 3
BEGIN, NEXT = Step("begin"), Step("next")


def begin(play: Play, _: Step) -> None:
    state = play.state
    seat = state.mover
    player = state.players[seat]
    state.todo.append(NEXT)
    if player.skips:
        player.skips -= 1
        play.tell("skipped", seat, left=player.skips)
    elif not player.away:
        play.tell("turn", seat)
        play.ask(Ask("roll", seat, "move"))


def hand_on(play: Play, _: Step) -> None:
    state = play.state
    state.turn = (state.turn + 1) % len(state.order)
    if state.halted:
        state.todo.append(BEGIN)
    else:
        begin(play, BEGIN)


def can_begin(state: State) -> bool:
    """Whether the mover would be asked to roll, rather than passed over."""
    player = state.players.get(state.mover)
    return player is not None and not player.skips and not player.away


def sides(setup: Setup, state: State, ask: Ask) -> int:
    if ask.about == "move":
        return move_die(state.players[ask.seat].space)
    return {"box": setup.options.box_die, "warp": 100, "slide": 6}[ask.about]


def call_for_die(play: Play, step: Step) -> None:
    ask = Ask("roll", step.seat, step.about)
    if play.state.players[step.seat].away:
        stall(play, ask)
    else:
        play.ask(ask)


def roll(play: Play, ask: Ask, stalled: bool = False) -> None:
    player = play.state.players[ask.seat]
    face = worth = play.dice.roll(sides(play.setup, play.state, ask))
    player.rolls += 1
    if ask.about == "move":
        worth *= 2 if player.egg else 1
        player.egg = player.may_pass = False
        player.missed = 0
    play.tell("rolled", ask.seat, die=ask.about, face=face, worth=worth, stalled=stalled)
    play.state.todo.append(Step(f"{ask.about}_die", ask.seat, "", worth))
    if face == bullet_bill.FACE:
        bullet_bill.fly(play)


def walk(play: Play, step: Step) -> None:
    space = play.state.players[step.seat].space + step.n
    if space > GOAL:
        play.threaten("pipe", [step.seat])
    else:
        play.move(step.seat, space, "walk")
        landing.land(play, step.seat)


def stay(play: Play, ask: Ask) -> None:
    player = play.state.players[ask.seat]
    player.may_pass, player.missed = False, 0
    play.tell("stayed", ask.seat, space=player.space)


def stall(play: Play, ask: Ask) -> None:
    """A move that is not rolled is lost. Any other die is rolled, so stalling dodges nothing."""
    if ask.about != "move":
        roll(play, ask, stalled=True)
        return
    player = play.state.players[ask.seat]
    player.may_pass = False
    if player.away:
        return
    player.missed += 1
    play.tell("missed", ask.seat, times=player.missed)
    if player.missed >= MISSES_TO_AWAY:
        player.away = True
        play.tell("away", ask.seat)
