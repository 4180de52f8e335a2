"""Viewers of one table, in a process of their own: on each event, each fetches state and picture.

Takes a port, a table and a number. On SIGTERM it prints what they got.
"""

import asyncio
import json
import os
import signal
import sys
from collections import Counter

from trials.line import Line, request


async def _view(port: int, table: str, number: int, seen: Counter[str], first: list[int]) -> None:
    # Each has an address of their own, as a proxy would report it, and so their own limits.
    who = f"X-Forwarded-For: 2001:db8::{number + 1:x}\r\n"
    stream, line = Line(keep=True), Line(keep=True)

    async def fetch(name: str) -> int:
        status, _ = await line.ask(port, f"/t/{table}/{name}", None, who)
        seen[f"{name} {status}"] += 1
        return status

    stream.send(port, request(f"/t/{table}/events", None, who))
    while True:
        if b"event: state" in await stream.receive():
            seen["event"] += 1
            await fetch("state.json")
            while await fetch("board.png") != 200 and not seen["board.png 200"]:
                await asyncio.sleep(1)  # Timing starts only once there is a picture to be had.
            if number not in first:
                first.append(number)


async def _watch(port: int, table: str, count: int) -> None:
    seen: Counter[str] = Counter()
    first: list[int] = []
    stop = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(_view(port, table, n, seen, first)) for n in range(count)]
        while len(first) < count:
            await asyncio.sleep(0.05)
        os.nice(10)  # From now on it shares a core with the load that is being timed.
        print(f"watching 127.0.0.1:{port}", flush=True)
        await stop.wait()
        for task in tasks:
            task.cancel()
    print(json.dumps(seen))


if __name__ == "__main__":
    asyncio.run(_watch(int(sys.argv[1]), sys.argv[2], int(sys.argv[3])))
