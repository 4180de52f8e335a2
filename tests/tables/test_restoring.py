import asyncio
import time
from typing import get_args

from bridge.cli import main
from bridge.inworld.switchboard import Switchboard
from bridge.store import tickets
from bridge.store.connect import open_database
from bridge.tables.restoring import make_safe
from tests.desk import ANN, BOB, RUNNER, open_desk


async def test_a_restore_pauses_says_why_and_draws_every_seed_afresh(tmp_path):
    live, backup = str(tmp_path / "live.db"), str(tmp_path / "backup.db")
    async with open_desk(live) as desk:
        idle = await desk.another()
        for who, line in ((ANN, "join"), (BOB, "join"), (RUNNER, "gr ready")):
            await idle.do(who, line)
        assert idle.board.table.poll
        await desk.start(ANN, BOB)
        old = {desk.match.record.seed, *(d.board.table.next.seed for d in (desk, idle))}
        assert await asyncio.to_thread(main, ["backup", "--database", live, "--out", backup]) == 0
        await desk.do(desk.awaited, "roll")
    desk.say(ANN, "pause")
    assert await asyncio.to_thread(main, ["restore", backup, "--database", live, "--replace"]) == 0
    desk.clock.time += 3600
    db = await open_database(live)
    try:
        desk.switchboard = idle.switchboard = Switchboard(db, desk.clock)
        desk.chat.clear()
        heard = []
        while await desk.sync():
            heard += desk.operations
        await idle.settle()
        table = desk.board.table
        assert table.paused and not (idle.board.table.paused or idle.board.table.poll)
        assert not [op for op in heard if op.startswith(("signal", "broadcast")) and "resume" in op]
        assert len([line for line in desk.public if "restored from a backup" in line]) == 1
        assert desk.match.record.unchecked == "restored"
        new = {
            desk.match.record.seed,
            table.next.seed,
            idle.board.table.next.seed,
        }
        assert len(old | new) == 6
        await desk.do(BOB, "resume")
        assert table.paused
        await desk.do(RUNNER, "resume")
        assert not table.paused and "backup" not in desk.context.headline()
    finally:
        await db.close()


async def test_no_link_that_works_once_comes_back_with_a_restore():
    async with open_desk() as desk:
        db, now = desk.switchboard.db, time.time()
        await desk.start(ANN, BOB)
        await desk.do(ANN, "seat")
        assert desk.board.table.pages
        venue, kinds = desk.board.table.venue.id, get_args(tickets.Kind)
        for kind in kinds:
            await db.commit(tickets.issue(kind, kind, venue, now, 86400))
        await db.commit(tickets.mark("a fact", venue, now, 1e11))
        await make_safe(db)
        assert [kind for kind in kinds if await tickets.find(db, kind, kind, now)] == ["login"]
        assert await tickets.is_marked(db, "a fact", now)
        async with Switchboard(db, desk.clock).tables.open(desk.board.table.id) as board:
            assert not board.table.pages
