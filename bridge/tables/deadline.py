"""A question's clock. It starts when the question has been shown, not when it was asked."""

from dataclasses import dataclass

GRACE = 2.0
"""Seconds after a deadline in which an answer still counts."""

BOT_SECONDS = 2
"""A bot waits this long, so that people can follow its play."""


@dataclass(slots=True)
class Deadline:
    seconds: int
    automatic: bool = False
    """Whether nobody is waited for: a bot is to move, or the game holds."""
    ends: float | None = None
    extended: bool = False
    """Whether a player has asked for more time."""

    def left(self, now: float) -> float:
        return self.seconds if self.ends is None else max(0.0, self.ends - now)

    def is_due(self, now: float) -> bool:
        return self.ends is not None and self.due_in(now) <= 0

    def due_in(self, now: float) -> float:
        """Seconds until it takes effect; below zero when that is past."""
        left = self.seconds if self.ends is None else self.ends - now
        return left if self.automatic else left + GRACE
