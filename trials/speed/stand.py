"""What every measure shares: its sizes, its servers, and the form of its results."""

import asyncio
import itertools
import json
import os
import sqlite3
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from bridge.games.registry import GAMES
from bridge.games.rules import EVERY_KIND
from bridge.inworld.layout import SHEET
from bridge.inworld.wire import SCRIPTS_RELEASE
from bridge.store import migrate, tickets
from bridge.tables import codes
from trials import Failed, process
from trials.process import Process
from trials.speed.board import PEOPLE, Board

_OPTIONS = {"turn_seconds": 300, "answer_seconds": 300, "pose_seconds": 0, "step_seconds": 0}
"""Nobody runs out of time, and no game waits for a pose."""

_DESCRIBE = """
import json
from bridge.games.registry import GAMES
from bridge.inworld.layout import SHEET
from bridge.inworld.wire import SCRIPTS_RELEASE
options = {key: [option.name for option in game.options] for key, game in GAMES.items()}
print(json.dumps([SCRIPTS_RELEASE, SHEET, options]))
"""


AT_ONCE = 8
"""Pairings in hand count as wrong guesses until they succeed, and one owner has ten."""


class Checkout(NamedTuple):
    name: str
    folder: Path
    scripts: int
    """The release of the scripts that its boards run."""
    sheet: str
    """The name of the sheet that they hold."""
    options: dict[str, list[str]]
    """The names of each game's."""
    huds: bool = False
    """Whether every player wears the HUD."""

    @classmethod
    def read(cls, name: str, folder: Path) -> "Checkout":
        if not (folder / "bridge/__main__.py").is_file():
            raise Failed(f"{folder} is not a checkout of snl-bridge")
        asking = [sys.executable, "-c", _DESCRIBE]
        answer = subprocess.run(asking, cwd=folder, capture_output=True, text=True, check=False)
        if answer.returncode:
            raise Failed(f"the bridge in {folder} does not run here: {answer.stderr[-500:]}")
        return cls(name, folder, *json.loads(answer.stdout))

    def create_database(self, path: str, game: str, venues: int, players: int) -> list[str]:
        """Returns a pairing code for each venue. The form is release 1's, which all can open."""
        options = {name: value for name, value in _OPTIONS.items() if name in self.options[game]}
        settings, now = json.dumps({"game": game, "options": {game: options}}), time.time()
        pairing = {codes.new_id(): codes.new_code() for _ in range(venues)}
        with closing(sqlite3.connect(path)) as db, db:
            for sql in migrate.blank_schema(1):
                db.execute(sql)
            for venue, code in pairing.items():
                db.execute("INSERT INTO venues VALUES (?, 'A venue', ?, 0, 0)", (venue, settings))
                db.executemany(
                    "INSERT INTO members VALUES (?, ?, ?, 0, 0, ?)",
                    [(venue, *who, json.dumps([EVERY_KIND])) for who in PEOPLE[:players]],
                )
                db.execute(*tickets.issue("pair", code, venue, now, 86_400)[-1][:2])
        return list(pairing.values())


class Sizes(NamedTuple):
    seconds: float
    """Of one round."""
    rounds: int
    clients: int
    busy_tables: int
    live_tables: int
    live_seconds: float
    roll_every: float
    warm_commands: int
    more_tables: int
    """Added at each step of the search for the limit."""
    most_tables: int
    few_tables: int
    games: int
    viewers: int
    frames: int


FULL = Sizes(1.5, 10, 64, 1000, 2000, 600, 10, 24, 500, 9000, 200, 30, 200, 60)
QUICK = Sizes(1.5, 1, 64, 200, 200, 4, 2, 4, 200, 400, 20, 2, 40, 10)


class Row(NamedTuple):
    figure: float
    """Ours, before rounding. The rest are the cells."""
    measure: str
    bridge: str
    beside: str = ""
    ratio: str = ""


