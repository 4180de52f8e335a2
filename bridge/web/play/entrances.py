"""The ways to a practice table: its host's, and the invitation for friends."""

import asyncio
import hmac
import secrets
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlencode

import segno
from aiohttp import web

from bridge.commands import choices, dispatch
from bridge.commands.context import Context
from bridge.commands.outputs import Outputs, Tell
from bridge.commands.pages import path_of
from bridge.commands.request import Request
from bridge.games.registry import GAMES, AnyGame
from bridge.store import file_versions, tickets
from bridge.store.database import Conflict
from bridge.tables import codes
from bridge.tables.cache import NoSuchTable
from bridge.tables.pages import LINK_SECONDS
from bridge.tables.people import Person
from bridge.tables.venue import Venue, read_venue
from bridge.text.fit import clean_name
from bridge.text.wording import PRACTICE, wording
from bridge.web import pages
from bridge.web.context import Bridge
from bridge.web.limits import Allowance
from bridge.web.pages import Phrases, browser_language
from bridge.web.play.practice import BOTS, LIFE_SECONDS, PracticeSession, avatar_for
from bridge.web.play.sessions import Sessions
from bridge.web.play.visitor import (
    SECRET,
    TABLE,
    Closed,
    Visitor,
    guarded,
    origin,
    redirect,
)
from bridge.web.public.stored import is_public, venue_address

MAX_NAME = 31
"""As long as a display name."""


class Invitation(NamedTuple):
    url: str
    code: str
    is_local: bool


async def practice_link(
    bridge: Bridge, venue: str, game: str, drafts: Mapping[str, str] | None = None
) -> str:
    """A path that opens a new practice table, once. `drafts` are texts to play, by kind of file.

    The table is made when that path is asked for, as a proxy may send it to another bridge.
    """
    path = f"/t/{codes.new_id()}/practice/{game}/{secrets.token_urlsafe(18)}"
    now = bridge.clock.now()
    saving, versions = tickets.issue("practice", path, venue, now, LINK_SECONDS), {}
    for kind, text in (drafts or {}).items():
        saving += file_versions.keep(venue, _draft_file(game, kind), text, now)
        versions[kind] = file_versions.id_of(venue, _draft_file(game, kind), text)
    await bridge.db.commit(saving)
    return f"{path}?{urlencode(versions)}" if versions else path


def _draft_file(game: str, kind: str) -> str:
    return f"{game}.{kind}.draft"


def invitation(practice: PracticeSession) -> Invitation:
    url = f"{practice.address}/t/{practice.table.id}/join/{practice.invitation}"
    return Invitation(url, qr_code(url), not is_public(practice.address))


@lru_cache(maxsize=64)
def qr_code(url: str) -> str:
    """A picture of an address for a phone's camera, as a data URI."""
    return str(segno.make_qr(url[:400]).svg_data_uri(dark="#241948", light="#fff", border=3))


