import asyncio
import itertools
from pathlib import Path

import pytest

from bridge.store import schema
from bridge.store.backup import back_up, restore
from bridge.store.connect import open_database
from bridge.store.database import StoreError
from tests.store.rows import everything, put, rows_of, whole_venue

OLD, NEW = whole_venue("old", "Café 🎲", moves=1100), whole_venue("new")


@pytest.fixture
async def file(tmp_path):
    await put(tmp_path / "source.db", OLD)
    await back_up(str(tmp_path / "source.db"), tmp_path / "backup.db")
    return tmp_path / "backup.db"


async def test_a_backup_while_serving_is_of_one_moment(database, database_url, tmp_path):
    async def play():
        for number in itertools.count():
            await database.commit(whole_venue(f"v{number}"))

    await database.commit(OLD)
    playing, out = asyncio.create_task(play()), tmp_path / "backups" / "b.db"
    await asyncio.to_thread(asyncio.run, back_up(database_url, out))
    playing.cancel()
    assert [(f, f.stat().st_mode & 0o777) for f in out.parent.iterdir()] == [(out, 0o600)]
    rows = await everything(out)
    venues = [row[1] for row in rows if row[0] == "venues" and row[1] != "old"]
    assert rows == rows_of(OLD).union(*(rows_of(whole_venue(venue)) for venue in venues))


async def test_a_backup_overwrites_nothing_and_invents_nothing(file, tmp_path):
    before = file.read_bytes()
    with pytest.raises(StoreError, match="already exists"):
        await back_up(str(tmp_path / "source.db"), file)
    with pytest.raises(StoreError, match="no database"):
        await back_up(str(tmp_path / "typo.db"), tmp_path / "out.db")
    assert file.read_bytes() == before
    assert sorted(f.name for f in tmp_path.iterdir()) == ["backup.db", "source.db"]


@pytest.mark.parametrize("served_once", [False, True])
async def test_restoring_into_nothing(file, database_url, served_once):
    if served_once:
        await put(database_url, [])
    before = file.read_bytes()
    counts, side = await restore(file, database_url, replace=False)
    assert (counts["moves"], side, file.read_bytes()) == (1100, None, before)
    assert await everything(database_url) == rows_of(OLD)


async def test_data_is_replaced_only_when_asked_and_is_kept(file, database_url):
    await put(database_url, NEW)
    with pytest.raises(StoreError, match="--replace"):
        await restore(file, database_url, replace=False)
    assert await everything(database_url) == rows_of(NEW)
    _, side = await restore(file, database_url, replace=True)
    _, second_side = await restore(file, database_url, replace=True)
    assert await everything(database_url) == await everything(second_side.path) == rows_of(OLD)
    assert await everything(side.path) == rows_of(NEW)


async def test_nothing_is_restored_under_a_serving_bridge(file, database, database_url):
    with pytest.raises(StoreError, match="in use"):
        await restore(file, database_url, replace=True)
    await database.commit(NEW)
    assert await everything(database_url) == rows_of(NEW)


DAMAGE = {
    "empty": lambda data: b"",
    "text": lambda data: b"not a backup\n" * 100,
    "cut short": lambda data: data[: len(data) // 2],
    "a page wiped": lambda data: data[:-8192] + bytes(4096) + data[-4096:],
}


@pytest.mark.parametrize("damage", DAMAGE)
async def test_a_damaged_backup_changes_nothing(file, tmp_path, damage):
    await put(tmp_path / "live.db", NEW)
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    with pytest.raises(StoreError, match=r"backup\.db is (empty|not a|damaged)"):
        await restore(file, str(tmp_path / "live.db"), replace=True)
    assert await everything(tmp_path / "live.db") == rows_of(NEW)


@pytest.mark.parametrize("damage", ["text", "cut short"])
async def test_a_damaged_database_can_be_replaced(file, tmp_path, damage):
    live, broken = tmp_path / "live.db", DAMAGE[damage](file.read_bytes())
    live.write_bytes(broken)
    with pytest.raises(StoreError, match="--replace"):
        await restore(file, str(live), replace=False)
    _, side = await restore(file, str(live), replace=True)
    assert (Path(side.path).read_bytes(), await everything(live)) == (broken, rows_of(OLD))


async def test_an_older_database_is_backed_up_as_it_is_and_restored_up_to_date(
    database_url, tmp_path, monkeypatch
):
    await put(database_url, NEW)
    released, file = schema.MIGRATIONS, tmp_path / "backup.db"
    monkeypatch.setattr(schema, "MIGRATIONS", (*released, ("ALTER TABLE venues ADD motto TEXT",)))
    await back_up(database_url, file)
    await restore(file, database_url, replace=True)
    database = await open_database(database_url)
    assert await database.fetch("SELECT id, motto FROM venues") == [("new", None)]
    await database.close()
    await back_up(database_url, tmp_path / "newer.db")
    monkeypatch.setattr(schema, "MIGRATIONS", released)
    assert await everything(file) == rows_of(NEW)
    with pytest.raises(StoreError, match="newer release"):
        await restore(tmp_path / "newer.db", str(tmp_path / "other.db"), replace=False)
