"""Rows to fill a database with."""

from contextlib import closing

from bridge.store import sqlite_file
from bridge.store.connect import open_database
from bridge.store.database import Statement
from bridge.store.transfer import layout


def add_venue(venue, name="A venue"):
    sql = "INSERT INTO venues (id, name, settings, revision, changed) VALUES (?, ?, '{}', 0, 0)"
    return Statement(sql, (venue, name))


async def venue_ids(database):
    return sorted(venue for (venue,) in await database.fetch("SELECT id FROM venues"))


def whole_venue(venue, name="A venue", moves=3):
    """Rows in every table, whatever tables the schema has."""
    statements = []
    with closing(sqlite_file.open_writer(None)) as model:
        for table in layout():
            columns = model.execute(f"PRAGMA table_info({table})").fetchall()
            for number in range(moves if table == "moves" else 1):
                samples = {"TEXT": venue, "BIGINT": number, "DOUBLE PRECISION": 1798167603.25}
                samples["BYTEA"] = b"12\0\xff"
                values = [name if c[1] == "name" else samples[c[2]] for c in columns]
                sql = f"INSERT INTO {table} VALUES ({', '.join('?' * len(values))})"
                statements.append(Statement(sql, tuple(values)))
    return statements


async def put(url, statements):
    database = await open_database(str(url))
    await database.commit(statements)
    await database.close()


async def everything(url):
    database = await open_database(str(url))
    rows = {
        (table, *r) for table in layout() for r in await database.fetch(f"SELECT * FROM {table}")
    }
    await database.close()
    return rows


def rows_of(statements):
    return {(sql.split()[2], *values) for sql, values, _ in statements}