class EntranceRoutes:
    def __init__(self, bridge: Bridge, sessions: Sessions) -> None:
        self._bridge, self._sessions = bridge, sessions
        self._arrivals = Allowance(bridge.clock, 40, 1, "arrivals")

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get(f"{TABLE}/practice/{{game}}/{SECRET}", guarded(self._host), allow_head=False),
            web.get(f"{TABLE}/join/{SECRET}", guarded(self._welcome)),
            web.post(f"{TABLE}/join/{SECRET}", guarded(self._join)),
        ]

    async def _host(self, request: web.Request) -> web.Response:
        """The same browser may come this way again, and gets its seat back."""
        visitor, language = Visitor.of(request).with_cookie(), browser_language(request)
        practice = await self._sessions.practice(visitor.table_id)
        lines = ["join"]
        if practice is None:
            practice, lines = await self._open(request, visitor), ["join", "gr start"]
        if practice.table.owner != avatar_for(visitor.browser):
            raise Closed("used")
        name = wording(language or practice.table.venue.settings.language)("play.host_name")
        host = Person(practice.table.owner, name, language=language)
        return await self._seat(request, visitor, practice, host, lines)

    async def _open(self, request: web.Request, visitor: Visitor) -> PracticeSession:
        db, now = self._bridge.db, self._bridge.clock.now()
        ticket = await tickets.find(db, "practice", request.path, now)
        venue = await read_venue(db, ticket.venue) if ticket else None
        if venue is None:
            raise NoSuchTable(visitor.table_id)
        try:
            await db.commit([tickets.claim(request.path, codes.new_id(), now + LIFE_SECONDS)])
        except Conflict:
            raise NoSuchTable(visitor.table_id) from None
        game = GAMES[request.match_info["game"]]
        venue = await self._with_drafts(request, venue, game)
        await asyncio.to_thread(venue.settings.setup, game, {})  # Read its board off the loop.
        address = await venue_address(self._bridge, venue.id, venue.settings, "", origin(request))
        owner = avatar_for(visitor.browser)
        practice = PracticeSession(visitor.table_id, venue, owner, address, request.path, now)
        practice.table.next.choose_game(game.key)
        practice.table.next.choose_bots(BOTS)
        self._sessions.add_practice(practice)
        return practice

    async def _with_drafts(self, request: web.Request, venue: Venue, game: AnyGame) -> Venue:
        settings = venue.settings.model_copy(deep=True)
        for kind in game.files:
            if (version := request.query.get(kind.name, "")).isalnum():
                file = _draft_file(game.key, kind.name)
                text = await file_versions.text_of(self._bridge.db, venue.id, file, version)
                if text is None:
                    raise NoSuchTable(Visitor.of(request).table_id)
                settings.files.setdefault(game.key, {})[kind.name] = text
        return replace(venue, settings=settings)

    async def _invited(self, visitor: Visitor) -> PracticeSession:
        practice = await self._sessions.practice(visitor.table_id)
        if practice is None or not hmac.compare_digest(practice.invitation, visitor.secret):
            raise NoSuchTable(visitor.table_id)
        return practice

    async def _welcome(self, request: web.Request) -> web.Response:
        visitor = Visitor.of(request).with_cookie()
        practice = await self._invited(visitor)
        seated = practice.table.party.get(avatar_for(visitor.browser))
        return visitor.remember(request, _form(request, practice, seated=seated))

    async def _join(self, request: web.Request) -> web.Response:
        visitor = Visitor.of(request)
        practice = await self._invited(visitor)
        if not visitor.browser:
            raise Closed("no_cookie", status=403)
        if seated := practice.table.party.get(avatar_for(visitor.browser)):
            return await self._seat(request, visitor, practice, seated, [])
        try:
            async with asyncio.timeout(10):
                typed = str((await request.post()).get("name", ""))
        except (TimeoutError, ValueError, LookupError):
            raise Closed("bad_request", status=400) from None
        if not (name := clean_name(typed[:MAX_NAME])):
            return _form(request, practice, "play.join.no_name")
        who = Person(avatar_for(visitor.browser), name, language=browser_language(request))
        return await self._seat(request, visitor, await self._invited(visitor), who, ["join"])

    async def _seat(
        self,
        request: web.Request,
        visitor: Visitor,
        practice: PracticeSession,
        who: Person,
        lines: list[str],
    ) -> web.Response:
        self._arrivals.spend(visitor.table_id)
        table, secret, refusal = practice.table, "", "play.join.refused"

        def sit(ctx: Context) -> Outputs:
            nonlocal secret, refusal
            for line in [] if who.avatar in table.party else lines:
                word, _, text = line.partition(" ")
                for output in dispatch.run(ctx, Request(who, word, text, "page")):
                    if isinstance(output, Tell) and output.refused:
                        refusal = output.text
                    yield output
            if who.avatar in table.party:
                secret = table.pages.issue("seat", who, ctx.now)
                table.pages.claim(secret, visitor.browser, ctx.now)

        await self._sessions.perform(table.id, sit)
        if not secret:
            return _form(request, practice, refusal, who.name)
        practice.used = self._bridge.clock.now()
        return visitor.remember(request, redirect(path_of(table.id, "seat", secret)))


def _form(
    request: web.Request,
    practice: PracticeSession,
    problem: str = "",
    name: str = "",
    seated: Person | None = None,
) -> web.Response:
    """`problem` is a phrase's key, or a refusal in words. `seated` has joined in this browser."""
    table = practice.table
    words = wording(browser_language(request) or table.venue.language, PRACTICE, table.is_neutral)
    return pages.render(
        "play/join.html",
        status=422 if problem else 200,
        t=Phrases(words.language),
        table=table,
        about=choices.about(table, words).splitlines(),
        problem=words.resolve(problem),
        name=name,
        seated=seated,
        most=MAX_NAME,
    )
