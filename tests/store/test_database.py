"""What `Database` promises, on both databases."""

import asyncio

import pytest

from bridge.store import schema
from bridge.store.connect import open_database
from bridge.store.database import Conflict, Rewrite, Statement, StoreError
from tests.store.rows import add_venue, venue_ids


def revise(venue, revision):
    sql = "UPDATE venues SET revision = revision + 1 WHERE id = ? AND revision = ?"
    return Statement(sql, (venue, revision), guarded=True)


async def test_values_come_back_as_they_went_in(database, database_url):
    row = ("a", "'; ? $1 -- 🎲", "{}", 2**62, 1798167603.123456)
    await database.commit([Statement("INSERT INTO venues VALUES (?, ?, ?, ?, ?)", row)])
    await database.close()
    again = await open_database(database_url)
    assert await again.fetch("SELECT * FROM venues WHERE name <> '?' AND id = ?", "a") == [row]
    [(total,)] = await again.fetch("SELECT sum(revision) FROM venues")
    assert type(total) is int
    assert await again.fetch("SELECT id FROM venues WHERE id = ?", "a\0") == []
    await again.close()


@pytest.mark.parametrize(
    ("bad", "error"),
    [
        (revise("old", 7), Conflict),
        (add_venue("old"), StoreError),
        (Statement("UPDATE nowhere SET x = 1"), StoreError),
        (Statement("DELETE FROM venues WHERE id = ?"), StoreError),
        (revise("old", 2**70), StoreError),
        (add_venue("\ud800"), StoreError),
    ],
)
async def test_one_callers_failure_is_its_own_and_saves_nothing(database, bad, error):
    await database.commit([add_venue("old")])
    lists = [[add_venue(f"v{n}"), revise(f"v{n}", 0)] for n in range(9)]
    lists[4][1] = bad
    outcomes = await asyncio.gather(*map(database.commit, lists), return_exceptions=True)
    assert isinstance(outcomes.pop(4), error)
    assert outcomes == [None] * 8
    assert await venue_ids(database) == ["old"] + [f"v{n}" for n in range(9) if n != 4]


async def test_of_many_writers_on_two_connections_one_wins(database, database_url):
    other = await open_database(database_url)
    await database.commit([add_venue("v")])
    racers = [
        (database, other)[n % 2].commit([revise("v", 0), add_venue(f"w{n}")]) for n in range(8)
    ]
    outcomes = await asyncio.gather(*racers, return_exceptions=True)
    assert sum(isinstance(outcome, Conflict) for outcome in outcomes) == 7
    assert await venue_ids(other) == ["v", f"w{outcomes.index(None)}"]
    await other.close()


async def test_cancelled_callers_save_all_or_nothing_and_break_nobody(database):
    lists = [[add_venue(f"{n}a"), add_venue(f"{n}b")] for n in range(20)]
    tasks = [asyncio.create_task(database.commit(statements)) for statements in lists]
    for task in tasks[::2]:
        await asyncio.sleep(0)
        task.cancel()
    await asyncio.gather(*tasks[1::2])
    saved = await venue_ids(database)
    assert all(f"{n}a" in saved for n in range(1, 20, 2))
    assert all((f"{n}a" in saved) == (f"{n}b" in saved) for n in range(20))


async def test_a_closed_database_says_so(database):
    await database.close()
    with pytest.raises(StoreError):
        await database.commit([add_venue("v")])
    with pytest.raises(StoreError):
        await venue_ids(database)


async def test_many_can_start_at_once(database_url):
    opened = await asyncio.gather(*(open_database(database_url) for _ in range(5)))
    versions = await opened[0].fetch("SELECT version FROM snl_bridge")
    assert len(versions) == len(schema.MIGRATIONS)
    for database in opened:
        await database.close()


async def test_a_migration_is_whole_or_absent(database, database_url, monkeypatch):
    await database.commit([add_venue("v")])
    await database.close()
    released, step = schema.MIGRATIONS, "ALTER TABLE venues ADD COLUMN motto TEXT"
    monkeypatch.setattr(schema, "MIGRATIONS", (*released, (step, "NONSENSE")))
    with pytest.raises(StoreError):
        await open_database(database_url)
    monkeypatch.setattr(schema, "MIGRATIONS", (*released, (step,)))
    newer = await open_database(database_url)
    assert await newer.fetch("SELECT id, motto FROM venues") == [("v", None)]
    await newer.close()
    monkeypatch.setattr(schema, "MIGRATIONS", released)
    with pytest.raises(StoreError, match="newer release"):
        await open_database(database_url)


async def test_a_migration_rewrites_rows(database, database_url, monkeypatch):
    await database.commit([add_venue("a"), add_venue("b")])
    await database.close()
    shout = Rewrite(
        "SELECT id FROM venues",
        lambda key: [Statement("UPDATE venues SET name = ? WHERE id = ?", (key.upper(), key))],
    )
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, (shout,)))
    newer = await open_database(database_url)
    assert await newer.fetch("SELECT name FROM venues ORDER BY id") == [("A",), ("B",)]
    await newer.close()


async def test_memory_is_private_to_each_opening():
    one, two = await open_database(":memory:"), await open_database(":memory:")
    await one.commit([add_venue("v")])
    assert (await venue_ids(one), await venue_ids(two)) == (["v"], [])
    await one.close()
    await two.close()
