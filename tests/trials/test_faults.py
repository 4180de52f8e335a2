"""Faults of the disk, the database and a game's own code, as a board meets them over HTTP."""

import os
import resource
import sqlite3
from contextlib import closing, contextmanager

import pytest

from bridge.games.registry import GAMES
from bridge.sim.plain import ReplyError
from bridge.text.wording import wording
from tests.trials.served import StillClock, served
from trials import process
from trials.party import audit, seat, stored_orders
from trials.scratch_postgres import ScratchPostgres


async def refused_and_then_counted_once(party, database, fault):
    await party.play(3)
    party.grant()
    with fault:
        with pytest.raises(ReplyError, match=r"503.*Nothing was changed"):
            await party.sync()
        assert party.unacked
    await party.settle()
    await party.play(3)
    assert await audit(database, [party]) == 8


@contextmanager
def no_room(pid):
    """Writes fail as on a full disk, without filling one."""
    before = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (4096, before[1]))
    yield
    resource.prlimit(pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def locked(path):
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def moved_away(path):
    os.rename(path, f"{path}.away")
    yield
    os.rename(f"{path}.away", path)


@contextmanager
def crashed(server):
    server.stop(crash=True)
    yield
    server.start()


async def test_a_full_disk(tmp_path):
    database = str(tmp_path / "db")
    async with process.bridge(database, tmp_path / "log") as server:
        (party,) = await seat(server, database, 1)
        await refused_and_then_counted_once(party, database, no_room(server.pid))
    server.check_log()
    assert "the disk is full" in server.log.read_text()


@pytest.mark.parametrize("fault", [locked, moved_away])
@pytest.mark.logs_error("Could not save")
async def test_a_locked_or_lost_file(tmp_path, fault):
    async with served(tmp_path / "db") as here:
        await refused_and_then_counted_once(here.parties[0], here.database, fault(here.database))


@pytest.mark.postgres
@pytest.mark.logs_error("Could not save")
async def test_postgres_crashes_and_comes_back():
    with ScratchPostgres(durable=False) as postgres:
        async with served(postgres.url()) as here:
            await refused_and_then_counted_once(here.parties[0], here.database, crashed(postgres))


def break_rule(monkeypatch, here, party, verb):
    """At one table, the rules break after they have changed the game."""
    rules = GAMES["snl"].rules
    apply = rules.apply

    def broken(setup, state, command, dice):
        events = apply(setup, state, command, dice)
        for board in here.bridge.switchboard.tables.loaded():
            if board.table.id == party.table and board.table.match.state is state:
                assert command.verb != verb
        return events

    monkeypatch.setattr(rules, "apply", broken)


@pytest.mark.logs_error("A fault at table")
async def test_a_broken_rule_costs_one_command_at_one_table(tmp_path, monkeypatch, caplog):
    async with served(tmp_path / "db", tables=2) as here:
        broken, sound = here.parties
        break_rule(monkeypatch, here, broken, "grant")
        broken.grant()
        broken.orders.pop()
        assert broken.act() == "roll"  # It travels in the same request.
        await broken.sync()
        assert any(wording()("board.sorry") in operation for operation in broken.operations)
        sound.grant()
        for party in here.parties:
            await party.settle()
            await party.play(4)
        assert await audit(here.database, here.parties) == 12
    assert caplog.text.count("A fault at table") == 1


@pytest.mark.logs_error("A fault at table")
async def test_a_broken_time_out_leaves_its_table_playable(tmp_path, monkeypatch, caplog):
    clock = StillClock()
    async with served(tmp_path / "db", clock=clock, options={"turn_seconds": 3}) as here:
        (party,) = here.parties
        break_rule(monkeypatch, here, party, "timeout")
        clock.time += 6
        await party.settle()
        await party.play(3)
        assert await stored_orders(here.bridge.db, party.table) == party.orders
    assert "A fault at table" in caplog.text
