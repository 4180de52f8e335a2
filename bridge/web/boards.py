"""The two routes that boards call."""

import logging

from aiohttp import web

from bridge.inworld import wire
from bridge.store.database import StoreError
from bridge.tables.hub import NoSuchTable
from bridge.web.context import Bridge
from bridge.web.limits import Allowance

log = logging.getLogger(__name__)

_TEXT = {"Content-Type": "text/plain; charset=utf-8"}


def _text(body: bytes | str, status: int = 200) -> web.Response:
    data = body.encode() if isinstance(body, str) else body
    return web.Response(body=data, status=status, headers=_TEXT)


async def _read(request: web.Request) -> bytes:
    too_big = wire.BadRequest(413, f"A request holds {wire.MOST_BYTES} bytes at most.")
    if (request.content_length or 0) > wire.MOST_BYTES:
        raise too_big
    body = b""
    try:
        while chunk := await request.content.readany():
            body += chunk
            if len(body) > wire.MOST_BYTES:
                raise too_big
    except (web.RequestPayloadError, ConnectionError):
        raise wire.BadRequest(400, "The body is broken or cut short.") from None
    return body


class BoardRoutes:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._guesses = Allowance(bridge.clock, 10, 0.1, "wrong pairing codes")

    def routes(self) -> list[web.RouteDef]:
        return [web.post("/t/{table:[0-9a-f]{24}}/sync", self.sync), web.post("/pair", self.pair)]

    async def sync(self, request: web.Request) -> web.Response:
        try:
            body = await _read(request)
            return _text(await self._bridge.switchboard.sync(request.match_info["table"], body))
        except wire.BadRequest as refusal:
            return _text(str(refusal), refusal.status)
        except NoSuchTable:
            return _text("There is no such table. Pair the board again.", 404)
        except StoreError as error:
            log.error("Could not save: %s", error)
            return _text("The bridge can't save just now. Nothing was changed.", 503)

    async def pair(self, request: web.Request) -> web.Response:
        caller = self._bridge.client(request)
        try:
            self._guesses.spend(caller)
            reply = await self._bridge.switchboard.pair(await _read(request))
        except web.HTTPTooManyRequests as refusal:
            return _text(f"refused|{wire.escape(refusal.text or '')}", 429)
        except wire.BadRequest as refusal:
            return _text(f"refused|{wire.escape(str(refusal))}", refusal.status)
        except StoreError as error:
            log.error("Could not pair: %s", error)
            return _text("refused|The bridge can't save just now. Try again soon.", 503)
        self._guesses.refund(caller)
        return _text(reply)
