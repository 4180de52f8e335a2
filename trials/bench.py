"""`bench`: the benchmark. It prints a Markdown table; docs/benchmarks.md has the method."""

from __future__ import annotations

import argparse
import asyncio
import gc
import os
import platform
import re
import sys
import tempfile
from collections.abc import Awaitable, Callable, Iterable
from importlib.metadata import version
from pathlib import Path

from bridge.web.limits import make_room
from trials.speed import growth, picture, rates, waits
from trials.speed.stand import FULL, QUICK, Bench, Row

MEASURES: dict[str, Callable[[Bench], Awaitable[list[Row]]]] = {
    "fresh": rates.fresh,
    "kept": rates.kept,
    "live": waits.live,
    "growth": growth.growth,
    "viewers": waits.viewers,
    "picture": picture.picture,
}


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser("bench", help="measure speed and memory")
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    parser.add_argument("--quick", action="store_true", help="small and short: a rough look")
    parser.add_argument(
        "--peer", action="store_true", help="fetch boardgame.io with npm, to compare"
    )
    parser.add_argument(
        "--dir", default=".", help="where its databases go for a while; not in RAM (default: here)"
    )
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    make_room()
    with tempfile.TemporaryDirectory(prefix=".snl-bench-", dir=args.dir) as folder:
        bench = Bench(QUICK if args.quick else FULL, Path(folder).resolve(), args.peer)
        os.sched_setaffinity(0, bench.cores[:1])
        gc.disable()  # The load's own pauses would count as the server's.
        print(asyncio.run(report(bench, args.only)))
    return 0


async def report(bench: Bench, names: Iterable[str]) -> str:
    lines = ["| Measure | Bridge | Beside it | Ratio | Goal | Met |", "|---" * 6 + "|"]
    for name in names:
        print(f"Measuring {name}...", file=sys.stderr)
        for *cells, met in await MEASURES[name](bench):
            verdict = "" if met is None else "yes" if met else "no"
            lines.append(f"| {' | '.join(map(str, [*cells, verdict]))} |")
        gc.collect()
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    machine = (
        f"{len(bench.cores)} cores of {model[1] if model else platform.machine()}, "
        f"Python {platform.python_version()}, aiohttp {version('aiohttp')}."
    )
    return "\n".join([*lines, "", *(f"- {note}" for note in (machine, *bench.notes))])
