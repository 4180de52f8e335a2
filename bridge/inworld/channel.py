"""The line to one board: who is at the other end, and what each side has had from the other."""

from bisect import bisect
from dataclasses import dataclass, field
from itertools import accumulate

from bridge.inworld import ops, wire
from bridge.inworld.health import Health
from bridge.inworld.info import BoardInfo
from bridge.text.fit import size

SILENT_SECONDS = 60
"""After this long a board's table goes to a new object of the same owner."""

MAX_OPERATIONS = 400
MAX_DIALOGS = 64
DIALOG_BACKLOG = 2.0
"""Seconds of sleep that a dialog script may have ahead of it; its event queue fills meanwhile."""
EVENT_SECONDS = 0.025
"""Every report and dialog is a link message, on which each script spends a frame."""


@dataclass(slots=True)
class Channel:
    object: str
    displaced: list[str] = field(default_factory=list)
    """Copies, which get the table only when the owner says so."""
    rival: str = ""
    boot: str = ""
    first_boot: str = ""
    """The one that followed the pairing, once there has been another."""
    epoch: int = 0
    acked: int = 0
    """The last report taken."""
    done: int = 0
    """The last operation that the board has confirmed. `outbox` starts after it."""
    outbox: list[str] = field(default_factory=list)
    slow: dict[str, str] = field(default_factory=dict)
    """Operations that wait for a free dialog script. A dialog is filed under its avatar."""
    busy_until: float = 0.0
    asked: int = 0
    asked_at: int = 0
    """The first operation that told of question `asked`."""
    paused_at: int = 0
    """The first operation after the latest PAUSE."""
    facts: BoardInfo = field(default_factory=BoardInfo)
    hello_due: float = 0.0
    """Since when the board has owed a hello; 0 if it owes none."""
    names_forgotten: bool = False
    """Whether the operations that wait may name someone who has been forgotten."""
    pulled: list[str] = field(default_factory=list)
    """Pieces that have been pulled, with no yes, since the board's pieces were last drawn."""
    media: str = ""
    texture_asked: str = ""
    """Asked for only once: the owner may have put it straight on the face."""
    nights_asked: list[str] = field(default_factory=list)
    """The textures for themed nights that the owner knows it to lack."""
    dark_told: str = ""
    """The texture for want of which the gamerunners know the top to be dark."""
    renewal_told: int = 0
    """The latest release of the scripts that the owner has been told of."""
    renews: BoardInfo | None = None
    """The board that this one replaces, until this one has said hello."""
    health: Health = field(default_factory=Health)

    @property
    def is_first_run(self) -> bool:
        """Whether the script at the other end has run without a break since it was paired.

        A board's secret can be read by its next owner, and any key can be forged. But a boot is
        only in the script's memory, and the bridge never tells it to another.
        """
        return self.first_boot in ("", self.boot)

    @property
    def last(self) -> int:
        return self.done + len(self.outbox)

    def follows(self, head: wire.Head) -> bool:
        """Whether a request goes on from what this side knows."""
        return (
            (head.object, head.boot, head.epoch) == (self.object, self.boot, self.epoch)
            and head.first <= self.acked + 1
            and head.cursor <= self.last
        )

    def hand_to(self, key: str) -> None:
        others = [other for other in self.displaced if other != key]
        self.displaced = [*others, self.object][-16:]
        self.first_boot = self.first_boot or self.boot
        self.object, self.rival, self.boot = key, "", ""
        self.facts.rating = "UNKNOWN"  # It may stand in another region.

    def open_epoch(self, head: wire.Head) -> None:
        self.first_boot = self.first_boot or self.boot
        self.boot, self.epoch = head.boot, head.epoch
        self.acked, self.done = head.first - 1, head.cursor
        self.outbox, self.slow, self.asked_at, self.paused_at = self._holds(), {}, 0, 0

    def confirm(self, cursor: int) -> None:
        if cursor > self.done:
            del self.outbox[: cursor - self.done]
            self.done = cursor
        if not self.outbox:
            self.names_forgotten = False

    def acknowledge(self, number: int) -> None:
        self.acked = number
        self.busy_until += EVENT_SECONDS

    def send(self, *operations: str) -> None:
        self.outbox += operations

    def send_slow(self, key: str, operation: str, *, first: bool = False) -> None:
        self.slow.pop(key, None)
        if first:
            self.slow = {key: operation, **self.slow}
        elif len(self.slow) < MAX_DIALOGS:
            self.slow[key] = operation

    def release_slow(self, now: float) -> None:
        """Number as many of the slow operations as the dialog scripts can take."""
        if not (self.slow and (scripts := self.facts.count("dialog"))):
            return
        # Those of a reply that was lost have yet to be shown.
        unshown = [op[0] for op in self.outbox].count("*") / scripts
        start = min(max(self.busy_until, now + unshown), now + DIALOG_BACKLOG)
        keys = list(self.slow)[: int((now + DIALOG_BACKLOG - start) * scripts + 0.01)]
        self.busy_until = start + len(keys) * (1 / scripts + EVENT_SECONDS)
        for key in keys:
            # Two dialogs for one avatar in one reply could be shown in either order.
            older = (f"*menu|{key}|", f"*box|{key}|")
            self.outbox = [ops.PING if op.startswith(older) else op for op in self.outbox]
            self.outbox.append(self.slow.pop(key))

    def drop_backlog(self) -> bool:
        """A board that has fallen far behind gets the present, not the past."""
        if len(self.outbox) <= MAX_OPERATIONS:
            return False
        self.done, self.outbox = self.last, self._holds()
        return True

    def drop_unsent(self) -> None:
        self.done, self.outbox, self.slow = self.last, self._holds(), {}

    def _holds(self) -> list[str]:
        """What must outlast a dropped outbox, or a rider could be carried after a pull unasked."""
        return list({link: op for op in self.outbox if (link := ops.link_held(op))}.values())

    def reply(self, head: wire.Head, hold: int, rest: float) -> list[str]:
        """Whole operations from the board's cursor on, as many as fit."""
        start = max(head.cursor, self.done)
        pending = self.outbox[start - self.done :]
        if pending and size(pending[0]) > ops.MAX_BYTES:
            pending[0] = ops.PING  # It would never fit, and nothing could pass it.
        first = f"ok|{head.boot}|{head.epoch}|{self.acked}|{start + 1}|{hold}|{rest:.1f}|"
        room = head.room - wire.SIGNATURE_BYTES - len(first) - 3
        count = len(pending)
        if size("\n".join(pending)) >= room:
            count = bisect(list(accumulate(size(operation) + 1 for operation in pending)), room)
        return [f"{first}{len(pending) - count}", *pending[:count]]
