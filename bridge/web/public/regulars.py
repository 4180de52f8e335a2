"""When to post unattended: an invitation before each night, and each evening's results."""

import asyncio
import logging
from datetime import timedelta
from itertools import takewhile

from bridge.clock import Clock
from bridge.store import boards, games, posts, venues
from bridge.store.database import Database, Statement, StoreError
from bridge.tables.records import codec
from bridge.tables.settings import Settings
from bridge.tables.table import Snapshot
from bridge.text.dates import moment

log = logging.getLogger(__name__)

LOOK_SECONDS = 300
NOTICE_SECONDS = 24 * 3600
"""An invitation goes this long before its night."""

EMPTY_NIGHTS = 3
"""Invitations stop after so many in a row."""

_LOOK_BACK = (EMPTY_NIGHTS + 1) * 7 * 86400


async def watch(db: Database, clock: Clock) -> None:
    """Queue what falls due, until cancelled. Each post has a key, so any bridge may do this."""
    while True:
        try:
            await queue_due(db, clock.now())
        except StoreError as error:
            log.warning("Invitations and results wait for the database: %s", error)
        await asyncio.sleep(LOOK_SECONDS)


async def queue_due(db: Database, now: float) -> None:
    for venue in await venues.with_sites(db):
        await asyncio.sleep(0)  # Rolls go first.
        settings, due = Settings.model_validate_json(venue.settings), []
        if settings.schedule.invitations:
            due += await _invitations(db, venue.id, settings, now)
        if settings.schedule.results:
            due += await _results(db, venue.id, now)
        if due:
            await db.commit(due)


async def _invitations(db: Database, venue: str, settings: Settings, now: float) -> list[Statement]:
    soon = takewhile(lambda night: night.starts <= now + NOTICE_SECONDS, settings.fixtures(now))
    due = [
        posts.queue_once(venue, f"invitation:{day}", starts - NOTICE_SECONDS, starts, now)
        for day, starts, _ in soon
        if starts > now
    ]
    return [] if due and await has_lapsed(db, venue, settings, now) else due


async def _results(db: Database, venue: str, now: float) -> list[Statement]:
    """A table queues its own, unless its board was taken away before the evening ran out."""
    due: list[Statement] = []
    for board in await boards.of_venue(db, venue):
        evening = codec(Snapshot).validate_json(board.snapshot).evening
        due += evening.closing_post(venue, now) if evening.has_run_out(now) else []
    return due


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
