"""Who is at a table: joining, leaving, being removed and being forgotten."""

from dataclasses import replace

from bridge.games.rules import Command, Event, Refused
from bridge.tables.people import Person, nobody
from bridge.tables.table import Table

MAX_PARTY = 30
MAX_SEATS = 99


def join(table: Table, who: Person) -> list[Event]:
    party, play = table.snapshot.party, table.play
    if play and table.running and play.plays(who.avatar):
        raise Refused("already_playing")
    if who.avatar not in party and len(party) >= MAX_PARTY:
        raise Refused("table_full")
    events: list[Event] = []
    if play and table.running and play.mark(who.avatar) not in play.sitting.forgotten:
        seat = play.seat_of(who.avatar) or str(len(play.sitting.seats) + 1)
        if seat.isdigit() and int(seat) > MAX_SEATS:
            raise Refused("table_full")
        member = table.venue.member(who.avatar)
        # No kind at all is an answer too, and must not read as "has not said".
        kinds = () if member.accepts is None else member.accepts or ("",)
        try:
            events = table.act(Command(seat, "join", (str(member.tokens), *kinds)), lasting=True)
        except Refused as refusal:
            if refusal.reason != "full":
                raise
        else:
            table.put_seat(seat, who)
    party[who.avatar] = who
    return events


def leave(table: Table, avatar: str) -> list[Event]:
    table.snapshot.party.pop(avatar, None)
    if table.was_removed(avatar):
        table.game_on().sitting.removed.remove(avatar)
    return table.mention(avatar, "leave")


def remove(table: Table, seat: str) -> list[Event]:
    play = table.game_on()
    events = table.act(Command("", "remove", (seat,)))
    if (who := play.person(seat)) and table.snapshot.party.pop(who.avatar, None):
        play.sitting.removed.append(who.avatar)
    return events


def hide_name(table: Table, avatar: str) -> None:
    if avatar not in table.snapshot.party:
        raise Refused("not_playing")
    table.snapshot.party[avatar].unnamed = True
    if table.play and (seat := table.play.seat_of(avatar)):
        table.put_seat(seat, replace(table.play.sitting.seats[seat], unnamed=True))


def forget(table: Table, avatar: str) -> None:
    """Call after `leave`, once that has been told of: the telling needs their name."""
    if avatar in table.snapshot.runners:
        table.snapshot.runners.remove(avatar)
    table.snapshot.pause.orphan(avatar)
    if table.play and (seat := table.play.seat_of(avatar)):
        table.play.sitting.seats[seat] = nobody()
        table.play.sitting.forgotten.append(table.play.mark(avatar))
        table.play.recast()
    table.writes += table.venue.forget(avatar, table.now)
