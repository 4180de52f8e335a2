"""`serve` seldom makes a full collection, so play must leave nothing that needs one."""

import asyncio
import gc
import sys
import weakref
from collections import Counter
from contextlib import suppress

import pytest

from bridge.tables.venue import create_venue
from bridge.web import garbage
from bridge.web.server import serving
from tests.desk import ANN, BOB, Desk
from trials.line import Line


class Knot:
    def __init__(self):
        self.itself = self


@pytest.mark.both_loops
async def test_held_polls_and_whole_games_leave_no_cycles():
    async with serving() as server:
        switchboard, port = server.bridge.switchboard, int(server.url.rpartition(":")[2])
        desk = Desk(switchboard, await create_venue(switchboard.db, "Test venue", 0))
        await desk.pair(await switchboard.new_code(desk.venue))

        async def play():
            await desk.start(ANN, BOB)
            path = f"/t/{desk.table}/sync"
            held = asyncio.create_task(Line().ask(port, path, desk.request(held=True)))
            while not desk.board.release:
                await asyncio.sleep(0.001)
            await desk.sudden_death()
            assert (await held)[0] == 200
            await asyncio.sleep(0.01)

        await play()  # What is loaded on first use may leave cycles.
        gc.collect()
        gc.set_debug(gc.DEBUG_SAVEALL)
        try:
            await play()
            gc.collect()
            assert Counter(type(each).__name__ for each in gc.garbage) == {}
        finally:
            gc.set_debug(0)
            gc.garbage.clear()


async def test_old_garbage_waits_until_memory_has_outgrown_the_tables(monkeypatch):
    blocks, tables = 1000, 0
    monkeypatch.setattr(garbage, "YOUNG_SECONDS", 0)
    monkeypatch.setattr(garbage, "YOUNG_ROUNDS", 1)
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: blocks)

    async def some_rounds():
        for _ in range(3):
            await asyncio.sleep(0)

    collecting = asyncio.create_task(garbage.collect(lambda: tables))
    try:
        await some_rounds()
        knot, young = Knot(), weakref.ref(Knot())
        await some_rounds()
        assert young() is None
        old, knot = weakref.ref(knot), None
        blocks, tables = 10 * garbage.TABLE_BLOCKS, 10
        await some_rounds()
        assert old() is not None
        tables = 1
        await some_rounds()
        assert old() is None
    finally:
        collecting.cancel()
        with suppress(asyncio.CancelledError):
            await collecting
    assert gc.isenabled()
