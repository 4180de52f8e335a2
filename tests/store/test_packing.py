"""A game reads the same before, during and after the packing of its moves."""

import asyncio
import shutil
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from bridge.store import backup, games, move_log, packing
from bridge.store.connect import is_postgres, open_database, open_session
from bridge.store.database import Conflict, Statement, StoreError
from bridge.store.migrate import blank_schema
from bridge.store.move_log import BLOCK, LATEST, MoveRow
from bridge.store.transfer import copy, delete_venue_rows
from bridge.web.server import serving
from tests.desk import ANN, BOB, RUNNER, open_desk

RELEASE_1 = Path(__file__).parents[1] / "released/1/bridge.sqlite3"

KILLED_AFTER_A_COMMIT = """
import asyncio, os, signal, sys
from bridge.store import packing
from bridge.store.connect import open_database

async def pack():
    db = await open_database(sys.argv[1])
    commit, commits = db.commit, []
    async def commit_then_die(statements):
        if commits:  # The kill comes while the second is on its way to the disk.
            asyncio.get_running_loop().call_later(0.0003, os.kill, os.getpid(), signal.SIGKILL)
        commits.append(await commit(statements))
    db.commit = commit_then_die
    await packing.pack_ended(db)

asyncio.run(pack())
"""


def row(number):
    return MoveRow(number, f'{{"move":{number}}}', f'{{"state":"é\u2028\\n{number}"}}')


async def add_game(db, count, ended=1.0):
    await db.commit(
        [games.create(games.GameRow("g", "v", "b", "snl", 0.0, ended, "{}"))]
        + [move_log.add("g", row(number)) for number in range(count)]
    )


async def loose(db):
    return (await db.fetch("SELECT count(*) FROM moves"))[0][0]


async def test_ended_games_are_found_behind_any_number_that_are_on(database, monkeypatch):
    monkeypatch.setattr(packing, "GAMES_AT_ONCE", 2)
    for game, ended in zip("abcdefg", [None, None, 0.0, None, 1.0, None, 2.0], strict=True):
        created = games.create(games.GameRow(game, "v", "b", "snl", 0.0, ended, "{}"))
        await database.commit([created, move_log.add(game, row(0)), move_log.add(game, row(1))])
    await packing.pack_ended(database)
    still_loose = await database.fetch("SELECT DISTINCT game FROM moves ORDER BY game")
    assert still_loose == [("a",), ("b",), ("d",), ("f",)]


