"""Stored games: their size on disk, how fast a move opens, and whether many slow a bridge."""

import asyncio
import sqlite3
import sys
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack, closing
from datetime import date
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median

from trials import Failed
from trials.line import Line
from trials.speed.stand import Bench, Row, Stand, play_out, row, warm

GAMES = (("Mario SNL", "snl", 6), ("Mario SNL", "snl", 20), ("Level Up!", "levelup", 4))
OPENINGS = 20
"""Of a replay's move, for each game."""

WEEKS = 26

_PACK = """
import asyncio, sys
from bridge.store import connect, packing
async def pack():
    db = await connect.open_database(sys.argv[1])
    await packing.pack_ended(db)
    await db.close()
asyncio.run(pack())
"""

_COPIES = (
    "INSERT INTO games SELECT :new, venue, 'gone', kind, started, ended, record, setup"
    " FROM games WHERE id = :old",
    "INSERT INTO taken_seats SELECT :new, seat, person, unnamed, serial"
    " FROM taken_seats WHERE game = :old",
    "INSERT INTO moves SELECT :new, number, undone, move, state FROM moves WHERE game = :old",
    "INSERT INTO move_blocks SELECT :new, number, edition, marks, packed"
    " FROM move_blocks WHERE game = :old",
)


def has_blocks(db: sqlite3.Connection) -> bool:
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = 'move_blocks'").fetchall())


def bytes_a_game(database: str, scratch: Path) -> float:
    """What a compacted copy of the database loses when all that it has of games is deleted."""
    with closing(sqlite3.connect(database)) as db:
        db.execute("VACUUM INTO ?", (str(scratch),))
    whole = scratch.stat().st_size
    with closing(sqlite3.connect(scratch, isolation_level=None)) as db:
        games = db.execute("DELETE FROM games").rowcount
        db.execute("DROP TABLE IF EXISTS setups")
        tables = """SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c
            WHERE t.type = 'table' AND c.name = ?"""
        for (table,) in db.execute(tables, ("game",)).fetchall():
            db.execute(f"DELETE FROM {table}")
        db.execute("VACUUM")
    return (whole - scratch.stat().st_size) / games


async def pack(database: str, checkout: Path) -> None:
    """Do now what its server would do within seconds, if its release packs moves at all.

    It takes that checkout's own code, since ours would migrate the file.
    """
    with closing(sqlite3.connect(database)) as connection:
        if not has_blocks(connection):
            return
    packer = await asyncio.create_subprocess_exec(
        sys.executable, "-c", _PACK, database, cwd=checkout
    )
    if await packer.wait():
        raise Failed(f"the bridge in {checkout} could not pack its games")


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
                await pack(stand.database, stand.checkout.folder)
            sizes = [bytes_a_game(stand.database, bench.path("copy")) / 1000 for stand in stands]
            waits = await _open_moves(stands, OPENINGS * count)
        name = f"{title} for {players}"
        moves = " and ".join(f"{sum(_lengths(stand).values()) / count:.0f}" for stand in stands)
        bench.notes.append(f"{name}: {moves} moves a game.")
        rows.append(bench.compare(f"A finished game of {name}, on disk", "{:,.1f} kB", sizes))
        rows.append(bench.compare("The same: opening a move of its replay", "{:.1f} ms", waits))
    return rows


async def _store_games(stand: Stand, count: int) -> None:
    """Copies of a game that was played to a win, under ids as random as real ones."""
    board = stand.boards[0]
    await play_out(board)
    await pack(stand.database, stand.checkout.folder)
    with closing(sqlite3.connect(stand.database)) as db, db:
        (old,) = db.execute("SELECT id FROM games WHERE board = ?", (board.table,)).fetchone()
        copies = [{"old": old, "new": board.chance.randbytes(12).hex()} for _ in range(count - 1)]
        for sql in _COPIES:
            db.executemany(sql, copies)


async def _start_up(stand: Stand) -> float:
    """From starting the process to a table's first answer."""
    await stand.server.stop()
    began = time.perf_counter()
    await stand.server.start()
    await stand.boards[-1].sync()
    return time.perf_counter() - began


async def _roll(stand: Stand, seconds: float) -> float:
    """The median, one roll at a time, round the tables."""
    waits: list[float] = []
    boards, end = cycle(stand.boards), time.perf_counter() + seconds
    while (began := time.perf_counter()) < end or not waits:
        board = next(boards)
        verb = board.act()
        await board.sync()
        if verb == "roll":
            waits.append(time.perf_counter() - began)
    return median(waits)


async def growth(bench: Bench) -> list[Row]:
    sizes, few = bench.sizes, bench.sizes.few_tables
    async with bench.stand(few) as small, bench.stand(10 * few) as large:
        stands, rounds = (small, large), range(sizes.rounds)
        await asyncio.gather(*(_store_games(stand, len(stand.boards)) for stand in stands))
        starts = [[await _start_up(stand) for stand in stands] for _ in rounds]
        for stand in stands:
            await warm(stand.boards, 2, sizes.clients)
        rolls = [[await _roll(stand, sizes.seconds) for stand in stands] for _ in rounds]
    many = f"{10 * few:,} tables and as many stored games"
    return [_row(f"{many}: a roll", few, rolls, 2), _row("The same: start-up", few, starts, 0)]


def _row(measure: str, few: int, rounds: list[list[float]], places: int) -> Row:
    small, large = (1000 * median(times) for times in zip(*rounds, strict=True))
    return row(measure, f"{{:.{places}f}} ms", large, (f"{few:,} of each", small))


async def _store_nights(stand: Stand, count: int) -> str:
    """So many games, shared among weekly nights and scored as after an upgrade. Gives the venue."""
    await _store_games(stand, count)
    await stand.server.stop()
    with closing(sqlite3.connect(stand.database)) as db, db:
        earlier = f"(rowid % {WEEKS}) * 7 * 86400"
        db.execute(f"UPDATE games SET started = started - {earlier}, ended = ended - {earlier}")
        db.execute("INSERT INTO unscored SELECT id FROM games WHERE board = 'gone'")
        db.execute("UPDATE members SET listed = 1")
        (venue,) = db.execute("SELECT venue FROM games").fetchone()
    await stand.server.start()
    return str(venue)


async def season(bench: Bench) -> list[Row]:
    few, rows = bench.sizes.few_tables, []
    pages = {
        f"{10 * few:,} games in {WEEKS} nights: the season's page": f"/season/{date.today()}",
        "The same: the hall of fame": "",
    }
    async with bench.stand(1) as small, bench.stand(1) as large:
        venues = await asyncio.gather(_store_nights(small, few), _store_nights(large, 10 * few))
        for measure, path in pages.items():
            waits: list[list[float]] = [[], []]
            for number in range(OPENINGS * bench.sizes.rounds):
                who = f"X-Forwarded-For: 2001:db8:{number:x}::1\r\n"
                for stand, venue, times in zip((small, large), venues, waits, strict=True):
                    began = time.perf_counter()
                    status, _ = await Line().ask(stand.server.port, f"/v/{venue}{path}", None, who)
                    times.append(1000 * (time.perf_counter() - began))
                    if status != 200:
                        raise Failed(f"a venue's page was answered with {status}")
            fewer, more = map(median, waits)
            rows.append(row(measure, "{:.1f} ms", more, (f"{few:,} games", fewer)))
    return rows
