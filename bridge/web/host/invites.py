"""One-time links that open a venue's page."""

import secrets
from contextlib import suppress

from bridge.store import giveaways, tickets, venues
from bridge.store.database import Conflict, Database
from bridge.tables import codes
from bridge.tables.settings import Settings
from bridge.text.fit import clean
from bridge.web.context import Bridge

FIRST_NAME = "My venue"
MAX_NAME = 60
INVITE_SECONDS = 24 * 3600
LOGIN_SECONDS = 90 * 24 * 3600
SECRET = "[A-Za-z0-9_-]{32}"
"""The form of a link's or a login's secret. Nothing else is ever looked up."""


def read_name(typed: str) -> str:
    """A venue's name. Raises ValueError."""
    if not 0 < len(name := clean(typed)) <= MAX_NAME:
        raise ValueError(f"A venue's name has 1 to {MAX_NAME} characters.")
    return name


def new_secret() -> str:
    return secrets.token_urlsafe(24)


async def new_invite(db: Database, venue: str, base_url: str, now: float) -> str:
    secret = new_secret()
    await db.commit(tickets.issue("invite", secret, venue, now, INVITE_SECONDS))
    return f"{base_url.rstrip('/')}/host/login/{secret}"


async def first_invite(bridge: Bridge, base_url: str) -> str | None:
    """A link to the operator's only venue, made if need be, until somebody has logged in to it."""
    db, now = bridge.db, bridge.clock.now()
    if not await giveaways.not_given(db):
        create = venues.create(codes.new_id(), FIRST_NAME, Settings().model_dump_json(), now)
        with suppress(Conflict):  # Another process is starting too, and came first.
            await db.commit([*tickets.mark("first venue", "", now, 60, alone=True), create])
    own = await giveaways.not_given(db)
    if len(own) != 1 or await tickets.is_marked(db, f"opened {own[0]}", now):
        return None
    return await new_invite(db, own[0], base_url, now)