def row(measure: str, form: str, ours: float, *beside: tuple[str, float]) -> Row:
    """`form` shows a figure, as "{:.1f} ms" does. `beside` is a name and its figure, if any."""
    if not beside:
        return Row(ours, measure, form.format(ours))
    [(name, theirs)] = beside
    ratio = f"{ours / theirs:.2f}×" if theirs else ""
    return Row(ours, measure, form.format(ours), f"{name}: {form.format(theirs)}", ratio)


@dataclass
class Stand:
    """A served bridge with its own SQLite file."""

    server: Process
    database: str
    checkout: Checkout
    players: int
    codes: list[str]
    boards: list[Board] = field(default_factory=list)

    async def seat(self, count: int) -> list[Board]:
        """So many more tables, each with a game on."""
        turns, first = asyncio.Semaphore(AT_ONCE), len(self.boards)
        kit = self.checkout.scripts, self.checkout.sheet, self.checkout.huds

        async def begin(number: int) -> Board:
            board = Board(self.server, number, self.players, *kit)
            async with turns:
                await board.begin(self.codes[number])
            return board

        self.boards += await asyncio.gather(*map(begin, range(first, first + count)))
        return self.boards[first:]


@dataclass
class Bench:
    sizes: Sizes
    folder: Path
    peer: bool = False
    other: Checkout | None = None
    cores: list[int] = field(default_factory=lambda: sorted(os.sched_getaffinity(0)))
    """The load comes from the first. A server gets the last."""
    notes: list[str] = field(default_factory=list)
    _numbers: Iterator[int] = field(default_factory=itertools.count)

    @cached_property
    def ours(self) -> Checkout:
        options = {key: [option.name for option in game.options] for key, game in GAMES.items()}
        return Checkout("this checkout", process.ROOT, SCRIPTS_RELEASE, SHEET, options)

    @property
    def checkouts(self) -> list[Checkout]:
        """Ours first."""
        return [self.ours, self.other] if self.other else [self.ours]

    def compare(self, measure: str, form: str, figures: Sequence[float]) -> Row:
        """Takes a figure for each of `checkouts`."""
        names = (checkout.name for checkout in self.checkouts[1:])
        return row(measure, form, figures[0], *zip(names, figures[1:], strict=True))

    def path(self, name: str) -> Path:
        return self.folder / f"{next(self._numbers)}-{name}"

    def module(self, name: str, *arguments: str, core: int) -> Process:
        command = [sys.executable, "-m", f"trials.speed.{name}", *arguments]
        return Process(command, self.path(f"{name}.log"), [core])

    @asynccontextmanager
    async def stand(
        self,
        tables: int,
        checkout: Checkout | None = None,
        *,
        game: str = "snl",
        players: int = 6,
        spare: int = 0,
        pinned: bool = True,
    ) -> AsyncIterator[Stand]:
        """`spare` more tables may be seated later."""
        checkout = checkout or self.ours
        database, cores = str(self.path("bridge.sqlite3")), self.cores[-1 if pinned else 0 :]
        codes = checkout.create_database(database, game, tables + spare, players)
        server = process.bridge(database, self.path("bridge.log"), "--behind-proxy", cores=cores)
        server.folder = checkout.folder
        async with server:
            stand = Stand(server, database, checkout, players, codes)
            await stand.seat(tables)
            yield stand
        server.check_log()


async def warm(boards: Sequence[Board], commands: int, clients: int) -> None:
    turns = asyncio.Semaphore(clients)

    async def command(board: Board) -> None:
        async with turns:
            board.act()
            await board.sync()

    for _ in range(commands):
        await asyncio.gather(*map(command, boards))


async def play_out(board: Board, most: int | None = None) -> None:
    """To the win, or for `most` commands."""
    commands = waits = 0
    while board.hold and commands != most:
        if board.act():
            commands, waits = commands + 1, 0
        elif (waits := waits + 1) > 1000:
            raise Failed("a game does not go on")
        else:
            await asyncio.sleep(0.1)  # The bridge paces dialogs.
        await board.sync()


def p99(seconds: list[float]) -> float:
    """In milliseconds."""
    return 1000 * sorted(seconds)[len(seconds) * 99 // 100]
