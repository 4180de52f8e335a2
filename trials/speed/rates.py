"""Saved rolls a second and their CPU, beside a bare handler, another checkout and boardgame.io."""

import asyncio
import json
import sqlite3
import time
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, closing
from functools import partial
from statistics import mean
from typing import NamedTuple

from bridge.store.move_log import unpack
from trials import Failed
from trials.line import Line
from trials.process import Process
from trials.speed import peer
from trials.speed.stand import Bench, Checkout, Row, Stand, row, warm
from trials.speed.stored import has_blocks

MOST_TRIES = 100

Step = Callable[[], Awaitable[int]]
"""Does one thing, and returns how many requests that took."""


class Rate(NamedTuple):
    per_second: float
    requests: float
    """A second."""
    server_share: float
    load_share: float

    @property
    def cost(self) -> float:
        """Microseconds of the server's CPU for each thing that is counted."""
        return 1e6 * self.server_share / self.per_second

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
    with closing(sqlite3.connect(database)) as db:
        db.execute("BEGIN")  # One moment, though the server may be packing.
        moves = [move for (move,) in db.execute("SELECT move FROM moves")]
        if has_blocks(db):
            for block in db.execute("SELECT number, marks, packed FROM move_blocks"):
                moves += (each.move for each in unpack(*block).values())
    return sum(json.loads(move)["command"][1] == "roll" for move in moves)


async def _rolls(bench: Bench, stand: Stand, *, keep: bool, polls: bool = False) -> Rate:
    """Only rolls that the database has count, though every other answer takes its time too."""
    waiting, sent = deque(stand.boards), 0

    async def step(line: Line) -> int:
        nonlocal sent
        board = waiting.popleft()
        board.line = line
        board.act()
        await board.sync()
        if polls:
            await board.sync()
        board.line = None
        waiting.append(board)
        sent += 1 + polls
        return 1 + polls

    lines = [Line(keep=keep) for _ in range(bench.sizes.clients)]
    steps, rolls = [partial(step, line) for line in lines], 0
    for _ in range(MOST_TRIES):  # A short round on a busy machine may hold no roll.
        before, sent = saved_rolls(stand.database), 0
        rate = await drive(stand.server, steps, bench.sizes.seconds)
        if rolls := saved_rolls(stand.database) - before:
            break
    for line in lines:
        line.close()
    if not rolls:
        raise Failed("nobody rolled")
    return rate._replace(per_second=rate.requests * rolls / sent)


Run = Callable[[], Awaitable[Rate]]


async def _in_turn(bench: Bench, runs: dict[str, Run]) -> dict[str, Rate]:
    """The mean of each. They take short rounds in turn, so that all meet the same noise."""
    rates: dict[str, list[Rate]] = {name: [] for name in runs}
    for _ in range(bench.sizes.rounds):
        for name, run in runs.items():
            rates[name].append(await run())
    means = {name: Rate(*map(mean, zip(*rounds, strict=True))) for name, rounds in rates.items()}
    bench.notes += [f"{name}: {rate}." for name, rate in means.items()]
    return means


async def _stands(bench: Bench, stack: AsyncExitStack, *more: Checkout) -> dict[str, Stand]:
    """By name: ours, `more`, and any other's."""
    stands = {
        each.name: await stack.enter_async_context(bench.stand(bench.sizes.busy_tables, each))
        for each in (bench.ours, *more, *bench.checkouts[1:])
    }
    # Only now: a table that has waited for the others to be seated checks the database once more.
    for stand in stands.values():
        await warm(stand.boards, 1, bench.sizes.clients)
    return stands


async def _bare(bench: Bench, stack: AsyncExitStack, body: bytes) -> Run:
    bare = await stack.enter_async_context(bench.module("bare", core=bench.cores[-1]))

    async def ask(line: Line) -> int:
        if await line.ask(bare.port, "/", body) != (200, b"ok"):
            raise Failed("the bare handler gave a wrong answer")
        return 1

    steps = [partial(ask, Line()) for _ in range(bench.sizes.clients)]
    return partial(drive, bare, steps, bench.sizes.seconds)


async def cost(bench: Bench) -> list[Row]:
    wearing = bench.ours._replace(name="this checkout, with HUDs", huds=True)
    async with AsyncExitStack() as stack:
        stands = await _stands(bench, stack, wearing)
        body = stands[bench.ours.name].boards[0].request()
        runs = {"Bare handler": await _bare(bench, stack, body)}
        for name, stand in stands.items():
            run = partial(_rolls, bench, stand, keep=False, polls=True)
            runs[f"Rolls and confirmations, {name}"] = run
        bare, *rates = (await _in_turn(bench, runs)).values()
    ours, huds, *other = (rate.cost for rate in rates)
    costs = {
        "Server's CPU for a roll and its confirmation": ours,
        "The same, with six HUDs": huds,
        "As many requests to a bare handler": bare.cost * rates[0].requests / rates[0].per_second,
    }
    return [bench.compare(name, "{:,.0f} µs", [cost, *other]) for name, cost in costs.items()]


async def fresh(bench: Bench) -> list[Row]:
    async with AsyncExitStack() as stack:
        stands = await _stands(bench, stack)
        body = stands[bench.ours.name].boards[0].request()
        runs = {"Bare handler": await _bare(bench, stack, body)}
        for name, stand in stands.items():
            runs[f"Rolls, {name}"] = partial(_rolls, bench, stand, keep=False)
        plain, *rates = (rate.per_second for rate in (await _in_turn(bench, runs)).values())
    measures = [
        "Saved rolls a second, a new connection each",
        *(f"The same, served by {other.name}" for other in bench.checkouts[1:]),
    ]
    return [
        row(measure, "{:,.0f}", rate, ("bare aiohttp", plain))
        for measure, rate in zip(measures, rates, strict=True)
    ]


async def kept(bench: Bench) -> list[Row]:
    sizes = bench.sizes
    async with AsyncExitStack() as stack:
        stand = await stack.enter_async_context(bench.stand(sizes.busy_tables))
        runs: dict[str, Run] = {"Rolls, connections kept": partial(_rolls, bench, stand, keep=True)}
        if bench.peer:
            server = await stack.enter_async_context(await peer.install(bench))
            matches = [
                stack.enter_context(closing(await peer.Match.open(server.port, number)))
                for number in range(sizes.clients)
            ]
            runs[peer.NAME] = partial(drive, server, [m.roll for m in matches], sizes.seconds)
            await runs[peer.NAME]()  # Node compiles as it runs.
        rates = await _in_turn(bench, runs)
    (_, ours), *theirs = ((name, rate.per_second) for name, rate in rates.items())
    return [row("Saved rolls a second, connections kept", "{:,.0f}", ours, *theirs)]
