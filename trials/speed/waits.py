"""How long a roll waits: among many live tables, and among many viewers."""

import asyncio
import json
import time
from collections.abc import Sequence
from contextlib import suppress

from trials import Failed
from trials.line import Line
from trials.party import Party
from trials.speed.stand import Bench, Row, Stand, p99


async def warm(parties: Sequence[Party], commands: int, clients: int) -> None:
    turns = asyncio.Semaphore(clients)

    async def command(party: Party) -> None:
        async with turns:
            party.act()
            await party.sync()

    for _ in range(commands):
        await asyncio.gather(*map(command, parties))


class _Script:
    """As the real one: a poll held, a command in a request beside it, and then the next poll."""

    def __init__(self, party: Party) -> None:
        self._party, self._sending = party, asyncio.Lock()

    async def poll(self) -> None:
        while True:
            async with self._sending:
                pass
            await self._party.sync(held=True)
            if not self._party.hold:
                await asyncio.sleep(1)  # Between games a poll is answered at once.

    async def play(self, began: float, every: float, times: int, waits: list[float]) -> None:
        first = began + self._party.chance.uniform(0, every)
        for moment in (first + every * number for number in range(times)):
            await asyncio.sleep(moment - time.perf_counter())
            async with self._sending:
                verb = self._party.act()
                await self._party.sync()
            if verb == "roll":
                # From when it was due, so that a stall counts against all whom it keeps waiting.
                waits.append(time.perf_counter() - moment)


async def _play(bench: Bench, stand: Stand, every: float, times: int) -> tuple[list[float], int]:
    """Rolls' waits, and the server's resident bytes while the polls were held."""
    scripts, polls = [_Script(party) for party in stand.parties], []
    waits: list[float] = []
    try:
        for script in scripts:
            polls.append(asyncio.create_task(script.poll()))
            await asyncio.sleep(0.002)
        began = time.perf_counter() + 0.5
        own, theirs = time.process_time(), stand.server.cpu_seconds()
        await asyncio.gather(*(script.play(began, every, times, waits) for script in scripts))
        took, resident = time.perf_counter() - began, stand.server.resident_bytes()
        shares = (stand.server.cpu_seconds() - theirs) / took, (time.process_time() - own) / took
        _, metrics = await Line().ask(stand.server.port, "/metrics")
    finally:
        for poll in polls:
            poll.cancel()
        for poll in polls:
            with suppress(asyncio.CancelledError):
                await poll
    if not waits:
        raise Failed("nobody rolled")
    held = float(metrics.partition(b"\nsnl_polls_held ")[2].split()[0])
    bench.notes.append(
        f"{len(scripts):,} tables with {held:,.0f} polls held: {len(waits):,} rolls, median "
        f"{1000 * sorted(waits)[len(waits) // 2]:.1f} ms, longest {1000 * max(waits):.0f} ms; the "
        f"server used {shares[0]:.0%} of a core, and the load {shares[1]:.0%}."
    )
    return waits, resident


async def live(bench: Bench) -> list[Row]:
    sizes = bench.sizes
    async with bench.stand(1) as alone:
        await warm(alone.parties, sizes.warm_commands, 1)
        base = alone.server.resident_bytes()
    async with bench.stand(sizes.live_tables) as stand:
        await warm(stand.parties, sizes.warm_commands, sizes.clients)
        waits, resident = await _play(bench, stand, sizes.roll_every, sizes.rounds + 1)
    measure = f"{sizes.live_tables:,} live tables, a roll every {sizes.roll_every:g} s at each"
    each = (resident - base) / sizes.live_tables / 1000
    return [
        Row(f"{measure}: p99", f"{p99(waits):.1f} ms", reach="under 50 ms", met=p99(waits) < 50),
        Row("The same: memory a table", f"{each:.0f} kB", reach="under 100 kB", met=each < 100),
    ]


async def viewers(bench: Bench) -> list[Row]:
    sizes = bench.sizes
    times = max(2, round(sizes.seconds * sizes.rounds))
    # Not pinned: pictures are drawn beside the event loop, on another core if there is one.
    async with bench.stand(sizes.few_tables, pinned=False) as stand:
        quiet, _ = await _play(bench, stand, 1, times)
        arguments = str(stand.server.port), stand.parties[0].table, str(sizes.viewers)
        async with bench.module("viewers", *arguments, core=bench.cores[0]) as crowd:
            watched, _ = await _play(bench, stand, 1, times)
    crowd.check_log()
    seen = json.loads(crowd.log.read_text().splitlines()[-1])
    if not seen.get("board.png 200"):
        raise Failed(f"the viewers got no picture: {seen}")
    bench.notes.append(f"Viewers got: {', '.join(f'{n:,} × {k}' for k, n in seen.items())}.")
    ratio = p99(watched) / p99(quiet)
    measure = f"{sizes.viewers} viewers of one table: p99 of rolls"
    beside = f"no viewers: {p99(quiet):.1f} ms"
    return [Row(measure, f"{p99(watched):.1f} ms", beside, f"{ratio:.2f}×", "2×", ratio <= 2)]
