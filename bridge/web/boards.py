"""The routes that boards call, and their limits. docs/operating.md lists those."""

import asyncio
import logging
import re
import time
from collections.abc import Awaitable, Callable
from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler

from bridge.inworld import giveaway, renewing, unpairing, wire
from bridge.ration import MAX_CALLERS
from bridge.store import boards
from bridge.store.database import StoreError
from bridge.tables.cache import NoSuchTable
from bridge.web.context import Bridge
from bridge.web.limits import Allowance
from bridge.web.operations import Metrics

log = logging.getLogger(__name__)

BODY_SECONDS = 10.0

# A burst, and then so many a second.
SIGNED = 2000, 10.0
"""For a table. A script sends one a second; the burst lets a simulated board play at full speed."""
UNSIGNED = 100, 2.0
"""For an address."""
GUESSES_BY_OWNER = 10, 0.1
GUESSES_BY_ADDRESS = 100, 1.0

_TABLE = "[0-9a-f]{24}"
_SYNC = "/t/{table}/sync"
_SYNC_PATH = re.compile(_SYNC.format(table=f"({_TABLE})"))

_TEXT = {"Content-Type": "text/plain; charset=utf-8"}
_NO_TABLE = "There is no such table. Pair the board again."

_Trade = Callable[[bytes], Awaitable[str]]
"""Answers a request that carries a code."""


def _text(body: bytes | str, status: int = 200) -> web.Response:
    data = body.encode() if isinstance(body, str) else body
    return web.Response(body=data, status=status, headers=_TEXT)


def _check_size(size: int) -> None:
    if size > wire.MAX_BYTES:
        raise wire.BadRequest(413, f"A request holds {wire.MAX_BYTES} bytes at most.")


async def _read(request: web.Request) -> bytes:
    _check_size(request.content_length or 0)
    try:
        body = request.content.read_nowait()
        _check_size(len(body))
        # Most bodies come with their headers, and need no timer.
        if not request.content.at_eof():
            async with asyncio.timeout(BODY_SECONDS):
                while chunk := await request.content.readany():
                    body += chunk
                    _check_size(len(body))
    except TimeoutError:
        raise wire.BadRequest(408, f"A body must arrive within {BODY_SECONDS:g} s.") from None
    except (web.RequestPayloadError, ConnectionError):
        raise wire.BadRequest(400, "The body is broken or cut short.") from None
    return body


class _BoardLimiter:
    """Counts a signed request against its table, and any other against its address.

    A table's address is public, and all the boards of a simulator call from one address. So what
    is unsigned never counts against a table, and what is signed never counts against an address.
    """

    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._signed = Allowance(bridge.clock, *SIGNED, "requests from this board")
        self._unsigned = Allowance(bridge.clock, *UNSIGNED, "requests without a right signature")
        self._secrets: dict[str, str] = {}
        """By table. One is out of date from a renewal until the new board's first answer."""
        self._looking: set[str] = set()

    async def admit(self, request: web.Request, table: str, body: bytes) -> str | None:
        """Returns the table's secret if the body is signed with it."""
        secret = self._secrets.get(table) or await self._look_up(request, table)
        if secret and wire.is_signed(secret, "up", body):
            self._signed.spend(table)
            return secret
        self._unsigned.spend(self._bridge.client(request))
        if not secret:
            raise NoSuchTable(table)
        return None  # The switchboard refuses it in turn, and notes that for `doctor`.

    def forget(self, table: str) -> None:
        self._secrets.pop(table, None)

    async def _look_up(self, request: web.Request, table: str) -> str:
        """An address past its allowance gets one look-up at a time, so its honest boards get in."""
        caller, rationed = self._bridge.client(request), False
        try:
            self._unsigned.spend(caller)
            self._unsigned.refund(caller)
        except web.HTTPTooManyRequests:
            if caller in self._looking:
                raise
            self._looking.add(caller)
            rationed = True
        try:
            row = await boards.get(self._bridge.db, table)
        finally:
            if rationed:
                self._looking.remove(caller)
        if row is None:
            return ""
        if len(self._secrets) >= MAX_CALLERS:
            del self._secrets[next(iter(self._secrets))]
        self._secrets[table] = row.secret
        return row.secret


