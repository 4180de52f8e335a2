"""Carrying what has been withdrawn since into an older copy of the database.

Either of the two may be the later, so where they differ the one that allows less wins.
"""

import json

from bridge.clock import Clock
from bridge.games.rules import EVERY_KIND
from bridge.inworld.channel import SILENT_SECONDS
from bridge.store import closing, erasures, tickets, venues
from bridge.store.database import Database, Statement
from bridge.tables.settings import Settings

CLOSED_SECONDS = 90 * 86_400
"""How long a host is told why the venue's pages are off."""

_SECRETS = {"boards": ("secret", "link"), "sites": ("settings", "label")}
"""A row of these tables is kept only if the other database has it too. If its secret has been
replaced, it takes the new one, and the column that goes with that."""


async def erase_as_in(present: Database, copy: Database) -> None:
    """Delete venues, and begin to forget people, as `present` has and `copy` has not."""
    missed = await erasures.every(present) - await erasures.every(copy)
    for venue in {erasure.venue for erasure in missed} - {""}:
        marks = {erasure.mark for erasure in missed if erasure.venue == venue}
        known = {member.avatar for member in await venues.members(copy, venue)}
        known |= await venues.avatars_at_tables(copy, venue)
        await _forget(copy, venue, {a for a in known if erasures.mark_of(venue, a) in marks})
    await copy.commit([erasures.note(each.venue, each.mark, each.id) for each in missed])
    for erasure in missed:
        if not erasure.venue:
            await closing.begin(copy, erasure.mark)
    await closing.finish(copy)


async def carry_over(present: Database, copy: Database, now: float) -> set[str]:
    """Returns the ids of the copy's venues that `present` has too."""
    await erase_as_in(present, copy)
    shared = set()
    for row in await venues.every(copy):
        if later := await venues.get(present, row.id):
            await _carry_seats(present, copy, row.id)
            writes = [_stricter_settings(row, later), *await _grants(present, copy, row.id)]
            await copy.commit([*writes, *await _choices(present, copy, row.id)])
            shared.add(row.id)
    farewells = await present.fetch("SELECT * FROM tickets WHERE venue = '' AND expires > ?", now)
    await copy.commit([_put_ticket(ticket) for ticket in farewells])
    return shared


async def close_off(copy: Database, row: venues.VenueRow, now: float) -> None:
    """For a venue of which nothing later is known: it shows nothing and lets nobody in."""
    settings = Settings.model_validate_json(row.settings)
    settings.pages = False
    changes = (
        "DELETE FROM tickets WHERE kind = 'login' AND",
        "UPDATE sites SET automatic = 0 WHERE",
        "UPDATE giveaways SET code = '' WHERE",
    )
    await copy.commit(
        [
            venues.update(row, row.name, settings.model_dump_json()),
            *(Statement(f"{change} venue = ?", (row.id,)) for change in changes),
            *tickets.mark(f"closed off {row.id}", row.id, now, CLOSED_SECONDS),
        ]
    )


async def is_closed_off(db: Database, venue: str, now: float) -> bool:
    return await tickets.is_marked(db, f"closed off {venue}", now)


async def _forget(copy: Database, venue: str, avatars: set[str]) -> None:
    # A board that counts as silent is not kept the lines that it has yet to fetch.
    since = Clock().now() - SILENT_SECONDS
    silence = "UPDATE boards SET heard = ? WHERE heard > ? AND venue = ?"
    steps = [step for avatar in avatars for step in venues.begin_forgetting(venue, avatar, "")]
    await copy.commit(steps and [*steps, Statement(silence, (since, since, venue))])


async def _carry_seats(present: Database, copy: Database, venue: str) -> None:
    """A seat that has lost its avatar also shows a forgetting of which no note was kept."""
    sql = "SELECT game, seat, avatar, unnamed FROM seats WHERE venue = ?"
    hidden = {(g, s): who for g, s, who, unnamed in await present.fetch(sql, venue) if unnamed}
    seats = [row for row in await copy.fetch(sql, venue) if row[:2] in hidden and row[2]]
    hide = "UPDATE taken_seats SET unnamed = 1 WHERE game = ? AND seat = ?"
    await copy.commit([Statement(hide, row[:2]) for row in seats if not row[3]])
    await _forget(copy, venue, {row[2] for row in seats if not hidden[row[:2]]})


def _stricter_settings(row: venues.VenueRow, later: venues.VenueRow) -> Statement:
    ours, theirs = (Settings.model_validate_json(each.settings) for each in (row, later))
    ours.pages &= theirs.pages
    ours.theme_in_public &= theirs.theme_in_public
    ours.players_run &= theirs.players_run
    ours.runners = [name for name in ours.runners if name in theirs.runners]
    return venues.update(row, later.name, ours.model_dump_json())


async def _grants(present: Database, copy: Database, venue: str) -> list[Statement]:
    writes = [Statement("DELETE FROM tickets WHERE venue = ?", (venue,))]
    writes += map(_put_ticket, await present.fetch("SELECT * FROM tickets WHERE venue = ?", venue))
    for table, (secret, other) in _SECRETS.items():
        sql = f"SELECT {secret}, {other}, id FROM {table} WHERE venue = ?"
        kept = {row[2]: row for row in await present.fetch(sql, venue)}
        for was, _, key in await copy.fetch(sql, venue):
            if key not in kept:
                writes.append(Statement(f"DELETE FROM {table} WHERE id = ?", (key,)))
            elif kept[key][0] != was:
                change = f"UPDATE {table} SET {secret} = ?, {other} = ? WHERE id = ?"
                writes.append(Statement(change, kept[key]))
    quiet = await present.fetch("SELECT id FROM sites WHERE venue = ? AND automatic = 0", venue)
    writes += [Statement("UPDATE sites SET automatic = 0 WHERE id = ?", site) for site in quiet]
    offers = await present.fetch("SELECT * FROM giveaways WHERE venue = ?", venue)
    return [
        *writes,
        Statement(
            "DELETE FROM posts WHERE venue = ? AND site NOT IN (SELECT id FROM sites)", (venue,)
        ),
        Statement("DELETE FROM giveaways WHERE venue = ?", (venue,)),
        *(Statement("INSERT INTO giveaways VALUES (?, ?, ?, ?, ?)", offer) for offer in offers),
    ]


def _put_ticket(row: tuple[str | float, ...]) -> Statement:
    return Statement("INSERT INTO tickets VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING", row)


async def _choices(present: Database, copy: Database, venue: str) -> list[Statement]:
    known = {member.avatar: member for member in await venues.members(copy, venue)}
    writes = []
    for later in await venues.members(present, venue):
        who, was = (venue, later.avatar), known.get(later.avatar)
        if was is None:
            writes.append(venues.enrol(*who, later.name))
        if later.banned:
            writes.append(venues.set_banned(*who, True))
        if later.unnamed:
            writes.append(venues.set_unnamed(*who, True))
        if later.listed == 0:
            writes.append(venues.set_listed(*who, False))
        if was and was.agreed != later.agreed:
            writes.append(venues.set_agreed(*who, ""))
        if later.accepts:
            kinds = _both_accept(
                json.loads((was and was.accepts) or "{}"), json.loads(later.accepts)
            )
            writes.append(venues.set_accepts(*who, json.dumps(kinds)))
    return writes


def _both_accept(*answers: dict[str, bool]) -> dict[str, bool]:
    return {
        kind: all(each.get(kind, each.get(EVERY_KIND, True)) for each in answers)
        for answered in answers
        for kind in answered
    }
