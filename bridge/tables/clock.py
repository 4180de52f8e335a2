"""The open question's number and its clock, which starts when the question has been shown."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from bridge.games.rules import Question, Refused
from bridge.tables.records import Unstored

Pace = Literal["house", "relaxed"]
PACES: dict[Pace, int] = {"house": 1, "relaxed": 3}
"""What each multiplies the game's seconds by."""

OWN_CLOCKS = range(5, 601)
MORE_SECONDS = 30
"""What a player can ask for, once a question."""
READING_SECONDS = 10
"""A shorter hold only lets a line be read. It is the same at any pace."""
BOT_SECONDS = 2
"""A bot waits this long, so that people can follow its play."""

GRACE = 2.0
"""Seconds after a deadline in which an answer still counts."""
LATE_SECONDS = 10
"""A terminal that confirms this long after a deadline was cut off, so the clock starts afresh."""
LONG_WAIT = 5
"""Seconds after which a gamerunner may be reaching for Skip."""
REACTION_SECONDS = 1.5


def is_for_reading(question: Question) -> bool:
    return not question.seats and question.seconds < READING_SECONDS


@dataclass(slots=True)
class Deadline:
    """One run of the clock. A terminal knows that it must count afresh when this is replaced."""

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


@dataclass(slots=True)
class QuestionClock:
    """Only the number is stored, so a restart gives a fresh clock."""

    _asked: int = 0
    _deadline: Unstored[Deadline | None] = None
    _long_wait_ended: Unstored[float] = -math.inf

    @property
    def asked(self) -> int:
        """Counts the table's questions. Unlike a game's own number, an undo never repeats it."""
        return self._asked

    @property
    def deadline(self) -> Deadline | None:
        return self._deadline

    def goes_on_by_itself(self, now: float) -> bool:
        """Whether a bot or a hold has waited long enough. That needs no confirmation."""
        deadline = self._deadline
        return deadline is not None and deadline.automatic and deadline.is_due(now)

    def was_cut_off(self, now: float) -> bool:
        """Whether the deadline is confirmed too late to act."""
        return self._deadline is not None and self._deadline.due_in(now) < -LATE_SECONDS

    def has_just_moved_on(self, now: float) -> bool:
        """Whether a skip that comes now was likely meant for the question before."""
        return 0 <= now - self._long_wait_ended < REACTION_SECONDS

    def next_question(self, now: float) -> None:
        if (old := self._deadline) and old.seconds - old.left(now) >= LONG_WAIT:
            self._long_wait_ended = now
        self._asked += 1
        self.stop()

    def stop(self) -> None:
        self._deadline = None

    def allow(self, seconds: int, *, automatic: bool) -> None:
        """A clock that is already there gives way to a longer one, and is never cut short."""
        old = self._deadline
        if old is None or seconds > old.seconds or old.automatic > automatic:
            self._deadline = Deadline(seconds, automatic)

    def start(self, now: float) -> None:
        """The terminal has shown the open question."""
        if self._deadline and self._deadline.ends is None:
            self._deadline.ends = now + self._deadline.seconds

    def extend(self) -> None:
        """Give the time that a player may ask for. Raises Refused the second time."""
        if self._deadline and self._deadline.extended:
            raise Refused("extended_already")
        self._add(MORE_SECONDS, asked_for=True)

    def refill(self, whole: int, now: float) -> None:
        """Give the question its `whole` time again, up to three times that in all."""
        if (old := self._deadline) and old.ends is not None:
            most = 3 * whole + MORE_SECONDS * old.extended
            self._add(min(math.ceil(whole - (old.ends - now)), most - old.seconds))

    def postpone(self, lost: float, now: float) -> None:
        if (deadline := self._deadline) and deadline.ends is not None:
            deadline.ends = min(deadline.ends + lost, now + deadline.seconds)

    def _add(self, more: int, *, asked_for: bool = False) -> None:
        if (old := self._deadline) and more > 0:
            ends, extended = (
                None if old.ends is None else old.ends + more,
                old.extended or asked_for,
            )
            self._deadline = replace(old, seconds=old.seconds + more, ends=ends, extended=extended)
