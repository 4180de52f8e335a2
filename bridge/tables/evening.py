"""An evening at a table: points for each game that was won, a few awards, and when it ends."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple

from bridge.games.rules import Seat
from bridge.games.show import Feat, Stage
from bridge.store import games, posts, scores
from bridge.store.database import Database, Statement
from bridge.tables import codes
from bridge.tables.history import read_seats
from bridge.tables.match import Match
from bridge.tables.people import AvatarKey, Names, Person, nobody
from bridge.tables.records import codec, dump
from bridge.tables.venue import Venue
from bridge.text.wording import DEFAULT_THEME, Wording

LONGEST_BREAK = 4 * 3600
"""An evening ends after this long without a move or a gamerunner's choice."""

NEWS_SECONDS = 24 * 3600
"""An evening's results are posted unattended within this long of its last move, or never."""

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
    """By the match's place in `Standings.games`. A stored copy finds its names through these."""
    points: int = 0
    wins: int = 0
    feats: dict[str, int] = field(default_factory=dict)
    unnamed: bool = False
    """Whether they have gone unnamed since their last match. A stored copy keeps what was so."""

    @property
    def merit(self) -> tuple[int, int]:
        return self.points, self.wins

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
    """Places in `Standings.tallies`."""


@dataclass(slots=True)
class Standings:
    games: list[str] = field(default_factory=list)
    """The matches' ids, oldest first."""
    tallies: list[Tally] = field(default_factory=list)
    """Best first."""
    first_win: float = 0.0
    over: bool = False
    """Whether their evening has ended."""

    def plus(self, game: str, results: list[Result], now: float) -> "Standings":
        """With one more match, which is the first of a new evening if this one is over."""
        old = self if self.games and not self.over else Standings(first_win=now)
        new = {result.who.avatar: result for result in results}
        known = {tally.who.avatar for tally in old.tallies}
        tallies = [
            tally.plus(len(old.games), new[tally.who.avatar]) if tally.who.avatar in new else tally
            for tally in (*old.tallies, *(Tally(r.who) for a, r in new.items() if a not in known))
        ]
        tallies.sort(key=lambda tally: tally.merit, reverse=True)
        return Standings([*old.games, game], tallies, old.first_win)

    def without(self, avatar: AvatarKey | None = None) -> "Standings":
        """With this person's name taken off, or everyone's. The figures stay."""
        tallies = [
            replace(tally, who=nobody()) if avatar in (None, tally.who.avatar) else tally
            for tally in self.tallies
        ]
        return replace(self, tallies=tallies)

    def ranks(self) -> list[int]:
        """Each tally's rank, from 1. Those with the same points and wins share a rank."""
        merits = [tally.merit for tally in self.tallies]
        return [1 + merits.index(merit) for merit in merits]

    def awards(self) -> list[Award]:
        found = []
        for key in dict.fromkeys(key for tally in self.tallies for key in tally.feats):
            values = [tally.feats.get(key, 0) for tally in self.tallies]
            holders = [place for place, value in enumerate(values) if value == max(values)]
            if max(values) >= LEAST_FEAT:
                found.append(Award(key, max(values), holders[-MAX_SHARING:]))
        return found

    def names(self, say: Wording, *, public: bool) -> list[str]:
        """A name for each tally. The nameless are numbered afresh, as a seat would betray them."""
        guests, people = count(1), {}
        for number, who in enumerate((tally.who for tally in self.tallies), 1):
            hidden = not who.name or (public and who.unnamed)
            name = say("evening.guest", number=next(guests)) if hidden else who.name
            people[Seat(str(number))] = replace(who, name=name, unnamed=False)
        return list(map(Names(people, public=public).name, people))

    def post(self, venue: str, now: float) -> Statement:
        return posts.queue_post(venue, self.games[-1], posts.EVENING, now, automatic=False)


