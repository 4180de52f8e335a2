"""The board's countdown, and the confirmations that a table's clock waits for.

A clock starts when the board has shown its question. A deadline acts only when the board has
confirmed a ping sent after it, so that nobody loses a turn to an outage.
"""

from bridge.commands.context import Context
from bridge.inworld import ops, wire
from bridge.inworld.channel import Channel
from bridge.tables import timing
from bridge.tables.deadline import Deadline
from bridge.tables.people import AvatarKey
from bridge.tables.table import Table


class Countdown:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self.stopped = True
        """Whether the board may have stopped counting without being told to."""
        self._shown: Deadline | None = None
        self._clock_op = self._ping_op = 0

    def refresh(self, ctx: Context) -> None:
        channel, deadline = self._channel, ctx.table.deadline
        if not self.stopped and deadline is self._shown:
            return
        if deadline and not deadline.automatic:
            warning = ctx.words("board.seconds_left")
            channel.send(ops.clock(deadline.left(ctx.now), warning, _warned(ctx.table)))
        else:
            channel.send(ops.STOP_CLOCK)
        self._shown, self.stopped = deadline, False
        self._clock_op, self._ping_op = channel.last, 0

    def confirms_deadline(self, table: Table, head: wire.Head, now: float) -> bool:
        """Take a request's cursor, which may start the clock. True if the deadline may act."""
        deadline = table.deadline
        if deadline is None or deadline is not self._shown:
            return False
        if deadline.ends is not None:
            return 0 < self._ping_op <= head.cursor and not head.waiting
        waiting = map(AvatarKey, self._channel.slow if self._channel.facts.count("dialog") else ())
        if head.cursor >= self._clock_op and not any(map(table.is_asked, waiting)):
            timing.start_clock(table, now)
        return False

    def ping_if_due(self, table: Table, now: float) -> None:
        if table.deadline and table.deadline.is_due(now) and not self._ping_op:
            self._channel.send(ops.PING)
            self._ping_op = self._channel.last


def _warned(table: Table) -> list[AvatarKey]:
    """Only one who is asked alone, since of several some may have answered."""
    match, question = table.require_match(), table.question
    who = match.person(question.seats[0]) if question and len(question.seats) == 1 else None
    return [who.avatar] if who else []
