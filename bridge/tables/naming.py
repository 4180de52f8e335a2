"""People whose name has changed, or which the region could not look up."""

from dataclasses import replace

from bridge.tables.people import Person
from bridge.tables.table import Table

UNKNOWN = "Someone"
"""Stands for a name until the region tells it. A username in its place would be published."""


def recognise(table: Table, who: Person) -> Person:
    """Fill in what a report lacks from what the table knows, and the other way round."""
    known = table.party.get(who.avatar) or table.seen.get(who.avatar)
    if known is None:
        return who
    if who.name == UNKNOWN or not who.username:
        name = known.name if who.name == UNKNOWN else who.name
        who = replace(who, name=name, username=who.username or known.username)
    if known.name == UNKNOWN != who.name and who.avatar in table.party:
        table.snapshot.party[who.avatar] = replace(known, name=who.name, username=who.username)
        if (match := table.match) and (seat := match.seat_of(who.avatar)):
            table.put_seat(seat, replace(match.seats[seat], name=who.name, username=who.username))
    if not table.running:
        _rename(table, who)
    return who


def take_new_names(table: Table) -> None:
    """Call before a match starts. Within one, a player keeps the name that they began with."""
    for who in table.seen.values():
        _rename(table, who)


def _rename(table: Table, who: Person) -> None:
    """A region that has no display name at hand gives the username, which must not be published."""
    known = table.party.get(who.avatar)
    if known and who.name not in (known.name, UNKNOWN, who.username):
        table.snapshot.party[who.avatar] = replace(known, name=who.name)
