"""What a page stops for: a vote's result, and the end of a round. All of it is public.

A cue's facts are a function, which a page calls with its reader's language.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from board_art.scenes import Character, StairScene
from bridge.games.levelup.rules import vote
from bridge.games.levelup.show import describe, standing
from bridge.games.levelup.show.describe import LevelUpStage
from bridge.games.levelup.show.tabletop import ballots
from bridge.games.rules import Event, Seat
from bridge.games.show import Ballot, Cue

_OUTCOMES = ("elected", "eliminated", "thwomped")


class Verdict(NamedTuple):
    title: str
    outcome: str
    """One of `_OUTCOMES`, or "last_call"."""
    candidate: Character
    ballots: Sequence[Ballot]


class Tally(NamedTuple):
    """A player's round. Their Line Up is in order of level."""

    seat: Seat
    name: str
    lineup: Sequence[Character]
    points: int
    shot_the_moon: bool


class RoundEnd(NamedTuple):
    stairs: StairScene
    tallies: Sequence[Tally]


def cues(stage: LevelUpStage, events: Sequence[Event], index: int) -> Iterator[Cue]:
    """For one of a command's public events, given the view after them all."""
    event, view = events[index], stage.view
    if event.kind in _OUTCOMES:
        facts = event.facts
        told = partial(_verdict, stage, event.kind, facts["character"], _votes(events[:index]))
        yield Cue("verdict", facts=told)
    elif event.kind in ("shown", "cancelled") and view.phase == "cancel":
        votes = {player.seat: player.vote for player in view.players}
        yield Cue(
            "verdict", facts=partial(_verdict, stage, "last_call", vote.candidate(view), votes)
        )
    elif event.kind == "scored":
        yield Cue("round_end", facts=partial(_round_end, stage, event))


def _votes(events: Sequence[Event]) -> dict[Seat, str]:
    """Those that these events show. After a last call, the rest have been shown already."""
    votes = {}
    for event in events:
        if event.kind == "shown":
            votes = dict(event.facts["votes"])
        elif event.kind == "cancelled":
            votes[event.seat] = "cancelled"
    return votes


def _verdict(
    stage: LevelUpStage, outcome: str, character: int, votes: Mapping[Seat, str], language: str
) -> Verdict:
    stage, name = replace(stage, language=language), stage.setup.characters[character]
    key = f"levelup.event.{outcome}" if outcome in _OUTCOMES else "levelup.page.last_call"
    title = stage.say(key, character=name, thwomp=describe.card_name(stage, "thwomp"))
    return Verdict(title, outcome, Character(name, character), ballots(stage, votes))


def _round_end(stage: LevelUpStage, scored: Event, language: str) -> RoundEnd:
    stairs, facts = standing.round_end(replace(stage, language=language), scored), scored.facts
    highest_first = sorted(stairs.characters, key=lambda who: -facts["levels"][who.number])
    tallies = [
        Tally(
            seat,
            stage.cast.name(seat),
            [who for who in highest_first if who.number in facts["lineups"][seat]],
            points,
            seat in facts["moons"],
        )
        for seat, points in facts["points"].items()
    ]
    return RoundEnd(stairs, sorted(tallies, key=lambda tally: -tally.points))
