"""How often each platform lets a script call llHTTPRequest."""

from collections import deque
from dataclasses import dataclass, field


@dataclass
class Window:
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
class Bucket:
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


def for_object(opensim: bool) -> Window | Bucket:
    return Bucket(3, 1) if opensim else Window(25)


def for_owner(opensim: bool) -> Window | Bucket:
    return Bucket(5, 25) if opensim else Window(1000)
