"""A whole game in one file: take turns to roll a die, and the first to 20 wins."""

from dataclasses import dataclass

from board_art.palette import token_colour
from board_art.scenes import Score, SheetScene
from bridge.games.game import Game
from bridge.games.rules import UNSUPPORTED, Event, Question, Refused, Rules
from bridge.games.show import Choice, Line, Piece, Prompt, Row, Show, Word

GOAL = 20


@dataclass
class Setup:
    pass


@dataclass
class State:
    spaces: dict[str, int]
    turns: int = 0


class RaceRules(Rules):
    setup_type, state_type = Setup, State

    def start(self, setup, entrants, dice):
        return State({entrant.seat: 0 for entrant in entrants}), []

    def apply(self, setup, state, command, dice):
        question = self.question(setup, state)
        if command.verb not in ("roll", "timeout"):
            raise Refused(UNSUPPORTED)
        if question is None or (command.verb == "roll" and command.seat not in question.seats):
            raise Refused("not_now")
        (seat,) = question.seats
        face = dice.roll(6)
        state.spaces[seat] += face
        state.turns += 1
        return [Event("ran", seat, {"face": face})]

    def question(self, setup, state):
        seat = self.seats(state)[state.turns % len(state.spaces)]
        return None if self.winners(state) else Question(state.turns, "roll", (seat,), 30)

    def seats(self, state):
        return list(state.spaces)

    def winners(self, state):
        return [seat for seat, space in state.spaces.items() if space >= GOAL]


class RaceShow(Show):
    words = {"roll": Word(answers=True)}  # noqa: RUF012

    def narrate(self, stage, events):
        return [Line(f"{stage.cast.name(e.seat)} runs {e.facts['face']}.") for e in events]

    def prompt(self, stage, seat, path=""):
        return Prompt("Your turn to run.", [Choice("Roll", "roll")])

    def standings(self, stage):
        return [
            Row(seat, str(space), "", token_colour(lane), score=space)
            for lane, (seat, space) in enumerate(stage.view.spaces.items())
        ]

    def pieces(self, stage):
        return [
            Piece(row.seat, (row.score / 25, lane / 4, 0), (0.04,) * 3, "sphere", row.colour)
            for lane, row in enumerate(self.standings(stage))
        ]

    def scene(self, stage, events):
        rows = enumerate(self.standings(stage))
        scores = (Score(stage.cast.art_name(row.seat), lane, row.score) for lane, row in rows)
        return SheetScene((), tuple(scores), "Race")


RACE = Game("race", "Race", range(2, 5), RaceRules(), RaceShow())
