"""`kills`: kill -9 a bridge under play, again and again, and then audit its database."""

from __future__ import annotations

import argparse
import asyncio
import shutil
import signal
import tempfile
from pathlib import Path
from random import Random
from typing import NamedTuple

from tqdm import tqdm

from bridge.tables.clock import GRACE
from trials import Failed
from trials.club.audit import audit
from trials.club.crowd import Crowd
from trials.club.forked import ForkedBridge
from trials.club.table import Plan, open_tables

PLAN = Plan(turn_seconds=10)
LONG_EVERY = 200


class Outcome(NamedTuple):
    between_rounds: int
    """Kills that came while some table was."""
    cut_off: int
    long_outages: int
    audited: str


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser("kills", help="kill -9 a bridge under play; nothing may be lost")
    parser.add_argument("--kills", type=int, default=200, help="default: 200")
    parser.add_argument("--tables", type=int, default=6, help="default: 6")
    parser.add_argument("--seed", type=int, default=1, help="for the moments and the choices")
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    folder = Path(tempfile.mkdtemp(prefix="snl-kills-"))
    try:
        outcome = asyncio.run(run(folder, args.kills, args.tables, args.seed))
    except Failed as fault:
        raise Failed(f"{fault}\nThe database and the log are kept in {folder}.") from None
    shutil.rmtree(folder)
    print(
        f"Of {args.kills} kills, {outcome.between_rounds} came while a table was between rounds, "
        f"and {outcome.long_outages} began an outage longer than a turn. "
        f"They cut off {outcome.cut_off} of the boards' commands.\n{outcome.audited}"
    )
    return 0


async def run(folder: Path, kills: int, tables: int, seed: int, plan: Plan = PLAN) -> Outcome:
    """Raises Failed."""
    chance, database, between, long_outages = Random(seed), str(folder / "bridge.sqlite3"), 0, 0
    async with ForkedBridge(database, folder / "log") as server:
        crowd = Crowd(await open_tables(server, database, tables, seed, plan))
        async with crowd.playing():
            for number in tqdm(range(kills), unit="kill", disable=None):
                # Most kills come in full play; the rest while the tables are being read back.
                if chance.random() < 0.8:
                    await crowd.goes_on()
                await asyncio.sleep(chance.uniform(0, 0.2))
                between += any(table.club.between_rounds for table in crowd.tables)
                await server.stop(signal.SIGKILL)
                if number % LONG_EVERY == 0:
                    long_outages += 1
                    await asyncio.sleep(plan.turn_seconds + GRACE + 0.5)
                await server.start()
            await crowd.goes_on(3)
    server.check_log()
    cut_off = sum(table.board.cut_off for table in crowd.tables)
    return Outcome(between, cut_off, long_outages, await audit(database, crowd.ledgers))
