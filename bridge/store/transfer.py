"""Copying rows between databases: all of them, or one venue's."""

import sqlite3
from contextlib import closing
from functools import cache

from bridge.store import migrate, schema
from bridge.store.connect import file_of, is_postgres, open_database, open_session
from bridge.store.database import Row, Session, Statement, StoreError

Counts = dict[str, int]


def layout(version: int | None = None) -> dict[str, list[str]]:
    """The columns of each table at a version of the schema, by default the latest."""
    return {table: [c[1] for c in columns] for table, columns in _described(version).items()}


def keys() -> dict[str, list[str]]:
    """The columns of each table's primary key."""
    return {table: [c[1] for c in columns if c[5]] for table, columns in _described(None).items()}


@cache
def _described(version: int | None) -> dict[str, list[Row]]:
    with closing(sqlite3.connect(":memory:")) as model:
        for sql in migrate.blank_schema(version):
            model.execute(sql)
        model.execute(f"DROP TABLE {migrate.VERSION_TABLE}")
        tables = model.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {t: model.execute(f"PRAGMA table_info({t})").fetchall() for (t,) in tables}


def venue_filter(table: str, columns: list[str]) -> str:
    """The clause that picks one venue's rows of a table."""
    if table == "venues":
        return "WHERE id = ?"
    if "venue" in columns:
        return "WHERE venue = ?"
    return "WHERE game IN (SELECT id FROM games WHERE venue = ?)"


def delete_venue_rows(venue: str) -> list[Statement]:
    # Games last, as some rows are found through them; moves before the blocks that they become.
    tables = sorted(layout().items(), key=lambda table: table[0] == "games")
    return [
        Statement(f"DELETE FROM {table} {venue_filter(table, columns)}", (venue,))
        for table, columns in tables
    ]


async def checked_version(source: Session, where: str) -> int:
    """The version of a database that is ours, is built, and is not from a newer release."""
    version = await source.version()
    migrate.steps_after(version, where)
    if not version or not isinstance(version, int):
        raise StoreError(f"{where} is empty: it holds no snl-bridge data.")
    return version


async def copy(
    source: Session, target: Session, version: int | None = None, venue: str | None = None
) -> Counts:
    """Copy every row, or one venue's, and check that both sides then count the same."""
    counts = {}
    for table, columns in layout(version).items():
        where, values = ("", ()) if venue is None else (venue_filter(table, columns), (venue,))
        select = f"SELECT {', '.join(columns)} FROM {table} {where}"
        async for rows in source.batches(select, *values):
            await target.insert(table, columns, rows)
        count = f"SELECT count(*) FROM {table} {where}"
        [(had,)], [(has,)] = await source.run(count, *values), await target.run(count, *values)
        if had != has:
            raise StoreError(f"The copy has {has} rows of {table}, not {had}, so it was undone.")
        counts[table] = has
    return counts


async def move_venue(source_url: str, target_url: str, wanted: str, *, remove: bool) -> Counts:
    """Copy a venue, given by id or name, in one transaction; then remove the original if asked."""
    if source_url == target_url:
        raise StoreError("The venue is already in that database.")
    if not is_postgres(target_url):
        file_of(target_url)
    # Alone, or a game played meanwhile would be left behind.
    async with open_session(source_url, "alone") as source:
        version = await checked_version(source, "The database")
        if version != len(schema.MIGRATIONS):
            raise StoreError("The database is from an older release. Serve from it once first.")
        venue = await _find_venue(source, wanted)
        await (await open_database(target_url)).close()
        async with open_session(target_url, "write") as target:
            if await target.run("SELECT id FROM venues WHERE id = ?", venue):
                raise StoreError("The other database already has this venue. Nothing was changed.")
            counts = await copy(source, target, venue=venue)
        if remove:
            for statement in delete_venue_rows(venue):
                await source.run(statement.sql, venue)
    return counts


async def _find_venue(source: Session, wanted: str) -> str:
    venues: dict[str, str] = dict(await source.run("SELECT id, name FROM venues ORDER BY name"))
    if wanted in venues:
        return wanted
    named = [key for key, name in venues.items() if name.casefold() == wanted.strip().casefold()]
    if len(named) == 1:
        return named[0]
    if named:
        raise StoreError(f"Several venues are called {wanted!r}. Give an id: {', '.join(named)}.")
    known = ", ".join(repr(name) for name in list(venues.values())[:20]) or "none"
    raise StoreError(f"No venue has the id or name {wanted!r}. Venues here: {known}.")
