"""`backup`, `restore` and `move`."""

from __future__ import annotations

import argparse
import asyncio
import signal
import threading
from collections.abc import Coroutine
from pathlib import Path
from typing import TypeVar

from bridge.cli.common import add_store_arguments, store_url
from bridge.clock import Clock
from bridge.housekeeping import withdrawals
from bridge.inworld.switchboard import Switchboard
from bridge.store import venues
from bridge.store.backup import back_up, restore
from bridge.store.database import Database
from bridge.store.transfer import Counts, move_venue
from bridge.tables.restoring import make_safe

T = TypeVar("T")


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser("backup", help="copy the database to a file, even while serving")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="a new file")
    add_store_arguments(parser)
    parser.set_defaults(run=_backup)

    parser = commands.add_parser("restore", help="bring back a backup; stop the bridge first")
    parser.add_argument("file", type=Path, metavar="FILE", help="a file that backup wrote")
    parser.add_argument(
        "--replace", action="store_true", help="if there is data, set it aside in a file"
    )
    parser.add_argument(
        "--latest",
        action="store_true",
        help="no bridge has served since the backup, so leave its pages and logins on",
    )
    add_store_arguments(parser)
    parser.set_defaults(run=_restore)

    parser = commands.add_parser(
        "move", help="take a venue to another database; stop the bridge that it leaves first"
    )
    parser.add_argument("venue", metavar="VENUE", help="its id or name")
    parser.add_argument("--to", required=True, metavar="URL", help="a file or postgresql://...")
    parser.add_argument(
        "--remove", action="store_true", help="delete the original once the copy is saved"
    )
    add_store_arguments(parser)
    parser.set_defaults(run=_move)


def _run(work: Coroutine[None, None, T]) -> T:
    """SIGTERM counts as Ctrl+C, so that no unfinished copy stays."""
    if threading.current_thread() is not threading.main_thread():
        return asyncio.run(work)
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return asyncio.run(work)
    finally:
        signal.signal(signal.SIGTERM, before)


def _backup(args: argparse.Namespace) -> int:
    counts = _run(back_up(store_url(args), args.out))
    print(f"Saved {_summary(counts)} to {args.out}.")
    print("Keep it private: it holds the boards' secrets and the posting keys.")
    return 0


def _restore(args: argparse.Namespace) -> int:
    closed: list[str] = []

    async def prepare(copy: Database, present: Database | None) -> None:
        now = Clock().now()
        shared = await withdrawals.carry_over(present, copy, now) if present else set()
        for row in [] if args.latest else await venues.every(copy):
            if row.id not in shared:
                await withdrawals.close_off(copy, row, now)
                closed.append(row.name)
        await Switchboard(copy, Clock()).catch_up()
        await make_safe(copy)

    counts, aside = _run(restore(args.file, store_url(args), replace=args.replace, prepare=prepare))
    print(f"Restored {_summary(counts)} from {args.file}.")
    print("Any game that was being played is paused, and its dice can no longer be checked.")
    if aside and aside.readable:
        print("Names, consent, logins, boards and venues that were withdrawn since stay withdrawn.")
    if closed:
        print(f"There is no telling what has been withdrawn since at: {', '.join(closed)}.")
        print("So their pages, automatic posts and giveaways are off, and their logins are ended.")
        print("Give each host a new link with `invite`.")
    if aside:
        print(f"What was there before is kept in {aside.path}.")
        print(
            "Whoever is forgotten from now on is forgotten there too."
            if aside.readable
            else "It can't be read, so it is deleted when anyone is next forgotten. Rename it to "
            "keep it."
        )
    return 0


def _move(args: argparse.Namespace) -> int:
    counts = _run(move_venue(store_url(args), args.to, args.venue, remove=args.remove))
    print(f"Copied and counted {_summary(counts)}.")
    if counts["giveaways"]:
        print("Venues that its giveaway boards made were not moved. It can see and close one, and")
        print("counts it against its limit, only if you move that venue too.")
    if counts["gifts"]:
        print("A giveaway board made this venue. Its giver sees it only from the same database.")
    if args.remove:
        print("The venue was removed from the old database.")
    else:
        print("The old database still has its own copy. Serve this venue from the new one only.")
    return 0


def _summary(counts: Counts) -> str:
    return ", ".join(
        f"{counts[table]:,} {table.removesuffix('s') if counts[table] == 1 else table}"
        for table in ("venues", "boards", "games")
    )
