"""SQLite's file, and real faults around it."""

import asyncio
import resource
import shutil
import sqlite3
import sys
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest

from bridge.store import sqlite, sqlite_file
from bridge.store.connect import open_database
from bridge.store.database import Statement, StoreError
from tests.store.rows import add_venue, venue_ids

WRITER = """
import asyncio, itertools, sys
from bridge.store.connect import open_database
from tests.store.rows import add_venue
async def main(path, name):
    db = await open_database(path)
    for n in itertools.count():
        await db.commit([add_venue(f"{name}{n}a"), add_venue(f"{name}{n}b")])
        print(f"{name}{n}", flush=True)
asyncio.run(main(*sys.argv[1:]))
"""


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite_file, "LOCK_WAIT", 0.1)
    return tmp_path / "a folder #1?" / "100%.db"


@pytest.fixture
async def db(path):
    opened = await open_database(f"sqlite://{path}")
    await opened.commit([add_venue("first")])
    yield opened
    await opened.close()


async def saved_in(path):
    opened = await open_database(str(path))
    try:
        assert await opened.fetch("PRAGMA integrity_check") == [("ok",)]
        return await venue_ids(opened)
    finally:
        await opened.close()


async def test_the_files_are_private_and_commits_are_synced(db, path):
    assert [file.stat().st_mode & 0o777 for file in path.parent.iterdir()] == [0o600] * 3
    with closing(sqlite_file.open_writer(path)) as writer:
        assert writer.execute("PRAGMA journal_mode").fetchall() == [("wal",)]
        assert writer.execute("PRAGMA synchronous").fetchall() == [(2,)]


NEWER = "CREATE TABLE snl_bridge (version); INSERT INTO snl_bridge VALUES (999);"


@pytest.mark.parametrize("mode", ["DELETE", "WAL", "WAL left by a crash"])
@pytest.mark.parametrize(
    ("script", "why"),
    [
        (NEWER, "newer release"),
        ("CREATE TABLE recipes (name)", "not a snl-bridge database"),
        ("CREATE TABLE snl_bridge (version)", "lost its schema version"),
    ],
)
async def test_a_database_that_is_not_for_us_is_untouched(tmp_path, mode, script, why):
    (tmp_path / "made").mkdir()
    with closing(sqlite3.connect(tmp_path / "made" / "x.db")) as maker:
        maker.executescript(f"PRAGMA journal_mode={mode.split()[0]}; {script}")
        shutil.copytree(tmp_path / "made", tmp_path / "crashed")
    folder = tmp_path / ("crashed" if "crash" in mode else "made")

    def contents():
        return {f.name: f.read_bytes() for f in folder.iterdir() if not f.name.endswith("-shm")}

    before = contents()
    with pytest.raises(StoreError, match=why):
        await open_database(str(folder / "x.db"))
    assert contents() == before


@pytest.mark.parametrize("data", [b"x", b"my notes\n" * 500])
async def test_a_file_that_is_no_database_is_untouched(tmp_path, data):
    (tmp_path / "notes").write_bytes(data)
    with pytest.raises(StoreError, match="not a snl-bridge database"):
        await open_database(str(tmp_path / "notes"))
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [data]


async def test_a_folder_is_refused(tmp_path):
    with pytest.raises(StoreError, match="cannot be opened"):
        await open_database(str(tmp_path))


async def test_callers_who_wait_share_one_transaction(db, monkeypatch):
    groups, save, everyone_waits = [], sqlite.save_group, threading.Event()

    def slow_save(connection, group):
        everyone_waits.wait(10)
        groups.append(len(group))
        return save(connection, group)

    monkeypatch.setattr(sqlite, "save_group", slow_save)
    commits = asyncio.gather(*(db.commit([add_venue(f"v{n}")]) for n in range(50)))
    assert await venue_ids(db) == ["first"]  # and a read does not wait for the writer
    everyone_waits.set()
    await commits
    assert sum(groups) == 50
    assert len(groups) <= 2


