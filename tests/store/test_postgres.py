"""Real faults around PostgreSQL."""

import asyncio
import os
import signal
import traceback

import asyncpg
import pytest

from bridge.store import postgres as driver
from bridge.store.connect import open_database
from bridge.store.database import Statement, StoreError
from tests import postgres
from tests.store.rows import add_venue, venue_ids

pytestmark = pytest.mark.postgres
PASSWORD = "hunter2"


@pytest.fixture
def database_url():
    return postgres.fresh_url()


async def test_a_crashed_server_is_refused_until_it_is_back(database):
    await asyncio.gather(*(database.commit([add_venue(name)]) for name in "abc"))
    postgres.server().stop(crash=True)
    try:
        for _ in range(driver.POOL_SIZE + 2):
            with pytest.raises(StoreError, match="cannot be reached"):
                await database.commit([add_venue("x"), add_venue("y")])
    finally:
        postgres.server().start()
    await database.commit([add_venue("d")])
    assert await venue_ids(database) == list("abcd")


async def test_a_frozen_server_is_given_up_on(database, monkeypatch):
    [(backend,)] = await database.fetch("SELECT pg_backend_pid()")
    os.kill(backend, signal.SIGSTOP)
    try:
        with monkeypatch.context() as patch:
            patch.setattr(driver, "PATIENCE", 0.2)
            with pytest.raises(StoreError, match="in time"):
                await database.commit([add_venue("x"), add_venue("y")])
    finally:
        os.kill(backend, signal.SIGCONT)
    await database.commit([add_venue("a")])
    assert await venue_ids(database) == ["a"]


async def test_a_locked_row_holds_up_only_its_own_writers(database, database_url):
    await database.commit([add_venue("a")])
    other = await asyncpg.connect(database_url)
    await other.execute("BEGIN; UPDATE venues SET revision = 1")
    change = Statement("UPDATE venues SET revision = 2 WHERE id = 'a'", guarded=True)
    blocked = asyncio.create_task(database.commit([change]))
    await database.commit([add_venue("b")])
    with pytest.raises(StoreError, match="locked"):
        await blocked
    await other.close()
    await database.commit([change])


async def test_another_programs_database_is_untouched(database_url):
    other = await asyncpg.connect(database_url)
    await other.execute("CREATE TABLE recipes (name TEXT)")
    with pytest.raises(StoreError, match="not a snl-bridge database"):
        await open_database(database_url)
    assert await other.fetchval("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'") == 1
    await other.close()


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://bridge:{password}@/missing?host={folder}",
        "postgresql://nobody:{password}@/postgres?host={folder}",
        "postgresql://bridge:{password}@/postgres?host={folder}/missing",
        "postgresql://bridge:{password}/x@/postgres?host={folder}",
        "postgresql://bridge@/postgres?host={folder}&sslmode={password}",
        "postgresql://bridge@/postgres?host={folder}&{password}",
        "postgress://bridge:{password}@/postgres?host={folder}",
        "postgresql:/bridge:{password}@/postgres?host={folder}",
        "host={folder} password={password}",
    ],
)
async def test_no_error_repeats_the_password(url):
    with pytest.raises(StoreError) as caught:
        await open_database(url.format(password=PASSWORD, folder=postgres.server().folder))
    assert PASSWORD not in "".join(traceback.format_exception(caught.value))