async def test_packing_rests_after_each_block_for_longer_than_it_worked(database, monkeypatch):
    await add_game(database, 3 * BLOCK)
    now, rests, commit = 0, [], database.commit

    async def slow_commit(statements):
        nonlocal now
        now += 1
        await commit(statements)

    async def rest(seconds):
        rests.append(seconds)

    monkeypatch.setattr(database, "commit", slow_commit)
    monkeypatch.setattr(packing, "time", SimpleNamespace(monotonic=lambda: now))
    monkeypatch.setattr(packing, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": rest}))
    await packing.pack_ended(database)
    assert [seconds for seconds in rests if seconds] == [4, 4, 4]
    assert await loose(database) == 0


async def test_any_mix_of_moves_undos_and_packing_reads_as_the_plain_list(database):
    chance, standing, count = Random(1), [], 0
    await add_game(database, 0)
    for _ in range(25):
        added = [row(number) for number in range(count, count + chance.choice([1, 3, 40]))]
        standing, count = standing + added, count + len(added)
        await database.commit([move_log.add("g", each) for each in added])
        block = await packing.next_block(database, "g") if chance.random() < 0.8 else []
        if chance.random() < 0.5:  # between the packer's read and its commit
            kept = max(1, len(standing) - chance.randint(1, 20))
            await database.commit([move_log.undo("g", each) for each in standing[kept:]])
            del standing[kept:]
        try:
            await database.commit(block)
        except Conflict:
            await packing.pack_ended(database)
        for last in (1, 7, BLOCK + 1, LATEST):
            up_to = chance.choice([LATEST, chance.randrange(count)])
            expected = [each for each in standing if each.number <= up_to]
            assert await move_log.read(database, "g", last, up_to) == expected[-last:]
        assert await move_log.numbers(database, "g", up_to) == [each.number for each in expected]
    await packing.pack_ended(database)
    assert (await loose(database), await move_log.read(database, "g")) == (0, standing)


async def test_a_slow_bridge_does_not_pack_over_what_another_has_packed(database):
    await add_game(database, 5)
    stale = await packing.next_block(database, "g")
    await database.commit([move_log.undo("g", row(4))])
    await packing.pack_ended(database)
    await database.commit([move_log.undo("g", row(3))])
    for statements in (stale, stale[1:]):
        with pytest.raises(Conflict):
            await database.commit(statements)
    assert await move_log.numbers(database, "g", LATEST) == [0, 1, 2]


async def test_a_deleted_venue_leaves_no_block_even_in_mid_packing(database):
    await add_game(database, BLOCK + 5)
    await database.commit(await packing.next_block(database, "g"))
    late = await packing.next_block(database, "g")
    await database.commit(delete_venue_rows("v"))
    with pytest.raises(Conflict):
        await database.commit(late)
    assert await database.fetch("SELECT * FROM move_blocks") == []


async def test_a_damaged_block_is_named_and_never_packed_over(database, caplog):
    await add_game(database, 3)
    await packing.pack_ended(database)
    damage = Statement("UPDATE move_blocks SET packed = ?", (b"rubbish",))
    await database.commit([damage, move_log.add("g", row(3))])
    with pytest.raises(StoreError, match="damaged"):
        await move_log.read(database, "g")
    await packing.pack_ended(database)
    assert (await loose(database), "damaged" in caplog.text) == (1, True)


async def test_a_win_can_be_undone_after_packing_and_a_restart():
    async with open_desk() as desk:
        db = desk.switchboard.db
        await desk.start(ANN, BOB)
        await packing.pack_ended(db)
        assert await loose(db)  # The game is still on.
        await desk.sudden_death()
        won = (await desk.history()).rows
        await packing.pack_ended(db)
        assert await loose(db) == 0
        desk.restart()
        await desk.do(RUNNER, "gr undo")
        desk.restart()
        await desk.settle()
        assert desk.board.table.running
        assert won[-1] not in (await desk.history()).rows


async def test_a_serving_bridge_packs_by_itself(monkeypatch):
    monkeypatch.setattr(packing, "EVERY_SECONDS", 0.01)
    async with serving() as server, asyncio.timeout(30):
        await add_game(server.bridge.db, 3)
        while await loose(server.bridge.db):
            await asyncio.sleep(0.01)
        assert await move_log.read(server.bridge.db, "g") == [row(0), row(1), row(2)]


async def test_release_1s_games_are_carried_over_through_kills(database_url, tmp_path):
    old = shutil.copy(RELEASE_1, tmp_path / "old.db")
    migrated = str(shutil.copy(RELEASE_1, tmp_path / "migrated.db"))
    await (await open_database(migrated)).close()
    with closing(sqlite3.connect(migrated)) as db:
        ended = dict(db.execute("SELECT id, ended IS NOT NULL FROM games"))
        sql = "SELECT number, move, state FROM moves WHERE game = ? AND undone = 0 ORDER BY number"
        logs = {game: db.execute(sql, (game,)).fetchall() for game in ended}
    if is_postgres(database_url):
        async with (
            open_session(str(old), "read") as source,
            open_session(database_url, "write") as target,
        ):
            for step in blank_schema(1):
                await target.run(step)
            await copy(source, target, 1)
    else:
        shutil.copy(old, database_url)

    async def check(url):
        db = await open_database(url)
        assert {game: await move_log.read(db, game) for game in logs} == logs
        return db

    left = []
    for _ in range(2):
        child = await asyncio.create_subprocess_exec(
            sys.executable, "-c", KILLED_AFTER_A_COMMIT, database_url
        )
        assert await child.wait() == -signal.SIGKILL
        db = await check(database_url)
        left.append(await loose(db))
        await db.close()
    db = await open_database(database_url)
    await packing.pack_ended(db)
    assert left[0] > left[1] > await loose(db)
    assert not any(ended[game] for (game,) in await db.fetch("SELECT game FROM moves"))
    [(packed,)] = await db.fetch("SELECT sum(length(packed)) FROM move_blocks")
    plain = sum(len(move + state) for game in logs if ended[game] for _, move, state in logs[game])
    assert packed < plain / 15
    await db.close()
    await backup.back_up(database_url, tmp_path / "backup.db")
    await backup.restore(tmp_path / "backup.db", database_url, replace=True)
    await (await check(database_url)).close()
