"""What stands before every public route: limits, and a pace that lets rolls by."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from aiohttp import web

from board_art import Size
from bridge.store.database import StoreError
from bridge.tables.cache import NoSuchTable
from bridge.web import pages
from bridge.web.context import Bridge
from bridge.web.limits import Allowance
from bridge.web.public.painter import DrawingFailed, Order, Painter
from bridge.web.public.refusals import Refusal, answer, busy, missing
from bridge.web.public.studio import RECAP

log = logging.getLogger(__name__)

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

MAX_REQUESTS = 600
"""In hand at once, streams apart."""

PACE = 0.001
"""Seconds left to the tables between one viewer's turn and the next's."""

_ID = re.compile("[0-9a-f]{24}")


def id_in(request: web.Request, part: str) -> str:
    if not _ID.fullmatch(request.match_info[part]):
        raise missing()
    return request.match_info[part]


def number_in(request: web.Request, key: str, default: int) -> int:
    text = request.query.get(key)
    if text is None:
        return default
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise Refusal(400, "number", key=key)
    return int(text)


def size_in(request: web.Request, *, textures: bool = False) -> Size:
    """`textures` is for the board of a game that is played on its picture."""
    sizes = list(Size) if textures else [Size.SQUARE, Size.PREVIEW]
    if (size := request.query.get("size", Size.SQUARE)) not in sizes:
        raise Refusal(400, "size", sizes=", ".join(sizes))
    return Size(size)


class ViewerLimiter:
    def __init__(self, bridge: Bridge, painter: Painter) -> None:
        self._bridge, self._painter = bridge, painter
        self._requests = Allowance(bridge.clock, 120, 20, "requests")
        self._drawings = Allowance(bridge.clock, 30, 3, "new pictures")
        self._whole_games = Allowance(bridge.clock, 10, 0.1, "downloads")
        self._searches = Allowance(bridge.clock, 20, 1, "searches")
        self._in_hand = 0
        self._turnstile = asyncio.Lock()

    def get(self, path: str, handler: Handler, *, stream: bool = False) -> web.RouteDef:
        async def guarded(request: web.Request) -> web.StreamResponse:
            try:
                self._spend(self._requests, request)
                with self._counted():
                    await self._turn()
                    if not stream:
                        return await handler(request)
                return await handler(request)
            except web.HTTPError as error:
                return answer(request, error)
            except NoSuchTable:
                return answer(request, missing())
            except (StoreError, DrawingFailed) as error:
                log.error("Could not serve %s: %s", path, error)
                return answer(request, busy("trouble"))

        return web.get(path, guarded, allow_head=not stream)

    def caller(self, request: web.Request) -> str:
        """Empty for this machine, since everyone who comes through a tunnel seems to be it."""
        caller = self._bridge.client(request)
        return "" if caller in ("127.0.0.1", "::1") else caller

    def spend_download(self, request: web.Request) -> None:
        """Before reading a whole game."""
        self._spend(self._whole_games, request)

    def spend_search(self, request: web.Request) -> None:
        self._spend(self._searches, request)

    def asked_at(self, request: web.Request) -> str:
        """The bridge's address as the browser has it."""
        behind = self._bridge.config.behind_proxy
        forwarded = behind and request.headers.get("X-Forwarded-Proto") == "https"
        return f"{'https' if forwarded else request.scheme}://{request.host}"

    async def picture(self, request: web.Request, order: Order) -> web.Response:
        # A browser may keep it, but must ask each time whether it still stands.
        headers = pages.HEADERS | {"ETag": f'"{order.tag}"', "Cache-Control": "private, no-cache"}
        if any(tag.value in (order.tag, "*") for tag in request.if_none_match or ()):
            return web.Response(status=304, headers=headers)
        if not self._painter.has(order) and order.form != RECAP:
            self._spend(self._drawings, request)
        try:
            data = await self._painter.paint(order)
        except web.HTTPServiceUnavailable:
            raise Refusal(503, "drawing", wait=3) from None
        await self._turn()
        return web.Response(body=data, content_type=order.content_type, headers=headers)

    async def _turn(self) -> None:
        """Let viewers through singly: a crowd in one pass of the loop would hold up a roll."""
        if self._turnstile.locked():
            async with self._turnstile:
                await asyncio.sleep(PACE)
        else:  # The first goes at once, and it is whoever follows that waits.
            await self._turnstile.acquire()
            asyncio.get_running_loop().call_later(PACE, self._turnstile.release)

    @contextmanager
    def _counted(self) -> Iterator[None]:
        if self._in_hand >= MAX_REQUESTS:
            raise busy("crowded")
        self._in_hand += 1
        try:
            yield
        finally:
            self._in_hand -= 1

    def _spend(self, allowance: Allowance, request: web.Request) -> None:
        try:
            if caller := self.caller(request):
                allowance.spend(caller)
        except web.HTTPTooManyRequests as error:
            wait = int(error.headers["Retry-After"])
            raise Refusal(429, "too_many", wait=wait, seconds=wait) from None
