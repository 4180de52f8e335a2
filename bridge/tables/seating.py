"""Who is at a table: joining, leaving, being absent, removed or forgotten, and running it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from bridge.games.rules import NO_SEAT, Command, Entrant, Refused, Seat
from bridge.tables import members, private_pages, scoring
from bridge.tables.people import AvatarKey, Person, nobody
from bridge.tables.table import NOTHING, Outcome, Table

MAX_PARTY = 30


def entrant(table: Table, seat: Seat, avatar: AvatarKey) -> Entrant:
    """What a person brings to `table.offered_game`."""
    member = table.venue.member(avatar)
    accepts = tuple(member.accepted(table.pose_kinds())) if member.kinds else None
    return Entrant(seat, member.tokens, accepts)


def join(table: Table, who: Person, now: float) -> Outcome:
    """Add a person to the party, and to the running match if it has a seat for them."""
    party, match, member = table.snapshot.party, table.match, table.venue.member(who.avatar)
    who = replace(who, unnamed=bool(member.unnamed))
    if member.is_being_forgotten:
        raise Refused("being_forgotten")
    if match and table.running and match.plays(who.avatar):
        raise Refused("already_playing")
    if who.avatar not in party and len(party) >= MAX_PARTY:
        raise Refused("table_full")
    outcome = NOTHING
    if match and table.running and match.mark(who.avatar) not in match.stored.forgotten:
        seat = match.seat_of(who.avatar) or Seat(str(len(match.seats) + 1))
        _, tokens, accepts = entrant(table, seat, who.avatar)
        # No kind at all is an answer too, and must not read as "has not said".
        kinds = () if accepts is None else accepts or ("",)
        try:
            outcome = table.act(Command(seat, "join", (str(tokens), *kinds)), now, lasting=True)
        except Refused as refusal:
            if refusal.reason != "full":
                raise
        else:
            table.put_seat(seat, who)
    party[who.avatar] = who
    table.followed = None
    return outcome


def leave(table: Table, avatar: AvatarKey, now: float) -> Outcome:
    table.snapshot.party.pop(avatar, None)
    table.snapshot.absent.pop(avatar, None)
    if table.was_removed(avatar):
        table.require_match().stored.removed.remove(avatar)
    return table.inform(avatar, "leave", now)


def remove(table: Table, seat: Seat, now: float) -> Outcome:
    match = table.require_match()
    outcome = table.act(Command(NO_SEAT, "remove", (seat,)), now)
    if (who := match.person(seat)) and table.snapshot.party.pop(who.avatar, None):
        match.stored.removed.append(who.avatar)
    return outcome


def set_absent(
    table: Table, avatars: Sequence[AvatarKey], now: float, wandering: Iterable[AvatarKey] = ()
) -> Iterator[Outcome]:
    """These, and no others, are not here. `upkeep` then marks them away.

    Each counts as having crashed, unless they are `wandering` elsewhere in the region.
    """
    absent, wandered, table.wandering = table.snapshot.absent, table.wandering, set(wandering)
    for avatar in [a for a in avatars if a in wandered - table.wandering and absent.get(a)]:
        yield table.inform(avatar, "gone", now)
    for avatar in [avatar for avatar in absent if avatar not in avatars]:
        if absent.pop(avatar):
            yield table.inform(avatar, "back", now)
    for avatar in [avatar for avatar in avatars if avatar in table.party]:
        absent.setdefault(avatar, False)


def mark_absent(table: Table, avatar: AvatarKey, now: float, *, gone: bool) -> Outcome:
    """Tell the rules that a player is gone or away. A game with no rule for gone gets away."""
    outcome = table.inform(avatar, "gone", now) if gone else NOTHING
    return outcome if outcome.events else table.inform(avatar, "away", now)


def recall(table: Table, runners: Iterable[Person], absent: Mapping[AvatarKey, bool]) -> None:
    """Take over what a terminal has stored of people, when the table is read."""
    for who in runners:
        table.see(who)
    table.snapshot.absent.update(absent)


def choose_kinds(table: Table, who: Person, answers: Mapping[str, bool], now: float) -> Outcome:
    members.set_kinds(table, who, answers, now)
    match = table.match
    offered = match.game.pose_kinds(match.setup) if match else {}
    return table.inform(
        who.avatar, "accepts", now, *table.venue.member(who.avatar).accepted(offered)
    )


def follow_unnamed(table: Table, now: float) -> None:
    """Take up who is unnamed at the venue. A match that has been won keeps its names."""
    for who in table.party.values():
        if who.unnamed and table.venue.member(who.avatar).unnamed is None:
            members.set_unnamed(table, who, True, now)  # Release 1 kept it only at the table.
        is_unnamed = bool(table.venue.member(who.avatar).unnamed)
        table.snapshot.party[who.avatar] = replace(who, unnamed=is_unnamed)
    for seat, who in table.require_match().seats.items() if table.running else ():
        if table.venue.member(who.avatar).unnamed and not who.unnamed:
            table.put_seat(seat, replace(who, unnamed=True))
    scoring.follow_unnamed(table.snapshot, table.venue)


def forget(table: Table, avatar: AvatarKey, now: float) -> Outcome:
    """They leave, and the table keeps nothing of them."""
    outcome = leave(table, avatar, now)
    dismiss_runner(table, avatar)
    table.snapshot.pause.orphan(avatar)
    table.seen.pop(avatar, None)
    private_pages.forget(table, avatar)
    scoring.forget(table.snapshot, avatar)
    if (match := table.match) and (seat := match.seat_of(avatar)):
        match.put_seat(seat, nobody())
        match.stored.forgotten.append(match.mark(avatar))
    return outcome


def hand_over(table: Table, who: Person, now: float) -> None:
    """Make this person a gamerunner, in place of whoever was handed the table before."""
    table.snapshot.runners = [who.avatar]
    members.enrol(table, who, now)


def dismiss_runner(table: Table, avatar: AvatarKey) -> None:
    """Take the table back from one who was handed it."""
    if avatar in table.snapshot.runners:
        table.snapshot.runners.remove(avatar)
