"""How often one caller may do a thing."""

import math

from aiohttp import web

from bridge.clock import Clock

MOST_CALLERS = 20_000


class Allowance:
    """A burst, and then so many a second, for each caller."""

    def __init__(self, clock: Clock, burst: int, per_second: float, what: str) -> None:
        self._clock, self._burst, self._rate, self._what = clock, burst, per_second, what
        self._credit: dict[str, tuple[float, float]] = {}

    def spend(self, caller: str) -> None:
        """Raises 429 when the caller has none left."""
        now = self._clock.now()
        credit, then = self._credit.pop(caller, (self._burst, now))
        credit = min(self._burst, credit + max(0.0, now - then) * self._rate)
        self._credit[caller] = (credit - 1 if credit >= 1 else credit), now
        if len(self._credit) > MOST_CALLERS:
            del self._credit[next(iter(self._credit))]
        if credit < 1:
            wait = math.ceil((1 - credit) / self._rate)
            raise web.HTTPTooManyRequests(
                text=f"Too many {self._what}. Try again in {wait} s.",
                headers={"Retry-After": str(wait)},
            )

    def refund(self, caller: str) -> None:
        """For an allowance that counts only failures."""
        if caller in self._credit:
            credit, then = self._credit[caller]
            self._credit[caller] = credit + 1, then
