"""A season's table and a player's own record, worked out from each evening's sums."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from bridge.store import scores
from bridge.store.database import Database
from bridge.store.scores import TallyRow
from bridge.tables.evening import Standings, Tally
from bridge.tables.people import AvatarKey, Person
from bridge.tables.schedule import Season
from bridge.tables.venue import Venue
from bridge.text import dates
from bridge.text.wording import Wording

MAX_LEADERS = 3
_CROWNED = 3


class SeasonTable(NamedTuple):
    season: Season
    standings: Standings
    """Whoever has not chosen to be named in it is `unnamed`, and keeps their place."""
    nights: int
    serials: dict[AvatarKey, str]
    """What each one's card has, if they are champion."""

    @classmethod
    def of(cls, venue: Venue, season: Season, rows: Sequence[TallyRow]) -> "SeasonTable":
        """`rows` are the season's, oldest first."""
        days = {began: venue.settings.date_at(began) for began in {row.began for row in rows}}
        people: dict[AvatarKey, list[TallyRow]] = defaultdict(list)
        for row in rows:
            people[AvatarKey(row.avatar)].append(row)
        tallies = []
        for avatar, own in people.items():
            nights: Counter[date] = Counter()
            for row in own:
                nights[days[row.began]] += row.points
            best, wins = sorted(nights.values(), reverse=True), sum(row.won for row in own)
            feats = {
                "season.award.wins": wins,
                "season.award.night": best[0],
                "season.award.second": sum(row.second for row in own),
            }
            who = Person(avatar, own[-1].name, unnamed=not venue.member(avatar).is_in_season)
            tallies.append(Tally(who, points=sum(best[: season.best]), wins=wins, feats=feats))
        tallies.sort(key=lambda tally: tally.merit, reverse=True)
        serials = {avatar: own[-1].serial for avatar, own in people.items()}
        return cls(season, Standings(tallies=tallies), len({*days.values()}), serials)

    @classmethod
    def latest(cls, venue: Venue) -> "SeasonTable | None":
        """That of the venue's latest evening."""
        if not (rows := venue.tallies):
            return None
        return cls.of(venue, venue.settings.season_at(rows[0].began), rows)

    @classmethod
    async def read(cls, db: Database, venue: Venue, season: Season) -> "SeasonTable":
        span = season.span(venue.settings.time_zone)
        return cls.of(venue, season, await scores.named_between(db, venue.id, *span))

    def leaders(self, say: Wording) -> list[tuple[int, str, Tally]]:
        """The best of those who are named in it, each with their rank and name."""
        standings = self.standings
        names = standings.names(say, public=True)
        rows = zip(standings.ranks(), names, standings.tallies, strict=True)
        return [row for row in rows if not row[2].who.unnamed][:MAX_LEADERS]

    def champions(self, now: float, zone: str) -> list[Tally]:
        """Once the season is over, those in first place who are named in it."""
        if not self.season.is_over(now, zone):
            return []
        ranked = zip(self.standings.ranks(), self.standings.tallies, strict=True)
        return [tally for rank, tally in ranked if rank == 1 and not tally.who.unnamed]

    def crown_of(self, avatar: AvatarKey, now: float, zone: str) -> str:
        """The serial of their champion's card, or ""."""
        won = any(tally.who.avatar == avatar for tally in self.champions(now, zone))
        return self.serials[avatar] if won else ""


def title(season: Season, language: str) -> str:
    """Its name, or its month, or the days of its month that it has."""
    return season.name or dates.days(season.first, season.last, language)


class Record(NamedTuple):
    """All that one person has played at a venue, unnamed or not. It is for them alone."""

    played: int
    won: int
    nights: int
    streak: int
    """Weeks in a row with a night, up to this week or the last."""
    longest: int
    crowns: dict[Season, str]
    """The serials of their champion's cards, from the last few seasons that they played in."""

    @classmethod
    async def read(
        cls, db: Database, venue: Venue, avatar: AvatarKey, now: float
    ) -> "Record | None":
        if not (rows := await scores.of_person(db, venue.id, avatar)):
            return None
        zone, crowns = venue.settings.time_zone, {}
        nights = {dates.date_at(row.began, zone) for row in rows}
        for season in sorted({*map(venue.settings.schedule.season_on, nights)})[-_CROWNED:]:
            if serial := (await SeasonTable.read(db, venue, season)).crown_of(avatar, now, zone):
                crowns[season] = serial
        weeks = sorted({*map(_week, nights)})
        runs = [1]
        for earlier, later in pairwise(weeks):
            runs.append(runs[-1] + 1 if later == earlier + 1 else 1)
        is_alive = _week(dates.date_at(now, zone)) - weeks[-1] <= 1
        played, won = sum(row.played for row in rows), sum(row.won for row in rows)
        return cls(played, won, len(nights), runs[-1] * is_alive, max(runs), crowns)


def _week(day: date) -> int:
    """Day 1 was a Monday."""
    return (day.toordinal() - 1) // 7
