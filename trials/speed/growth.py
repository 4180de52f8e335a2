"""Whether a roll or a start takes longer with ten times the tables and the stored games."""

import sqlite3
import time
from contextlib import closing
from itertools import cycle
from statistics import median

from trials.speed.stand import Bench, Row, Stand, play_out, row, warm
from trials.speed.stored import pack

_COPIES = (
    "INSERT INTO games SELECT :new, venue, 'gone', kind, started, ended, record"
    " FROM games WHERE id = :old",
    "INSERT INTO seats SELECT :new, seat, venue, avatar, name, username, unnamed, serial"
    " FROM seats WHERE game = :old",
    "INSERT INTO moves SELECT :new, number, undone, move, state FROM moves WHERE game = :old",
    "INSERT INTO move_blocks SELECT :new, number, edition, marks, packed"
    " FROM move_blocks WHERE game = :old",
)


async def _store_games(stand: Stand, count: int) -> None:
    """Copies of a game that was played to a win, under ids as random as real ones."""
    board = stand.boards[0]
    await play_out(board)
    await pack(stand.database)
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
        for stand in stands:
            await _store_games(stand, len(stand.boards))
        starts = [[await _start_up(stand) for stand in stands] for _ in rounds]
        for stand in stands:
            await warm(stand.boards, 2, sizes.clients)
        rolls = [[await _roll(stand, sizes.seconds) for stand in stands] for _ in rounds]
    many = f"{10 * few:,} tables and as many stored games"
    return [_row(f"{many}: a roll", few, rolls, 2), _row("The same: start-up", few, starts, 0)]


def _row(measure: str, few: int, rounds: list[list[float]], places: int) -> Row:
    small, large = (1000 * median(times) for times in zip(*rounds, strict=True))
    return row(measure, f"{{:.{places}f}} ms", large, (f"{few:,} of each", small))
