"""Logins: trading a link for one, the ones that a browser holds, and ending them."""

import hashlib
import re
from typing import NamedTuple, get_args

from aiohttp import web

from bridge.store import tickets, venues
from bridge.store.database import Conflict, Database
from bridge.web.context import BRIDGE
from bridge.web.host import invites
from bridge.web.host.visit import HOME, set_cookie

COOKIE = "snl_login"
"""The browser's logins, joined by dots. The first is the one in use."""

KNOCK = "snl_knock"
"""A cookie that tells one browser from another before it has a login."""

MAX_HELD = 10
SECOND_CLICK_SECONDS = 600
"""How long a used link still works in the browser that used it, in case the answer was lost."""

_FOR_EVER = 1e11


class Login(NamedTuple):
    secret: str
    venue: venues.VenueRow


async def held(request: web.Request) -> list[Login]:
    """The browser's logins that still work, the one in use first."""
    bridge, found = request.app[BRIDGE], []
    for secret in request.cookies.get(COOKIE, "").split(".")[:MAX_HELD]:
        if re.fullmatch(invites.SECRET, secret):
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
        set_cookie(request, response, COOKIE, value, invites.LOGIN_SECONDS)
    else:
        response.del_cookie(COOKIE, path=HOME)


async def invited_to(db: Database, invite: str, knock: str, now: float) -> venues.VenueRow | None:
    """The venue that a link opens, for the browser that holds `knock`."""
    if not re.fullmatch(invites.SECRET, invite):
        return None
    ticket = await tickets.find(db, "invite", invite, now)
    if ticket is None or ticket.used_by not in ("", _browser(knock)):
        return None
    return await venues.get(db, ticket.venue)


async def redeem(db: Database, invite: str, knock: str, venue: str, now: float) -> str | None:
    """Use a link up, and return a login. None if another browser has just used it."""
    login = invites.new_secret()
    try:
        await db.commit(
            [
                tickets.claim(invite, _browser(knock), now + SECOND_CLICK_SECONDS),
                *tickets.mark(f"opened {venue}", venue, now, _FOR_EVER),
                *tickets.issue("login", login, venue, now, invites.LOGIN_SECONDS),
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
