"""The end of an evening: after four hours without a move, or when a gamerunner says so.

A gamerunner's choices end with it, and so do the standings and the queue for seats.
"""

from bridge.tables.evening import Evening
from bridge.tables.records import Snapshot

LONGEST_BREAK = 4 * 3600


def is_due(snapshot: Snapshot, now: float) -> bool:
    """Whether an evening has run out, and has yet to be ended."""
    if snapshot.quiet_since is None or now - snapshot.quiet_since < LONGEST_BREAK:
        return False
    has_standings = snapshot.evening.games and not snapshot.evening.over
    return bool(has_standings or snapshot.departures or snapshot.clocks or snapshot.missed)


def follow(snapshot: Snapshot, now: float) -> bool:
    """End the evening if it has run out. True if that took back any choice of a gamerunner's.

    Its standings stay until the next win, so that the card can be posted in the morning.
    """
    if snapshot.quiet_since is None:
        snapshot.quiet_since = now
    return is_due(snapshot, now) and _end(snapshot)


def start_anew(snapshot: Snapshot) -> None:
    """End the evening now, and empty its standings."""
    _end(snapshot)
    snapshot.evening, snapshot.evening_before = Evening(), None


def _end(snapshot: Snapshot) -> bool:
    had_choices = bool(snapshot.departures or snapshot.clocks)
    snapshot.departures, snapshot.clocks, snapshot.missed, snapshot.waiting = {}, {}, {}, []
    for evening in filter(None, (snapshot.evening, snapshot.evening_before)):
        evening.over = True
    return had_choices
