"""The line between the region and the web: real HTTP, with delays and faults drawn from a seed."""

from __future__ import annotations

import asyncio
import math
import random
import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import aiohttp

from bridge.sim.clock import Timeline
from bridge.sim.language import Key
from bridge.sim.limits import Breach

_TEXT_TYPE = re.compile(
    r"text/.*|application/(json|xml|(x-)?javascript|(xhtml|atom|rss|llsd)\+xml"
    r"|x-www-form-urlencoded)"
)
_LINE_END = re.compile("\r\n|[\r\f\x85\u2028\u2029]")


class Caller(NamedTuple):
    """What the network knows of a script."""

    thing: str
    owner: str
    server_errors: deque[float]
    post: Callable[..., None]
    """Gives its object an event."""


@dataclass(frozen=True, eq=False)
class Request:
    key: str
    caller: Caller
    url: str
    method: str
    headers: dict[str, str]
    body: str
    reply_bytes: int


class Reply(NamedTuple):
    status: int
    body: bytes
    content_type: str = "text/html"
    charset: str | None = "utf-8"


class Exchange(NamedTuple):
    """A request and what the script got for it, logged when it got it."""

    time: float
    key: str
    url: str
    body: str
    status: int
    reply: str
    sent: float


class Network:
    """The faults are fields to set at any time; each share runs from 0 to 1."""

    def __init__(self, time: Timeline, chance: random.Random) -> None:
        self.latency = (0.02, 0.06)  # seconds, each way
        self.loss = 0.0  # share of requests lost, and of replies
        self.repeat = 0.0  # share of requests that reach the server twice
        self.reorder = 0.0  # most seconds of extra delay, each way
        self.cut = 0.0  # share of replies that end early
        self.proxy_errors = 0.0  # share answered by a proxy, half after reaching the server
        self.down = False  # every connection is refused
        self.filtered = False  # the region's outbound filter refuses the address
        self.log: deque[Exchange] = deque(maxlen=10_000)
        self._time, self._chance = time, chance
        self._session: aiohttp.ClientSession | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._flying: dict[Request, float] = {}
        self._waiting: deque[Request] = deque()
        self._throttles: dict[str, _Window | _Bucket] = {}
        self._throttled_until: dict[str, float] = {}

    @property
    def in_flight(self) -> int:
        """Requests for which a script still awaits an answer."""
        return len(self._flying) + len(self._waiting)

    def open(self) -> None:
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(total=self._time.flavour.http_timeout),
        )

    async def close(self) -> None:
        self.drop_all()
        session, self._session = self._session, None
        # Otherwise a server would wait out its shutdown for polls that virtual time never ends.
        self._time.agenda.release_holds()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        if session:
            await session.close()

    def drop_all(self) -> None:
        self._flying.clear()
        self._waiting.clear()

    def throttle(self, thing: str) -> None:
        """Throttle the object with this key, as its owner's other objects can cause."""
        self._throttled_until[thing] = self._time.now + self._time.flavour.throttle_seconds

    def holds_back(self, thing: str) -> bool:
        """Whether a call meets a throttle, which it then prolongs."""
        if is_throttled := self._time.now < self._throttled_until.get(thing, -math.inf):
            self.throttle(thing)
        return is_throttled

    def charge(self, caller: Caller) -> None:
        """Count a call against the throttles."""
        now, opensim = self._time.now, self._time.flavour.opensim
        for who, key, make in (
            ("object", caller.thing, _for_object),
            ("owner", caller.owner, _for_owner),
        ):
            if key not in self._throttles:
                self._throttles[key] = make(opensim)
            if not self._throttles[key].allows(now):
                raise Breach(f"HTTP is throttled: an {who} may make {self._throttles[key]}")
        errors = caller.server_errors
        if not opensim and len(errors) == errors.maxlen and errors[0] > now - 60:
            raise Breach("HTTP is throttled: five replies of status 500 or more in 60 s")

    def send(self, request: Request) -> None:
        if self._session is None:
            raise RuntimeError("use the region in `async with` before a script calls HTTP")
        self._waiting.append(request)
        self._start_next()

    def _start_next(self) -> None:
        flavour, at = self._time.flavour, self._time.at
        if not self._waiting or len(self._flying) == flavour.http_threads:
            return
        request = self._waiting.popleft()
        self._flying[request] = self._time.now
        at(flavour.http_timeout, partial(self._deliver, request, Reply(499, b"Request timeout")))
        if self._happens(self.loss):
            return
        answered = True
        if self._happens(self.proxy_errors):
            error = _proxy_error(self._chance.choice((502, 503, 504)))
            at(self._delay() + self._delay(), partial(self._deliver, request, error))
            if self._happens(0.5):
                return
            answered = False
        at(self._delay(), partial(self._arrive, request, answered))
        if self._happens(self.repeat):
            at(self._delay() + self._chance.uniform(0, 2), partial(self._arrive, request, False))

    def _happens(self, share: float) -> bool:
        return share > 0 and self._chance.random() < share

    def _delay(self) -> float:
        return self._chance.uniform(*self.latency) + self._chance.uniform(0, self.reorder)

    def _arrive(self, request: Request, answered: bool) -> None:
        if self._session is not None:
            ticket = self._time.agenda.open_request()
            task = asyncio.create_task(self._fetch(self._session, request, ticket, answered))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def _fetch(
        self, session: aiohttp.ClientSession, request: Request, ticket: int, answered: bool
    ) -> None:
        reply = _proxy_error(self._time.flavour.refused_status)
        try:
            if not self.down:
                async with session.request(
                    request.method, request.url, headers=request.headers, data=request.body.encode()
                ) as got:
                    reply = Reply(got.status, await got.read(), got.content_type, got.charset)
        except TimeoutError:
            answered = False
        except (aiohttp.ClientError, ValueError):
            pass  # the script sees a refusal
        finally:
            then = partial(self._send_back, request, reply) if answered else bool
            self._time.agenda.close_request(ticket, then)

    def _send_back(self, request: Request, reply: Reply) -> None:
        if self._happens(self.loss):
            return
        if reply.body and self._happens(self.cut):
            reply = reply._replace(body=reply.body[: self._chance.randrange(len(reply.body))])
        self._time.at(self._delay(), partial(self._deliver, request, reply))

    def _deliver(self, request: Request, reply: Reply) -> None:
        if (sent := self._flying.pop(request, None)) is None:
            return
        self._start_next()
        read = _as_opensim if self._time.flavour.opensim else _as_second_life
        status, metadata, text = read(reply, request.reply_bytes)
        now, caller = self._time.now, request.caller
        if status >= 500:
            caller.server_errors.append(now)
        self.log.append(Exchange(now, caller.thing, request.url, request.body, status, text, sent))
        caller.post("http_response", Key(request.key), status, metadata, text)


