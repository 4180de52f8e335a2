"""What an operator watches: health, metrics, and a log without chat or secrets."""

import ipaddress
import logging
import sys
import traceback
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Iterator
from typing import get_args

from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError
from aiohttp.typedefs import Handler
from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from bridge.inworld.switchboard import Switchboard
from bridge.tables.table import Status
from bridge.web import limits
from bridge.web.context import BRIDGE

IDLE_SECONDS = 75
"""For a connection to send a request's headers. Longer than nginx keeps one, so it hangs up."""

_PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP")
_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5)

# Any other error may quote what it could not read: a command, a name, a link.
_QUOTE_NOTHING = (AttributeError, IndexError, NameError, TypeError, ZeroDivisionError)


class Metrics(Collector):
    """Counts in plain numbers, which are cheap, and words them only when asked."""

    def __init__(self, switchboard: Switchboard) -> None:
        self._switchboard = switchboard
        self.answers: Counter[tuple[str, int]] = Counter()
        self.open = self.errors = 0
        self.registry = CollectorRegistry()
        self.command_seconds = Histogram(
            "snl_command_seconds",
            "Time to carry out and save a board's request that has events.",
            buckets=_BUCKETS,
            registry=self.registry,
        )
        ProcessCollector(registry=self.registry)
        self.registry.register(self)

    async def count(self, route: str, answer: Awaitable[web.StreamResponse]) -> web.StreamResponse:
        self.open, status = self.open + 1, 500
        try:
            response = await answer
            status = response.status
            return response
        except web.HTTPException as refusal:
            status = refusal.status
            raise
        finally:
            self.open -= 1
            self.answers[route, status] += 1

    def collect(self) -> Iterator[Metric]:
        answers = CounterMetricFamily("snl_requests", "Answers.", labels=["route", "status"])
        for (route, status), count in self.answers.items():
            answers.add_metric([route, str(status)], count)
        loaded = self._switchboard.tables.loaded()
        statuses = Counter(board.table.status for board in loaded)
        tables = GaugeMetricFamily("snl_tables", "Tables in memory.", labels=["status"])
        for name in get_args(Status):
            tables.add_metric([name], statuses[name])
        held = sum(board.release is not None and not board.release.done() for board in loaded)
        yield from (answers, tables)
        yield GaugeMetricFamily("snl_polls_held", "Boards' polls being held.", held)
        yield GaugeMetricFamily("snl_requests_open", "Requests not yet answered.", self.open)
        yield CounterMetricFamily("snl_errors", "Errors that the bridge has logged.", self.errors)


METRICS = web.AppKey("metrics", Metrics)


class Runner(web.AppRunner):
    """Serves an application with the limits on connections."""

    def __init__(self, app: web.Application, *, shutdown_timeout: float) -> None:
        # No access log: a path holds a table's address or a login link.
        super().__init__(
            app, access_log=None, keepalive_timeout=IDLE_SECONDS, shutdown_timeout=shutdown_timeout
        )

    async def setup(self) -> None:
        await super().setup()
        assert self.server
        limits.limit_connections(self.server, limits.make_room())


@web.middleware
async def _count(request: web.Request, handler: Handler) -> web.StreamResponse:
    resource = request.match_info.route.resource
    route = resource.canonical if resource else "none"
    return await request.app[METRICS].count(route, handler(request))


class _ErrorCount(logging.Handler):
    def __init__(self, metrics: Metrics) -> None:
        super().__init__(logging.ERROR)
        self._metrics = metrics

    def emit(self, record: logging.LogRecord) -> None:
        self._metrics.errors += 1
        # Any handler at all silences logging's last resort, so stand in for it.
        if not logging.root.handlers and logging.lastResort:
            logging.lastResort.handle(record)


async def _count_errors(app: web.Application) -> AsyncIterator[None]:
    counter, logger = _ErrorCount(app[METRICS]), logging.getLogger("bridge")
    logger.addHandler(counter)
    yield
    logger.removeHandler(counter)


def _discreet(record: logging.LogRecord) -> bool:
    """Keep what callers sent out of the log. Python's development mode shows it."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, HttpProcessingError | web.RequestPayloadError):
        return False  # The caller's fault, and aiohttp would quote the request.
    if error and not sys.flags.dev_mode:
        said = error if isinstance(error, _QUOTE_NOTHING) else "(PYTHONDEVMODE=1 shows the message)"
        frames = "".join(traceback.format_tb(error.__traceback__))
        record.exc_text = (
            f"Traceback (most recent call last):\n{frames}{type(error).__name__}: {said}"
        )
    return True


def _is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


async def _metrics(request: web.Request) -> web.Response:
    # The name that was asked for gives away a tunnel that adds no header, and a rebound domain.
    name = request.host.removeprefix("[").rpartition(":")[0].removesuffix("]") or request.host
    proxied = any(header in request.headers for header in _PROXY_HEADERS)
    if proxied or not (_is_loopback(request.remote) and _is_loopback(name)):
        raise web.HTTPNotFound
    return web.Response(
        body=generate_latest(request.app[METRICS].registry),
        headers={"Content-Type": "text/plain; version=0.0.4; charset=utf-8"},
    )


async def _health(request: web.Request) -> web.Response:
    return web.Response(text="snl-bridge ok\n")


def install(app: web.Application) -> None:
    limits.make_room()
    for name in ("aiohttp.server", "bridge.inworld.switchboard"):
        logging.getLogger(name).addFilter(_discreet)
    app[METRICS] = Metrics(app[BRIDGE].switchboard)
    app.middlewares.append(_count)
    app.cleanup_ctx.append(_count_errors)
    app.add_routes([web.get("/healthz", _health), web.get("/metrics", _metrics)])
