"""A forgotten name is in none of SQLite's files, while the bridge still runs."""

import asyncio
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from bridge.store import sqlite_scrub, venues
from bridge.store.connect import open_database


def on_disk(folder):
    # By another process, since closing a file would drop this one's SQLite locks on it.
    show = "import sys; [sys.stdout.buffer.write(open(f, 'rb').read()) for f in sys.argv[1:]]"
    return subprocess.check_output([sys.executable, "-S", "-c", show, *folder.iterdir()])


@pytest.fixture
async def db(tmp_path):
    (tmp_path / "live").mkdir()
    opened = await open_database(str(tmp_path / "live/db"))
    yield opened
    await opened.close()


async def test_no_forgotten_name_is_left_in_the_log_or_in_a_page(db, tmp_path):
    chance, people = Random(0), range(6000)
    for _ in range(6):  # Names change length, so rows move between pages.
        names = {n: f"<{n}>" + "x" * chance.randrange(300) for n in chance.sample(people, 4000)}
        await db.commit([venues.enrol("v", f"key{n}", name) for n, name in names.items()])
    await db.commit(
        [step for n in people[::2] for step in venues.begin_forgetting("v", f"key{n}", "")]
    )
    assert b"0>" in on_disk(tmp_path / "live")
    await db.scrub()
    changes = 0
    while await db.fetch("SELECT 1 FROM sqlite_master WHERE name GLOB 'scratch_*'"):
        changes += 1  # Tables play on meanwhile, and none of it is lost.
        late = [venues.enrol("v", f"late{changes}", ""), venues.enrol("v", "key1", "<1>")]
        await db.commit([*late, venues.add_tokens("v", "key1", 1)])
    await db.commit([])
    kept = await db.fetch("SELECT * FROM members")
    assert changes > 10 and len([row for row in kept if "late" in row[1]]) == changes
    assert await db.fetch("SELECT tokens FROM members WHERE avatar = 'key1'") == [(changes,)]
    left = set(re.findall(rb"<(\d+)>", on_disk(tmp_path / "live")))
    assert left == {avatar.removeprefix("key").encode() for _, avatar, name, *_ in kept if name}


async def test_a_wipe_that_a_kill_cut_short_is_taken_up_again(db, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite_scrub, "STEP_REST", 10**9)
    await db.commit([venues.enrol("v", f"key{n}", "Ann") for n in range(600)])
    schema = "SELECT type, name FROM sqlite_master WHERE sql <> '' ORDER BY name"
    before = await db.fetch(schema)
    await db.scrub()
    assert await db.fetch(schema) != before
    killed = shutil.copytree(tmp_path / "live", tmp_path / "killed")
    await (await open_database(str(killed / "db"))).close()
    with closing(sqlite3.connect(killed / "db")) as again:
        assert again.execute(schema).fetchall() == before
        assert again.execute("SELECT count(*) FROM members").fetchall() == [(600,)]


async def test_a_run_of_forgettings_cannot_keep_the_writer_busy(db, tmp_path, monkeypatch):
    rewrites = []
    monkeypatch.setattr(sqlite_scrub, "_rewrite_tables", lambda _: iter(rewrites.append(1) or ()))
    monkeypatch.setattr(sqlite_scrub, "REST", 10**9)
    monkeypatch.setattr(sqlite_scrub, "FREE_SECONDS", 0)
    for _ in range(5):
        await db.scrub()
    assert len(rewrites) == 1
    await db.close()
    assert len(rewrites) == 2


async def test_a_backup_delays_the_wipe_but_not_play(db, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite_scrub, "AGAIN_SECONDS", 0.01)
    await db.commit([venues.enrol("v", "key", "Zara Moon")])
    with closing(sqlite3.connect(tmp_path / "live/db")) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM members").fetchall()
        await db.commit(venues.begin_forgetting("v", "key", ""))
        await db.scrub()
        await db.commit([venues.enrol("v", "other", "Bo")])
        assert b"Zara" in on_disk(tmp_path / "live")
    async with asyncio.timeout(30):
        while b"Zara" in on_disk(tmp_path / "live"):
            await asyncio.sleep(0.01)


async def test_a_kill_before_the_wipe_is_made_good_at_the_next_start(db, tmp_path):
    await db.commit([venues.enrol("v", "key", "Zara Moon")])
    await db.commit(venues.begin_forgetting("v", "key", ""))
    killed = shutil.copytree(tmp_path / "live", tmp_path / "killed")
    assert b"Zara" in on_disk(killed)
    again = await open_database(str(killed / "db"))
    assert b"Zara" not in on_disk(killed)
    await again.close()
