"""How a board plays, measured by playing it many times with the real rules."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random
from typing import Any

from bridge.games.rules import EVERY_KIND, NO_SEAT, Command, Entrant, Seat
from bridge.games.snl.rules import picks, questions, turn
from bridge.games.snl.rules.engine import SnlRules
from bridge.games.snl.rules.setup import Setup
from bridge.games.snl.rules.state import Ask, State

REFUSE_ONE_IN = 7
GIVE_UP_AFTER = 5000
"""Rolls. Nobody would play on, and a board can be made that takes all but for ever."""
ROLL_SECONDS = 10
QUESTION_SECONDS = 15
BRIEF_ROLLS = 30_000
"""What `in_brief` plays, so that it takes about as long for any board."""

_RULES = SnlRules()


@dataclass(slots=True)
class Tally:
    """Totals over all the games played."""

    rolls: list[int] = field(default_factory=list)
    """By game: every roll that a player was asked for."""
    questions: int = 0
    clothing_lost: int = 0
    left_with_none: int = 0
    poses: int = 0
    refusals: int = 0
    cards: int = 0
    unfinished: int = 0
    landings: Counter[int] = field(default_factory=Counter)

    def minutes(self, roll_seconds: int = ROLL_SECONDS) -> float:
        """Of the average game."""
        seconds = sum(self.rolls) * roll_seconds + self.questions * QUESTION_SECONDS
        return seconds / len(self.rolls) / 60


class _Dice:
    def __init__(self, chance: Random) -> None:
        self._random = chance.random

    def roll(self, sides: int) -> int:
        return int(self._random() * sides) + 1


def _answer(setup: Setup, state: State, ask: Ask, chance: Random) -> Command:
    if ask.kind == "hold":
        return Command(NO_SEAT, "go_on")
    if ask.kind == "card":
        return Command(NO_SEAT, "timeout")  # All answer at once, and no answer changes anything.
    if ask.kind == "pick":
        return Command(ask.seat, "pick", (chance.choice(picks.candidates(setup, state, ask)),))
    if ask.kind == "pose":
        return Command(ask.seat, "accept" if chance.randrange(REFUSE_ONE_IN) else "refuse")
    stays = (
        questions.may_stay(state, ask) and not turn.may_stay_on(state, ask) and chance.randrange(2)
    )
    return Command(ask.seat, "pass" if stays else "roll")


def play_one(setup: Setup, players: int, chance: Random, tally: Tally) -> None:
    """One game among players who hold no tokens, and pick and stay at random."""
    dice = _Dice(chance)
    entrants = [Entrant(Seat(str(seat + 1)), accepts=(EVERY_KIND,)) for seat in range(players)]
    state, _ = _RULES.start(setup, entrants, dice)
    rolls = 0
    while (ask := state.ask) and rolls < GIVE_UP_AFTER:
        rolls += ask.kind == "roll"
        tally.cards += len(ask.hands)
        tally.questions += ask.kind not in ("roll", "hold")
        for event in _RULES.apply(setup, state, _answer(setup, state, ask, chance), dice):
            if event.kind == "moved" and event.facts["by"] in ("walk", "warp"):
                tally.landings[event.facts["end"]] += 1
            elif event.kind == "lost":
                tally.clothing_lost += event.facts["count"]
            elif event.kind == "posed":
                tally.poses += 1
            elif event.kind == "declined":
                tally.refusals += 1
    tally.rolls.append(rolls)
    tally.unfinished += not state.winner
    tally.left_with_none += sum(not player.clothes for player in state.players.values())


def in_brief(setup: Setup, players: int) -> dict[str, Any]:
    """The figures of an average game, for the editor."""
    tally, chance = Tally(), Random(0)
    while sum(tally.rolls) < BRIEF_ROLLS:
        play_one(setup, players, chance, tally)
    games = len(tally.rolls)
    abandoned = f"{tally.unfinished} of {games} games had no winner after {GIVE_UP_AFTER:,} rolls."
    method = f"From {games:,} games, at {ROLL_SECONDS} s a roll."
    return {
        "minutes": round(tally.minutes()),
        "lost": round(tally.clothing_lost / games),
        "poses": round(tally.poses / games),
        "landings": {space: count / games for space, count in tally.landings.items()},
        "note": abandoned if tally.unfinished else method,
    }
