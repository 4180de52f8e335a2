"""What a finished game takes on disk, and how fast a move of its replay opens."""

import asyncio
import sqlite3
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack, closing
from pathlib import Path
from random import Random
from statistics import median

from bridge.store import packing
from bridge.store.connect import open_database
from trials import Failed
from trials.line import Line
from trials.speed.stand import Bench, Row, Stand, play_out

GAMES = (("Mario SNL", "snl", 6), ("Mario SNL", "snl", 20), ("Level Up!", "levelup", 4))
OPENINGS = 20
"""Of a replay's move, for each game."""


def has_blocks(db: sqlite3.Connection) -> bool:
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = 'move_blocks'").fetchall())


def bytes_a_game(database: str, scratch: Path) -> float:
    """What a compacted copy of the database loses when all that it has of games is deleted."""
    with closing(sqlite3.connect(database)) as db:
        db.execute("VACUUM INTO ?", (str(scratch),))
    whole = scratch.stat().st_size
    with closing(sqlite3.connect(scratch, isolation_level=None)) as db:
        games = db.execute("DELETE FROM games").rowcount
        tables = "SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE c.name = ?"
        for (table,) in db.execute(tables, ("game",)).fetchall():
            db.execute(f"DELETE FROM {table}")
        db.execute("VACUUM")
    return (whole - scratch.stat().st_size) / games


async def pack(database: str) -> None:
    """Do now what its server would do within seconds, if its release packs moves at all."""
    with closing(sqlite3.connect(database)) as connection:
        if not has_blocks(connection):
            return
    db = await open_database(database)
    try:
        await packing.pack_ended(db)
    finally:
        await db.close()


def _lengths(stand: Stand) -> dict[str, int]:
    """Each game's number of moves."""
    with closing(sqlite3.connect(stand.database)) as db:
        sql = "SELECT snapshot ->> '$.sitting.id', snapshot ->> '$.sitting.moves' FROM boards"
        return dict(db.execute(sql))


async def _open_moves(stands: Sequence[Stand], count: int) -> list[float]:
    """For each stand, the median milliseconds to fetch a move picked at random."""
    chance, lengths = Random(0), [list(_lengths(stand).items()) for stand in stands]
    waits: list[list[float]] = [[] for _ in stands]
    for number in range(count):
        who = f"X-Forwarded-For: 2001:db8:{number:x}::1\r\n"
        for stand, games, times in zip(stands, lengths, waits, strict=True):
            game, moves = chance.choice(games)
            path, began = f"/g/{game}/move.json?move={chance.randrange(moves)}", time.perf_counter()
            status, _ = await Line().ask(stand.server.port, path, None, who)
            times.append(1000 * (time.perf_counter() - began))
            if status != 200:
                raise Failed(f"a replay's move was answered with {status}")
    return [median(times) for times in waits]


async def stored(bench: Bench) -> list[Row]:
    rows, count = [], bench.sizes.games
    for title, game, players in GAMES:
        async with AsyncExitStack() as stack:
            stands = [
                await stack.enter_async_context(bench.stand(count, c, game=game, players=players))
                for c in bench.checkouts
            ]
            await asyncio.gather(*(play_out(board) for stand in stands for board in stand.boards))
            for stand in stands:
                await pack(stand.database)
            sizes = [bytes_a_game(stand.database, bench.path("copy")) / 1000 for stand in stands]
            waits = await _open_moves(stands, OPENINGS * count)
        name = f"{title} for {players}"
        moves = " and ".join(f"{sum(_lengths(stand).values()) / count:.0f}" for stand in stands)
        bench.notes.append(f"{name}: {moves} moves a game.")
        rows.append(bench.compare(f"A finished game of {name}, on disk", "{:,.1f} kB", sizes))
        rows.append(bench.compare("The same: opening a move of its replay", "{:.1f} ms", waits))
    return rows
