"""Who sits when more people are ready than the game has seats."""

from collections.abc import Sequence
from random import Random

from bridge.tables.people import AvatarKey, Person
from bridge.tables.table import Table


def draw(table: Table, ready: Sequence[Person], seats: int) -> tuple[list[Person], list[Person]]:
    """Those who sit and those who wait, each in the order of `ready`. It notes who waits.

    First sit those who found no seat in the last match, then those who have missed the most
    this evening, and the rest by lot.
    """
    snapshot = table.snapshot
    queue = [who.avatar for who in ready]
    Random(f"{snapshot.next_seed}:seats").shuffle(queue)
    queue.sort(key=lambda a: (a in snapshot.waiting, snapshot.missed.get(a, 0)), reverse=True)
    snapshot.waiting = queue[seats:]
    for avatar in snapshot.waiting:
        snapshot.missed[avatar] = snapshot.missed.get(avatar, 0) + 1
    sitting = [who for who in ready if who.avatar not in snapshot.waiting]
    return sitting, [who for who in ready if who.avatar in snapshot.waiting]


def turn_away(table: Table, avatar: AvatarKey) -> None:
    """A latecomer has found no seat in the running match."""
    if avatar not in table.snapshot.waiting:
        table.snapshot.waiting.append(avatar)


def follow(table: Table) -> None:
    """Drop those who have left the table, or have found a seat after all."""
    snapshot, party, match = table.snapshot, table.party, table.match
    if not (snapshot.waiting or snapshot.missed or (match and match.stored.unseated)):
        return

    def still_out(avatars: list[AvatarKey]) -> list[AvatarKey]:
        return [a for a in avatars if a in party and not (match and match.seat_of(a))]

    snapshot.missed = {avatar: n for avatar, n in snapshot.missed.items() if avatar in party}
    snapshot.waiting = still_out(snapshot.waiting)
    if match:
        match.stored.unseated = still_out(match.stored.unseated)
