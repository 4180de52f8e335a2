"""One-time links that open a venue's page, and the logins that they are traded for."""

import secrets
from contextlib import suppress

from bridge.store import tickets, venues
from bridge.store.database import Conflict, Database, Statement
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

_FOR_EVER = 1e11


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
    """A link to the only venue, made if need be, for as long as nobody has logged in to it."""
    db, now = bridge.db, bridge.clock.now()
    if not await venues.every(db):
        create = venues.create(codes.new_id(), FIRST_NAME, Settings().model_dump_json(), now)
        with suppress(Conflict):  # Another process is starting too, and came first.
            await db.commit([*tickets.mark("first venue", "", now, 60, alone=True), create])
    known = await venues.every(db)
    if len(known) != 1 or await _was_opened(db, known[0].id, now):
        return None
    return await new_invite(db, known[0].id, base_url, now)


async def redeem(db: Database, invite: str, venue: str, now: float) -> str:
    """Use a link up, and return a login. Raises Conflict if it has just been used."""
    login = new_secret()
    writes = [tickets.use(invite, "login")]
    if not await _was_opened(db, venue, now):
        # Each start printed a link, and those may still lie in a log.
        writes += _withdraw_links(venue, now)
    await db.commit([*writes, *tickets.issue("login", login, venue, now, LOGIN_SECONDS)])
    return login


async def close_all(db: Database, venue: str, now: float) -> None:
    """End every login of a venue, and every link that could make one."""
    await db.commit([tickets.revoke_all("login", venue), *_withdraw_links(venue, now)])


def _withdraw_links(venue: str, now: float) -> list[Statement]:
    return [
        tickets.revoke_all("invite", venue),
        *tickets.mark(f"opened {venue}", venue, now, _FOR_EVER),
    ]


async def _was_opened(db: Database, venue: str, now: float) -> bool:
    return await tickets.is_marked(db, f"opened {venue}", now)
