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
from trials.speed import picture, rates, stored, waits
from trials.speed.stand import FULL, QUICK, Bench, Checkout, Row

MEASURES: dict[str, Callable[[Bench], Awaitable[list[Row]]]] = {
    "cost": rates.cost,
    "fresh": rates.fresh,
    "kept": rates.kept,
    "stored": stored.stored,
    "live": waits.live,
    "limit": waits.limit,
    "growth": stored.growth,
    "season": stored.season,
    "viewers": waits.viewers,
    "picture": picture.picture,
}


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser("bench", help="measure speed and memory")
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    parser.add_argument("--quick", action="store_true", help="small and short: a rough look")
    parser.add_argument(
        "--beside", type=Path, metavar="FOLDER", help="another checkout, to compare in the same run"
    )
    parser.add_argument(
        "--peer", action="store_true", help="fetch boardgame.io with npm, to compare"
    )
    parser.add_argument(
        "--dir", default=".", help="where its databases go for a while; not in RAM (default: here)"
    )
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    make_room()
    other = args.beside and Checkout.read(args.beside.resolve().name, args.beside.resolve())
    with tempfile.TemporaryDirectory(prefix=".snl-bench-", dir=args.dir) as folder:
        bench = Bench(QUICK if args.quick else FULL, Path(folder).resolve(), args.peer, other)
        os.sched_setaffinity(0, bench.cores[:1])
        gc.disable()  # The load's own pauses would count as the server's.
        print(asyncio.run(report(bench, args.only)))
    return 0


async def report(bench: Bench, names: Iterable[str]) -> str:
    lines = ["| Measure | Bridge | Beside it | Ratio |", "|---" * 4 + "|"]
    for name in names:
        print(f"Measuring {name}...", file=sys.stderr)
        for row in await MEASURES[name](bench):
            lines.append(f"| {' | '.join(row[1:])} |")
            print(lines[-1], file=sys.stderr)  # A long run that is cut short leaves its figures.
        gc.collect()
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    machine = (
        f"{len(bench.cores)} cores of {model[1] if model else platform.machine()}, "
        f"Python {platform.python_version()}, aiohttp {version('aiohttp')}."
    )
    return "\n".join([*lines, "", *(f"- {note}" for note in (machine, *bench.notes))])
