"""A restore brings back nothing that has been withdrawn."""

import asyncio
import json
import signal
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from bridge.cli import main
from bridge.clock import Clock
from bridge.housekeeping.rounds import close_venue, do_rounds
from bridge.housekeeping.withdrawals import is_closed_off
from bridge.inworld import renewing
from bridge.inworld.switchboard import Switchboard
from bridge.store import boards, erasures, giveaways, posts, tickets, venues
from bridge.store.connect import open_database
from bridge.store.database import Statement
from bridge.tables.venue import create_venue, read_venue
from tests.desk import ANN, BOB, CYD, DEE, RUNNER, open_desk
from tests.store.rows import everything, put, whole_venue

SITE = "INSERT INTO sites (id, venue, kind, label, settings, automatic, trouble, dead, resume, holder) VALUES (?, ?, 'discord', '', '{}', 1, '', 0, 0, '')"  # noqa: E501


async def cli(url, *words):
    assert await asyncio.to_thread(main, [*map(str, words), "--database", url]) == 0


@asynccontextmanager
async def opened(url):
    db = await open_database(url)
    try:
        yield db
    finally:
        await db.close()


@asynccontextmanager
async def backed_up(url, file):
    """A venue with a game on, and all that can be withdrawn."""
    async with open_desk(url, runners=["cyd"]) as desk:
        db, venue, now = desk.switchboard.db, desk.venue, Clock().now()
        await desk.start(ANN, BOB, CYD)
        await db.commit(
            [
                *tickets.issue("login", "ended", venue, now, 1e9),
                *tickets.issue("login", "kept", venue, now, 1e9),
                *(Statement(SITE, (site, venue)) for site in ("removed", "silenced")),
                giveaways.allow(venue, 5),
                giveaways.offer(venue, "code", 5),
                venues.set_accepts(venue, CYD.key, '{"hug": true, "dance": true}'),
                venues.set_listed(venue, CYD.key, True),
            ]
        )
        desk.second, desk.neighbour = await desk.another(), await create_venue(db, "Next door", 0)
        await cli(url, "backup", "--out", file)
        yield desk, db


async def test_every_withdrawal_is_carried_over(database_url, tmp_path):
    file, now = tmp_path / "backup.db", Clock().now()
    async with backed_up(database_url, file) as (desk, db):
        venue = desk.venue
        await desk.do(ANN, "forget me")
        await desk.do(BOB, "unnamed")
        await desk.host_saves(pages=False, runners=[])
        await desk.switchboard.unpair(venue, desk.second.table)
        await close_venue(desk.switchboard, desk.neighbour)
        await posts.remove_site(db, venue, "removed")
        await posts.set_automatic(db, venue, "silenced", False)
        await db.commit(
            [
                tickets.revoke("ended"),
                giveaways.withdraw(venue),
                venues.set_accepts(venue, CYD.key, '{"hug": false, "dance": true}'),
                venues.set_listed(venue, CYD.key, False),
                venues.enrol(venue, DEE.key, "Dee"),
                venues.set_banned(venue, DEE.key, True),
            ]
        )
    await cli(database_url, "restore", file, "--replace")
    stored = str(await everything(database_url))
    assert ANN.key not in stored and "Ann" not in stored and "Next door" not in stored
    async with opened(database_url) as db:
        found = await read_venue(db, venue)
        assert (found.settings.pages, found.settings.runners) == (False, [])
        assert found.member(BOB.key).unnamed and found.member(DEE.key).banned
        assert await db.fetch("SELECT name FROM seats WHERE unnamed = 0") == [("Cyd",)]
        cyd = found.member(CYD.key)
        assert (cyd.kinds, cyd.listed) == ({"hug": False, "dance": True}, False)
        assert [row.id for row in await boards.of_venue(db, venue)] == [desk.table]
        assert await db.fetch("SELECT id, automatic FROM sites") == [("silenced", 0)]
        assert not await giveaways.with_code(db, "code")
        assert [s for s in ("ended", "kept") if await tickets.find(db, "login", s, now)] == ["kept"]
        assert not await is_closed_off(db, venue, now)


