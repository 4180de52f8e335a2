"""The evening's standings: points for each game that was won at a table, and a few awards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bridge.games.rules import Seat
from bridge.games.show import Feat
from bridge.tables.people import AvatarKey, Person, nobody

POINTS = (5, 3, 2)
"""For the first three places. Everyone else who played gets one."""

LEAST_FEAT = 2
"""One ladder is no award."""

MAX_SHARING = 3
"""Of more who tie for an award, it goes to those who are lowest in the standings."""


class Result(NamedTuple):
    """One person's part in one match."""

    seat: Seat
    who: Person
    points: int
    won: bool
    feats: tuple[Feat, ...]


@dataclass(slots=True)
class Tally:
    who: Person
    seats: dict[int, Seat] = field(default_factory=dict)
    """By the match's place in `Evening.games`. A stored copy finds its names through these."""
    points: int = 0
    wins: int = 0
    feats: dict[str, int] = field(default_factory=dict)
    unnamed: bool = False
    """Whether they have gone unnamed since their last match. A stored copy keeps what was so."""

    def plus(self, number: int, result: Result) -> "Tally":
        feats = dict(self.feats)
        for key, value, adds_up in result.feats:
            feats[key] = feats.get(key, 0) + value if adds_up else max(feats.get(key, 0), value)
        seats = self.seats | {number: result.seat}
        return Tally(result.who, seats, self.points + result.points, self.wins + result.won, feats)


class Award(NamedTuple):
    key: str
    value: int
    holders: list[int]
    """Places in `Evening.tallies`."""


@dataclass(slots=True)
class Evening:
    games: list[str] = field(default_factory=list)
    """The matches' ids, oldest first."""
    tallies: list[Tally] = field(default_factory=list)
    """Best first."""
    first_win: float = 0.0
    over: bool = False
    """Whether `closing` has ended it."""

    def plus(self, game: str, results: list[Result], now: float) -> "Evening":
        """With one more match, which is the first of a new evening if this one is over."""
        old = self if self.games and not self.over else Evening(first_win=now)
        new = {result.who.avatar: result for result in results}
        known = {tally.who.avatar for tally in old.tallies}
        tallies = [
            tally.plus(len(old.games), new[tally.who.avatar]) if tally.who.avatar in new else tally
            for tally in (*old.tallies, *(Tally(r.who) for a, r in new.items() if a not in known))
        ]
        tallies.sort(key=_merit, reverse=True)
        return Evening([*old.games, game], tallies, old.first_win)

    def without(self, avatar: AvatarKey | None = None) -> "Evening":
        """With this person's name taken off, or everyone's. The figures stay."""
        tallies = [
            replace(tally, who=nobody()) if avatar in (None, tally.who.avatar) else tally
            for tally in self.tallies
        ]
        return replace(self, tallies=tallies)

    def ranks(self) -> list[int]:
        """Each tally's rank, from 1. Those with the same points and wins share a rank."""
        merits = [*map(_merit, self.tallies)]
        return [1 + merits.index(merit) for merit in merits]

    def awards(self) -> list[Award]:
        found = []
        for key in dict.fromkeys(key for tally in self.tallies for key in tally.feats):
            values = [tally.feats.get(key, 0) for tally in self.tallies]
            holders = [place for place, value in enumerate(values) if value == max(values)]
            if max(values) >= LEAST_FEAT:
                found.append(Award(key, max(values), holders[-MAX_SHARING:]))
        return found


def _merit(tally: Tally) -> tuple[int, int]:
    return tally.points, tally.wins


def average(results: Sequence[Result]) -> int:
    """What one who found no seat gets: the players' mean, to the nearest point."""
    return int(sum(result.points for result in results) / len(results) + 0.5)


def points_for(seat: Seat, scores: Mapping[Seat, float], winners: Sequence[Seat]) -> int:
    """`scores` has those who played to the end, bots too. Equal scores share a place."""
    if seat in winners:
        return POINTS[0]
    if seat not in scores:
        return 1
    ahead = sum(other in winners or score > scores[seat] for other, score in scores.items())
    return POINTS[ahead] if 0 < ahead < len(POINTS) else 1
