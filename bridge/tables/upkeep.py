"""The moves that a table makes by itself."""

from collections.abc import Iterator

from bridge.games.rules import EVERY_KIND
from bridge.tables import private_pages, seating
from bridge.tables.people import AvatarKey
from bridge.tables.table import Outcome, Table


def settle(table: Table, now: float) -> Iterator[Outcome]:
    """Make each move that is owed, and yield after it. Call after any change."""
    if table.followed is not table.venue:
        seating.follow_unnamed(table, now)
        table.followed = table.venue
        table.next.follow_host()
        yield from _remove_banned(table, now)
        yield from _follow_kinds(table, now)
    for avatar, is_marked in table.snapshot.absent.items():
        if table.match and avatar not in table.wandering:
            # The rules may not hear of a crash until a pause is over, or at all.
            table.match.agreed.withdraw(table.match.seat_of(avatar))
        if not (is_marked or _keeps_question(table, avatar)):
            is_gone, match = avatar not in table.wandering, table.match
            was_away = match is not None and match.is_away(match.seat_of(avatar))
            outcome = seating.mark_absent(table, avatar, now, gone=is_gone)
            table.snapshot.absent[avatar] = bool(outcome.events) and not was_away
            yield outcome
    private_pages.prune(table, now)
    for avatar in table.snapshot.clocks.keys() - table.party.keys():
        del table.snapshot.clocks[avatar]
    # Bots who are asked along with people answer at once.
    while table.deadline and not table.deadline.automatic and (bots := table.waiting_bots()):
        yield table.act(table.require_match().bot_command(bots[0]), now)


def _keeps_question(table: Table, avatar: AvatarKey) -> bool:
    """Going away answers a question by silence, and a pause is no time for that.

    One who has only walked off still gets dialogs, so for all but a roll they have their time.
    """
    if not table.is_asked(avatar):
        return False
    return table.paused or (avatar in table.wandering and not table.require_match().die)


def _remove_banned(table: Table, now: float) -> Iterator[Outcome]:
    """Remove those whom the venue has banned, at this board or another."""
    removed = table.match.stored.removed if table.match else []
    for avatar in [*table.party, *removed, *table.paused_by]:
        if table.venue.member(avatar).banned:
            outcome = seating.leave(table, avatar, now)
            table.snapshot.pause.orphan(avatar)
            yield outcome


def _follow_kinds(table: Table, now: float) -> Iterator[Outcome]:
    """Tell the rules of any change in the kinds of pose that a player accepts."""
    match = table.match
    if match is None or (poses := match.game.poses) is None:
        return
    offered = poses.kinds(match.setup)
    for seat in list(match.order):
        if who := match.person(seat):
            wanted = table.venue.member(who.avatar).accepted(offered)
            held = poses.accepted(match.setup, match.state, seat)
            if held is not None and wanted != [
                kind for kind in offered if kind in held or EVERY_KIND in held
            ]:
                yield table.inform(who.avatar, "accepts", now, *wanted)
