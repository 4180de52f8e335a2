"""The rules as a table calls them."""

from collections.abc import Sequence
from random import Random

from bridge.games.levelup.rules import answers, bot, decks, rounds, secrecy, turn
from bridge.games.levelup.rules.seats import CORRECTIONS, TABLE_VERBS, highest_bot
from bridge.games.levelup.rules.state import NO_CARDS, Play, Player, Setup, State
from bridge.games.rules import (
    Command,
    Dice,
    Entrant,
    Event,
    Question,
    Refused,
    Rules,
    Seat,
)

_VERBS = TABLE_VERBS | CORRECTIONS | {"seen": secrecy.seen}


class LevelUpRules(Rules[Setup, State]):
    setup_type = Setup
    state_type = State

    def start(
        self, setup: Setup, entrants: Sequence[Entrant], dice: Dice
    ) -> tuple[State, list[Event]]:
        if len(entrants) not in NO_CARDS:
            raise Refused("player_count")
        order = decks.shuffled((entrant.seat for entrant in entrants), dice)
        state = State([Player(seat) for seat in order], bots=highest_bot(order))
        state.deck = decks.power_deck(setup, dice)
        play = Play(setup, state, dice)
        play.tell("order", seats=order)
        rounds.begin(play)
        return state, play.events

    def apply(self, setup: Setup, state: State, command: Command, dice: Dice) -> list[Event]:
        if state.phase == "over":
            raise Refused("over")
        play = Play(setup, state, dice)
        _VERBS.get(command.verb, answers.answer)(play, command)
        turn.settle(play)
        return play.events

    def question(self, setup: Setup, state: State) -> Question | None:
        if state.phase == "over":
            return None
        seats = tuple(player.seat for player in turn.awaited(state))
        return Question(state.number, state.phase, seats, setup.seconds)

    def seats(self, state: State) -> Sequence[Seat]:
        return [player.seat for player in state.players]

    def away(self, state: State) -> Sequence[Seat]:
        return [player.seat for player in state.players if player.away]

    def halted(self, state: State) -> str:
        return state.halted

    def winners(self, state: State) -> Sequence[Seat]:
        return list(state.winners)

    def view(self, state: State, seat: Seat) -> State:
        return secrecy.view(state, seat)

    def after_undo(self, events: Sequence[Event], dice: int) -> Command | None:
        return secrecy.after_undo(events, dice)

    def bot(self, setup: Setup, view: State, seat: Seat, chance: Random) -> Command:
        return bot.choose(view, seat, chance)
