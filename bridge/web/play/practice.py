"""A table with no board. It lives in memory, and what it would save is thrown away."""

import secrets
import uuid
from collections.abc import Callable
from random import SystemRandom

from bridge.commands import upkeep
from bridge.commands.context import Context, Place
from bridge.commands.outputs import Output, Outputs
from bridge.tables.people import AvatarKey
from bridge.tables.table import Snapshot, Table
from bridge.tables.venue import Venue
from bridge.text.wording import DEFAULT_THEME

BOTS = 3
IDLE_SECONDS = 1800
LIFE_SECONDS = 7 * 86400

_SETTINGS = {
    "theme": DEFAULT_THEME,
    "pages": True,
    "dice": "bridge",
    "runners": [],
    "players_run": False,
}
"""Where a practice table departs from its venue."""

_LUCK = 8


def avatar_for(browser: str) -> AvatarKey:
    """One who comes again from the same browser is the same person, under any name."""
    return AvatarKey(str(uuid.uuid5(uuid.NAMESPACE_OID, browser)))


class PracticeSession:
    def __init__(
        self, table_id: str, venue: Venue, owner: AvatarKey, address: str, link: str, now: float
    ) -> None:
        alone = Venue(venue.id, venue.name, venue.settings.model_copy(update=_SETTINGS))
        self.table = Table(table_id, alone, Snapshot(owner))
        self.listeners: list[Callable[[Output], None]] = []
        self.address = address
        """Where friends reach the bridge."""
        self.link = link
        """The secret that opened it. The table lasts no longer than that ticket."""
        self.invitation = secrets.token_urlsafe(12)
        self.used = now
        """When a person last did something here."""
        self.begun: set[AvatarKey] = set()
        """Who has made a move. Until someone has, all may look around in peace."""

    def context(self, now: float) -> Context:
        return Context(self.table, Place(practice=True), now, self.table.venue.language)

    def is_idle(self, now: float) -> bool:
        return now - self.used > IDLE_SECONDS

    def perform(self, change: Callable[[Context], Outputs], now: float) -> None:
        ctx, chance = self.context(now), SystemRandom()
        self.table.supply([chance.randrange(2**24) for _ in range(_LUCK)])
        for output in [*change(ctx), *upkeep.settle(ctx)]:
            for listener in self.listeners:
                listener(output)
        self.table.writes.clear()
        deadline = self.table.deadline
        if ctx.is_alone and deadline and deadline.ends and not deadline.automatic:
            self.table.restart_clock()  # Their last companion has left.

    def due(self, shown: int, now: float) -> Callable[[Context], Outputs] | None:
        """What follows when a page says that it shows question `shown`.

        A page stands in for the board, so nothing happens while nobody is looking.
        """
        table, deadline = self.table, self.table.deadline
        if table.has_work(now):
            return upkeep.tick
        if deadline is None or shown != table.asked:
            return None
        if deadline.is_due(now):
            return upkeep.confirm_deadline
        is_timed = self.begun and not self.context(now).is_alone
        if deadline.ends is None and (is_timed or deadline.automatic):

            def start(ctx: Context) -> Outputs:
                table.clock.start(now)
                yield from ()

            return start
        return None
