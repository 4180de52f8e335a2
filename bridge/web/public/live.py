"""The routes of a live table, and the events that its viewers follow."""

import asyncio
import contextlib
import json
import logging
from collections import Counter
from dataclasses import dataclass, field

from aiohttp import web

from board_art import Size
from bridge.inworld.session import BoardSession
from bridge.store.database import StoreError
from bridge.tables.cache import NoSuchTable
from bridge.web import pages
from bridge.web.context import Bridge
from bridge.web.pages import browser_language
from bridge.web.public.limiter import PACE, ViewerLimiter, id_in, size_in
from bridge.web.public.painter import Order
from bridge.web.public.refusals import Refusal, busy
from bridge.web.public.stored import Stored, venue_address
from bridge.web.public.studio import BARE
from bridge.web.public.table import PublicTable, PublicTables

log = logging.getLogger(__name__)

MAX_STREAMS = 500
MAX_STREAMS_EACH = 12
TICK_SECONDS = 5.0
"""How often a quiet stream is kept alive, and its venue's settings are looked at again."""
GATHER_SECONDS = 0.15
"""Changes that come this close together go as one, and the board has its answer first."""
WRITE_SECONDS = 10.0

_ALIVE = b":\n\n"
_ALIVE_ALOUD = b"event: alive\ndata: {}\n\n"
"""For a page, whose script is never told of a comment and must notice a stream that stalls."""
_GONE = b"event: gone\ndata: {}\n\n"
_HEADERS = {"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"}


@dataclass
class _Feed:
    shown: PublicTable | None
    """What every viewer has been sent, if they have all had the same."""
    message: bytes
    viewers: set[asyncio.Event] = field(default_factory=set)
    stale: asyncio.Event = field(default_factory=asyncio.Event)
    ended: bool = False
    task: asyncio.Task[None] | None = None

    def wake(self) -> None:
        for viewer in self.viewers:
            viewer.set()


class Feeds:
    def __init__(self, bridge: Bridge, tables: PublicTables, limiter: ViewerLimiter) -> None:
        self._clock, self._tables, self._limiter = bridge.clock, tables, limiter
        self._feeds: dict[str, dict[str, _Feed]] = {}
        """By table, and then by the language that was asked for."""
        self._streams: Counter[str] = Counter()
        self._closing = False
        bridge.switchboard.on_change.append(self._changed)

    async def stream(self, request: web.Request, table_id: str) -> web.StreamResponse:
        language = browser_language(request)
        shown, caller = await self._tables.of(table_id, language), self._limiter.caller(request)
        if caller and self._streams[caller] >= MAX_STREAMS_EACH:
            raise Refusal(429, "streams", wait=10)
        if self._closing or self._streams.total() >= MAX_STREAMS:
            raise busy("crowded")
        # A newcomer's own message, as the shared one has the clock as it was when it was made.
        first, viewer = self._encode(shown), asyncio.Event()
        feeds = self._feeds.setdefault(table_id, {})
        feed = feeds.get(language)
        if feed is None or feed.ended:
            feed = feeds[language] = _Feed(shown, first)
            feed.task = asyncio.create_task(self._follow(table_id, language, feed))
        elif feed.shown != shown:
            feed.shown = None
        feed.viewers.add(viewer)
        self._streams[caller] += 1
        response = web.StreamResponse(headers=pages.headers_in(shown.phrases) | _HEADERS)
        try:
            await self._relay(request, response, feed, viewer, first)
        except (TimeoutError, ConnectionError):
            if request.transport:
                request.transport.abort()
        finally:
            self._streams -= Counter([caller])
            feed.viewers.remove(viewer)
            if not feed.viewers:
                assert feed.task
                feed.task.cancel()
                if feeds.get(language) is feed:
                    del feeds[language]
                    if not feeds:
                        del self._feeds[table_id]
        return response

    def close(self) -> None:
        self._closing = True
        for feed in (feed for feeds in self._feeds.values() for feed in feeds.values()):
            feed.ended = True
            feed.wake()

    def _changed(self, board: BoardSession) -> None:
        for feed in self._feeds.get(board.table.id, {}).values():
            feed.stale.set()

    async def _relay(
        self,
        request: web.Request,
        response: web.StreamResponse,
        feed: _Feed,
        viewer: asyncio.Event,
        data: bytes,
    ) -> None:
        """One who falls behind skips to the newest message; one who stops reading is cut off."""
        sent, alive = feed.message, _ALIVE_ALOUD if "page" in request.query else _ALIVE
        await response.prepare(request)
        while True:
            async with asyncio.timeout(WRITE_SECONDS):
                await response.write(data)
            if feed.ended and sent is feed.message:
                return
            await viewer.wait()
            viewer.clear()
            data = alive if sent is feed.message else feed.message
            sent = feed.message

    async def _follow(self, table_id: str, language: str, feed: _Feed) -> None:
        loop = asyncio.get_running_loop()
        spoke = loop.time()
        try:
            while True:
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(feed.stale.wait(), spoke + TICK_SECONDS - loop.time())
                    await asyncio.sleep(GATHER_SECONDS)
                feed.stale.clear()
                shown = await self._tables.of(table_id, language)
                if shown != feed.shown:
                    feed.shown, feed.message = shown, self._encode(shown)
                elif loop.time() - spoke < TICK_SECONDS:
                    continue
                spoke = loop.time()
                for viewer in list(feed.viewers):
                    viewer.set()
                    await asyncio.sleep(PACE)
        except NoSuchTable:
            feed.message = _GONE
        except (StoreError, web.HTTPError) as error:
            log.warning("A live page must connect again: %s", error)
        finally:
            feed.ended = True
            feed.wake()

    def _encode(self, shown: PublicTable) -> bytes:
        state = shown.for_page(self._clock.now())
        return f"event: state\ndata: {json.dumps(state)}\n\n".encode()


