"""A game as it was written for release 1: nothing subclassed, and every method supplied."""

from board_art.scenes import Token, Track, TrackScene
from bridge.games.game import Game
from bridge.games.rules import Command
from bridge.games.show import Choice, Line, Piece, Pose, Prompt, Row, Word
from tests.games.race import RaceRules, Setup, State

_RACE = RaceRules()
_RED = (200, 0, 0)


def _always(answer):
    return lambda self, *args: answer


class OldRules:
    setup_type, state_type = Setup, State
    start, apply, question = _RACE.start, _RACE.apply, _RACE.question
    seats, winners = _RACE.seats, _RACE.winners
    away, halted = _always(()), _always("")

    def tokens(self, state):
        return dict.fromkeys(state.spaces, 2)

    def view(self, state, seat):
        return state

    def bot(self, setup, view, seat, chance):
        return Command(seat, "roll")


class OldShow:
    menu = trails = story = _always([])
    touch = headline = whereabouts = effects = _always("")
    phrase, spell, sheet = _always("Not now."), _always("roll"), _always(None)
    prompt = _always(Prompt("Your turn to run.", [Choice("Roll", "roll")]))

    def __init__(self):
        self.words, self.runner_words = {"roll": Word(answers=True)}, {}

    def intro(self, theme):
        return {"party": "A friendly race."}[theme]

    help = intro

    def read(self, stage, seat, word, text):
        return Command(seat, word)

    def narrate(self, stage, events):
        return [Line(f"» {stage.cast.name(e.seat)} runs {e.facts['face']}.") for e in events]

    def undo_warning(self, events):
        return f"{len(events)} seen."

    def standings(self, stage):
        return [Row(seat, str(space), "", _RED) for seat, space in stage.view.spaces.items()]

    def pose_kinds(self, setup):
        return {"stretch": True}

    def poses(self, stage):
        spaces = stage.view.spaces.items()
        return [Pose((seat,), at, "Lunge", "stretch") for seat, at in spaces if at == 3]

    def pieces(self, stage):
        keys = ("flag", *stage.view.spaces)
        return [Piece(key, (n / 9, 0, 0), (0.1,) * 3, "box", _RED) for n, key in enumerate(keys)]

    def backdrop(self, setup, theme):
        return TrackScene(Track(f"Old {theme}"))

    def scene(self, stage, events):
        spaces = enumerate(reversed(stage.view.spaces.items()))
        tokens = (Token(stage.cast.art_name(seat), n, at, 0) for n, (seat, at) in spaces)
        return TrackScene(Track(), tuple(tokens), title="Old Race Heat 1")


OLD_RACE = Game(
    "old_race", "Old Race", range(2, 5), OldRules(), OldShow(), None, (), (), lambda *_: Setup()
)
