"""How long a roll waits: among many live tables, and among many viewers."""

import asyncio
import json
import sys
import time
from contextlib import closing, suppress
from typing import NamedTuple

from trials import Failed
from trials.line import Line
from trials.speed.board import Board
from trials.speed.stand import Bench, Checkout, Row, Stand, p99, row, warm

PROMPT_MS = 50
"""The p99 up to which a number of tables counts as served."""
PROBE_SECONDS = 0.01
MOST_EXTRA = 100


class _Script:
    """As the real one: a poll held, a command in a request beside it, and then the next poll."""

    def __init__(self, board: Board) -> None:
        self._board, self._sending = board, asyncio.Lock()

    async def poll(self, delay: float) -> None:
        await asyncio.sleep(delay)
        while True:
            async with self._sending:
                pass
            await self._board.sync(held=True)
            if not self._board.hold:
                await asyncio.sleep(1)  # Between games a poll is answered at once.

    async def play(self, began: float, every: float, times: int, waits: list[float]) -> None:
        """`times` commands, and more while nobody has rolled: in a short run they may not."""
        first = began + self._board.chance.uniform(0, every)
        for number in range(times + MOST_EXTRA):
            if number >= times and waits:
                return
            moment = first + every * number
            await asyncio.sleep(moment - time.perf_counter())
            async with self._sending:
                verb = self._board.act()
                await self._board.sync()
            if verb == "roll":
                # From when it was due, so that a stall counts against all whom it keeps waiting.
                waits.append(time.perf_counter() - moment)


class _Played(NamedTuple):
    p99: float
    """Of the rolls. This and the next two are in milliseconds."""
    slowest: float
    stall: float
    resident: int
    """The server's bytes while the polls were held."""


async def _probe(port: int, delay: float, stalls: list[float]) -> None:
    """`/healthz` does nothing, so its wait is the time for which the server answered nobody."""
    await asyncio.sleep(delay)
    with closing(Line(keep=True)) as line:
        while True:
            began = time.perf_counter()
            await line.ask(port, "/healthz")
            stalls.append(time.perf_counter() - began)
            await asyncio.sleep(PROBE_SECONDS)


async def _play(bench: Bench, stand: Stand, every: float, seconds: float) -> _Played:
    scripts, times = [_Script(board) for board in stand.boards], max(1, round(seconds / every))
    waits: list[float] = []
    stalls: list[float] = []
    lead = 0.002 * len(scripts) + every / 20
    beside = [asyncio.create_task(script.poll(0.002 * n)) for n, script in enumerate(scripts)]
    beside.append(asyncio.create_task(_probe(stand.server.port, lead, stalls)))
    try:
        began = time.perf_counter() + lead
        playing = asyncio.gather(*(script.play(began, every, times, waits) for script in scripts))
        await asyncio.sleep(lead)
        own, theirs = time.process_time(), stand.server.cpu_seconds()
        await playing
        took, resident = time.perf_counter() - began, stand.server.resident_bytes()
        shares = (stand.server.cpu_seconds() - theirs) / took, (time.process_time() - own) / took
        _, metrics = await Line().ask(stand.server.port, "/metrics")
    finally:
        for task in beside:
            task.cancel()
        for task in beside:
            with suppress(asyncio.CancelledError):
                await task
    if not waits:
        raise Failed("nobody rolled")
    held = float(metrics.partition(b"\nsnl_polls_held ")[2].split()[0])
    stall = max(stalls, default=took)  # No probe was answered in all that time.
    played = _Played(p99(waits), 1000 * max(waits), 1000 * stall, resident)
    bench.notes.append(
        f"{stand.checkout.name}, {len(scripts):,} tables with {held:,.0f} polls held: "
        f"{len(waits):,} rolls, median {1000 * sorted(waits)[len(waits) // 2]:.1f} ms, p99 "
        f"{played.p99:.1f} ms, longest {played.slowest:.0f} ms, longest stall {played.stall:.0f} "
        f"ms; the server used {shares[0]:.0%} of a core, and the load {shares[1]:.0%}."
    )
    print(bench.notes[-1], file=sys.stderr)
    return played


async def _live(bench: Bench, checkout: Checkout) -> tuple[float, float, float, float]:
    sizes = bench.sizes
    async with bench.stand(1, checkout) as alone:
        await warm(alone.boards, sizes.warm_commands, 1)
        base = alone.server.resident_bytes()
    async with bench.stand(sizes.live_tables, checkout) as stand:
        await warm(stand.boards, sizes.warm_commands, sizes.clients)
        # Some are far into their games, so that wins and new games fall within the time.
        await warm(stand.boards[::10], 4 * sizes.warm_commands, sizes.clients)
        played = await _play(bench, stand, sizes.roll_every, sizes.live_seconds)
    each = (played.resident - base) / sizes.live_tables / 1000
    return played.stall, played.p99, played.slowest, each


async def live(bench: Bench) -> list[Row]:
    sizes = bench.sizes
    runs = [await _live(bench, checkout) for checkout in bench.checkouts]
    stalls, p99s, slowest, memory = zip(*runs, strict=True)
    measure = f"{sizes.live_tables:,} live tables for {sizes.live_seconds:g} s"
    return [
        bench.compare(f"{measure}: the longest stall", "{:.0f} ms", stalls),
        bench.compare("The same: p99 of rolls", "{:.1f} ms", p99s),
        bench.compare("The same: the slowest roll", "{:.0f} ms", slowest),
        bench.compare("The same: memory a table", "{:.0f} kB", memory),
    ]


async def _limit(bench: Bench, checkout: Checkout) -> int:
    """The most tables that were served promptly, before two steps in a row were not."""
    sizes, served, misses = bench.sizes, 0, 0
    async with bench.stand(0, checkout, spare=sizes.most_tables) as stand:
        for count in range(sizes.live_tables // 2, sizes.most_tables + 1, sizes.more_tables):
            await warm(await stand.seat(count - len(stand.boards)), 2, sizes.clients)
            played = await _play(bench, stand, sizes.roll_every, 2 * sizes.roll_every)
            served, misses = (count, 0) if played.p99 <= PROMPT_MS else (served, misses + 1)
            if misses == 2:
                break
    return served


async def limit(bench: Bench) -> list[Row]:
    most = [await _limit(bench, checkout) for checkout in bench.checkouts]
    return [bench.compare(f"Most live tables at a p99 of {PROMPT_MS} ms", "{:,}", most)]


async def viewers(bench: Bench) -> list[Row]:
    sizes = bench.sizes
    seconds = max(2, sizes.seconds * sizes.rounds)
    # Not pinned: pictures are drawn beside the event loop, on another core if there is one.
    async with bench.stand(sizes.few_tables, pinned=False) as stand:
        await warm(stand.boards, sizes.warm_commands, sizes.clients)
        quiet = await _play(bench, stand, 1, seconds)
        arguments = str(stand.server.port), stand.boards[0].table, str(sizes.viewers)
        async with bench.module("viewers", *arguments, core=bench.cores[0]) as crowd:
            watched = await _play(bench, stand, 1, seconds)
    crowd.check_log()
    seen = json.loads(crowd.log.read_text().splitlines()[-1])
    bench.notes.append(f"Viewers got: {', '.join(f'{n:,} × {k}' for k, n in seen.items())}.")
    measure = f"{sizes.viewers} viewers of one table: p99 of rolls"
    return [row(measure, "{:.1f} ms", watched.p99, ("no viewers", quiet.p99))]
