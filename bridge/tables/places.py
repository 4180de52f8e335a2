"""What is kept for one who crashes or walks off: their place, and how they stood in a match."""

from collections.abc import Mapping
from typing import NamedTuple

from bridge.games.rules import Seat
from bridge.tables.people import Person
from bridge.tables.table import Table

KEPT_MINUTES = 10


class Changes(NamedTuple):
    kept: list[Person]
    returned: list[Person]
    overdue: list[Person]
    """The caller has them leave."""


def note_figures(table: Table, seat: Seat, figures: Mapping[str, int]) -> None:
    table.require_match().stored.left_at[seat] = dict(figures)


def take_figures(table: Table, seat: Seat) -> Mapping[str, int]:
    """Those that were noted when this player went, if any."""
    return table.require_match().stored.left_at.pop(seat, {})


def follow(table: Table, now: float) -> Changes:
    """Bring the kept places up to date. A running match's players need none."""
    snapshot, party, match = table.snapshot, table.party, table.match
    was = snapshot.kept
    if not (was or snapshot.absent or snapshot.idle):
        return Changes([], [], [])
    missing = [a for a in snapshot.absent if not (match and table.running and match.plays(a))]
    snapshot.kept = {a: was.get(a, now + KEPT_MINUTES * 60) for a in missing if a in party}
    # A ready check waits for one who is relogging, but not for one who left during the game.
    long_gone = [avatar for avatar in snapshot.absent if avatar not in missing]
    returned = [avatar for avatar in was if avatar in party and avatar not in snapshot.absent]
    idle = dict.fromkeys([*snapshot.idle, *long_gone])
    snapshot.idle = [avatar for avatar in idle if avatar in party and avatar not in returned]
    return Changes(
        [party[avatar] for avatar in snapshot.kept if avatar not in was],
        [party[avatar] for avatar in returned],
        [party[avatar] for avatar, until in snapshot.kept.items() if until <= now],
    )