async def test_the_writer_waits_for_more_callers_only_while_they_overlap(db, monkeypatch):
    waits, save, everyone_waits = [], sqlite.save_group, threading.Event()
    monkeypatch.setattr(sqlite, "time", SimpleNamespace(sleep=waits.append))
    for n in range(5):
        await db.commit([add_venue(f"alone{n}")])
    assert waits == []
    monkeypatch.setattr(sqlite, "save_group", lambda *a: everyone_waits.wait(10) and save(*a))
    commits = asyncio.gather(*(db.commit([add_venue(f"v{n}")]) for n in range(3)))
    await asyncio.sleep(0)
    everyone_waits.set()
    await commits
    await db.close()
    assert set(waits) == {sqlite.GATHER_SECONDS}


async def test_a_long_read_stalls_neither_commits_nor_other_reads(db, monkeypatch, path):
    inside, done, connect = threading.Event(), threading.Event(), sqlite_file.connect

    def with_stall(*args):
        connection = connect(*args)
        connection.create_function("stall", 1, lambda _: inside.set() or done.wait(10))
        return connection

    monkeypatch.setattr(sqlite_file, "connect", with_stall)
    other = await open_database(str(path))
    reading = asyncio.create_task(other.fetch("SELECT stall(id) FROM venues"))
    await asyncio.to_thread(inside.wait, 10)
    await other.commit([add_venue("second")])
    assert await venue_ids(other) == ["first", "second"]
    done.set()
    assert await reading == [(1,)]
    await other.close()


async def test_a_lock_refuses_writes_but_not_reads_until_it_is_gone(db, path):
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StoreError, match="locked"):
            await db.commit([add_venue("refused")])
        assert await venue_ids(db) == ["first"]
    await db.commit([add_venue("later")])
    assert await venue_ids(db) == ["first", "later"]


async def test_a_disk_that_takes_no_more_refuses_until_there_is_room(db, path):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2_000_000, limits[1]))
    try:
        with pytest.raises(StoreError, match="disk is full"):
            await db.commit([add_venue("small"), add_venue("big", "x" * 3_000_000)])
        assert await venue_ids(db) == ["first"]
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    await db.commit([add_venue("big", "x" * 3_000_000)])
    assert await saved_in(path) == ["big", "first"]


async def test_a_file_moved_away_is_refused_until_it_is_back(db, path):
    away = path.rename(path.with_name("away"))
    with pytest.raises(StoreError, match="deleted or replaced"):
        await db.commit([add_venue("refused")])
    with pytest.raises(StoreError, match="deleted or replaced"):
        await venue_ids(db)
    away.rename(path)
    await db.commit([add_venue("later")])
    assert await saved_in(path) == ["first", "later"]


async def test_a_file_put_in_its_place_is_not_harmed(db, path, tmp_path):
    other = await open_database(str(tmp_path / "other.db"))
    await other.commit([add_venue("other")])
    await other.close()
    (tmp_path / "other.db").replace(path)
    with pytest.raises(StoreError, match="deleted or replaced"):
        await db.commit([add_venue("refused")])
    await db.close()
    assert await saved_in(path) == ["other"]


async def test_what_was_in_a_deleted_log_is_rescued(db, path, tmp_path):
    path.with_name(f"{path.name}-wal").unlink()
    with pytest.raises(StoreError, match="deleted or replaced"):
        await db.commit([add_venue("refused")])
    assert await saved_in(shutil.copy(path, tmp_path / "copy.db")) == ["first"]


async def test_closing_finishes_what_was_asked(db, path):
    commits = asyncio.gather(*(db.commit([add_venue(f"v{n}")]) for n in range(600)))
    await asyncio.sleep(0)
    await db.close()
    await commits
    assert len(await saved_in(path)) == 601


async def test_processes_that_start_together_and_are_killed_lose_nothing(path, pytestconfig):
    async def write_until_killed(name):
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-c", WRITER, path, name, stdout=-1, cwd=pytestconfig.rootpath
        )
        try:
            heard = [await process.stdout.readline() for _ in range(20)]
        finally:
            process.kill()
        return (b"".join(heard) + (await process.communicate())[0]).decode().split()

    heard = await asyncio.gather(*map(write_until_killed, "pq"))
    saved = await saved_in(path)
    assert all(len(names) >= 20 for names in heard)
    assert {f"{name}b" for names in heard for name in names} <= set(saved)
    assert [v[:-1] for v in saved if v[-1] == "a"] == [v[:-1] for v in saved if v[-1] == "b"]


async def test_a_read_cannot_write(db):
    with pytest.raises(StoreError):
        await db.fetch("DELETE FROM venues")
    await db.commit([Statement("DELETE FROM venues", guarded=True)])
