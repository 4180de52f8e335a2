"""Time as the bridge reads it, so that a simulated region can make it run faster."""

import asyncio
import math
import time

_SLOWEST = 0.98
"""The speed at which time runs once the wall clock has been set back, until that catches up."""


class Clock:
    """The wall clock, but that it never goes back or stands still."""

    _origin = -math.inf

    def now(self) -> float:
        """Seconds since 1970."""
        ticks = time.monotonic() * _SLOWEST
        self._origin = max(self._origin, time.time() - ticks)
        return self._origin + ticks

    async def hold(self, release: asyncio.Future[None], seconds: float) -> None:
        """Hold a board's poll until someone sets `release`, or the time is up."""
        timer = asyncio.get_running_loop().call_later(seconds, let_go, release)
        try:
            await release
        finally:
            timer.cancel()


def let_go(release: asyncio.Future[None]) -> None:
    """End a held poll, unless it has ended already."""
    if not release.done():
        release.set_result(None)
