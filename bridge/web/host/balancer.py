"""Playing drafts many times over, outside the serving process, with a fair share for each venue."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from aiohttp import web

from bridge import isolated
from bridge.clock import Clock
from bridge.web.limits import Allowance

BURST = 10
PER_SECOND = 0.1
MAX_WAITING = 8
SECONDS = 60
MEGABYTES = 400

Result = TypeVar("Result")


class Balancer:
    """One process runs at a time, and a venue has one place in the queue for it."""

    def __init__(self, clock: Clock) -> None:
        self._thread = ThreadPoolExecutor(1, "balancer")
        self._allowance = Allowance(clock, BURST, PER_SECOND, "trials of a board")
        self._waiting: set[str] = set()

    async def run(self, venue: str, call: Callable[[], Result]) -> Result:
        """Raises 429 or 503 to say "later", and what `isolated.run` does."""
        if venue in self._waiting or len(self._waiting) >= MAX_WAITING:
            raise web.HTTPServiceUnavailable(
                text="Another board is being tried.", headers={"Retry-After": "3"}
            )
        self._allowance.spend(venue)
        self._waiting.add(venue)
        work = partial(isolated.run, call, seconds=SECONDS, megabytes=MEGABYTES, yielding=True)
        job = asyncio.wrap_future(self._thread.submit(work))
        # The place is taken for as long as the process runs, even if its asker has gone.
        job.add_done_callback(lambda _: self._waiting.remove(venue))
        return await asyncio.shield(job)

    async def close(self, _: web.Application) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)


BALANCER = web.AppKey("balancer", Balancer)
