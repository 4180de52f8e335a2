"""The routes of a live table."""

from aiohttp import web

from board_art import Size
from bridge.web import pages
from bridge.web.context import Bridge
from bridge.web.languages import browser_language
from bridge.web.public.address import venue_address
from bridge.web.public.feeds import Feeds
from bridge.web.public.limiter import ViewerLimiter, id_in, size_in
from bridge.web.public.painter import Order
from bridge.web.public.refusals import Refusal
from bridge.web.public.stored import Stored
from bridge.web.public.studio import BARE
from bridge.web.public.table import PublicTable, PublicTables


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
