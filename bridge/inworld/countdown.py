"""The board's countdown, and the confirmations that a table's clock waits for.

A clock starts when the board has shown its question. A deadline acts only when the board has
confirmed a ping sent after it, so that nobody loses a turn to an outage.
"""

import math
from collections.abc import Sequence

from bridge.commands.context import Context
from bridge.inworld import ops, wire
from bridge.inworld.channel import Channel
from bridge.tables.clock import Deadline
from bridge.tables.people import AvatarKey
from bridge.tables.table import Table

REMIND_LEFT = 12
"""Seconds before a deadline at which a silent player gets their dialog again."""

NUDGE_LEFT = 10
LAST_CALL_LEFT = 3
"""The nudge comes this late for one who often takes their time over a roll, and yet makes it."""

BRISK_SECONDS = 20
"""A roll on a clock this short gets the nudge alone."""


class Countdown:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self.stopped = True
        """Whether the board may have stopped counting without being told to."""
        self._shown: Deadline | None = None
        self._warned: Sequence[AvatarKey] = []
        self._reminded: Deadline | None = None
        self._unhurried: set[AvatarKey] = set()
        """Who has rolled in time after a nudge, and has not run out of time since."""
        self._is_brisk = False
        self._clock_op = self._ping_op = 0

    def refresh(self, ctx: Context) -> None:
        channel, deadline = self._channel, ctx.table.deadline
        warned = ctx.table.require_match().waiting_people if deadline else []
        if not self.stopped and deadline is self._shown and warned == self._warned:
            return
        self._note_habit(ctx)
        self._is_brisk = deadline is not None and _is_brisk(ctx.table, deadline)
        if deadline and not deadline.automatic:
            is_late = self._is_brisk and self._unhurried.issuperset(warned)
            key = "board.seconds_left" if is_late or deadline.extended else "pace.nudge"
            nudges = _nudges(ctx, key, warned)
            left = LAST_CALL_LEFT if is_late else NUDGE_LEFT
            channel.send(ops.clock(deadline.left(ctx.now), nudges, left))
        else:
            channel.send(ops.STOP_CLOCK)
        self._shown, self._warned, self.stopped = deadline, warned, False
        self._clock_op, self._ping_op = channel.last, 0

    def _note_habit(self, ctx: Context) -> None:
        """Remember who answered the last clock after its nudge, and forget one who timed out."""
        old = self._shown
        if not (old and self._is_brisk) or ctx.table.paused:
            return
        if old.is_due(ctx.now):
            self._unhurried.difference_update(self._warned)
        elif old.left(ctx.now) <= NUDGE_LEFT < old.seconds:
            self._unhurried.update(self._warned)

    def reminder_in(self, table: Table, now: float) -> float:
        """Seconds until those who are still silent get their dialog again."""
        deadline = table.deadline
        if not deadline or deadline.automatic or deadline is self._reminded:
            return math.inf
        if _is_brisk(table, deadline):
            return math.inf
        return deadline.left(now) - min(REMIND_LEFT, deadline.seconds / 2)

    def reminds(self, table: Table, now: float) -> bool:
        """True once for each clock, when the reminder is due. One that is too late is dropped."""
        if table.deadline is None or self.reminder_in(table, now) > 0:
            return False
        self._reminded = table.deadline
        return table.deadline.left(now) > 0

    def confirms_deadline(self, table: Table, head: wire.Head, now: float) -> bool:
        """Take a request's cursor, which may start the clock. True if the deadline may act."""
        deadline = table.deadline
        if deadline is None or deadline is not self._shown:
            return False
        if deadline.ends is not None:
            return 0 < self._ping_op <= head.cursor and not head.waiting
        waiting = map(AvatarKey, self._channel.slow if self._channel.facts.count("dialog") else ())
        if head.cursor >= self._clock_op and not any(map(table.is_asked, waiting)):
            table.clock.start(now)
        return False

    def ping_if_due(self, table: Table, now: float) -> None:
        if (deadline := table.deadline) and deadline.is_due(now) and not self._ping_op:
            self._channel.send(ops.PING)
            self._ping_op = self._channel.last


def _is_brisk(table: Table, deadline: Deadline) -> bool:
    return deadline.seconds <= BRISK_SECONDS and bool(table.require_match().die)


def _nudges(ctx: Context, key: str, warned: Sequence[AvatarKey]) -> dict[str, list[AvatarKey]]:
    """Who gets each text, with the number in front."""
    nudges: dict[str, list[AvatarKey]] = {}
    for avatar in warned:
        nudges.setdefault(ctx.reader(avatar).words(key), []).append(avatar)
    return nudges