class LiveRoutes:
    def __init__(self, bridge: Bridge, limiter: ViewerLimiter) -> None:
        self._bridge, self._limiter, self._tables = bridge, limiter, PublicTables(bridge)
        self.feeds = Feeds(bridge, self._tables, limiter)

    def routes(self) -> list[web.RouteDef]:
        get = self._limiter.get
        return [
            get("/t/{table}", self._page),
            get("/t/{table}/events", self._events, stream=True),
            get("/t/{table}/state.json", self._state),
            get("/t/{table}/board.png", self._board),
            get("/t/{table}/board.webp", self._bare_board),
            get("/t/{table}/winner.png", self._winner),
        ]

    async def _shown(self, request: web.Request) -> PublicTable:
        return await self._tables.of(id_in(request, "table"), browser_language(request))

    async def _page(self, request: web.Request) -> web.Response:
        shown = await self._shown(request)
        venue, table = shown.venue, request.match_info["table"]
        path, asked_at = f"/t/{table}", self._limiter.asked_at(request)
        url = await venue_address(self._bridge, venue.id, venue.settings, table, asked_at) + path
        return pages.render(
            "prim.html" if "prim" in request.query else "live.html",
            t=shown.phrases,
            state=shown.state_at(self._bridge.clock.now()),
            path=path,
            url=url,
            preview=f"{url}/board.png?size=preview&v={shown.order(Size.PREVIEW).tag}",
        )

    async def _events(self, request: web.Request) -> web.StreamResponse:
        return await self.feeds.stream(request, id_in(request, "table"))

    async def _state(self, request: web.Request) -> web.Response:
        shown, now = await self._shown(request), self._bridge.clock.now()
        state = shown.for_page(now) if "page" in request.query else shown.state_at(now)
        return web.json_response(state, headers=pages.headers_in(shown.phrases))

    async def _board(self, request: web.Request) -> web.Response:
        shown = await self._shown(request)
        size = size_in(request, textures=shown.floor is not None)
        return await self._limiter.picture(request, shown.order(size))

    async def _bare_board(self, request: web.Request) -> web.Response:
        return await self._limiter.picture(request, (await self._shown(request)).order(BARE))

    async def _winner(self, request: web.Request) -> web.Response:
        state = (await self._shown(request)).state
        if not state["winners"]:
            raise Refusal(404, "no_winner")
        stored = await Stored.shown(self._bridge.db, state["game"]["id"])
        card = stored.card(request.query.get("seat", ""), await stored.address(self._bridge))
        return await self._limiter.picture(request, Order(card, size_in(request)))
