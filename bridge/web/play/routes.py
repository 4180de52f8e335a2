"""The routes of a private page. All are under /t/TABLE, by which a proxy picks a bridge."""

import asyncio
from collections import Counter
from typing import TypeVar

from aiohttp import web
from pydantic import BaseModel, Field, ValidationError

from bridge.commands.context import Context
from bridge.commands.outputs import Outputs
from bridge.commands.request import split
from bridge.web import pages
from bridge.web.context import Bridge
from bridge.web.limits import Allowance
from bridge.web.pages import Phrases
from bridge.web.play import entrances, screen
from bridge.web.play.command import PageCommand, Sent
from bridge.web.play.practice import PracticeSession
from bridge.web.play.sessions import Session, Sessions, is_present, is_quiet
from bridge.web.play.visitor import SECRET, TABLE, Closed, Visitor, guarded, origin, redirect
from bridge.web.public.painter import PAINTER

HOLD_SECONDS = 10.0
REST_SECONDS = 2.0
"""Between the polls of a page that is not held."""
MAX_HOLDS_EACH = 6
MAX_BYTES = 2048
BODY_SECONDS = 10.0

_PAGE = f"{TABLE}/{{kind:seat|console}}/{SECRET}"

Body = TypeVar("Body", bound=BaseModel)


class Poll(BaseModel):
    cursor: str = Field("", max_length=30)
    shown: int = 0
    """The question that the page shows."""
    behind: bool = False
    """Whether it is still showing what has happened, which a practice table waits for."""
    visible: bool = True


async def _read(request: web.Request, kind: type[Body]) -> Body:
    try:
        if not 0 < (request.content_length or 0) <= MAX_BYTES:
            raise Closed("bad_request", status=400)
        async with asyncio.timeout(BODY_SECONDS):
            return kind.model_validate_json(await request.read())
    except (ValidationError, TimeoutError, web.RequestPayloadError, ConnectionError):
        raise Closed("bad_request", status=400) from None


class PageRoutes:
    def __init__(self, bridge: Bridge, sessions: Sessions) -> None:
        self._clock, self._sessions = bridge.clock, sessions
        self._looks = Allowance(bridge.clock, 200, 20, "requests")
        self._commands = Allowance(bridge.clock, 60, 3, "commands")
        self._held: Counter[str] = Counter()

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get(_PAGE, guarded(self._page)),
            web.post(_PAGE, guarded(self._claim)),
            web.post(f"{_PAGE}/poll", guarded(self._poll)),
            web.post(f"{_PAGE}/do", guarded(self._do)),
            web.get(f"{_PAGE}/{{picture:board|card}}.png", guarded(self._picture)),
        ]

    async def _page(self, request: web.Request) -> web.Response:
        """Fetching a link does not use it up, so it can be carried on to a phone."""
        visitor = Visitor.of(request)
        async with self._sessions.open(visitor.table_id) as session:
            table = session.table
            page = visitor.link(table, self._clock.now())
            self._looks.spend(visitor.secret)
            if page.browser:
                return self._screen(request, session).page()
            door = pages.render(
                "play/door.html",
                t=Phrases(table.language_of(page.who.avatar)),
                page=page,
                table=table,
                code=entrances.qr_code(origin(request) + request.path),
            )
        return visitor.with_cookie().remember(request, door)

    async def _claim(self, request: web.Request) -> web.Response:
        visitor = Visitor.of(request)
        async with self._sessions.open(visitor.table_id) as session:
            visitor.link(session.table, self._clock.now())
        if not visitor.browser:
            raise Closed("no_cookie", status=403)
        self._commands.spend(visitor.secret)

        def claim(ctx: Context) -> Outputs:
            ctx.table.pages.claim(visitor.secret, visitor.browser, ctx.now)
            yield from ()

        await self._sessions.perform(visitor.table_id, claim)
        return redirect(request.path)

    async def _poll(self, request: web.Request) -> web.Response:
        """The page as it should be now; held until that differs from what it has."""
        visitor, poll = Visitor.of(request), await _read(request, Poll)
        async with self._sessions.open(visitor.table_id) as session:
            visitor.page(session.table, self._clock.now())
        self._looks.spend(visitor.secret)
        seconds = REST_SECONDS if is_quiet(session, self._clock.now()) else HOLD_SECONDS
        if isinstance(session, PracticeSession) and poll.visible and not poll.behind:
            if change := session.due(poll.shown, self._clock.now()):
                await self._sessions.perform(visitor.table_id, change)
            seconds = max(0.0, min(seconds, session.table.due_in(self._clock.now()))) + 0.02
        # A browser has six connections to a site, and tabs left open would use them all.
        holds = poll.visible and self._held[visitor.secret] < MAX_HOLDS_EACH
        if holds:
            self._held[visitor.secret] += 1
            try:
                await self._sessions.wait(session, poll.cursor, seconds)
            finally:
                self._held -= Counter([visitor.secret])
        async with self._sessions.open(visitor.table_id) as session:
            state = self._screen(request, session).state(poll.cursor)
        rest = 0 if holds else REST_SECONDS
        return web.json_response(state | {"rest": rest}, headers=pages.HEADERS)

    async def _do(self, request: web.Request) -> web.Response:
        visitor, sent = Visitor.of(request), await _read(request, Sent)
        async with self._sessions.open(visitor.table_id) as session:
            now = self._clock.now()
            avatar = visitor.page(session.table, now).who.avatar
            language = session.table.language_of(avatar)
            command = PageCommand(visitor, sent, is_present(session, avatar, now))
        # No flurry of other clicks may use up a PAUSE or a Stop.
        word = split(sent.line).word
        self._commands.spend(visitor.secret + (word if word in ("pause", "stop") else ""))
        await self._sessions.perform(visitor.table_id, command.run)
        if isinstance(session, PracticeSession):
            session.used = now
            if command.moved:
                session.begun.add(avatar)
        return web.json_response(screen.reply(command.replies, language), headers=pages.HEADERS)

    async def _picture(self, request: web.Request) -> web.Response:
        visitor = Visitor.of(request)
        async with self._sessions.open(visitor.table_id) as session:
            order = self._screen(request, session).picture(request.match_info["picture"])
        if order is None:
            raise Closed("bad_request", status=404)
        self._looks.spend(visitor.secret)
        is_named = request.query.get("v") == order.tag
        return web.Response(
            body=await request.app[PAINTER].paint(order),
            content_type=order.content_type,
            headers=pages.HEADERS
            | ({"Cache-Control": "private, max-age=86400"} if is_named else {}),
        )

    def _screen(self, request: web.Request, session: Session) -> screen.Screen:
        visitor, now = Visitor.of(request), self._clock.now()
        page = visitor.page(session.table, now)
        invitation = None
        if isinstance(session, PracticeSession) and page.who.avatar == session.table.owner:
            invitation = entrances.invitation(session)
        journal = self._sessions.journal(session)
        return screen.Screen(session, journal, page, visitor.secret, now, invitation)
