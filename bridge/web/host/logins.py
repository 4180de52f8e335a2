"""One-time links to a venue's page, the logins that they are traded for, and ending those."""

import hashlib
import re
import secrets
from contextlib import suppress
from typing import NamedTuple, get_args

from aiohttp import web

from bridge.store import giveaways, tickets, venues
from bridge.store.database import Conflict, Database
from bridge.tables import codes
from bridge.tables.settings import Settings
from bridge.text.fit import clean
from bridge.web.context import BRIDGE, Bridge
from bridge.web.host.visit import HOME, set_cookie

FIRST_NAME = "My venue"
MAX_NAME = 60
INVITE_SECONDS = 24 * 3600
LOGIN_SECONDS = 90 * 24 * 3600
SECRET = "[A-Za-z0-9_-]{32}"
"""The form of a link's or a login's secret. Nothing else is ever looked up."""


COOKIE = "snl_login"
"""The browser's logins, joined by dots. The first is the one in use."""

KNOCK = "snl_knock"
"""A cookie that tells one browser from another before it has a login."""

MAX_HELD = 10
SECOND_CLICK_SECONDS = 600
"""How long a used link still works in the browser that used it, in case the answer was lost."""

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


class Login(NamedTuple):
    secret: str
    venue: venues.VenueRow


async def held(request: web.Request) -> list[Login]:
    """The browser's logins that still work, the one in use first."""
    bridge, found = request.app[BRIDGE], []
    for secret in request.cookies.get(COOKIE, "").split(".")[:MAX_HELD]:
        if re.fullmatch(SECRET, secret):
            ticket = await tickets.find(bridge.db, "login", secret, bridge.clock.now())
            if ticket and (venue := await venues.get(bridge.db, ticket.venue)):
                found.append(Login(secret, venue))
    return found


def hold(request: web.Request, response: web.Response, logins: list[Login]) -> None:
    """Have the browser keep these logins, of which the first to each venue counts."""
    kept: dict[str, str] = {}
    for login in logins:
        kept.setdefault(login.venue.id, login.secret)
    if kept:
        value = ".".join(list(kept.values())[:MAX_HELD])
        set_cookie(request, response, COOKIE, value, LOGIN_SECONDS)
    else:
        response.del_cookie(COOKIE, path=HOME)


async def invited_to(db: Database, invite: str, knock: str, now: float) -> venues.VenueRow | None:
    """The venue that a link opens, for the browser that holds `knock`."""
    if not re.fullmatch(SECRET, invite):
        return None
    ticket = await tickets.find(db, "invite", invite, now)
    if ticket is None or ticket.used_by not in ("", _browser(knock)):
        return None
    return await venues.get(db, ticket.venue)


async def redeem(db: Database, invite: str, knock: str, venue: str, now: float) -> str | None:
    """Use a link up, and return a login. None if another browser has just used it."""
    login = new_secret()
    try:
        await db.commit(
            [
                tickets.claim(invite, _browser(knock), now + SECOND_CLICK_SECONDS),
                *tickets.mark(f"opened {venue}", venue, now, _FOR_EVER),
                *tickets.issue("login", login, venue, now, LOGIN_SECONDS),
            ]
        )
    except Conflict:
        return None
    return login


async def close_all(db: Database, venue: str, now: float) -> None:
    """End every login of a venue, and every link or practice table that one could have made."""
    await db.commit(
        [
            *(tickets.revoke_all(kind, venue) for kind in get_args(tickets.Kind)),
            *tickets.mark(f"opened {venue}", venue, now, _FOR_EVER),
        ]
    )


def _browser(knock: str) -> str:
    return hashlib.sha256(knock.encode(errors="replace")).hexdigest()
