"""Takes a command, then works through the waiting steps until someone has to be asked."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Literal, NamedTuple

from bridge.games.rules import (
    Command,
    Dice,
    Entrant,
    Event,
    Question,
    Refused,
    Rules,
    Seat,
    is_bot,
)
from bridge.games.snl.rules import (
    cards,
    contest,
    corrections,
    hazards,
    landing,
    picks,
    pose,
    questions,
    seating,
    turn,
)
from bridge.games.snl.rules.setup import MAX_CLOTHES, Setup
from bridge.games.snl.rules.state import Play, State, Step

STEPS: dict[str, Callable[[Play, Step], None]] = {
    "begin": turn.begin,
    "next": turn.hand_on,
    "die": turn.call_for_die,
    "move_die": turn.walk,
    "box_die": landing.box_die,
    "warp_die": landing.warp_die,
    "slide_die": landing.slide_die,
    "refusal_die": pose.refusal_die,
    "go_back": pose.go_back,
    "space": landing.act,
    "pick": picks.call,
    "hazard": lambda play, step: hazards.befall(play, step.seat, step.about),
    "card": cards.deal,
    "again": landing.announce_again,
    "rotate": hazards.rotate,
    "time_to_pose": pose.give_time,
    "contest": contest.next_roll,
    "halt": seating.halt_if_need_be,
}


class Verb(NamedTuple):
    do: Callable[..., None]
    by: Literal["player", "anyone", "table"]
    """The table's verbs come with no seat. The others are handed theirs first."""
    args: range = range(1)
    """How many it takes."""


_ONE, _TWO, _ANY = range(1, 2), range(2, 3), range(1000)

VERBS = {
    **{
        verb: Verb(partial(questions.answer, verb), "player")
        for verb in ("roll", "pass", "accept", "refuse", "token", "done")
    },
    "pick": Verb(questions.pick, "player", range(1, 3)),
    "stop": Verb(pose.stop, "player"),
    "victory": Verb(contest.victory, "player"),
    "leave": Verb(seating.leave, "player"),
    "away": Verb(seating.away, "player"),
    "gone": Verb(seating.gone, "player"),
    "back": Verb(seating.back, "player"),
    "join": Verb(seating.join, "anyone", _ANY),
    "accepts": Verb(seating.accepts, "anyone", _ANY),
    "timeout": Verb(questions.timeout, "table"),
    "go_on": Verb(questions.go_on, "table"),
    "resume": Verb(seating.resume, "table"),
    "remove": Verb(seating.remove, "table", _ONE),
    "allow": Verb(seating.allow, "table", _ONE),
    "sudden": Verb(contest.sudden_death, "table"),
    "grant": Verb(corrections.grant, "table", _ONE),
    "move": Verb(corrections.move, "table", range(2, 4)),
    "skips": Verb(corrections.skips, "table", _TWO),
    "egg": Verb(corrections.egg, "table", _TWO),
    "mark": Verb(corrections.mark, "table", _TWO),
    "turn": Verb(corrections.give_turn, "table", _ONE),
    "clothes": Verb(corrections.clothes, "table", _TWO),
    "outfit": Verb(corrections.outfit, "table", _TWO),
    "set": Verb(corrections.set_option, "table", _TWO),
}


def new_state(setup: Setup) -> State:
    options = {name: getattr(setup.options, name) for name in corrections.MID_GAME}
    return State(**options, todo=[turn.BEGIN])


def settle(play: Play) -> list[Event]:
    state = play.state
    if state.ask:
        questions.review(play)
    seating.halt_if_need_be(play)
    while state.ask is None and state.todo:
        # A halted game would otherwise pass turns for ever, and pay off skips as it went.
        if state.halted and state.todo[-1] == turn.BEGIN and not turn.can_begin(state):
            break
        step = state.todo.pop()
        STEPS[step.do](play, step)
    return play.events


class SnlRules(Rules[Setup, State]):
    setup_type = Setup
    state_type = State
    outfits = range(1, MAX_CLOTHES + 1)

    def themed(self, setup: Setup, theme: str) -> Setup:
        return replace(setup, board=setup.board.themed(theme))

    def start(
        self, setup: Setup, entrants: Sequence[Entrant], dice: Dice
    ) -> tuple[State, list[Event]]:
        state = new_state(setup)
        for entrant in sorted(entrants, key=lambda entrant: is_bot(entrant.seat)):
            seating.seat_entrant(setup, state, entrant)
        hat = [entrant.seat for entrant in entrants]
        while len(hat) > 1:
            state.order.append(hat.pop(dice.roll(len(hat)) - 1))
        state.order += hat
        play = Play(setup, state, dice)
        play.tell("began", order=list(state.order))
        return state, settle(play)

    def apply(self, setup: Setup, state: State, command: Command, dice: Dice) -> list[Event]:
        seat, name, args = command
        verb = VERBS.get(name)
        if verb is None or len(args) not in verb.args or (verb.by == "table" and seat):
            raise Refused("malformed")
        if verb.by == "player" and seat not in state.order:
            raise Refused("not_playing")
        play = Play(setup, state, dice)
        if verb.by == "table":
            verb.do(play, *args)
        else:
            verb.do(play, seat, *args)
        return settle(play)

    def question(self, setup: Setup, state: State) -> Question | None:
        if (ask := state.ask) is None or ask.about == "staying":
            return None
        options = setup.options
        if ask.kind == "hold":
            seconds = options.pose_seconds if ask.about == "pose" else options.step_seconds
            return Question(state.asked, ask.kind, (), seconds)
        seconds = options.turn_seconds if ask.kind == "roll" else options.answer_seconds
        return Question(state.asked, ask.kind, ask.seats, seconds)

    def seats(self, state: State) -> Sequence[Seat]:
        return tuple(state.order)

    def away(self, state: State) -> Sequence[Seat]:
        return tuple(seat for seat in state.order if state.players[seat].away)

    def halted(self, state: State) -> str:
        return state.halted

    def winners(self, state: State) -> Sequence[Seat]:
        return (state.winner,) if state.winner else ()

    def options(self, setup: Setup, state: State) -> Mapping[str, bool]:
        return corrections.mid_game_options(state)

    def view(self, state: State, seat: Seat) -> State:
        ask = state.ask
        if ask and ask.hands:
            hands = tuple((other, card if other == seat else -1) for other, card in ask.hands)
            return replace(state, ask=ask._replace(hands=hands), dealt={})
        return replace(state, dealt={}) if state.dealt else state

    def die(self, setup: Setup, state: State) -> int:
        ask = state.ask
        return turn.sides(setup, state, ask) if ask and ask.kind == "roll" else 0

    def bot(self, setup: Setup, view: State, seat: Seat, chance: Random) -> Command:
        ask = view.ask
        if ask is None or ask.kind == "roll":
            return Command(seat, "roll")
        if ask.kind == "pick":
            return Command(seat, "pick", (chance.choice(picks.candidates(setup, view, ask)),))
        return Command(seat, "token" if ask.kind == "token" else "refuse")