async def test_a_board_that_was_replaced_stays_shut_out(database_url, tmp_path):
    new = "00000000-0000-4000-8000-00000000beef"
    async with backed_up(database_url, tmp_path / "backup.db") as (desk, _):
        code = await renewing.new_code(desk.switchboard, desk.venue, desk.table)
        body = f"snl|1|{new}|{RUNNER.key}|{code}".encode()
        secret = (await renewing.pair(desk.switchboard, body)).split("|")[-1]
    await cli(database_url, "restore", tmp_path / "backup.db", "--replace")
    async with opened(database_url) as db:
        row = await boards.get(db, desk.table)
    assert (row.secret, json.loads(row.link)["object"]) == (secret, new)


async def test_with_nothing_to_go_by_nothing_is_public_and_no_login_works(database_url, tmp_path):
    file, now = tmp_path / "backup.db", Clock().now()
    async with backed_up(str(tmp_path / "lost.db"), file) as (desk, _):
        pass
    await cli(database_url, "restore", file)
    async with opened(database_url) as db:
        assert not json.loads((await venues.get(db, desk.venue)).settings)["pages"]
        assert not await db.fetch("SELECT 1 FROM tickets WHERE kind = 'login'")
        assert not await db.fetch("SELECT 1 FROM sites WHERE automatic = 1")
        assert not await giveaways.with_code(db, "code")
        assert await is_closed_off(db, desk.venue, now)


async def test_what_was_set_aside_forgets_whoever_is_forgotten_later(database_url, tmp_path):
    async with backed_up(database_url, tmp_path / "backup.db") as (desk, _):
        pass
    for _ in range(2):
        await cli(database_url, "restore", tmp_path / "backup.db", "--replace")
    async with opened(database_url) as db:
        switchboard = Switchboard(db, Clock())
        await switchboard.forget(desk.venue, ANN.key)
        await do_rounds(switchboard)
        kept = [Path(aside.path).read_bytes() for aside in await erasures.asides(db)]
    assert [(b"Ann" in data, b"Bob" in data) for data in kept] == [(False, True)] * 2


async def test_a_damaged_file_is_kept_until_someone_is_forgotten(tmp_path, capsys):
    live = tmp_path / "live.db"
    async with backed_up(str(live), tmp_path / "backup.db") as (desk, _):
        pass
    live.write_bytes(b"x" * 100 + live.read_bytes()[100:])
    await cli(str(live), "restore", tmp_path / "backup.db", "--replace")
    said = capsys.readouterr().out
    assert "deleted when anyone is next forgotten" in said and "Test venue" in said
    async with opened(str(live)) as db:
        switchboard = Switchboard(db, Clock())
        await do_rounds(switchboard)
        assert list(tmp_path.glob("*-replaced-*"))
        await switchboard.forget(desk.venue, ANN.key)
        await do_rounds(switchboard)
        assert not list(tmp_path.glob("*-replaced-*"))


STOPPED_MIDWAY = """
import os, signal, sys
from bridge.cli import main
from bridge.store import sqlite_file
async def insert(*_):
    os.kill(os.getpid(), signal.SIGTERM)
sqlite_file._SqliteSession.insert = insert
sys.exit(main(sys.argv[1:]))
"""


async def test_a_backup_that_is_stopped_leaves_no_copy(database_url, tmp_path):
    await put(database_url, whole_venue("v"))
    words = "backup", "--database", database_url, "--out", tmp_path / "out/backup.db"
    ended = subprocess.run([sys.executable, "-c", STOPPED_MIDWAY, *words], check=False)
    assert ended.returncode == 128 + signal.SIGINT
    assert not list((tmp_path / "out").iterdir())
