"""A burst, and then so many a second, for each caller."""

from bridge.clock import Clock

MAX_CALLERS = 20_000


class Ration:
    def __init__(self, clock: Clock, burst: int, per_second: float) -> None:
        self._clock, self._burst, self._rate = clock, burst, per_second
        self._credit: dict[str, tuple[float, float]] = {}

    def take(self, caller: str) -> float:
        """0 if the caller had one left; else the seconds until it has."""
        now = self._clock.now()
        credit, then = self._credit.pop(caller, (self._burst, now))
        credit = min(self._burst, credit + max(0.0, now - then) * self._rate)
        self._credit[caller] = (credit - 1 if credit >= 1 else credit), now
        if len(self._credit) > MAX_CALLERS:
            del self._credit[next(iter(self._credit))]
        return max(0.0, (1 - credit) / self._rate)

    def refund(self, caller: str) -> None:
        """For a ration that counts only failures."""
        if caller in self._credit:
            credit, then = self._credit[caller]
            self._credit[caller] = credit + 1, then
