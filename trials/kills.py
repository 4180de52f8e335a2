"""`kills`: kill -9 a bridge under play, again and again, and then read its log of moves."""

from __future__ import annotations

import argparse
import asyncio
import signal
import tempfile
from pathlib import Path
from random import Random
from typing import NamedTuple

from tqdm import tqdm

from bridge.tables.deadline import GRACE
from trials import process
from trials.audit import audit
from trials.crowd import Crowd
from trials.party import seat

TURN_SECONDS = 3
LONG_OUTAGE = TURN_SECONDS + GRACE + 0.5
LONG_EVERY = 20


class Outcome(NamedTuple):
    commands: int
    games: int
    cut_off: int
    long_outages: int


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser("kills", help="kill -9 a bridge under play; nothing may be lost")
    parser.add_argument("--kills", type=int, default=200, help="default: 200")
    parser.add_argument("--tables", type=int, default=12, help="default: 12")
    parser.add_argument("--seed", type=int, default=1, help="for the moments and the choices")
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    with tempfile.TemporaryDirectory(prefix="snl-kills-") as folder:
        outcome = asyncio.run(run(Path(folder), args.kills, args.tables, args.seed))
    print(
        f"{args.kills} kills, {outcome.long_outages} of them with an outage longer than a turn. "
        f"{outcome.commands} commands in {outcome.games} games are each stored once, "
        f"{outcome.cut_off} of them cut off by a kill. Every game went on; nobody lost a turn."
    )
    return 0


async def run(folder: Path, kills: int, tables: int, seed: int) -> Outcome:
    """Raises Failed."""
    chance, database, long_outages = Random(seed), str(folder / "bridge.sqlite3"), 0
    options = {"turn_seconds": TURN_SECONDS, "answer_seconds": TURN_SECONDS}
    async with process.bridge(database, folder / "log") as server:
        crowd = Crowd(await seat(server, database, tables, seed=seed, options=options))
        async with crowd.playing():
            for number in tqdm(range(kills), unit="kill", disable=None):
                # Most kills come in full play; the rest while the tables are being read back.
                if chance.random() < 0.8:
                    await crowd.goes_on()
                await asyncio.sleep(chance.uniform(0, 0.2))
                await server.stop(signal.SIGKILL)
                if number % LONG_EVERY == 0:
                    long_outages += 1
                    await asyncio.sleep(LONG_OUTAGE)
                await server.start()
            await crowd.goes_on(3)
    server.check_log()
    games = sum(order.verb == "start" for party in crowd.parties for order in party.orders)
    return Outcome(await audit(database, crowd.parties), games, crowd.cut_off, long_outages)
