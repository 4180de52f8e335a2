"""Virtual time, and the one agenda of coming events that every region on a clock shares."""

import asyncio
import contextlib
import heapq
import itertools
import math
import time
from collections.abc import Callable
from functools import partial

from bridge.clock import Clock, let_go
from bridge.sim.limits import Flavour

Callback = Callable[[], object]


class VirtualClock(Clock):
    """Time that moves only when a region runs, and only while the bridge has nothing to do."""

    def __init__(self, start: float = 1.8e9) -> None:
        self.time = start
        self.holds: list[asyncio.Future[None]] = []
        self.agenda = Agenda(self)

    def now(self) -> float:
        return self.time

    async def hold(self, release: asyncio.Future[None], seconds: float) -> None:
        self.agenda.at(self.time + seconds, partial(let_go, release))
        self.holds.append(release)
        self.agenda.stir()
        try:
            await release
        finally:
            self.holds.remove(release)

    def parked(self) -> int:
        return sum(not release.done() for release in self.holds)


class Agenda:
    """A heap of callbacks, run in order of time and then of arrival."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self._heap: list[tuple[float, int, Callback]] = []
        self._serial = itertools.count()
        self._open = 0
        self._fresh = False
        self._finished: list[tuple[int, Callback]] = []
        self._stirred: asyncio.Future[None] | None = None

    def at(self, when: float, callback: Callback) -> None:
        heapq.heappush(self._heap, (when, next(self._serial), callback))
        self.stir()

    def open_request(self) -> int:
        """Note that a real request has left, and give it a ticket."""
        self._open += 1
        self._fresh = True
        return next(self._serial)

    def close_request(self, ticket: int, then: Callback) -> None:
        self._open -= 1
        self._finished.append((ticket, then))
        self.stir()

    def release_holds(self) -> None:
        if isinstance(self.clock, VirtualClock):
            for release in self.clock.holds:
                let_go(release)

    def stir(self) -> None:
        if self._stirred is not None:
            let_go(self._stirred)

    async def run(self, seconds: float, done: Callable[[], object], pace: float) -> bool:
        """Work through the agenda until `done()`, which gives True, or for `seconds`."""
        clock, heap = self.clock, self._heap
        began, wall = clock.now(), time.monotonic()
        end = began + seconds
        while True:
            if isinstance(clock, VirtualClock):
                while self._open and self._open > clock.parked():
                    await self._rest(math.inf)
            self._fresh = False
            if self._finished:
                # By ticket, since the order in which sockets answer is chance.
                finished, self._finished = sorted(self._finished), []
                for _, then in finished:
                    then()
            now = clock.now()
            if heap and heap[0][0] <= min(now, end):
                while heap and heap[0][0] <= now and not self._fresh:
                    heapq.heappop(heap)[2]()
                continue
            if done():
                return True
            if now >= end:
                return False
            target = min(heap[0][0], end) if heap else end
            if not isinstance(clock, VirtualClock):
                await self._rest(target - now)
            elif pace:
                await self._rest((target - began) / pace - (time.monotonic() - wall))
                clock.time = max(now, min(target, began + (time.monotonic() - wall) * pace))
            else:
                clock.time = target

    async def _rest(self, seconds: float) -> None:
        self._stirred = asyncio.get_running_loop().create_future()
        try:
            if seconds == math.inf:
                await self._stirred
            else:
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self._stirred, max(seconds, 1e-4))
        finally:
            self._stirred = None


class Timeline:
    """One region's time: the agenda, its platform's delays, and when it is up."""

    def __init__(self, clock: Clock, flavour: Flavour) -> None:
        self.clock, self.flavour = clock, flavour
        self.agenda = clock.agenda if isinstance(clock, VirtualClock) else Agenda(clock)
        self.up_at = self.now

    @property
    def now(self) -> float:
        return self.clock.now()

    @property
    def up(self) -> bool:
        return self.now >= self.up_at

    def at(self, delay: float, callback: Callable[[], object]) -> None:
        self.agenda.at(self.clock.now() + delay, callback)