@dataclass(slots=True)
class Evening:
    _standings: Standings = field(default_factory=Standings)
    _before: Standings | None = None
    """As they were before the win that is on the table, for an undo."""
    _quiet_since: float | None = None
    """None between evenings."""
    _began: float | None = None
    """When its first move was made. For a season, that date is the evening's."""

    @property
    def standings(self) -> Standings:
        """They stay after the evening's end until the next win, so that they can be posted."""
        return self._standings

    def has_run_out(self, now: float) -> bool:
        """Whether it is due to end, and has not been ended yet."""
        return self._quiet_since is not None and now - self._quiet_since >= LONGEST_BREAK

    def keep_open(self, now: float) -> None:
        self._quiet_since = now

    def note_move(self, now: float) -> None:
        self._quiet_since, self._began = now, self._began or now

    def end(self) -> None:
        self._quiet_since = self._began = None
        for standings in self._both():
            standings.over = True

    def closing_post(self, venue: str, now: float) -> list[Statement]:
        """What queues its results, once, for an evening that is about to end."""
        standings, until = self._standings, (self._quiet_since or now) + NEWS_SECONDS
        if standings.over or not standings.games or now >= until:
            return []
        key = f"evening:{standings.games[-1]}"
        return [posts.queue_once(venue, key, standings.first_win, until, now)]

    def clear_standings(self) -> None:
        self._standings, self._before = Standings(), None

    def end_match(self) -> None:
        self._before = None

    def follow_result(
        self, match: Match, party: Mapping[AvatarKey, Person], now: float
    ) -> list[Statement]:
        """Take a change in a match's winners, by a win or an undo. Returns what is to be saved."""
        if self._before and self._standings.games[-1:] == [match.id]:
            self._standings = self._before
        self._before = None
        writes = [games.remove_evening(match.id), games.clear_bench(match.id)]
        writes += scores.remove(match.venue, match.id)
        if match.winners:
            results = _results(match)
            points = _average(results)
            for number, who in enumerate((party[avatar] for avatar in match.unseated), 1):
                seat = Seat(f"{games.BENCH}{number}")
                results.append(Result(seat, _bare(who), points, False, ()))
                writes += match.save_seat(seat, who)
            self._before = self._standings
            self._standings = self._standings.plus(match.id, results, now)
            writes.append(games.add_evening(match.id, dump(self._standings.without())))
            scored = [score(match.id, r.seat, r.points, won=r.won) for r in results]
            writes += scores.add(match.venue, match.id, self._began or now, scored)
        return writes

    def follow_unnamed(self, venue: Venue) -> None:
        """For the cards of later wins, which also list those who have stopped playing."""
        for tally in (tally for standings in self._both() for tally in standings.tallies):
            tally.unnamed = bool(venue.member(tally.who.avatar).unnamed)

    def forget(self, avatar: AvatarKey) -> None:
        self._standings = self._standings.without(avatar)
        self._before = self._before and self._before.without(avatar)

    def _both(self) -> list[Standings]:
        return [self._standings, self._before] if self._before else [self._standings]


async def read_standings(db: Database, game: str) -> Standings | None:
    """As that match's win left it; None if it has no win.

    One who is unnamed in any of its matches is unnamed in all, or the points would give them away.
    """
    saved = await games.evening(db, game)
    if saved is None:
        return None
    standings: Standings = codec(Standings).validate_json(saved)
    seats = [read_seats(await games.seats(db, g, bench=True)) for g in standings.games]
    for tally in standings.tallies:
        people = [seats[number][seat] for number, seat in tally.seats.items()]
        unnamed = tally.unnamed or any(who.unnamed for who in people)
        tally.who = replace(people[-1], unnamed=unnamed)
    return standings


def _results(match: Match) -> list[Result]:
    """A result for everyone who has had a seat, but for those whom a gamerunner removed."""
    show = match.game.show
    stage = Stage(match.setup, match.shown_view(), match.names, DEFAULT_THEME)
    figures = {row.seat: row.score for row in show.standings(stage)}
    return [
        Result(
            seat,
            _bare(who),
            points_for(seat, figures, match.winners),
            seat in match.winners,
            tuple(show.feats(stage, seat)),
        )
        for seat, who in match.seats.items()
        if who.avatar and who.avatar not in match.removed
    ]


def _bare(who: Person) -> Person:
    return Person(who.avatar, who.name, who.username)


def score(game: str, seat: Seat, points: int, *, won: bool) -> scores.Score:
    """A result as the season keeps it."""
    played = not seat.startswith(games.BENCH)
    second, serial = played and points == POINTS[1], codes.serial(game, f"season {seat}")
    return scores.Score(seat, points, int(played), int(won), int(second), serial)


def _average(results: Sequence[Result]) -> int:
    """What one who found no seat gets: the players' mean, to the nearest point."""
    return int(sum(result.points for result in results) / len(results) + 0.5) if results else 1


def points_for(seat: Seat, figures: Mapping[Seat, float], winners: Sequence[Seat]) -> int:
    """`figures` has those who played to the end, bots too. Equal figures share a place."""
    if seat in winners:
        return POINTS[0]
    if seat not in figures:
        return 1
    ahead = sum(other in winners or figure > figures[seat] for other, figure in figures.items())
    return POINTS[ahead] if 0 < ahead < len(POINTS) else 1
