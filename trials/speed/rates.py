"""Saved rolls a second, beside a bare handler and beside boardgame.io."""

import asyncio
import sqlite3
import time
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, closing
from functools import partial
from typing import NamedTuple

from trials import Failed
from trials.line import Line
from trials.party import Party
from trials.process import Process
from trials.speed import peer
from trials.speed.stand import Bench, Row, Stand

Step = Callable[[], Awaitable[int]]
"""Does one thing, and returns how many requests that took."""

_ROLLS = "SELECT count(*) FROM moves WHERE json_extract(move, '$.command[1]') = 'roll'"


class Rate(NamedTuple):
    per_second: float
    requests: float
    """A second."""
    server_share: float
    load_share: float

    def __str__(self) -> str:
        return (
            f"{self.per_second:,.0f} a second from {self.requests:,.0f} requests; the server used "
            f"{self.server_share:.0%} of its core, {1e6 * self.server_share / self.requests:.0f} µs"
            f" a request, and the load {self.load_share:.0%} of its own"
        )


async def drive(server: Process, steps: Sequence[Step], seconds: float) -> Rate:
    """Each step again and again, all at once."""
    began, own, theirs = time.perf_counter(), time.process_time(), server.cpu_seconds()

    async def repeat(step: Step) -> int:
        requests = await step()
        while time.perf_counter() - began < seconds:
            requests += await step()
        return requests

    requests = sum(await asyncio.gather(*map(repeat, steps)))
    took = time.perf_counter() - began
    shares = (server.cpu_seconds() - theirs) / took, (time.process_time() - own) / took
    return Rate(requests / took, requests / took, *shares)


def saved_rolls(database: str) -> int:
    with closing(sqlite3.connect(database)) as connection:
        return int(connection.execute(_ROLLS).fetchone()[0])


async def _rolls(bench: Bench, stand: Stand, *, keep: bool, polls: bool = False) -> Rate:
    """Only rolls that the database has count, though every other answer takes its time too."""
    waiting, sent = deque(stand.parties), 0

    async def step(line: Line) -> int:
        nonlocal sent
        party: Party = waiting.popleft()
        party.line = line
        party.act()
        await party.sync()
        if polls:
            await party.sync()
        party.line = None
        waiting.append(party)
        sent += 1 + polls
        return 1 + polls

    lines = [Line(keep=keep) for _ in range(bench.sizes.clients)]
    before = saved_rolls(stand.database)
    rate = await drive(stand.server, [partial(step, line) for line in lines], bench.sizes.seconds)
    for line in lines:
        line.close()
    return rate._replace(per_second=rate.requests * (saved_rolls(stand.database) - before) / sent)


async def _in_turn(bench: Bench, runs: dict[str, Callable[[], Awaitable[Rate]]]) -> list[float]:
    """The median round of each, taken in turn so that all meet the same noise."""
    rates: dict[str, list[Rate]] = {name: [] for name in runs}
    for _ in range(bench.sizes.rounds):
        for name, run in runs.items():
            rates[name].append(await run())
    medians = {name: sorted(rounds)[len(rounds) // 2] for name, rounds in rates.items()}
    bench.notes += [f"{name}: {rate}." for name, rate in medians.items()]
    return [rate.per_second for rate in medians.values()]


def _row(measure: str, ours: float, name: str, theirs: float, reach: float) -> Row:
    ratio = ours / theirs
    beside = f"{name}: {theirs:,.0f}"
    return Row(measure, f"{ours:,.0f}", beside, f"{ratio:.2f}×", f"{reach:g}×", ratio >= reach)


async def fresh(bench: Bench) -> list[Row]:
    sizes = bench.sizes
    async with (
        bench.stand(sizes.busy_tables) as stand,
        bench.module("bare", core=bench.cores[-1]) as bare,
    ):
        body = stand.parties[0].request()

        async def ask_bare(line: Line) -> int:
            if await line.ask(bare.port, "/", body) != (200, b"ok"):
                raise Failed("the bare handler gave a wrong answer")
            return 1

        steps = [partial(ask_bare, Line()) for _ in range(sizes.clients)]
        theirs, ours, polled = await _in_turn(
            bench,
            {
                "Bare handler": partial(drive, bare, steps, sizes.seconds),
                "Rolls, new connections": partial(_rolls, bench, stand, keep=False),
                "Rolls and polls": partial(_rolls, bench, stand, keep=False, polls=True),
            },
        )
    name = "bare aiohttp"
    return [
        _row("Saved rolls a second, a new connection each", ours, name, theirs, 0.5),
        _row("The same, with a poll after each", polled, name, theirs, 0)._replace(
            reach="", met=None
        ),
    ]


async def kept(bench: Bench) -> list[Row]:
    sizes, measure = bench.sizes, "Saved rolls a second, connections kept"
    async with AsyncExitStack() as stack:
        stand = await stack.enter_async_context(bench.stand(sizes.busy_tables))
        runs: dict[str, Callable[[], Awaitable[Rate]]] = {
            "Rolls, connections kept": partial(_rolls, bench, stand, keep=True)
        }
        if bench.peer:
            server = await stack.enter_async_context(await peer.install(bench))
            matches = [
                stack.enter_context(closing(await peer.Match.open(server.port, number)))
                for number in range(sizes.clients)
            ]
            runs[peer.NAME] = partial(drive, server, [m.roll for m in matches], sizes.seconds)
            await runs[peer.NAME]()  # Node compiles as it runs.
        ours, *theirs = await _in_turn(bench, runs)
    if not theirs:
        return [Row(measure, f"{ours:,.0f}", f"{peer.NAME}: not run; add `--peer`", reach="1×")]
    return [_row(measure, ours, peer.NAME, theirs[0], 1)]
