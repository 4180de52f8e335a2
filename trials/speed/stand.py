"""What every measure shares: its sizes, its servers, and the form of its results."""

import itertools
import os
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from trials import process
from trials.party import Party, seat
from trials.process import Process


class Sizes(NamedTuple):
    seconds: float
    """Of one round."""
    rounds: int
    clients: int
    busy_tables: int
    live_tables: int
    roll_every: float
    warm_commands: int
    few_tables: int
    viewers: int
    frames: int


FULL = Sizes(5, 3, 64, 1000, 2000, 10, 24, 200, 200, 60)
QUICK = Sizes(1.5, 1, 64, 400, 200, 2, 4, 20, 40, 10)


class Row(NamedTuple):
    measure: str
    bridge: str
    beside: str = ""
    result: str = ""
    reach: str = ""
    met: bool | None = None


class Stand(NamedTuple):
    server: Process
    database: str
    parties: list[Party]


@dataclass
class Bench:
    sizes: Sizes
    folder: Path
    peer: bool = False
    cores: list[int] = field(default_factory=lambda: sorted(os.sched_getaffinity(0)))
    """The load comes from the first. A server gets the last."""
    notes: list[str] = field(default_factory=list)
    _numbers: Iterator[int] = field(default_factory=itertools.count)

    def path(self, name: str) -> Path:
        return self.folder / f"{next(self._numbers)}-{name}"

    def module(self, name: str, *arguments: str, core: int) -> Process:
        command = [sys.executable, "-m", f"trials.speed.{name}", *arguments]
        return Process(command, self.path(f"{name}.log"), [core])

    @asynccontextmanager
    async def stand(self, tables: int, *, pinned: bool = True) -> AsyncIterator[Stand]:
        """A served bridge with its own SQLite file, and a game on at each table."""
        database, cores = str(self.path("bridge.sqlite3")), self.cores[-1 if pinned else 0 :]
        server = process.bridge(database, self.path("bridge.log"), "--behind-proxy", cores=cores)
        async with server:
            yield Stand(server, database, await seat(server, database, tables))
        server.check_log()


def p99(seconds: list[float]) -> float:
    """In milliseconds."""
    return 1000 * sorted(seconds)[len(seconds) * 99 // 100]
