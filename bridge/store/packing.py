"""Packing the moves of games that have ended, which also carries over an older release's games.

Each commit swaps some rows for one block, so a kill at any moment leaves every game whole. Tables
may go on playing and undoing meanwhile, and several bridges may pack at once.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bridge.store import move_log
from bridge.store.database import Conflict, Database, Statement, StoreError

log = logging.getLogger(__name__)

EVERY_SECONDS = 15.0
REST = 4
"""After each step, so many times as long as the step took. A busy bridge then packs slowly, and
a backlog of games never takes the time that its tables need."""
GAMES_AT_ONCE = 200

# Steps from game to game along the index, and so never reads all the moves of those that are on.
_WITH_ROWS = """
    WITH RECURSIVE loose (game) AS (
        SELECT min(game) FROM moves WHERE game > ?
        UNION ALL SELECT (SELECT min(moves.game) FROM moves WHERE moves.game > loose.game)
        FROM loose WHERE loose.game IS NOT NULL)
    SELECT game, (SELECT ended FROM games WHERE id = game) FROM loose
    WHERE game IS NOT NULL LIMIT ?"""


async def keep_packing(db: Database) -> None:
    while True:
        await asyncio.sleep(EVERY_SECONDS)
        with suppress(StoreError):  # The tables report a database that is down.
            await pack_ended(db)


async def pack_ended(db: Database) -> None:
    after = ""
    while True:
        async with _step():
            found = await db.fetch(_WITH_ROWS, after, GAMES_AT_ONCE)
        if not found:
            return
        for game, ended in found:
            if ended is not None:
                await _pack(db, game)
        after = found[-1][0]


async def _pack(db: Database, game: str) -> None:
    try:
        while True:
            async with _step():
                if not (statements := await next_block(db, game)):
                    return
                await db.commit(statements)
    except Conflict:
        pass  # Another bridge has packed it, or its venue has been deleted.
    except StoreError as error:
        log.warning("Could not pack a game, which stays as it was: %s", error)


@asynccontextmanager
async def _step() -> AsyncIterator[None]:
    began = time.monotonic()
    yield
    await asyncio.sleep(REST * (time.monotonic() - began))


async def next_block(db: Database, game: str) -> list[Statement]:
    """What packs a game's earliest rows; nothing if it has none."""
    [(lowest,)] = await db.fetch("SELECT min(number) FROM moves WHERE game = ?", game)
    if lowest is None:
        return []
    first = lowest - lowest % move_log.BLOCK
    # The block before the rows: if another bridge packs in between, the edition gives that away.
    before = await db.fetch(
        "SELECT edition, marks, packed FROM move_blocks WHERE game = ? AND number = ?", game, first
    )
    rows = await db.fetch(
        "SELECT number, undone, move, state FROM moves WHERE game = ? AND number < ?"
        " AND number >= ?",
        game,
        first + move_log.BLOCK,
        first,
    )
    if not rows:
        raise Conflict
    edition, packed = (before[0][0], move_log.unpack(first, *before[0][1:])) if before else (0, {})
    loose = {number: move_log.Logged(bool(undone), *texts) for number, undone, *texts in rows}
    marks, block = await asyncio.to_thread(move_log.pack, first, {**packed, **loose})
    undone = [number for number, each in loose.items() if each.undone] or [-1]
    return [
        # A row that has been undone since it was read stays, and overrules the block.
        Statement(
            "DELETE FROM moves WHERE game = ? AND number >= ? AND number <= ?"
            f" AND (undone = 0 OR number IN ({', '.join('?' * len(undone))}))",
            (game, first, max(loose), *undone),
            guarded=True,
        ),
        Statement(
            "INSERT INTO move_blocks VALUES (?, ?, ?, ?, ?) ON CONFLICT (game, number) DO UPDATE"
            " SET edition = excluded.edition, marks = excluded.marks, packed = excluded.packed"
            " WHERE move_blocks.edition = excluded.edition - 1",
            (game, first, edition + 1, marks, block),
            guarded=True,
        ),
    ]
