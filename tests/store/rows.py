"""Rows to fill a database with."""

from bridge.store.database import Statement


def add_venue(venue, name="A venue"):
    sql = "INSERT INTO venues (id, name, settings, revision, changed) VALUES (?, ?, '{}', 0, 0)"
    return Statement(sql, (venue, name))


async def venue_ids(database):
    return sorted(venue for (venue,) in await database.fetch("SELECT id FROM venues"))
