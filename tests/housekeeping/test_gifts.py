"""A venue that a stranger's giveaway board made can't cost the others."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from bridge.cli import main
from bridge.housekeeping.rounds import close_venue, do_rounds
from bridge.inworld import switchboard
from bridge.store import closing, giveaways, venues
from bridge.store.database import Statement
from tests import postgres
from tests.desk import ANN, BOB, RUNNER, open_desk
from tests.store.rows import everything

DAY = 86_400


@asynccontextmanager
async def open_gift(url):
    async with open_desk(url) as desk:
        db, now = desk.switchboard.db, desk.clock.now()
        given = "INSERT INTO gifts (venue, giver, made) VALUES (?, 'gone', ?)"
        await db.commit([Statement(given, (desk.venue, now)), venues.touch(desk.venue, now)])
        await desk.switchboard.venue_changed(desk.venue)
        yield desk, db


async def cli(url, *words):
    return await asyncio.to_thread(main, [*words, "--database", url])


async def count(db, table):
    return (await db.fetch(f"SELECT count(*) FROM {table}"))[0][0]


async def test_a_flood_is_dropped_but_never_a_pause(database_url, monkeypatch):
    monkeypatch.setattr(switchboard, "REPORTS", (20, 5.0))
    async with open_gift(database_url) as (desk, db):
        await desk.start(ANN, BOB)
        for _ in range(40):
            desk.say(RUNNER, "gr again")
        await desk.do(ANN, "pause")
        assert 10 < await count(db, "games") < 20 and await count(db, "setups") == 1
        assert desk.board.table.paused
        assert len([line for line in desk.told(RUNNER) if "too fast" in line]) == 1
        await desk.wait(1)
        await desk.do(ANN, "resume")
        assert not desk.board.table.paused


async def test_other_tables_have_a_turn_between_the_commands_of_one_request():
    async with open_gift(":memory:") as (desk, _):
        await desk.start(ANN, BOB)
        seen, board = set(), desk.board
        for _ in range(10):
            desk.say(RUNNER, "gr again")
        flood = asyncio.create_task(desk.sync())
        while not flood.done():
            seen.add(board.table.match.id)
            await asyncio.sleep(0)
        assert len(seen) == 11


async def test_a_full_venue_ends_its_game_and_starts_no_other(database_url, monkeypatch, capsys):
    async with open_gift(database_url) as (desk, db):
        await desk.start(ANN, BOB)
        await db.commit([giveaways.set_room(desk.venue, 1000)])
        await do_rounds(desk.switchboard)
        game, moves = desk.match.id, desk.match.stored.moves
        await desk.do(desk.awaited, "roll")
        await desk.do(RUNNER, "gr again")
        assert (desk.match.id, desk.match.stored.moves > moves) == (game, True)
        assert "used up its room" in desk.told(RUNNER)[-1]

        monkeypatch.setattr(
            giveaways, "LAST_GAME_BYTES", (await giveaways.gift(db, desk.venue)).used - 999
        )
        await do_rounds(desk.switchboard)
        await desk.settle()
        assert desk.match is None and "used up its room" in desk.public[-1]
        await desk.do(ANN, "forget me")
        assert "Ann" not in str(await db.fetch("SELECT * FROM seats"))

        assert await cli(database_url, "venues", desk.venue, "--room", "7") == 0
        assert "given by a venue that is gone; 0.0 of 7 MB" in capsys.readouterr().out
        await desk.switchboard.venue_changed(desk.venue)
        await desk.start(ANN, BOB)
        assert desk.board.table.running


async def test_an_unplayed_venue_is_deleted_a_week_after_its_warning(database_url):
    async with open_gift(database_url) as (desk, db):
        for days in (22, 40, 6.9):  # However long the bridge was down, the week is given.
            desk.clock.time += days * DAY
            await do_rounds(desk.switchboard)
            await desk.do(RUNNER, "help")
            assert ("will be deleted on" in desk.told(RUNNER)[-1]) == (days != 22)
        desk.clock.time += 0.2 * DAY
        await do_rounds(desk.switchboard)
        assert not await venues.every(db)


async def test_a_game_calls_the_deletion_off(database_url):
    async with open_gift(database_url) as (desk, db):
        desk.clock.time += 29 * DAY
        await do_rounds(desk.switchboard)
        await desk.start(ANN, BOB)
        desk.clock.time += 100 * DAY
        await do_rounds(desk.switchboard)
        assert (await giveaways.gift(db, desk.venue)).expires == 0


async def test_a_closing_that_was_cut_short_is_finished(database_url):
    async with open_gift(database_url) as (desk, db):
        await desk.start(ANN, BOB)
        await desk.sudden_death()
        for _ in range(closing.GAMES_A_STEP + 1):
            await desk.do(RUNNER, "gr again")
        await closing.begin(db, desk.venue)
        assert not await venues.every(db) and await count(db, "games")
        await do_rounds(desk.switchboard)
    assert {row[0] for row in await everything(database_url)} == {"erasures"}


async def test_room_is_kept_for_closing_on_a_full_disk(tmp_path):
    async with open_gift(str(tmp_path / "db")) as (desk, _):
        await do_rounds(desk.switchboard)
        assert (tmp_path / "db-spare").stat().st_size > 10_000_000
        await close_venue(desk.switchboard, desk.venue)
        assert not (tmp_path / "db-spare").exists()


@pytest.mark.postgres
async def test_postgresql_keeps_such_room_too():
    size = "SELECT pg_relation_size(to_regclass('spare_room'))"
    async with open_gift(postgres.fresh_url()) as (desk, db):
        await do_rounds(desk.switchboard)
        assert (await db.fetch(size))[0][0] > 32_000_000
        await desk.start(ANN, BOB)
        await close_venue(desk.switchboard, desk.venue)
        assert await db.fetch("SELECT pg_relation_size('moves')") == [(0,)]
        assert await db.fetch(size) == [(None,)]
        await db.keep_spare_room()
        assert (await db.fetch(size))[0][0] > 32_000_000


async def test_a_strangers_venue_is_opened_only_by_its_id(database_url, capsys):
    async with open_gift(database_url) as (desk, db):
        assert await cli(database_url, "invite") == 1
        assert await cli(database_url, "invite", "Test venue") == 0
        assert "Made a new venue" in capsys.readouterr().err
        invited = "SELECT venue FROM tickets WHERE kind = 'invite'"
        assert (desk.venue,) not in await db.fetch(invited)
        assert await cli(database_url, "invite", desk.venue) == 0
        assert (desk.venue,) in await db.fetch(invited)
        assert await cli(database_url, "venues", "Test venue", "--close") == 1
        assert await cli(database_url, "venues", desk.venue, "--close") == 0
        assert [row.id != desk.venue for row in await venues.every(db)] == [True]