def _proxy_error(status: int) -> Reply:
    if status == 499:
        return Reply(status, b"Connection refused")
    return Reply(status, b"<html>\n<body>\n<h1>Error %d</h1>\n</body>\n</html>\n" % status)


def _as_opensim(reply: Reply, limit: int) -> tuple[int, list[int], str]:
    return reply.status, [], _LINE_END.sub("\n", reply.body[:limit].decode(errors="replace"))


def _as_second_life(reply: Reply, limit: int) -> tuple[int, list[int], str]:
    if reply.body and not _TEXT_TYPE.fullmatch(reply.content_type):
        return 415, [], "Unsupported or unknown Content-Type."
    utf8 = (reply.charset or "").lower() == "utf-8"
    text = reply.body[:limit].decode("utf-8" if utf8 else "latin-1", "ignore")
    return reply.status, [0, limit] if len(reply.body) > limit else [], text


@dataclass
class _Window:
    """Second Life: so many requests in any twenty seconds."""

    limit: int
    _times: deque[float] = field(default_factory=deque)

    def allows(self, now: float) -> bool:
        while self._times and self._times[0] <= now - 20:
            self._times.popleft()
        self._times.append(now)
        return len(self._times) <= self.limit

    def __str__(self) -> str:
        return f"{self.limit} requests in 20 s"


@dataclass
class _Bucket:
    """OpenSimulator: any credit at all buys a request, so the balance can fall below zero."""

    burst: int
    rate: int
    _credit: float = 0.0
    _last: float = -1e9

    def allows(self, now: float) -> bool:
        self._credit = min(self.burst, self._credit + (now - self._last) * self.rate)
        self._last = now
        if self._credit <= 0:
            return False
        self._credit -= 1
        return True

    def __str__(self) -> str:
        return f"a burst of {self.burst}, then {self.rate} a second"


def _for_object(opensim: bool) -> _Window | _Bucket:
    return _Bucket(3, 1) if opensim else _Window(25)


def _for_owner(opensim: bool) -> _Window | _Bucket:
    return _Bucket(5, 25) if opensim else _Window(1000)
