"""What is posted unattended: an invitation before each night, and each evening's results."""

from datetime import timedelta
from itertools import takewhile

from bridge.store import games
from bridge.store.database import Database
from bridge.tables.settings import Settings
from bridge.text.dates import moment

EMPTY_NIGHTS = 3
"""Invitations stop after so many in a row."""

_LOOK_BACK = (EMPTY_NIGHTS + 1) * 7 * 86400


async def has_lapsed(db: Database, venue: str, settings: Settings, now: float) -> bool:
    """Whether nobody played on the last three nights, all since the host saved the nights."""
    zone, since = settings.time_zone, settings.schedule.since
    past = takewhile(lambda night: night.ends <= now, settings.fixtures(now - _LOOK_BACK))
    nights = [night for night in past if night.starts > since][-EMPTY_NIGHTS:]
    for night in nights:
        until = max(night.ends, moment(night.day + timedelta(days=1), zone))
        if await games.any_started(db, venue, moment(night.day, zone), until):
            return False
    return len(nights) == EMPTY_NIGHTS
