"""A venue's weekly nights and its seasons. Dates and times are those of the venue's zone."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import date, time, timedelta
from itertools import count
from typing import NamedTuple

from pydantic import BaseModel

from bridge.text.dates import date_at, moment

BEST_NIGHTS = 3
"""How many of each player's nights count in a month."""

NIGHT_SECONDS = 3 * 3600
"""How long a scheduled night is said to last."""

YEARS = range(2000, 2101)

_DAY = timedelta(days=1)


class Weekly(NamedTuple):
    at: time
    night: str = ""
    """The name of a themed night, if any."""


class Fixture(NamedTuple):
    """A weekly night on one date."""

    day: date
    starts: float
    night: str

    @property
    def ends(self) -> float:
        return self.starts + NIGHT_SECONDS


class Season(NamedTuple):
    first: date
    last: date
    name: str = ""
    """A month has none."""
    best: int = BEST_NIGHTS

    def span(self, zone: str) -> tuple[float, float]:
        """An evening that begins from the first moment, and before the second, is of it."""
        return moment(self.first, zone), moment(self.last + _DAY, zone)

    def is_over(self, now: float, zone: str) -> bool:
        """Not until noon, since its last evening may run past midnight."""
        return now >= moment(self.last + _DAY, zone, time(12))


class Schedule(BaseModel):
    week: dict[int, Weekly] = {}
    """By weekday, from 0 for Monday."""
    seasons: list[Season] = []
    """Those that the host has named. No two share a day."""
    map_link: str = ""
    invitations: bool = False
    """Whether a poster is posted before each night."""
    results: bool = False
    """Whether the evening's card and the season's table are posted when an evening ends."""
    since: float = 0.0
    """When the host last saved the nights."""

    def fixtures(self, after: float, zone: str) -> Iterator[Fixture]:
        """Those that end after that moment, in order and without end. None if there are none."""
        first = date_at(after - NIGHT_SECONDS, zone)
        for day in (first + days * _DAY for days in (count() if self.week else ())):
            if (fixture := self.fixture_on(day, zone)) and fixture.ends > after:
                yield fixture

    def fixture_on(self, day: date, zone: str) -> Fixture | None:
        weekly = self.week.get(day.weekday())
        return Fixture(day, moment(day, zone, weekly.at), weekly.night) if weekly else None

    def season_on(self, day: date) -> Season:
        """The named season that has this day, or else what those leave of its month around it."""
        first, last = day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])
        for season in self.seasons:
            if season.last < day:
                first = max(first, season.last + _DAY)
            elif season.first > day:
                last = min(last, season.first - _DAY)
            else:
                return season
        return Season(first, last)
