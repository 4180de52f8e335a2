"""Carrying a win over to the evening's standings, and reading stored standings back."""

from dataclasses import replace
from itertools import count

from bridge.games.rules import Seat
from bridge.games.show import Stage
from bridge.store import evenings, games, posts
from bridge.store.database import Database, Statement
from bridge.tables.evening import Evening, Result, average, points_for
from bridge.tables.history import read_seats
from bridge.tables.match import Match
from bridge.tables.people import AvatarKey, Names, Person
from bridge.tables.records import Snapshot, codec, dump
from bridge.tables.venue import Venue
from bridge.text.wording import DEFAULT_THEME, Wording


def follow_result(snapshot: Snapshot, match: Match, venue: str, now: float) -> list[Statement]:
    """Call when a match's winners have changed, by a win or by an undo."""
    if snapshot.evening_before and snapshot.evening.games[-1:] == [match.id]:
        snapshot.evening = snapshot.evening_before
    snapshot.evening_before = None
    writes = [evenings.remove(match.id), games.clear_bench(match.id)]
    if match.winners:
        results = _results(match)
        points = average(results) if results else 1
        unseated = [who for who in snapshot.party.values() if who.avatar in match.stored.unseated]
        for number, who in enumerate(unseated, 1):
            seat = Seat(f"{games.BENCH}{number}")
            person = who.avatar, who.name, who.username
            results.append(Result(seat, Person(*person), points, False, ()))
            row = games.SeatRow(match.id, seat, venue, *person, int(who.unnamed), None)
            writes.append(games.put_seat(row))
        snapshot.evening_before = snapshot.evening
        snapshot.evening = snapshot.evening.plus(match.id, results, now)
        writes.append(evenings.add(match.id, dump(snapshot.evening.without())))
    return writes


def _results(match: Match) -> list[Result]:
    """A result for everyone who has had a seat, but for those whom a gamerunner removed."""
    show, stage = (
        match.game.show,
        Stage(match.setup, match.shown_view(), match.names, DEFAULT_THEME),
    )
    scores = {row.seat: row.score for row in show.standings(stage)}
    return [
        Result(
            seat,
            Person(who.avatar, who.name, who.username),
            points_for(seat, scores, match.winners),
            seat in match.winners,
            tuple(show.feats(stage, seat)),
        )
        for seat, who in match.seats.items()
        if who.avatar and who.avatar not in match.stored.removed
    ]


def follow_unnamed(snapshot: Snapshot, venue: Venue) -> None:
    """For the cards of later wins, which also list those who have stopped playing."""
    for evening in filter(None, (snapshot.evening, snapshot.evening_before)):
        for tally in evening.tallies:
            tally.unnamed = bool(venue.member(tally.who.avatar).unnamed)


def forget(snapshot: Snapshot, avatar: AvatarKey) -> None:
    snapshot.evening = snapshot.evening.without(avatar)
    snapshot.evening_before = snapshot.evening_before and snapshot.evening_before.without(avatar)


async def read_evening(db: Database, game: str) -> Evening | None:
    """As that match's win left it; None if it has no win.

    One who is unnamed in any of its matches is unnamed in all, or the points would give them away.
    """
    saved = await evenings.get(db, game)
    if saved is None:
        return None
    evening: Evening = codec(Evening).validate_json(saved)
    seats = [read_seats(await games.seats(db, g, bench=True)) for g in evening.games]
    for tally in evening.tallies:
        people = [seats[number][seat] for number, seat in tally.seats.items()]
        unnamed = tally.unnamed or any(who.unnamed for who in people)
        tally.who = replace(people[-1], unnamed=unnamed)
    return evening


def names(evening: Evening, say: Wording, *, public: bool) -> list[str]:
    """A name for each tally. The nameless are numbered afresh, as a seat would give them away."""
    guests, found = count(1), []
    for who in (tally.who for tally in evening.tallies):
        hidden = not who.name or (public and who.unnamed)
        found.append(say("evening.guest", number=next(guests)) if hidden else who.name)
    seats = [Seat(str(number)) for number in range(1, len(found) + 1)]
    people = zip(seats, found, evening.tallies, strict=True)
    apart = Names(
        {seat: replace(t.who, name=name, unnamed=False) for seat, name, t in people}, public=public
    )
    return [apart.name(seat) for seat in seats]


def post(venue: str, evening: Evening, now: float) -> Statement:
    return posts.queue_post(venue, evening.games[-1], posts.EVENING, now, automatic=False)