class BoardRoutes:
    def __init__(self, bridge: Bridge, metrics: Metrics) -> None:
        self._bridge, self._metrics = bridge, metrics
        self._limiter = _BoardLimiter(bridge)
        self._by_owner = Allowance(bridge.clock, *GUESSES_BY_OWNER, "wrong pairing codes")
        self._by_address = Allowance(bridge.clock, *GUESSES_BY_ADDRESS, "wrong pairing codes")

    def routes(self) -> list[web.RouteDef]:
        db, clock = self._bridge.db, self._bridge.clock
        trades: dict[str, _Trade] = {
            "/pair": partial(renewing.pair, self._bridge.switchboard),
            "/giveaway": partial(giveaway.describe, db),
            "/giveaway/pair": lambda body: giveaway.pair(db, body, clock.now()),
        }
        return [
            web.post(_SYNC.format(table=f"{{table:{_TABLE}}}"), self._sync_routed),
            *(web.post(path, partial(self._take_code, trade)) for path, trade in trades.items()),
        ]

    def sync_at_once(self, routed: Handler, request: web.Request) -> Awaitable[web.StreamResponse]:
        """Spares a sync the router and the middlewares. docs/benchmarks.md has the figure."""
        is_plain = request.method == "POST" and "Expect" not in request.headers
        if is_plain and (path := _SYNC_PATH.fullmatch(request.raw_path)):
            return self._metrics.count(_SYNC, self._sync(request, path[1]))
        return routed(request)

    async def _sync_routed(self, request: web.Request) -> web.Response:
        return await self._sync(request, request.match_info["table"])

    async def _sync(self, request: web.Request, table: str) -> web.Response:
        try:
            body = await _read(request)
            began = time.perf_counter()
            reply = await self._answer(request, table, body)
        except wire.BadRequest as refusal:
            return _text(str(refusal), refusal.status)
        except NoSuchTable:
            return _text(_NO_TABLE, 404)
        except StoreError as error:
            log.error("Could not save: %s", error)
            return _text("The bridge can't save just now. Nothing was changed.", 503)
        if body.find(b"\n", wire.SIGNATURE_BYTES) > 0:  # It carries events, so it was not held.
            self._metrics.command_seconds.observe(time.perf_counter() - began)
        await asyncio.sleep(0)  # Sending is a step of its own, as in a session's `Steps`.
        return _text(reply)

    async def _answer(self, request: web.Request, table: str, body: bytes) -> bytes:
        bridge = self._bridge
        try:
            signed_with = await self._limiter.admit(request, table, body)
            reply = await bridge.switchboard.sync(table, body, signed_with)
        except (NoSuchTable, wire.BadRequest) as refusal:
            if isinstance(refusal, NoSuchTable):
                self._limiter.forget(table)
            elif refusal.status != 401:
                raise
            if last_words := await unpairing.farewell(bridge.db, table, body, bridge.clock.now()):
                return last_words
            raise
        if signed_with is None:
            self._limiter.forget(table)
        return reply

    async def _take_code(self, trade: _Trade, request: web.Request) -> web.Response:
        try:
            body = await _read(request)
            address = self._bridge.client(request)
            # The owner first, so that one person's mistakes don't use up a simulator's allowance.
            owner = f"{address} {wire.read_pairing(body).owner}"
            self._by_owner.spend(owner)
            self._by_address.spend(address)
            reply = await trade(body)
        except web.HTTPTooManyRequests as refusal:
            return _text(f"refused|{wire.escape(refusal.text or '')}", 429)
        except wire.BadRequest as refusal:
            return _text(f"refused|{wire.escape(str(refusal))}", refusal.status)
        except StoreError as error:
            log.error("Could not pair: %s", error)
            return _text("refused|The bridge can't save just now. Try again soon.", 503)
        self._by_owner.refund(owner)
        self._by_address.refund(address)
        return _text(reply)
